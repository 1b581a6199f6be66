// Turning views, species and cells into what the rules of a view read.
#include "frames/showing.h"

#include "base/check.h"
#include "cells/by_hand.h"
#include "world/world.h"

#include <float.h>
#include <string.h>

#define UNKNOWN_REACH 50.0f // metres
#define FARTHEST 1e18f      // its square is still a float

fol_view fol_default_view(const double eye[3]) {
  return (fol_view){{eye[0], eye[1], eye[2]}, {eye[0], eye[1], eye[2]}, .lod_scale = 1};
}

static fol_anchor anchor_at(const double point[3]) {
  fol_anchor anchor;
  for (int axis = 0; axis < 3; axis++) {
    anchor.metres[axis] = (int32_t)point[axis];
    anchor.fraction[axis] = (float)(point[axis] - anchor.metres[axis]);
  }
  return anchor;
}

// The plane where `w` × clip w + `sign` × one of clip x, y or z is 0 (Gribb and Hartmann, "Fast
// extraction of viewing frustum planes", 2001). One at infinity has no normal, and is left out.
static void add_plane(fol_viewpoint *viewpoint, const float *matrix, double w, double sign,
                      int row) {
  double plane[4];
  for (int column = 0; column < 4; column++)
    plane[column] = w * matrix[4 * column + 3] + sign * matrix[4 * column + row];
  double size = fol_length(fol_vec3_of(plane));
  double of_w = fol_length((fol_vec3){matrix[3], matrix[7], matrix[11]});
  // A normal that rounding alone has left is that of a plane at infinity too.
  if (size <= 1e-6 * w * of_w || size <= 1e-18 * fabs(plane[3])) return;
  viewpoint->planes[viewpoint->plane_count++] =
      (fol_plane){(float)(plane[0] / size), (float)(plane[1] / size), (float)(plane[2] / size),
                  (float)(plane[3] / size)};
}

bool fol_viewpoint_of(const fol_view *view, fol_viewpoint *viewpoint, fol_error *error) {
  const double far = 2 * FOL_MAX_COORDINATE;
  if (!fol_check_vector(error, "origin", view->origin, -far, far) ||
      !fol_check_vector(error, "eye", view->eye, -far, far) ||
      !fol_check_range(error, "depth", view->depth, FOL_DEPTH_0_TO_1, FOL_DEPTH_1_TO_MINUS_1) ||
      !fol_check_positive(error, "lod_scale", view->lod_scale, 1e6))
    return false;
  const float *matrix = view->view_projection;
  for (int i = 0; i < 16; i++)
    if (!fol_check_range(error, "view_projection", matrix[i], -1e30, 1e30)) return false;
  *viewpoint = (fol_viewpoint){anchor_at(view->origin), .lod_scale = view->lod_scale,
                               .shadow = view->shadow};
  fol_store_floats(viewpoint->eye, fol_sub(fol_vec3_of(view->eye), fol_vec3_of(view->origin)));
  for (int side = 0; side < 4; side++) add_plane(viewpoint, matrix, 1, side % 2 ? -1 : 1, side / 2);
  bool reversed = view->depth == FOL_DEPTH_1_TO_0 || view->depth == FOL_DEPTH_1_TO_MINUS_1;
  bool from_zero = view->depth == FOL_DEPTH_0_TO_1 || view->depth == FOL_DEPTH_1_TO_0;
  if (!view->shadow || reversed) add_plane(viewpoint, matrix, from_zero ? 0 : 1, 1, 2);
  if (!view->shadow || !reversed) add_plane(viewpoint, matrix, 1, -1, 2);
  return true;
}

static bool has_bounds(const fol_species_def *species) {
  return fol_length(fol_vec3_of_floats(species->bounds_min)) +
             fol_length(fol_vec3_of_floats(species->bounds_max)) >
         0;
}

// From a point on the plant's axis to the farthest corner of a box.
static double reach_from(double height, const float min[3], const float max[3]) {
  return fol_length((fol_vec3){FOL_MAX(-min[0], max[0]), FOL_MAX(height - min[1], max[1] - height),
                               FOL_MAX(-min[2], max[2])});
}

void fol_solid_bounds(const fol_species_def *species, float min[3], float max[3]) {
  float half = species->billboard_height * species->billboard_aspect / 2;
  const float billboard[2][3] = {{-half, 0, -half}, {half, species->billboard_height, half}};
  memcpy(min, has_bounds(species) ? species->bounds_min : billboard[0], sizeof *billboard);
  memcpy(max, has_bounds(species) ? species->bounds_max : billboard[1], sizeof *billboard);
}

double fol_solid_reach(const fol_species_def *species, float scale) {
  float min[3], max[3];
  fol_solid_bounds(species, min, max);
  return reach_from(0, min, max) * scale + FOL_STEP;
}

// A plant that leans is bounded about its foot, so that culling need not unpack its normal.
static void bound_species(const fol_species_def *species, fol_showing *look) {
  const float *min = species->bounds_min, *max = species->bounds_max;
  look->center_height = look->habit.align_to_surface ? 0 : (min[1] + max[1]) / 2;
  float sway = species->wind_reach * species->wind_influence * (max[1] - min[1]);
  look->radius =
      has_bounds(species) ? (float)reach_from(look->center_height, min, max) + sway : UNKNOWN_REACH;
}

static float per(float length) { return 1 / FOL_MAX(length, 1e-12f); }

fol_showing fol_showing_of(const fol_world *world, const fol_species_def *species, uint32_t variant,
                           bool by_hand, uint32_t first_batch) {
  uint32_t lots[FOL_MAX_VARIANTS + 1];
  fol_share_lots(species, lots);
  float cull_distance = FOL_MIN(species->cull_distance, FARTHEST);
  fol_showing look = {.habit = by_hand ? fol_hand_habit(world, species) : fol_habit_of(species),
                      .cull_distance = cull_distance,
                      .per_cull_fade = per(species->fade * FOL_MIN(cull_distance, 1e9f)),
                      .per_thin_square = 1 / (species->thin_distance * species->thin_distance),
                      .per_thin_fade = per(species->fade * (2 - species->fade)),
                      .level_count = 1,
                      .batches = {first_batch},
                      .wind_influence = species->wind_influence,
                      .cast_shadows = species->cast_shadows,
                      .first_lot = by_hand ? 0 : lots[variant],
                      .lot_count = by_hand ? FOL_VARIANT_LOTS : lots[variant + 1] - lots[variant]};
  if (by_hand) look.per_thin_square = 0;
  bound_species(species, &look);
  for (uint32_t lod = 1; lod <= FOL_IMPOSTOR; lod++) {
    float distance =
        lod == FOL_IMPOSTOR ? species->impostor_distance : species->lod_distances[lod - 1];
    if (distance > FARTHEST) continue;
    look.lod_starts[look.level_count - 1] = distance * (1 - species->fade / 2);
    look.per_lod_fades[look.level_count - 1] = per(distance * species->fade);
    look.batches[look.level_count++] = first_batch + lod;
  }
  return look;
}

uint32_t fol_first_family(const fol_world *world, size_t place, bool shared) {
  if (place == world->species.entries.count) return world->census.families;
  const fol_species *species = world->species.entries.items[place].thing;
  return shared ? species->shared_family : species->first_family;
}

void fol_variants_in(const fol_planned_cell *planned, uint32_t *first, uint32_t *count) {
  const fol_layer *layer = planned->layer;
  *first = layer->by_hand ? layer->by_hand[planned->first_claim].variant : 0;
  *count = layer->by_hand ? 1 : fol_variants_of(layer->name.species);
}

fol_placing fol_placing_of(const fol_planned_cell *planned) {
  const fol_layer *layer = planned->layer;
  double base[3];
  uint32_t steps[3]; // from the world's origin, modulo 2³²
  fol_placing cell = {
      .per_slot = planned->cell.triangle_count > 1 ? 0 : 1 / (float)planned->cell.slot_count};
  for (int axis = 0; axis < 3; axis++) {
    base[axis] = layer->origin[axis] + (double)planned->base[axis] * FOL_STEP;
    steps[axis] =
        (uint32_t)((int64_t)(layer->origin[axis] * FOL_STEPS_PER_METRE) + planned->base[axis]);
    cell.min[axis] = (int32_t)(planned->box.min[axis] - planned->base[axis]);
    cell.max[axis] = (int32_t)(planned->box.max[axis] - planned->base[axis]);
  }
  cell.base = anchor_at(base);
  cell.waves[0] = steps[0] * FOL_WAVE_0_X + steps[2] * FOL_WAVE_0_Z;
  cell.waves[1] = steps[0] * FOL_WAVE_1_X + steps[2] * FOL_WAVE_1_Z;
  return cell;
}
