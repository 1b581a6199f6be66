// A world's shapes.
#include "base/check.h"
#include "base/text.h"
#include "world/world.h"

static bool check_shape(fol_world *world, const fol_shape_def *def) {
  static const uint32_t fewest[] = {
      [FOL_CIRCLE] = 1, [FOL_BOX] = 1, [FOL_POLYGON] = 3, [FOL_PATH] = 2};
  fol_error *error = &world->error;
  const double far = FOL_MAX_COORDINATE, wide = FOL_MAX_SHAPE_EXTENT / 4;
  if (!fol_check_range(error, "kind", def->kind, FOL_CIRCLE, FOL_PATH)) return false;
  uint32_t least = fewest[def->kind], most = least == 1 ? 1 : FOL_MAX_SHAPE_POINTS;
  if (!def->points || def->point_count < least || def->point_count > most)
    return fol_fail(error, FOL_INVALID, "points",
                    "points has %u, but this shape needs from %u to %u",
                    def->points ? def->point_count : 0, least, most);
  for (size_t i = 0; i < 2 * (size_t)def->point_count; i++)
    if (!fol_check_range(error, least == 1 ? "center" : "points", def->points[i], -far, far) ||
        !fol_check_range(error, "points", def->points[i], def->points[i % 2] - FOL_MAX_SHAPE_EXTENT,
                         def->points[i % 2] + FOL_MAX_SHAPE_EXTENT))
      return false;
  if (def->volume.value && !fol_get_volume(world, def->volume))
    return fol_fail_unknown(error, "volume", def->volume.value);
  return fol_check_known(error, &world->species, "species", "species", def->species,
                         def->species_count) &&
         fol_check_range(error, "radius", def->radius, 0, wide) &&
         fol_check_range(error, "width", def->width, 0, wide) &&
         fol_check_range(error, "half_extents", def->half_extents[0], 0, wide) &&
         fol_check_range(error, "half_extents", def->half_extents[1], 0, wide) &&
         fol_check_range(error, "rotation", def->rotation, -1e6, 1e6) &&
         fol_check_range(error, "falloff", def->falloff, 0, wide);
}

static fol_shape *copy_shape(fol_memory *memory, const fol_shape_def *def) {
  uint32_t count = def->kind == FOL_BOX ? 4 : def->point_count;
  size_t stretches = count / FOL_STRETCH_EDGES + 1;
  size_t size = sizeof(fol_shape) + count * sizeof(double[2]) + stretches * sizeof(fol_region) +
                def->species_count * sizeof(char *);
  for (uint32_t i = 0; i < def->species_count; i++) size += fol_text_size(def->species[i]);
  fol_shape *shape = fol_allocate(memory, size);
  if (!shape) return NULL;
  *shape = (fol_shape){def->kind == FOL_BOX || def->kind == FOL_POLYGON,
                       def->include,
                       0,
                       def->falloff,
                       FOL_NOWHERE,
                       def->volume.value,
                       def->species_count,
                       count,
                       (const char **)(shape->points + count),
                       .stretches = NULL};
  if (!shape->closed) shape->radius = def->kind == FOL_CIRCLE ? def->radius : def->width / 2;
  shape->stretches = (fol_region *)(shape->species + def->species_count);
  char *room = (char *)(shape->stretches + stretches);
  for (uint32_t i = 0; i < def->species_count; i++)
    shape->species[i] = fol_keep_text(&room, def->species[i]);
  memcpy(shape->points, def->points, def->point_count * sizeof(double[2]));
  double sine = fol_sin_degrees(def->rotation), cosine = fol_cos_degrees(def->rotation);
  for (int i = 0; def->kind == FOL_BOX && i < 4; i++) {
    double x = (i % 3 ? 1.0 : -1.0) * def->half_extents[0],
           z = (i / 2 ? 1.0 : -1.0) * def->half_extents[1];
    shape->points[i][0] = def->points[0] + x * cosine + z * sine;
    shape->points[i][1] = def->points[1] + z * cosine - x * sine;
  }
  for (size_t i = 0; i < stretches; i++) shape->stretches[i] = FOL_NOWHERE;
  for (uint32_t i = 0; i < count; i++)
    shape->stretches[i / FOL_STRETCH_EDGES] =
        fol_join_regions(shape->stretches[i / FOL_STRETCH_EDGES], fol_bounds_of_edge(shape, i));
  return shape;
}

// A path is marked a segment at a time, since its bounds may hold far more than it touches.
static bool mark_shape(fol_world *world, fol_shape *shape) {
  double margin = shape->radius + shape->falloff + 0.01;
  bool marked = true;
  world->revision++;
  for (uint32_t i = 0; i < shape->point_count; i++) {
    fol_region part = fol_grow_region(fol_bounds_of_edge(shape, i), margin);
    shape->reach = fol_join_regions(shape->reach, part);
    if (!shape->closed)
      marked = marked &&
               fol_stamp_region(world->crew.memory, &world->shape_stamps, part, 4, world->revision);
  }
  return shape->closed ? fol_stamp_region(world->crew.memory, &world->shape_stamps, shape->reach, 4,
                                          world->revision)
                       : marked;
}

static void list_shape(fol_world *world, fol_shape *shape) {
  fol_file(&world->shape_locator, &shape->location, shape->reach, shape);
  fol_volume *volume = fol_look_up(&world->volumes, shape->volume);
  if (!volume && !shape->include) return;
  shape->link = volume ? &volume->shapes : &world->including_shapes;
  shape->next = *shape->link;
  if (shape->next) shape->next->link = &shape->next;
  *shape->link = shape;
}

fol_shape_id fol_add_shape(fol_world *world, const fol_shape_def *def) {
  if (!check_shape(world, def)) return (fol_shape_id){0};
  fol_memory *memory = world->crew.memory;
  fol_shape *shape = copy_shape(memory, def);
  if (shape && mark_shape(world, shape) &&
      fol_fit_locator(memory, &world->shape_locator, world->shape_locator.count + 1))
    shape->id = fol_register(memory, &world->shapes, NULL, shape);
  if (!shape || !shape->id) {
    fol_release(shape);
    return (fol_shape_id){fol_fail_memory(&world->error)};
  }
  list_shape(world, shape);
  return (fol_shape_id){shape->id};
}

bool fol_remove_shape(fol_world *world, fol_shape_id shape) {
  fol_shape *removed = fol_unregister(&world->shapes, shape.value);
  if (!removed) return fol_fail_unknown(&world->error, "shape", shape.value);
  mark_shape(world, removed); // the same nodes as when it was added, so this needs no memory
  fol_unfile(&world->shape_locator, &removed->location);
  if (removed->link) *removed->link = removed->next;
  if (removed->next) removed->next->link = removed->link;
  fol_release(removed);
  return true;
}

bool fol_is_included(const fol_world *world, uint32_t volume, const char *species) {
  const fol_volume *own = fol_look_up(&world->volumes, volume);
  const fol_shape *lists[] = {own ? own->shapes : NULL, world->including_shapes};
  for (size_t i = 0; i < FOL_COUNT_OF(lists); i++)
    for (const fol_shape *shape = lists[i]; shape; shape = shape->next)
      if (shape->include && fol_shape_acts_on(shape, volume, species)) return true;
  return false;
}

bool fol_shape_acts_on(const fol_shape *shape, uint32_t volume, const char *species) {
  bool named = shape->species_count == 0;
  for (uint32_t i = 0; i < shape->species_count; i++)
    named = named || strcmp(shape->species[i], species) == 0;
  return named && (!shape->volume || shape->volume == volume);
}
