// Brushes.
#include "base/check.h"
#include "surface/probe.h"
#include "world/world.h"

#include <string.h>

fol_brush fol_default_brush(fol_species_id species) {
  return (fol_brush){FOL_ADD, species, .radius = 5, .falloff = 0.5f, .strength = 1, .density = 1};
}

typedef struct dab {
  fol_world *world;
  const fol_brush *brush;
  const fol_surface *mesh;
  uint32_t canvas;
  fol_vec3 center; // in samples, as is the radius
  double radius;
  FOL_ARRAY(uint32_t) bricks;
  FOL_ARRAY(fol_paint_sample) results; // for each of them, so that smoothing reads only old samples
} dab;

static fol_paint_sample sample_of(const fol_canvas *canvas, const int64_t at[3]) {
  int32_t brick[3];
  for (int axis = 0; axis < 3; axis++) brick[axis] = (int32_t)(at[axis] >> FOL_BRICK_BITS);
  uint32_t index = fol_find_brick(canvas, brick);
  const int64_t mask = FOL_BRICK_SIDE - 1;
  size_t within = (size_t)(((at[1] & mask) * FOL_BRICK_SIDE + (at[2] & mask)) * FOL_BRICK_SIDE +
                           (at[0] & mask));
  return index == FOL_ABSENT ? (fol_paint_sample){0, 1}
                             : canvas->samples.items[index * fol_brick_samples(canvas) + within];
}

static fol_paint_sample mean_around(const dab *it, const fol_canvas *canvas, const int64_t at[3]) {
  int64_t reach = (int64_t)(it->radius / 12) + 1;
  fol_paint_sample sum = {0};
  float count = it->mesh ? 15 : 10;
  for (int axis = 0; axis < 3; axis += it->mesh ? 1 : 2)
    for (int64_t away = -2; away <= 2; away++) {
      int64_t other[3] = {at[0], at[1], at[2]};
      other[axis] += away * reach;
      fol_paint_sample sample = sample_of(canvas, other);
      sum = (fol_paint_sample){sum.added + sample.added, sum.kept + sample.kept};
    }
  return (fol_paint_sample){sum.added / count, sum.kept / count};
}

static float strength_at(const dab *it, const int64_t at[3]) {
  fol_vec3 away = fol_sub((fol_vec3){(double)at[0], (double)at[1], (double)at[2]}, it->center);
  if (fol_dot(away, away) >= it->radius * it->radius) return 0;
  double inside = (it->radius - fol_length(away)) / FOL_MAX(it->radius * it->brush->falloff, 1e-9);
  inside = FOL_CLAMP(inside, 0, 1);
  return it->brush->strength * (float)(inside * inside * (3 - 2 * inside));
}

// Arrives, rather than closing in for ever.
static float toward(float from, float to, float share) {
  float value = from + (to - from) * share;
  return fabsf(value - to) <= 1e-4f * FOL_MAX(to, 1e-3f) ? to : value;
}

// Fills `out` with the new samples of a brick, and saves the old ones for undoing.
static bool paint_brick(const dab *it, uint32_t brick, fol_paint_sample *out) {
  fol_canvas *canvas = it->world->edits.canvases.items[it->canvas];
  const int32_t *corner = canvas->bricks.items[brick].at;
  size_t count = fol_brick_samples(canvas);
  for (size_t i = 0; i < count; i++) {
    const size_t within[3] = {i % FOL_BRICK_SIDE, i / FOL_BRICK_SIDE / FOL_BRICK_SIDE,
                              i / FOL_BRICK_SIDE % FOL_BRICK_SIDE};
    int64_t at[3];
    for (int axis = 0; axis < 3; axis++)
      at[axis] = (int64_t)corner[axis] * FOL_BRICK_SIDE + (int64_t)within[axis];
    fol_paint_sample old = out[i] = canvas->samples.items[brick * count + i], goal = {0};
    float share = strength_at(it, at);
    if (share == 0) continue;
    if (it->brush->mode == FOL_ADD)
      goal = (fol_paint_sample){FOL_MAX(old.added, it->brush->density), 1};
    if (it->brush->mode == FOL_SMOOTH) goal = mean_around(it, canvas, at);
    out[i] = (fol_paint_sample){toward(old.added, goal.added, share),
                                toward(old.kept, goal.kept, share)};
  }
  return fol_remember_brick(it->world, it->canvas, brick);
}

static bool keep_brick(const dab *it, uint32_t brick, const fol_paint_sample *result) {
  fol_canvas *canvas = it->world->edits.canvases.items[it->canvas];
  size_t count = fol_brick_samples(canvas);
  const double center[3] = {it->center.x, it->center.y, it->center.z};
  int low[3], high[3];
  for (int axis = 0; axis < 3; axis++) {
    double from = center[axis] - (double)canvas->bricks.items[brick].at[axis] * FOL_BRICK_SIDE;
    low[axis] = (int)FOL_CLAMP(from - it->radius, 0, FOL_BRICK_SIDE - 1);
    high[axis] = (int)FOL_CLAMP(from + it->radius, 0, FOL_BRICK_SIDE - 1);
  }
  memcpy(canvas->samples.items + brick * count, result, count * sizeof *result);
  return fol_mark_brick(it->world, canvas, brick, low, high);
}

// Lists the bricks in a cube of them that the brush touches, and on a mesh only those on it.
static bool list_bricks(dab *it, const int32_t corner[3], int32_t side) {
  double half = side * FOL_BRICK_SIDE / 2.0, middle[3], square = 0;
  const double center[3] = {it->center.x, it->center.y, it->center.z};
  for (int axis = 0; axis < 3; axis++) {
    middle[axis] = (double)corner[axis] * FOL_BRICK_SIDE + half - 0.5;
    double gap = fabs(center[axis] - middle[axis]) - half + 0.5;
    square += gap > 0 ? gap * gap : 0;
  }
  fol_touch touch;
  if (square > it->radius * it->radius ||
      (it->mesh &&
       !fol_nearest_on_mesh(it->mesh, fol_point_of_sample(it->mesh, fol_vec3_of(middle)),
                            (half + 1) * 1.74 * FOL_PAINT_STEP, &touch)))
    return true;
  if (side == 1) {
    fol_memory *memory = it->world->crew.memory;
    uint32_t brick = fol_need_brick(memory, it->world->edits.canvases.items[it->canvas], corner);
    return brick != FOL_ABSENT && fol_push_in(memory, &it->bricks, brick);
  }
  side /= 2;
  for (int child = 0; child < (it->mesh ? 8 : 4); child++)
    if (!list_bricks(it,
                     (int32_t[]){corner[0] + (child & 1) * side, corner[1] + (child >> 2) * side,
                                 corner[2] + (child >> 1 & 1) * side},
                     side))
      return false;
  return true;
}

static bool apply(dab *it) {
  const double center[3] = {it->center.x, it->center.y, it->center.z};
  int32_t corner[3] = {0}, side = 1;
  for (int axis = 0; axis < 3; axis += it->mesh ? 1 : 2)
    corner[axis] = (int32_t)floor((center[axis] - it->radius) / FOL_BRICK_SIDE);
  while (side * FOL_BRICK_SIDE < 2 * it->radius + FOL_BRICK_SIDE) side *= 2;
  size_t count = fol_brick_samples(it->world->edits.canvases.items[it->canvas]);
  bool done = list_bricks(it, corner, side) &&
              fol_reserve_in(it->world->crew.memory, &it->results, it->bricks.count * count);
  for (size_t i = 0; done && i < it->bricks.count; i++)
    done = paint_brick(it, it->bricks.items[i], it->results.items + i * count);
  for (size_t i = 0; done && i < it->bricks.count; i++)
    done = keep_brick(it, it->bricks.items[i], it->results.items + i * count);
  return done;
}

bool fol_dab(fol_world *world, const fol_brush *brush, const double center[3]) {
  fol_error *error = &world->error;
  const fol_species_def *species = fol_get_species(world, brush->species);
  const fol_surface *surface = fol_look_up(&world->surfaces, brush->surface.value);
  if (!species) return fol_fail_unknown(error, "species", brush->species.value);
  if (brush->surface.value && !surface)
    return fol_fail_unknown(error, "surface", brush->surface.value);
  if (!fol_check_range(error, "mode", brush->mode, FOL_ADD, FOL_SMOOTH) ||
      !fol_check_range(error, "radius", brush->radius, FOL_PAINT_STEP, FOL_MAX_BRUSH_RADIUS) ||
      !fol_check_range(error, "falloff", brush->falloff, 0, 1) ||
      !fol_check_range(error, "strength", brush->strength, 0, 1) ||
      !fol_check_range(error, "density", brush->density, 0, FOL_MAX_DENSITY) ||
      !fol_check_vector(error, "center", center, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE))
    return false;
  dab it = {world, brush, surface && surface->kind == FOL_ON_MESH ? surface : NULL,
            .radius = brush->radius / FOL_PAINT_STEP};
  fol_vec3 point = fol_vec3_of(center);
  it.center =
      fol_sample_at(it.mesh, it.mesh ? fol_sub(point, fol_vec3_of(it.mesh->origin)) : point);
  it.canvas = fol_need_canvas(world, &world->edits, species->name, fol_canvas_surface(surface));
  fol_start_edit(world);
  bool done = it.canvas != FOL_ABSENT && apply(&it);
  fol_release(it.bricks.items);
  fol_release(it.results.items);
  return done || fol_fail_memory(error);
}
