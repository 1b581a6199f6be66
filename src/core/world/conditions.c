// Checking a species' conditions, and ordering species by what they depend on.
#include "base/check.h"
#include "world/world.h"

#include <float.h>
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

static bool find_depth(const fol_registry *all, size_t place, uint32_t *depths, fol_error *error) {
  const fol_species_def *own = all->entries.items[place].thing;
  uint32_t depth = 1;
  depths[place] = IN_PROGRESS;
  for (size_t i = 0; i < all->entries.count; i++) {
    const fol_species_def *other = all->entries.items[i].thing;
    if (fol_clearance_from(own, other) == 0 && !fol_grows_near(own, other)) continue;
    if (depths[i] == IN_PROGRESS)
      return fol_fail(
          error, FOL_INVALID, "near_to",
          "near_to and clearance go round in a cycle: '%s' waits for '%s', which waits for it. A "
          "species can only grow near one whose clearance is no smaller than its own",
          own->name, other->name);
    if (!depths[i] && !find_depth(all, i, depths, error)) return false;
    depth = FOL_MAX(depth, depths[i] + 1);
  }
  depths[place] = depth;
  return true;
}

uint32_t *fol_order_species(const fol_world *world, fol_error *error) {
  uint32_t *depths =
      fol_allocate_zeroed(world->crew.memory, world->species.entries.count * sizeof *depths);
  bool sound = depths || fol_fail_memory(error);
  for (size_t i = 0; sound && i < world->species.entries.count; i++)
    sound = depths[i] || find_depth(&world->species, i, depths, error);
  if (sound) return depths;
  fol_release(depths);
  return NULL;
}
