// A species' masks. The world keeps a file's own numbers, and each rule's range is scaled to them.
#include "scene/scene.h"

#include "raster/place.h"
#include "scene/raster_keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct mask_keys {
  fol_mask_rule rule; // first, so that its members' offsets are this struct's too
  const fol_yaml_entry *image, *vertex_colors;
  fol_raster_def reading;
  bool stretch;
} mask_keys;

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
    {"channel", fol_read_channel, offsetof(mask_keys, reading), NULL, false},
    {"stretch", fol_read_bool, offsetof(mask_keys, stretch), "image", false},
    FOL_RASTER_KEYS(offsetof(mask_keys, reading), "image"),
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
  if (given->vertex_colors && given->reading.channel.number > 3)
    return fol_fail_at(error, fol_find_entry(entry, "channel"),
                       "channel must be r, g, b or a for vertex colours");
  return true;
}

static bool is_from_surface(const fol_scene_mask *mask, const char *surface) {
  return !mask->path && strcmp(mask->source->value->text, surface) == 0;
}

static bool can_serve(const fol_scene_mask *mask, const fol_scene_mask *wanted) {
  fol_channel has = mask->reading.channel, needs = wanted->reading.channel;
  if (has.number != needs.number || (has.number && has.named != needs.named) ||
      (mask->raster.paletted && has.as_classes != needs.as_classes) ||
      mask->stretch != wanted->stretch || !fol_read_alike(&mask->reading, &wanted->reading))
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

static bool read_image(fol_scene_mask *mask, fol_error *error) {
  if (!fol_read_raster_as(mask->path, &mask->reading, &mask->raster, error))
    return fol_blame_entry(mask->source, error);
  // A GIS writes yes and no as 1 and 0, whatever its integers could hold.
  bool yes_or_no = mask->raster.place.known && mask->raster.max == 1;
  if (!mask->raster.calibrated && !yes_or_no) mask->full_scale = mask->raster.full_scale;
  return true;
}

// The name is for people. A number keeps apart masks that read one channel in different ways.
static bool name_mask(const fol_scene *scene, fol_scene_mask *mask) {
  fol_channel channel = mask->reading.channel;
  char letter[] = {"rgba"[channel.number % 4], 0}, number[16], suffix[32] = "";
  snprintf(number, sizeof number, "%u", channel.number + 1);
  if (mask->stretch || !fol_read_alike(&mask->reading, &(fol_raster_def){0}))
    snprintf(suffix, sizeof suffix, " (mask %zu)", scene->masks.count + 1);
  return asprintf(&mask->name, "%schannel %s of %s%s%s",
                  channel.as_classes ? "the classes in " : "", channel.named ? letter : number,
                  mask->path ? "" : "the vertex colours of ", mask->source->value->text,
                  suffix) >= 0;
}

// Null on failure. Valid until the next call.
static const fol_scene_mask *obtain_mask(fol_scene *scene, fol_scene_mask wanted,
                                         fol_error *error) {
  for (size_t i = 0; i < scene->masks.count; i++)
    if (can_serve(&scene->masks.items[i], &wanted)) return &scene->masks.items[i];
  if (!fol_reserve(&scene->masks, scene->masks.count + 1) || !name_mask(scene, &wanted)) {
    (void)fol_fail_memory(error);
    return NULL;
  }
  fol_scene_mask *mask = &scene->masks.items[scene->masks.count++];
  *mask = wanted;
  return !mask->path || read_image(mask, error) ? mask : NULL;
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
                           .reading = given.reading,
                           .stretch = given.stretch,
                           .full_scale = 1};
  wanted.reading.channel.as_classes = given.rule.class_count;
  if (given.image && !wanted.path) return false;
  const fol_scene_mask *mask = obtain_mask(scene, wanted, error);
  if (!mask) return false;
  *rule = given.rule;
  rule->name = mask->name;
  if (mask->full_scale > 1 &&
      (fminf(rule->range[0], rule->range[1]) > 1 || fmaxf(rule->range[0], rule->range[1]) >= 10))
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
  uint32_t channel = mask->reading.channel.number;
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

// Where the mask's first and last samples lie in the world, by one surface's place on the map.
static fol_region find_extent(const fol_heightfield_def *field, const fol_overlay *overlay,
                              const uint32_t size[2]) {
  const uint32_t samples[] = {field->columns, field->rows};
  double ends[2][2];
  for (size_t axis = 0; axis < 2; axis++) {
    // The core doubles a single sample, and reaches half a step past the pair.
    double first = size[axis] > 1 ? 0 : -0.25, last = size[axis] > 1 ? size[axis] - 1 : 0.25;
    double start = overlay->start[axis] - (samples[axis] - 1) / 2.0;
    for (int end = 0; end < 2; end++)
      ends[end][axis] =
          field->position[2 * axis] +
          (start + (end ? last : first) * overlay->step[axis]) * field->cell_size[axis];
  }
  return (fol_region){ends[0][0], ends[0][1], ends[1][0], ends[1][1]};
}

static double measure_gap(fol_region a, fol_region b) {
  return fmax(fmax(fabs(a.min_x - b.min_x), fabs(a.max_x - b.max_x)),
              fmax(fabs(a.min_z - b.min_z), fabs(a.max_z - b.max_z)));
}

// Leaves the extent empty, which stretches the mask, unless it and a heightmap are both on a map.
static bool line_up(const fol_scene *scene, const fol_raster *mask, fol_region *extent,
                    fol_error *error) {
  const uint32_t size[] = {mask->width, mask->height};
  const char *first = NULL;
  bool mapped = false;
  for (size_t i = 0; mask->place.known && i < scene->surfaces.count; i++) {
    const fol_scene_surface *surface = &scene->surfaces.items[i];
    const fol_heightfield_def *field = &surface->field;
    fol_overlay overlay;
    if (!surface->place.known) continue;
    mapped = true;
    if (!fol_overlay_places(&mask->place, &surface->place, &overlay, error)) return false;
    if (!fol_overlay_meets(&overlay, size, (uint32_t[]){field->columns, field->rows})) continue;
    fol_region own = find_extent(field, &overlay, size);
    if (first && measure_gap(own, *extent) > fmax(field->cell_size[0], field->cell_size[1]))
      return fol_fail(error, FOL_INVALID, NULL,
                      "it covers %.80s and %.80s, whose positions are not those of the map; move "
                      "them",
                      first, surface->name);
    if (first) continue;
    first = surface->name;
    *extent = own;
  }
  return first || !mapped ||
         fol_fail(error, FOL_INVALID, NULL, "on the map, it lies wholly outside the heightmap");
}

static bool add_image(fol_scene *scene, fol_scene_mask *mask, fol_error *error) {
  fol_raster *raster = &mask->raster;
  fol_mask_def def = {.values = raster->values, .columns = raster->width, .rows = raster->height};
  if (!mask->stretch && !line_up(scene, raster, &def.extent, error)) {
    fol_set_error(error, FOL_INVALID, NULL, "%s: %s. \"stretch: true\" ignores its place",
                  mask->path, error->message);
    return fol_blame_entry(mask->source, error);
  }
  bool ok = add_to_world(scene, mask, def, error);
  fol_free_raster(raster);
  return ok;
}

bool fol_finish_masks(fol_scene *scene, fol_error *error) {
  for (size_t i = 0; i < scene->masks.count; i++) {
    fol_scene_mask *mask = &scene->masks.items[i];
    if (mask->path && !add_image(scene, mask, error)) return false;
    if (!mask->added)
      return fol_fail_at(error, mask->source,
                         "vertex_colors: the scene has no mesh surface \"%.80s\"",
                         mask->source->value->text);
  }
  return true;
}

void fol_free_scene_masks(fol_scene *scene) {
  for (size_t i = 0; i < scene->masks.count; i++) {
    free(scene->masks.items[i].name);
    fol_free_raster(&scene->masks.items[i].raster);
  }
  free(scene->masks.items);
}
