// Checking a species' conditions, and ordering species by what they depend on.
#include "base/check.h"
#include "world/world.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static bool check_masks(fol_error *error, const fol_species_def *def) {
  const double most = FOL_VOID_SAMPLE / 10;
  if (!fol_check_range(error, "mask_count", def->mask_count, 0, FOL_MAX_SPECIES_MASKS))
    return false;
  for (const fol_mask_rule *mask = def->masks; mask < def->masks + def->mask_count; mask++) {
    if (!mask->name) return fol_fail(error, FOL_INVALID, "masks", "masks holds one with no name");
    if (!fol_check_range(error, "range", mask->range[0], -most, most) ||
        !fol_check_range(error, "range", mask->range[1], -most, most) ||
        !fol_check_range(error, "class_count", mask->class_count, 0, FOL_MAX_CLASSES))
      return false;
    for (uint32_t i = 0; i < mask->class_count; i++)
      if (!fol_check_range(error, "classes", mask->classes[i], -most, most)) return false;
  }
  return true;
}

static bool check_stance(fol_error *error, const fol_species_def *def) {
  if (!fol_check_range(error, "variant_count", def->variant_count, 0, FOL_MAX_VARIANTS))
    return false;
  double total = 0;
  for (uint32_t i = 0; i < def->variant_count; i++) {
    if (!fol_check_range(error, "variant_weights", def->variant_weights[i], 0, FLT_MAX))
      return false;
    total += def->variant_weights[i];
  }
  for (int i = 0; i < 6; i++)
    if (!fol_check_range(error, "tints", def->tints[i / 3][i % 3], 0, 100)) return false;
  return (!def->variant_count || fol_check_positive(error, "variant_weights", total, DBL_MAX)) &&
         fol_check_range(error, "alignment", def->alignment, 0, 1) &&
         fol_check_range(error, "tilt", def->tilt, 0, 60) &&
         fol_check_range(error, "base_radius", def->base_radius, 0, 100) &&
         fol_check_range(error, "sink", def->sink[0], -100, 100) &&
         fol_check_range(error, "sink", def->sink[1], def->sink[0], 100);
}

bool fol_check_conditions(fol_error *error, const fol_species_def *def) {
  const double reach = FOL_MAX_REACH;
  const struct {
    const char *field;
    double value, low, high;
  } ranges[] = {
      {"spacing", def->spacing, def->spacing == 0 ? 0 : 0.02f, reach},
      {"clearance", def->clearance, 0, reach},
      {"slope_falloff", def->slope_falloff, 0, 180},
      {"altitude_falloff", def->altitude_falloff, 0, 1e6},
      {"aspect.direction", def->aspect.direction, -1e6, 1e6},
      {"aspect.spread", def->aspect.spread, 0, 180},
      {"aspect.falloff", def->aspect.falloff, 0, 180},
      {"curvature.radius", def->curvature.radius, 0, reach},
      {"curvature.min", def->curvature.min, -INFINITY, INFINITY},
      {"curvature.max", def->curvature.max, def->curvature.min, INFINITY},
      {"curvature.falloff", def->curvature.falloff, 0, 1e6},
      {"noise.size", def->noise.size, def->noise.size == 0 ? 0 : 0.02f, 1e6},
      {"noise.coverage", def->noise.coverage, 0, 1},
      {"noise.softness", def->noise.softness, 0, 1},
      {"noise.scale", def->noise.scale, 0, 1},
      {"near_to.radius", def->near_to.radius, 0, reach},
      {"near_to.falloff", def->near_to.falloff, 0, reach},
  };
  for (size_t i = 0; i < FOL_COUNT_OF(ranges); i++)
    if (!fol_check_range(error, ranges[i].field, ranges[i].value, ranges[i].low, ranges[i].high))
      return false;
  return check_masks(error, def) && check_stance(error, def);
}

float fol_clearance_from(const fol_species_def *species, const fol_species_def *other) {
  bool first = other->clearance > species->clearance ||
               (other->clearance == species->clearance && other->clearance > 0 &&
                strcmp(other->name, species->name) < 0);
  return first ? other->clearance : 0;
}

bool fol_grows_near(const fol_species_def *species, const fol_species_def *other) {
  return species->near_to.species && strcmp(species->near_to.species, other->name) == 0;
}

#define IN_PROGRESS UINT32_MAX

// Clearances are in one order, so a species need only wait for the one before it, and for the one
// that it grows near.
static bool find_depth(const fol_registry *all, size_t place, fol_standing *standings,
                       fol_error *error) {
  const fol_species_def *own = all->entries.items[place].thing;
  const fol_entry *near = fol_entry_by_name(all, own->near_to.species);
  const uint32_t awaited[] = {near ? (uint32_t)(near - all->entries.items) : FOL_ABSENT,
                              standings[place].clearer};
  uint32_t depth = 1;
  standings[place].depth = IN_PROGRESS;
  standings[place].affects |= own->spacing > 0;
  for (const uint32_t *other = awaited; other < awaited + FOL_COUNT_OF(awaited); other++) {
    if (*other == FOL_ABSENT) continue;
    if (standings[*other].depth == IN_PROGRESS)
      return fol_fail(
          error, FOL_INVALID, "near_to",
          "near_to and clearance go round in a cycle: '%s' waits for '%s', which waits for it. A "
          "species can only grow near one whose clearance is no smaller than its own",
          own->name, all->entries.items[*other].name);
    if (!standings[*other].depth && !find_depth(all, *other, standings, error)) return false;
    standings[*other].affects = true;
    depth = FOL_MAX(depth, standings[*other].depth + 1);
  }
  standings[place].depth = depth;
  return true;
}

typedef struct clearer {
  const fol_species_def *species;
  uint32_t place;
} clearer;

static int compare_clearers(const void *first, const void *second) {
  const clearer *a = first, *b = second;
  return (fol_clearance_from(a->species, b->species) > 0) -
         (fol_clearance_from(b->species, a->species) > 0);
}

static void chain_clearances(const fol_registry *all, clearer *clearers, fol_standing *standings) {
  size_t count = 0;
  for (uint32_t i = 0; i < all->entries.count; i++) {
    clearers[count] = (clearer){all->entries.items[i].thing, i};
    count += clearers[count].species->clearance > 0;
  }
  qsort(clearers, count, sizeof *clearers, compare_clearers);
  for (size_t i = 0; i < all->entries.count; i++)
    standings[i] = (fol_standing){.clearer = count ? clearers[count - 1].place : FOL_ABSENT};
  for (size_t i = 0; i < count; i++)
    standings[clearers[i].place].clearer = i ? clearers[i - 1].place : FOL_ABSENT;
}

fol_standing *fol_order_species(const fol_world *world, fol_error *error) {
  size_t count = world->species.entries.count;
  fol_standing *standings = fol_allocate(world->crew.memory, count * sizeof *standings);
  clearer *clearers = fol_allocate(world->crew.memory, count * sizeof *clearers);
  bool sound = (standings && clearers) || fol_fail_memory(error);
  if (sound) chain_clearances(&world->species, clearers, standings);
  fol_release(clearers);
  for (size_t i = 0; sound && i < count; i++)
    sound = standings[i].depth || find_depth(&world->species, i, standings, error);
  if (sound) return standings;
  fol_release(standings);
  return NULL;
}
