// A scene's species.
#include "scene/scene.h"

#include "scene/conditions.h"
#include "scene/values.h"

#include <math.h>
#include <string.h>

typedef struct species_keys {
  fol_species_def def; // first, so that its members' offsets are this struct's too
  fol_look_keys look;
  const fol_yaml_entry *mask;
} species_keys;

// The core would take -1 for FOL_BY_AREA.
static bool read_per_triangle(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0, INFINITY, out, error);
}

// Takes the whole species, since it sets two members.
static bool read_alignment(const fol_yaml_entry *entry, void *out, fol_error *error) {
  fol_species_def *def = out;
  if (fol_read_bool(entry, &def->align_to_surface, error)) return true;
  if (!fol_read_fraction(entry, &def->alignment, error))
    return fol_refuse_value(entry, "true or false, or a share from 0 to 1", error);
  def->align_to_surface = def->alignment > 0;
  return true;
}

static bool read_sink(const fol_yaml_entry *entry, void *out, fol_error *error) {
  size_t count;
  const fol_yaml_entry *items = fol_get_items(entry, &count);
  if (entry->value->kind == FOL_NODE_LIST && count != 2)
    return fol_refuse_value(entry, "a number or [min, max]", error);
  float *sink = out;
  return fol_read_float(items, &sink[0], error) &&
         fol_read_float(&items[count - 1], &sink[1], error);
}

static bool read_tint(const fol_yaml_entry *entry, void *out, fol_error *error) {
  float(*tints)[3] = out;
  const fol_node *node = entry->value;
  bool pair = node->kind == FOL_NODE_LIST && node->entries.count == 2;
  for (int i = 0; i < 2; i++)
    if (!fol_read_color(pair ? &node->entries.items[i] : entry, tints[i], error)) return false;
  return true;
}

#define KEY_FOR(key, reader, member)                                                               \
  { .name = (key), .read = (reader), .offset = offsetof(species_keys, member) }

static const fol_key keys[] = {
    KEY_FOR("mesh", fol_read_entry, look.mesh),
    KEY_FOR("material", fol_read_entry, look.material),
    KEY_FOR("height", fol_read_height, look.height),
    KEY_FOR("node", fol_read_name, look.node),
    KEY_FOR("lods", fol_read_entry, look.lods),
    KEY_FOR("blades", fol_read_blades, look.blades),
    FOL_KEY(fol_species_def, density, fol_read_float),
    FOL_KEY(fol_species_def, per_triangle, read_per_triangle),
    FOL_KEY(fol_species_def, min_scale, fol_read_float),
    FOL_KEY(fol_species_def, max_scale, fol_read_float),
    FOL_KEY(fol_species_def, min_slope, fol_read_float),
    FOL_KEY(fol_species_def, max_slope, fol_read_float),
    FOL_KEY(fol_species_def, min_altitude, fol_read_float),
    FOL_KEY(fol_species_def, max_altitude, fol_read_float),
    KEY_FOR("align_to_surface", read_alignment, def),
    FOL_KEY(fol_species_def, random_yaw, fol_read_bool),
    FOL_KEY(fol_species_def, cast_shadows, fol_read_bool),
    FOL_KEY(fol_species_def, wind_influence, fol_read_float),
    FOL_KEY(fol_species_def, cull_distance, fol_read_float),
    FOL_KEY(fol_species_def, fade, fol_read_float),
    FOL_KEY(fol_species_def, thin_distance, fol_read_float),
    FOL_KEY(fol_species_def, billboard_height, fol_read_float),
    FOL_KEY(fol_species_def, billboard_aspect, fol_read_float),
    FOL_KEY(fol_species_def, spacing, fol_read_reach),
    FOL_KEY(fol_species_def, clearance, fol_read_reach),
    FOL_KEY(fol_species_def, slope_falloff, fol_read_float),
    FOL_KEY(fol_species_def, altitude_falloff, fol_read_float),
    FOL_KEY(species_keys, mask, fol_read_entry),
    FOL_KEY(fol_species_def, aspect, fol_read_aspect),
    FOL_KEY(fol_species_def, curvature, fol_read_curvature),
    FOL_KEY(fol_species_def, noise, fol_read_noise),
    KEY_FOR("near", fol_read_near, def.near_to),
    FOL_KEY(fol_species_def, gameplay, fol_read_bool),
    FOL_KEY(fol_species_def, tilt, fol_read_float),
    FOL_KEY(fol_species_def, base_radius, fol_read_float),
    FOL_KEY(fol_species_def, sink, read_sink),
    KEY_FOR("tint", read_tint, def.tints),
    {0},
};

// The core names the member at fault, which is not always spelt as its key is, and may be within a
// rule, as "noise.size" is.
static bool blame_species(const fol_yaml_entry *species, fol_error cause, fol_error *error) {
  static const char *const keys_of[][2] = {
      {"near_to", "near"}, {"masks", "mask"}, {"tints", "tint"}, {"variant_weights", "mesh"}};
  char field[sizeof cause.field], *inner = memcpy(field, cause.field, sizeof field);
  const char *key = strsep(&inner, ".");
  for (size_t i = 0; i < FOL_COUNT_OF(keys_of); i++)
    if (strcmp(key, keys_of[i][0]) == 0) key = keys_of[i][1];
  const fol_yaml_entry *rule = inner ? fol_find_entry(species, key) : NULL;
  snprintf(cause.field, sizeof cause.field, "%s", rule ? inner : key);
  return fol_blame_key(rule ? &(fol_yaml_entry){rule->file, rule->line, species->key, rule->value}
                            : species,
                       &cause, error);
}

bool fol_add_scene_species(fol_scene *scene, const fol_yaml_entry *species, fol_error *error) {
  species_keys given = {.def = fol_default_species(species->key), .look.blades = FOL_OWN_BLADES};
  size_t first_look = scene->looks.count;
  if (!fol_read_keys(species, keys, &given, error) ||
      !fol_add_looks(scene, species, &given.look, &given.def, error) ||
      (given.mask && !fol_read_masks(scene, given.mask, &given.def, error)))
    return false;
  fol_species_id id = fol_add_species(scene->world, &given.def);
  for (size_t i = first_look; i < scene->looks.count; i++) scene->looks.items[i].species = id;
  return id.value || blame_species(species, *fol_last_error(scene->world), error);
}

bool fol_check_species_name(const fol_scene *scene, const fol_yaml_entry *name, fol_error *error) {
  return fol_find_species(scene->world, name->value->text).value ||
         fol_fail_at(error, name, "the scene has no species \"%.80s\"", name->value->text);
}

bool fol_check_scene_species(fol_scene *scene, const fol_yaml_entry *species, fol_error *error) {
  const fol_yaml_entry *near = fol_find_entry(species, "near");
  return !near || fol_check_species_name(scene, fol_find_entry(near, "species"), error);
}
