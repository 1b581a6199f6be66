// A species' masks. The world keeps a file's own numbers, and each rule's range is scaled to them.
#include "scene/scene.h"

#include "scene/values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct mask_keys {
  fol_mask_rule rule; // first, so that its members' offsets are this struct's too
  const fol_yaml_entry *image, *vertex_colors;
  fol_channel channel;
} mask_keys;

static bool read_channel(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const char letters[] = "rgba";
  const char *text = entry->value->text;
  const char *letter =
      text && strlen(text) == 1 ? strchr(letters, tolower((unsigned char)*text)) : NULL;
  uint32_t band = 0;
  if (!letter && (!fol_read_uint32(entry, &band, error) || !band))
    return fol_refuse_value(entry, "r, g, b, a or a band's number from 1", error);
  *(fol_channel *)out =
      (fol_channel){.number = letter ? (uint32_t)(letter - letters) : band - 1, .named = letter};
  return true;
}

static bool read_range(const fol_yaml_entry *entry, void *out, fol_error *error) {
  if (entry->value->kind != FOL_NODE_LIST || entry->value->entries.count != 2)
    return fol_refuse_value(entry, "[none, full]", error);
  for (int i = 0; i < 2; i++)
    if (!fol_get_float_within(&entry->value->entries.items[i], -1e12, 1e12, (float *)out + i,
                              error))
      return false;
  return true;
}

// Takes the whole rule, since it sets two members.
static bool read_classes(const fol_yaml_entry *entry, void *out, fol_error *error) {
  const double exact = 1 << 24; // in a float
  fol_mask_rule *rule = out;
  size_t count;
  const fol_yaml_entry *items = fol_get_items(entry, &count);
  if (!count || count > FOL_MAX_CLASSES)
    return fol_fail_at(error, entry, "classes lists %zu, but may list from 1 to %u", count,
                       FOL_MAX_CLASSES);
  rule->class_count = (uint32_t)count;
  for (size_t i = 0; i < count; i++)
    if (!fol_get_float_within(&items[i], -exact, exact, &rule->classes[i], error)) return false;
  return true;
}

static const fol_key keys[] = {
    FOL_KEY(mask_keys, image, fol_read_name),
    FOL_KEY(mask_keys, vertex_colors, fol_read_name),
    FOL_KEY(mask_keys, channel, read_channel),
    FOL_KEY(fol_mask_rule, range, read_range),
    FOL_KEY(fol_mask_rule, invert, fol_read_bool),
    {.name = "classes", .read = read_classes, .needs = "image"},
    {0},
};

static bool check_keys(const fol_yaml_entry *entry, const mask_keys *given, fol_error *error) {
  const fol_yaml_entry *range = fol_find_entry(entry, "range");
  if (!given->image == !given->vertex_colors)
    return fol_fail_at(error, entry, "mask needs either image or vertex_colors");
  if (range && given->rule.class_count)
    return fol_fail_at(error, range, "range has no meaning beside classes, which match exactly");
  if (given->vertex_colors && given->channel.number > 3)
    return fol_fail_at(error, fol_find_entry(entry, "channel"),
                       "channel must be r, g, b or a for vertex colours");
  return true;
}

static bool is_from_surface(const fol_scene_mask *mask, const char *surface) {
  return !mask->path && strcmp(mask->source->value->text, surface) == 0;
}

static bool can_serve(const fol_scene_mask *mask, const fol_scene_mask *wanted) {
  fol_channel has = mask->channel, needs = wanted->channel;
  if (has.number != needs.number || (has.number && has.named != needs.named) ||
      (mask->paletted && has.as_classes != needs.as_classes))
    return false;
  if (!wanted->path) return is_from_surface(mask, wanted->source->value->text);
  return mask->path && fol_is_same_file(mask->path, wanted->path);
}

static bool add_to_world(fol_scene *scene, fol_scene_mask *mask, fol_mask_def def,
                         fol_error *error) {
  def.name = mask->name;
  mask->added = fol_add_mask(scene->world, &def).value;
  if (!mask->added) *error = *fol_last_error(scene->world);
  return mask->added || fol_blame_entry(mask->source, error);
}

static bool add_image(fol_scene *scene, fol_scene_mask *mask, fol_error *error) {
  fol_band band;
  if (!fol_read_band(mask->path, mask->channel, &band, error))
    return fol_blame_entry(mask->source, error);
  fol_raster *raster = &band.raster;
  mask->paletted = band.paletted;
  if (!band.calibrated) mask->full_scale = raster->full_scale;
  fol_mask_def def = {.values = raster->values, .columns = raster->width, .rows = raster->height};
  bool ok = add_to_world(scene, mask, def, error);
  fol_free_raster(raster);
  return ok;
}

// The name is for people, and differs for any two masks that cannot serve for one another.
static bool name_mask(fol_scene_mask *mask) {
  fol_channel channel = mask->channel;
  char letter[] = {"rgba"[channel.number % 4], 0}, number[16];
  snprintf(number, sizeof number, "%u", channel.number + 1);
  return asprintf(&mask->name, "%schannel %s of %s%s", channel.as_classes ? "the classes in " : "",
                  channel.named ? letter : number, mask->path ? "" : "the vertex colours of ",
                  mask->source->value->text) >= 0;
}

// Null on failure. Valid until the next call.
static const fol_scene_mask *obtain_mask(fol_scene *scene, fol_scene_mask wanted,
                                         fol_error *error) {
  for (size_t i = 0; i < scene->masks.count; i++)
    if (can_serve(&scene->masks.items[i], &wanted)) return &scene->masks.items[i];
  if (!fol_reserve(&scene->masks, scene->masks.count + 1) || !name_mask(&wanted)) {
    (void)fol_fail_memory(error);
    return NULL;
  }
  fol_scene_mask *mask = &scene->masks.items[scene->masks.count++];
  *mask = wanted;
  return !mask->path || add_image(scene, mask, error) ? mask : NULL;
}

static bool read_mask(fol_scene *scene, const fol_yaml_entry *entry, fol_mask_rule *rule,
                      fol_error *error) {
  mask_keys given = {.rule = fol_default_mask_rule(NULL)};
  bool read = entry->value->kind == FOL_NODE_TEXT ? fol_read_name(entry, &given.image, error)
                                                  : fol_read_keys(entry, keys, &given, error);
  if (!read || !check_keys(entry, &given, error)) return false;
  fol_scene_mask wanted = {.source = given.image ? given.image : given.vertex_colors,
                           .path =
                               given.image ? fol_find_scene_file(scene, given.image, error) : NULL,
                           .channel = given.channel,
                           .full_scale = 1};
  wanted.channel.as_classes = given.rule.class_count;
  if (given.image && !wanted.path) return false;
  const fol_scene_mask *mask = obtain_mask(scene, wanted, error);
  if (!mask) return false;
  *rule = given.rule;
  rule->name = mask->name;
  if (mask->full_scale > 1 && fminf(rule->range[0], rule->range[1]) > 1)
    return fol_fail_at(error, fol_find_entry(entry, "range"),
                       "range is above 1, but this image's whole numbers count from 0 to 1: divide "
                       "it by %g",
                       mask->full_scale);
  for (int i = 0; i < 2; i++) rule->range[i] = (float)(rule->range[i] * mask->full_scale);
  return true;
}

bool fol_read_masks(fol_scene *scene, const fol_yaml_entry *list, fol_species_def *def,
                    fol_error *error) {
  size_t count;
  const fol_yaml_entry *items = fol_get_items(list, &count);
  if (count > FOL_MAX_SPECIES_MASKS)
    return fol_fail_at(error, list, "mask lists %zu, and the limit is %u", count,
                       FOL_MAX_SPECIES_MASKS);
  def->mask_count = (uint32_t)count;
  for (size_t i = 0; i < count; i++)
    if (!read_mask(scene, &items[i], &def->masks[i], error)) return false;
  return true;
}

bool fol_wants_vertex_colors(const fol_scene *scene, const char *surface) {
  for (size_t i = 0; i < scene->masks.count; i++)
    if (is_from_surface(&scene->masks.items[i], surface)) return true;
  return false;
}

static bool add_vertex_mask(fol_scene *scene, fol_scene_mask *mask, const fol_mesh_def *mesh,
                            const fol_ground_colors *colors, fol_error *error) {
  if (!colors->vertices)
    return fol_fail_at(error, mask->source, "vertex_colors: the mesh of %.80s has none",
                       mesh->name);
  float *values = calloc(mesh->vertex_count, sizeof *values);
  if (!values) return fol_fail_memory(error);
  uint32_t channel = mask->channel.number;
  for (uint32_t i = 0; i < mesh->vertex_count; i++)
    values[i] = channel < 3 ? colors->vertices[i].color[channel] : colors->alphas[i];
  fol_mask_def def = {
      .values = values, .columns = mesh->vertex_count, .rows = 1, .mesh = mesh->name};
  bool ok = add_to_world(scene, mask, def, error);
  free(values);
  return ok;
}

bool fol_add_vertex_masks(fol_scene *scene, const fol_mesh_def *mesh,
                          const fol_ground_colors *colors, fol_error *error) {
  for (size_t i = 0; i < scene->masks.count; i++) {
    fol_scene_mask *mask = &scene->masks.items[i];
    if (is_from_surface(mask, mesh->name) && !add_vertex_mask(scene, mask, mesh, colors, error))
      return false;
  }
  return true;
}

bool fol_check_vertex_masks(const fol_scene *scene, fol_error *error) {
  for (size_t i = 0; i < scene->masks.count; i++) {
    const fol_yaml_entry *source = scene->masks.items[i].source;
    if (!scene->masks.items[i].added)
      return fol_fail_at(error, source, "vertex_colors: the scene has no mesh surface \"%.80s\"",
                         source->value->text);
  }
  return true;
}

void fol_free_scene_masks(fol_scene *scene) {
  for (size_t i = 0; i < scene->masks.count; i++) free(scene->masks.items[i].name);
  free(scene->masks.items);
}
