// Splitting a world into rectangles with about as many plants each. The ground that volumes claim
// is cut into plots, a sample of each plot's plants is counted, and the world is halved again and
// again by those counts. Only exact counts and IEEE arithmetic go in, so every machine agrees.
#include "export/tile.h"

#include "read/scatter.h"
#include "world/world.h"

#include <stdlib.h>

enum {
  PLOTS_PER_TILE = 32,
  FEWEST_PLOTS = 1024,
  MOST_PLOTS = 1 << 15,
  SMALLEST_PLOT = 8, // candidates
  SAMPLE = 64,       // of a plot's candidates
};

typedef FOL_ARRAY(fol_prospect) prospects;

typedef struct sampler {
  fol_finder *finder;
  prospects claims; // a stack: those that meet each enclosing plot
  prospects plots;  // with the density of the plants that grow
  double plot_size; // candidates
  fol_error *error;
} sampler;

static bool is_empty(fol_region region) { return !fol_regions_meet(region, region); }

static double area_of(fol_region region) {
  return fol_candidates_in((fol_prospect){region, 1}, region);
}

static bool add_prospect(prospects *list, fol_prospect prospect, fol_region region) {
  prospect.region = fol_clip_region(prospect.region, region);
  return is_empty(prospect.region) || prospect.density == 0 || fol_push(list, prospect);
}

static bool add_layer(prospects *list, const fol_layer *layer, fol_region region) {
  for (size_t i = 0; i < layer->claim_count; i++)
    if (!add_prospect(list, fol_prospect_of(layer, &layer->claims[i]), region)) return false;
  for (size_t i = 0; i < layer->hand_count; i++) {
    fol_prospect plant = {fol_region_around(layer->by_hand[i].position, 0.5, 0.5), 1};
    if (!add_prospect(list, plant, region)) return false;
  }
  return true;
}

static bool list_prospects(const fol_world *world, fol_region region, prospects *list,
                           fol_error *error) {
  fol_layers layers = {0};
  bool ok = fol_build_layers(world, &(fol_selection){.region = region}, &layers, error);
  for (size_t i = 0; ok && i < layers.layers.count; i++)
    ok = add_layer(list, &layers.layers.items[i], region) || fol_fail_memory(error);
  fol_free_layers(&layers);
  return ok;
}

// Of those from `first` on, within a region.
static fol_region join_prospects(const prospects *list, size_t first, fol_region region) {
  fol_region all = FOL_NOWHERE;
  for (size_t i = first; i < list->count; i++)
    if (fol_regions_meet(list->items[i].region, region))
      all = fol_join_regions(all, fol_clip_region(list->items[i].region, region));
  return all;
}

static double add_up(const prospects *list, size_t first, fol_region region) {
  double sum = 0;
  for (size_t i = first; i < list->count; i++) sum += fol_candidates_in(list->items[i], region);
  return sum;
}

bool fol_find_extent(const fol_world *world, fol_region region, fol_region *extent,
                     fol_error *error) {
  prospects claims = {0};
  bool ok = list_prospects(world, region, &claims, error);
  *extent = join_prospects(&claims, 0, region);
  free(claims.items);
  return ok;
}

typedef struct halves {
  fol_region low, high;
} halves;

static bool is_wide(fol_region region) {
  return region.max_x - region.min_x >= region.max_z - region.min_z;
}

// Across the longer side of `bounds`, a share of the way along it.
static halves halve(fol_region region, fol_region bounds, double share) {
  halves parts = {region, region};
  if (is_wide(bounds))
    parts.low.max_x = parts.high.min_x =
        FOL_MIN(bounds.min_x + (bounds.max_x - bounds.min_x) * share, bounds.max_x);
  else
    parts.low.max_z = parts.high.min_z =
        FOL_MIN(bounds.min_z + (bounds.max_z - bounds.min_z) * share, bounds.max_z);
  return parts;
}

// The window is at a hashed place in the plot, so that no regular layout can hide from it.
static bool sample_plot(sampler *job, fol_region plot, double candidates) {
  double side = FOL_MIN(sqrt(SAMPLE / candidates), 1);
  uint64_t chance = fol_hash_bytes(0, &plot, sizeof plot);
  double width = plot.max_x - plot.min_x, depth = plot.max_z - plot.min_z;
  double x = plot.min_x + width * (1 - side) * (double)(chance >> 32) * 0x1p-32;
  double z = plot.min_z + depth * (1 - side) * (double)(uint32_t)chance * 0x1p-32;
  const double far = 2 * FOL_MAX_COORDINATE;
  fol_plant_list found;
  if (!fol_find_in_box(job->finder, (double[]){x, -far, z},
                       (double[]){x + width * side, far, z + depth * side}, (fol_species_id){0},
                       &found)) {
    *job->error = *fol_finder_error(job->finder);
    return false;
  }
  fol_prospect grown = {plot, (double)found.count / (area_of(plot) * side * side)};
  return add_prospect(&job->plots, grown, plot) || fol_fail_memory(job->error);
}

// The claims from `first` on are all that may meet the region.
static bool sample(sampler *job, fol_region region, size_t first) {
  prospects *claims = &job->claims;
  size_t end = claims->count;
  for (size_t i = first; i < end; i++)
    if (!add_prospect(claims, claims->items[i], region)) return fol_fail_memory(job->error);
  fol_region plot = join_prospects(claims, end, region);
  double candidates = add_up(claims, end, plot);
  bool ok = true;
  if (candidates > job->plot_size && area_of(plot) > FOL_STEP) {
    halves parts = halve(plot, plot, 0.5);
    ok = sample(job, parts.low, end) && sample(job, parts.high, end);
  } else if (candidates > 0) {
    ok = sample_plot(job, plot, candidates);
  }
  claims->count = end;
  return ok;
}

// So that `share` of the region's plants are in the low part.
static halves halve_by_plants(const prospects *plots, fol_region region, double share) {
  fol_region bounds = join_prospects(plots, 0, region);
  if (is_empty(bounds)) {
    const double far = FOL_MAX_COORDINATE;
    bounds = fol_clip_region(region, (fol_region){-far, -far, far, far});
    // With nothing to share, any cut will do.
    if (is_empty(bounds)) return (halves){{0}, region};
  }
  double wanted = share * add_up(plots, 0, region), low = 0, high = 1;
  for (int step = 0; step < 40; step++) {
    double middle = (low + high) / 2;
    if (add_up(plots, 0, halve(region, bounds, middle).low) < wanted)
      low = middle;
    else
      high = middle;
  }
  return halve(region, bounds, high);
}

bool fol_find_tile(const fol_world *world, fol_region whole, uint32_t index, uint32_t count,
                   fol_region *tile, fol_error *error) {
  if (index >= count || count > FOL_MAX_TILES)
    return fol_fail(error, FOL_INVALID, "index",
                    "there is no tile %u of %u: they count from 0, and may be up to %u", index,
                    count, FOL_MAX_TILES);
  *tile = whole;
  if (count == 1) return true;
  sampler job = {.finder = fol_finder_create(world), .error = error};
  bool ok = job.finder ? list_prospects(world, whole, &job.claims, error) : fol_fail_memory(error);
  job.plot_size = add_up(&job.claims, 0, whole) /
                  FOL_CLAMP((double)count * PLOTS_PER_TILE, FEWEST_PLOTS, MOST_PLOTS);
  job.plot_size = FOL_MAX(job.plot_size, SMALLEST_PLOT);
  ok = ok && sample(&job, whole, 0);
  while (ok && count > 1) {
    uint32_t low = count / 2;
    halves parts = halve_by_plants(&job.plots, *tile, (double)low / count);
    *tile = index < low ? parts.low : parts.high;
    count = index < low ? low : count - low;
    if (index >= low) index -= low;
  }
  fol_finder_destroy(job.finder);
  free(job.claims.items);
  free(job.plots.items);
  return ok;
}
