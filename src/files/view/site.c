// Finding a place where a scene's plants grow well and the view is good, without placing them all.
#include "view/site.h"

#include "view/vista.h"

#include <string.h>

#define MOST_VOLUMES 16     // that are searched
#define WINDOWS_EACH_WAY 3  // from the middle of a volume, so 7 × 7 in all
#define LOOKOUTS 5          // each way, that are tried for the middle of a window
#define WINDOW_PLANTS 5e3   // about as many are placed in each window
#define SURVEY_PLANTS 4e6   // the most that a site may hold
#define LARGEST_RADIUS 60.0 // metres

// Keeps the plant nearest to a point of the plan.
typedef struct search {
  double x, z, distance;
  double found[3];
  bool first_batch_only;
} search;

static fol_region bound_volume(const fol_volume_def *volume, const fol_land *ground) {
  const double *center = volume->center, *half = volume->half_extents;
  fol_region own = {center[0] - half[0], center[2] - half[2], center[0] + half[0],
                    center[2] + half[2]};
  if (!volume->align_to_terrain) return own;
  return (fol_region){fmax(own.min_x, ground->min[0]), fmax(own.min_z, ground->min[2]),
                      fmin(own.max_x, ground->max[0]), fmin(own.max_z, ground->max[2])};
}

static double sum_densities(const fol_world *world, const fol_volume_def *volume) {
  double sum = 0;
  for (uint32_t i = 0; i < volume->species_count; i++) {
    const fol_species_def *species =
        fol_get_species(world, fol_find_species(world, volume->species[i]));
    if (species) sum += species->density;
  }
  return sum * volume->density_scale * fol_get_density_scale(world);
}

static bool keep_nearest(void *context, const fol_batch *batch) {
  search *best = context;
  for (size_t i = 0; i < batch->count; i++) {
    const double *position = batch->plants[i].position;
    double distance = fabs(position[0] - best->x) + fabs(position[2] - best->z);
    if (distance >= best->distance) continue;
    best->distance = distance;
    memcpy(best->found, position, sizeof best->found);
  }
  return !best->first_batch_only;
}

// An empty report stands for a region that cannot be scattered, which the renderer will explain.
static fol_report search_region(fol_world *world, fol_region region, search *best) {
  fol_scatter_def def = fol_default_scatter();
  def.region = region;
  def.deliver = keep_nearest;
  def.context = best;
  fol_report report;
  return fol_scatter(world, &def, &report) ? report : (fol_report){0};
}

// A point for each species that grows, and up to another for how few of it the rules reject.
static double rate(const fol_report *report) {
  double score = 0;
  for (size_t i = 0; i < report->count; i++) {
    const fol_tally *tally = &report->tallies[i];
    uint64_t candidates = tally->placed;
    for (int rule = 0; rule < FOL_RULE_COUNT; rule++) candidates += tally->rejected[rule];
    if (tally->placed) score += 1 + (double)tally->placed / (double)candidates;
  }
  return score;
}

// Far enough to take in the species that is drawn farthest, but not so far as to lose the others.
static void fit_to_species(const fol_world *world, const fol_report *report, fol_site *site) {
  double nearest = INFINITY, farthest = 0;
  site->reach = 0;
  for (size_t i = 0; i < report->count; i++) {
    double distance = fol_get_species(world, report->tallies[i].species)->cull_distance;
    site->reach = fmax(site->reach, distance); // a window may hold none of a sparse species
    if (!report->tallies[i].placed) continue;
    nearest = fmin(nearest, distance);
    farthest = fmax(farthest, distance);
  }
  site->radius = fmin(site->radius, 0.3 * (nearest + farthest));
}

// Moves the search to the best lookout within a part of the volume, and gives a weight for its
// view.
static double move_to_lookout(const fol_land *land, double half_width, double half_depth,
                              search *best) {
  fol_region part = {best->x - half_width, best->z - half_depth, best->x + half_width,
                     best->z + half_depth};
  double point[3] = {best->x, 0, best->z}, view = fol_find_lookout(land, part, LOOKOUTS, point);
  best->x = point[0];
  best->z = point[2];
  return 0.1 + view;
}

static void search_volume(const fol_land *land, const fol_volume_def *volume, double *best_score,
                          fol_site *site) {
  fol_world *world = land->scene->world;
  fol_region area = bound_volume(volume, land);
  double width = area.max_x - area.min_x, depth = area.max_z - area.min_z;
  if (!volume->enabled || !(width > 0 && depth > 0) || isinf(width + depth)) return;
  double density = sum_densities(world, volume), span = fmax(width, depth);
  double half_side = fmin(sqrt(WINDOW_PLANTS / density), span) / 2;
  const int steps = WINDOWS_EACH_WAY, parts = 2 * steps + 1;
  for (int row = -steps; row <= steps; row++)
    for (int column = -steps; column <= steps; column++) {
      search best = {.x = area.min_x + width * (0.5 + (double)column / parts),
                     .z = area.min_z + depth * (0.5 + (double)row / parts),
                     .distance = INFINITY};
      double view = move_to_lookout(land, width / parts / 2, depth / parts / 2, &best);
      fol_report report = search_region(world, fol_square_region(best.x, best.z, half_side), &best);
      double score = sqrt(rate(&report)) * view * (1 - 0.02 * hypot(row, column));
      if (score <= *best_score) continue;
      *best_score = score;
      memcpy(site->point, best.found, sizeof site->point);
      site->radius = fmin(fmin(LARGEST_RADIUS, 0.7 * span + 3), sqrt(SURVEY_PLANTS / density) / 2);
      fit_to_species(world, &report, site);
      site->small = span <= 2 * site->radius;
      if (!site->small) continue;
      site->point[0] = area.min_x + width / 2;
      site->point[2] = area.min_z + depth / 2;
    }
}

void fol_find_site(const fol_land *land, fol_site *site) {
  const fol_scene *scene = land->scene;
  *site = (fol_site){.point = {0, land->max[1]}, .radius = 30, .reach = 100};
  for (int axis = 0; axis < 3 && scene->surfaces.count; axis += 2)
    site->point[axis] = (land->min[axis] + land->max[axis]) / 2;

  fol_volume_id volumes[MOST_VOLUMES];
  size_t count = fol_list_volumes(scene->world, volumes, MOST_VOLUMES);
  double score = 0;
  for (size_t i = 0; i < FOL_MIN(count, MOST_VOLUMES); i++)
    search_volume(land, fol_get_volume(scene->world, volumes[i]), &score, site);
  if (score > 0) return;

  // Any plants that there are lie between the windows, so take the first that turn up.
  search first = {site->point[0], site->point[2], INFINITY, .first_batch_only = true};
  search_region(scene->world, fol_everywhere(), &first);
  if (isfinite(first.distance)) memcpy(site->point, first.found, sizeof site->point);
}
