// Queries. Each plans and generates just the ground that it asks about, in its own memory.
#include "base/check.h"
#include "cells/by_hand.h"
#include "frames/showing.h"
#include "place/lanes.h"
#include "rules/pose.h"
#include "world/world.h"

#define RAY_STRETCH 24.0 // metres of a ray whose plants are generated together

struct fol_finder {
  const fol_world *world;
  fol_error error;
  fol_layers layers;
  fol_plan plan;
  fol_generator *generator;
  fol_plant cell[FOL_MAX_SLOTS];
  FOL_ARRAY(fol_plant) found;

  // The query in progress. `consider` returns false when memory runs out. Without it, a search
  // stops and fails at the first cell.
  bool (*consider)(struct fol_finder *finder, const fol_species_def *species, size_t count);
  fol_vec3 point, other; // the other corner of a box, or a ray's unit direction
  fol_hit best;          // its distance is the greatest that would still do
};

static bool search_cells(void *context, fol_plan *plan) {
  fol_finder *finder = context;

  const fol_planned_cell *planned = plan->cells.items; // it spills at every cell
  if (!finder->consider) return false;
  fol_cell_tally tally;
  if (!fol_generate(finder->generator, plan, planned, &tally))
    return fol_fail_memory(&finder->error);
  fol_decode(finder->generator, planned, fol_records_on(&finder->generator->bench, tally.placed),
             finder->cell);
  return finder->consider(finder, planned->layer->name.species, tally.placed) ||
         fol_fail_memory(&finder->error);
}

fol_finder *fol_finder_create(const fol_world *world) {
  fol_finder *finder = fol_allocate_zeroed(world->crew.memory, sizeof *finder);
  if (!finder) return NULL;
  finder->world = world;
  finder->plan = (fol_plan){world->crew.memory, .spill = search_cells, .spill_context = finder};
  finder->generator = fol_new_generator(world->crew);
  if (finder->generator) return finder;
  fol_release(finder);
  return NULL;
}

void fol_finder_destroy(fol_finder *finder) {
  if (!finder) return;
  fol_free_layers(&finder->layers);
  fol_free_plan(&finder->plan);
  fol_free_generator(finder->generator);
  fol_release(finder->found.items);
  fol_release(finder);
}

const fol_error *fol_finder_error(const fol_finder *finder) { return &finder->error; }

static fol_region region_between(fol_vec3 a, fol_vec3 b, double margin) {
  return fol_grow_region(
      (fol_region){FOL_MIN(a.x, b.x), FOL_MIN(a.z, b.z), FOL_MAX(a.x, b.x), FOL_MAX(a.z, b.z)},
      margin + FOL_STEP);
}

static bool select_layers(fol_finder *finder, fol_region region, fol_species_id species) {
  if (species.value && !fol_get_species(finder->world, species))
    return fol_fail_unknown(&finder->error, "species", species.value);
  fol_selection selection = {region, .species = species.value ? &species : NULL,
                             .species_count = 1};
  return fol_build_layers(finder->world, &selection, &finder->layers, &finder->error);
}

// Each cell is searched as soon as it is planned.
static bool search(fol_finder *finder, fol_vec3 a, fol_vec3 b, double margin, bool to_bounds) {
  const double heights[2] = {FOL_MIN(a.y, b.y) - margin, FOL_MAX(a.y, b.y) + margin};
  fol_query query = {region_between(a, b, margin), .trim = true, .heights = heights,
                     .to_bounds = to_bounds};
  return fol_plan_cells(&finder->plan, &finder->layers, &query, finder->world->crew.kernel,
                        &finder->error);
}

static bool gather(fol_finder *finder, double margin, fol_species_id species,
                   fol_plant_list *list) {
  finder->found.count = 0;
  if (!select_layers(finder, region_between(finder->point, finder->other, margin), species) ||
      !search(finder, finder->point, finder->other, margin, false))
    return false;
  *list = (fol_plant_list){.plants = finder->found.items, .count = finder->found.count};
  return true;
}

static bool keep_in_box(fol_finder *finder, const fol_species_def *species, size_t count) {
  (void)species;
  fol_vec3 min = finder->point, max = finder->other;
  for (const fol_plant *plant = finder->cell; plant < finder->cell + count; plant++) {
    fol_vec3 at = fol_vec3_of(plant->position);
    if (at.x >= min.x && at.y >= min.y && at.z >= min.z && at.x < max.x && at.y < max.y &&
        at.z < max.z && !fol_push_in(finder->world->crew.memory, &finder->found, *plant))
      return false;
  }
  return true;
}

bool fol_find_in_box(fol_finder *finder, const double min[3], const double max[3],
                     fol_species_id species, fol_plant_list *list) {
  *list = (fol_plant_list){0};
  for (int axis = 0; axis < 3; axis++)
    if (!fol_check_range(&finder->error, "min", min[axis], -INFINITY, INFINITY) ||
        !fol_check_range(&finder->error, "max", max[axis], min[axis], INFINITY))
      return false;
  finder->consider = keep_in_box;
  finder->point = fol_vec3_of(min);
  finder->other = fol_vec3_of(max);
  return gather(finder, 0, species, list);
}

static double distance_to(const fol_finder *finder, const fol_plant *plant) {
  return fol_length(fol_sub(fol_vec3_of(plant->position), finder->point));
}

static bool keep_in_sphere(fol_finder *finder, const fol_species_def *species, size_t count) {
  (void)species;
  for (const fol_plant *plant = finder->cell; plant < finder->cell + count; plant++)
    if (distance_to(finder, plant) <= finder->best.distance &&
        !fol_push_in(finder->world->crew.memory, &finder->found, *plant))
      return false;
  return true;
}

static bool start_at(fol_finder *finder, const char *field, const double point[3],
                     const char *reach_field, double reach) {
  finder->point = finder->other = fol_vec3_of(point);
  finder->best = (fol_hit){.distance = reach};
  return fol_check_vector(&finder->error, field, point, -2 * FOL_MAX_COORDINATE,
                          2 * FOL_MAX_COORDINATE) &&
         fol_check_range(&finder->error, reach_field, reach, 0, FOL_MAX_SEARCH);
}

bool fol_find_in_sphere(fol_finder *finder, const double center[3], double radius,
                        fol_species_id species, fol_plant_list *list) {
  *list = (fol_plant_list){0};
  finder->consider = keep_in_sphere;
  return start_at(finder, "center", center, "radius", radius) &&
         gather(finder, radius, species, list);
}

// Ties go to the lower id, so that the answer does not depend on how the search was cut up.
static void offer(fol_hit *best, const fol_plant *plant, double distance) {
  if (distance < best->distance ||
      (distance == best->distance && (!best->found || plant->id < best->plant.id)))
    *best = (fol_hit){true, distance, *plant};
}

static bool keep_nearest(fol_finder *finder, const fol_species_def *species, size_t count) {
  (void)species;
  for (const fol_plant *plant = finder->cell; plant < finder->cell + count; plant++)
    offer(&finder->best, plant, distance_to(finder, plant));
  return true;
}

bool fol_find_nearest(fol_finder *finder, const double point[3], double max_distance,
                      fol_species_id species, fol_hit *hit) {
  *hit = (fol_hit){0};
  if (!start_at(finder, "point", point, "max_distance", max_distance)) return false;
  finder->consider = keep_nearest;
  fol_vec3 at = finder->point;
  for (double radius = -1; radius < finder->best.distance;) {
    radius = FOL_MIN(radius < 0 ? 1 : 2 * radius, finder->best.distance);
    if (!select_layers(finder, region_between(at, at, radius), species) ||
        !search(finder, at, at, radius, false))
      return false;
  }
  *hit = finder->best;
  return true;
}

// Where the ray enters the plant's box, or INFINITY.
static double meet_box(const fol_finder *finder, const fol_plant *plant, const float min[3],
                       const float max[3]) {
  basis axes = basis_of((triple){plant->up[0], plant->up[1], plant->up[2]},
                        plant->yaw / (float)(2 * FOL_PI), 1);
  const triple each[3] = {axes.x, axes.y, axes.z};
  fol_vec3 from = fol_sub(finder->point, fol_vec3_of(plant->position));
  double enter = 0, leave = INFINITY;
  for (int i = 0; i < 3; i++) {
    fol_vec3 axis = {each[i].x, each[i].y, each[i].z};
    double start = fol_dot(from, axis), step = fol_dot(finder->other, axis) + 1e-30;
    double low = (min[i] * plant->scale - start) / step,
           high = (max[i] * plant->scale - start) / step;
    enter = FOL_MAX(enter, FOL_MIN(low, high));
    leave = FOL_MIN(leave, FOL_MAX(low, high));
  }
  return enter <= leave ? enter : INFINITY;
}

static bool keep_first_hit(fol_finder *finder, const fol_species_def *species, size_t count) {
  float min[3], max[3];
  fol_solid_bounds(species, min, max);
  double unit_reach = fol_solid_reach(species, 1);
  for (const fol_plant *plant = finder->cell; plant < finder->cell + count; plant++) {
    fol_vec3 aside = fol_cross(fol_sub(fol_vec3_of(plant->position), finder->point), finder->other);
    double reach = unit_reach * plant->scale;
    if (fol_dot(aside, aside) <= reach * reach)
      offer(&finder->best, plant, meet_box(finder, plant, min, max));
  }
  return true;
}

static fol_vec3 along(const fol_finder *finder, double distance) {
  return fol_add(finder->point, fol_scale(finder->other, distance));
}

// Halves the ray until its stretches are short, passing over each that has no cell near it.
static bool cast(fol_finder *finder, double from, double to) {
  if (from > finder->best.distance) return true;
  bool short_enough = to - from <= RAY_STRETCH;
  finder->consider = short_enough ? keep_first_hit : NULL;
  bool searched = search(finder, along(finder, from), along(finder, to), 0, true);
  if (searched || short_enough) return searched;
  return cast(finder, from, (from + to) / 2) && cast(finder, (from + to) / 2, to);
}

bool fol_cast_ray(fol_finder *finder, const double from[3], const double direction[3],
                  double max_distance, fol_species_id species, fol_hit *hit) {
  *hit = (fol_hit){0};
  if (!start_at(finder, "from", from, "max_distance", max_distance) ||
      !fol_check_vector(&finder->error, "direction", direction, -1e100, 1e100))
    return false;
  finder->other = fol_normalize(fol_vec3_of(direction));
  if (fol_length(finder->other) == 0)
    return fol_fail(&finder->error, FOL_INVALID, "direction", "direction has no length");
  double reach = 0;
  for (size_t i = 0; i < finder->world->species.entries.count; i++) {
    const fol_species_def *def = finder->world->species.entries.items[i].thing;
    reach = fmax(reach, fol_solid_reach(def, fmaxf(def->max_scale,
                                                   fol_hand_habit(finder->world, def).max_scale)));
  }
  if (!select_layers(finder, region_between(finder->point, along(finder, max_distance), reach),
                     species) ||
      !cast(finder, 0, max_distance))
    return false;
  *hit = finder->best;
  return true;
}
