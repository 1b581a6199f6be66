// The shapes that a scene excludes and includes.
#include "scene/scene.h"

#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct shape_keys {
  fol_shape_def def; // first, so that its members' offsets are this struct's too
  const fol_yaml_entry *center, *points, *species;
} shape_keys;

static bool read_half_extents(const fol_yaml_entry *entry, void *out, fol_error *error) {
  double sizes[2];
  if (!fol_get_numbers(entry, 2, "[x, z]", sizes, error)) return false;
  for (int i = 0; i < 2; i++) ((float *)out)[i] = (float)sizes[i];
  return true;
}

static bool read_points(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return entry->value->kind == FOL_NODE_LIST ? fol_read_entry(entry, out, error)
                                             : fol_refuse_value(entry, "a list of [x, z]", error);
}

#define CENTER FOL_REQUIRED_KEY(shape_keys, center, fol_read_entry)
#define POINTS FOL_REQUIRED_KEY(shape_keys, points, read_points)
#define OF_ANY_SHAPE                                                                               \
  FOL_KEY(fol_shape_def, falloff, fol_read_float), FOL_KEY(shape_keys, species, fol_read_names)

// Each is followed by a zeroed row.
static const fol_key keys_of_kinds[][6] = {
    [FOL_CIRCLE] = {CENTER, FOL_REQUIRED_KEY(fol_shape_def, radius, fol_read_float), OF_ANY_SHAPE},
    [FOL_BOX] = {CENTER, FOL_REQUIRED_KEY(fol_shape_def, half_extents, read_half_extents),
                 FOL_KEY(fol_shape_def, rotation, fol_read_float), OF_ANY_SHAPE},
    [FOL_POLYGON] = {POINTS, OF_ANY_SHAPE},
    [FOL_PATH] = {POINTS, FOL_REQUIRED_KEY(fol_shape_def, width, fol_read_float), OF_ANY_SHAPE},
};

#define KIND(key, kind)                                                                            \
  { .name = (key), .read = fol_read_entry, .offset = (kind) * sizeof(const fol_yaml_entry *) }

// The entry that holds the shape's keys. Null on failure.
static const fol_yaml_entry *read_kind(const fol_yaml_entry *item, fol_shape_kind *kind,
                                       fol_error *error) {
  static const fol_key kinds[] = {
      KIND("circle", FOL_CIRCLE),
      KIND("box", FOL_BOX),
      KIND("polygon", FOL_POLYGON),
      KIND("path", FOL_PATH),
      {0},
  };
  const fol_yaml_entry *found[FOL_COUNT_OF(keys_of_kinds)] = {0};
  if (item->value->kind != FOL_NODE_MAPPING || item->value->entries.count != 1) {
    (void)fol_fail_at(error, item,
                      "each item of %s must be one circle, box, polygon or path with all its keys "
                      "inside, such as \"- circle: {center: [0, 0], radius: 5}\"",
                      item->key);
    return NULL;
  }
  if (!fol_read_keys(item, kinds, found, error)) return NULL;
  for (*kind = FOL_CIRCLE; !found[*kind];) ++*kind;
  return found[*kind];
}

// free() the points, even if this fails.
static bool list_points(shape_keys *given, fol_error *error) {
  size_t count = 1;
  const fol_yaml_entry *items =
      given->center ? given->center : fol_get_items(given->points, &count);
  double *points = calloc(count + 1, sizeof(double[2]));
  given->def.points = points;
  given->def.point_count = (uint32_t)count;
  if (!points) return fol_fail_memory(error);
  for (size_t i = 0; i < count; i++) {
    double xyz[3];
    if (!fol_read_plan_or_space(&items[i], xyz, error)) return false;
    points[2 * i] = xyz[0];
    points[2 * i + 1] = xyz[2];
  }
  return true;
}

// free() the names, even if this fails.
static bool list_species(const fol_scene *scene, shape_keys *given, fol_error *error) {
  size_t count = 0;
  const fol_yaml_entry *items = given->species ? fol_get_items(given->species, &count) : NULL;
  for (size_t i = 0; i < count; i++)
    if (!fol_check_species_name(scene, &items[i], error)) return false;
  return fol_list_names(given->species, &given->def.species, &given->def.species_count) ||
         fol_fail_memory(error);
}

static bool add_shape(fol_scene *scene, const fol_yaml_entry *item, fol_shape_def def,
                      fol_error *error) {
  shape_keys given = {.def = def};
  const fol_yaml_entry *shape = read_kind(item, &given.def.kind, error);
  bool ok = shape && fol_read_keys(shape, keys_of_kinds[given.def.kind], &given, error) &&
            list_points(&given, error) && list_species(scene, &given, error) &&
            (fol_add_shape(scene->world, &given.def).value ||
             fol_blame_key(shape, fol_last_error(scene->world), error));
  free((void *)given.def.points);
  free((void *)given.def.species);
  return ok;
}

bool fol_add_scene_shapes(fol_scene *scene, const fol_yaml_entry *list, fol_volume_id volume,
                          fol_error *error) {
  if (!list || list->value->kind == FOL_NODE_EMPTY) return true;
  fol_shape_def def = {.include = strcmp(list->key, "include") == 0, .volume = volume};
  size_t count;
  const fol_yaml_entry *items = fol_get_items(list, &count);
  for (size_t i = 0; i < count; i++)
    if (!add_shape(scene, &items[i], def, error)) return false;
  return true;
}
