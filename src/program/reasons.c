// What a rule does at a point, in words.
#include "reasons.h"

#include <math.h>

// Of a species, narrowed by its volume.
typedef struct limits {
  double min, max, falloff;
} limits;

static void print_limits(FILE *out, double value, limits within, const char *unit, float weight) {
  const char *place = "within";
  if (value < within.min) place = "below";
  if (value > within.max) place = "above";
  fprintf(out, "%.1f%s is %s the limits of %g%s to %g%s", value, unit, place, within.min, unit,
          within.max, unit);
  if (weight > 0 && weight < 1)
    fprintf(out, ", but fades within %g%s of them", within.falloff, unit);
}

static limits find_slopes(const fol_species_def *species, const fol_volume_def *volume) {
  limits own = {species->min_slope, species->max_slope, species->slope_falloff};
  if (!volume) return own;
  return (limits){fmax(own.min, volume->min_slope), fmin(own.max, volume->max_slope), own.falloff};
}

static limits find_altitudes(const fol_species_def *species, const fol_volume_def *volume) {
  limits own = {species->min_altitude, species->max_altitude, species->altitude_falloff};
  if (!volume) return own;
  double middle = volume->center[1], half = volume->half_extents[1];
  return (limits){fmax(own.min, fmax(volume->min_altitude, middle - half)),
                  fmin(own.max, fmin(volume->max_altitude, middle + half)), own.falloff};
}

static void print_curvature(FILE *out, const fol_curvature_rule *rule, const char *how) {
  fprintf(out, "the ground's depth below its surroundings %g m away is %s the limits of %g to %g m",
          rule->radius, how, rule->min, rule->max);
}

static void print_masks(FILE *out, const fol_species_def *species, bool stopped) {
  fputs(stopped ? "ruled out by " : "thinned by ", out);
  if (species->mask_count > 1) fputs("the product of ", out);
  for (uint32_t i = 0; i < species->mask_count; i++)
    fprintf(out, "%s%s", i ? " and " : "", species->masks[i].name);
}

void print_reason(FILE *out, const fol_world *world, const fol_explanation *found, fol_rule rule) {
  const fol_species_def *species = fol_get_species(world, found->species);
  const fol_volume_def *volume = fol_get_volume(world, found->volume);
  float weight = found->weights[rule];
  bool stopped = weight == 0;
  const char *how = stopped ? "outside" : "just outside";
  switch (rule) {
  case FOL_RULE_HOLE: fputs("the heightmap has no data here", out); break;
  case FOL_RULE_ALTITUDE:
    print_limits(out, found->position[1], find_altitudes(species, volume), " m", weight);
    break;
  case FOL_RULE_SLOPE:
    print_limits(out, found->slope, find_slopes(species, volume), "°", weight);
    break;
  case FOL_RULE_PAINT: fprintf(out, "it has been %serased here", stopped ? "" : "partly "); break;
  case FOL_RULE_ASPECT:
    fprintf(out, "the ground faces %s the %g° either side of bearing %g°", how,
            species->aspect.spread, species->aspect.direction);
    break;
  case FOL_RULE_CURVATURE: print_curvature(out, &species->curvature, how); break;
  case FOL_RULE_MASK: print_masks(out, species, stopped); break;
  case FOL_RULE_NOISE:
    fprintf(out, "this is %s its clumps, which are %g m across",
            stopped ? "between" : "the edge of one of", species->noise.size);
    break;
  case FOL_RULE_NEAR:
    fprintf(out, "this is %s the %g m around any %s", how, species->near_to.radius,
            species->near_to.species);
    break;
  case FOL_RULE_SHAPE:
    fputs(stopped ? "this is in an excluded shape, or outside the included ones"
                  : "this is in the falloff around a shape",
          out);
    break;
  case FOL_RULE_CLEARANCE: fputs("a plant of another species keeps this spot clear", out); break;
  case FOL_RULE_SPACING:
    fprintf(out, "the density does not fit with plants %g m apart", species->spacing);
    break;
  case FOL_RULE_HAND: fputs("plants here were removed or moved by hand", out); break;
  case FOL_RULE_COUNT: break;
  }
}

fol_rule find_stopping_rule(const fol_explanation *found) {
  for (int rule = 0; found->density == 0 && rule < FOL_RULE_COUNT; rule++)
    if (found->weights[rule] == 0) return (fol_rule)rule;
  return FOL_RULE_COUNT;
}

const char *get_density_unit(const fol_scene *scene, const fol_explanation *found) {
  const fol_species_def *species = fol_get_species(fol_scene_world(scene), found->species);
  bool by_triangle =
      species->per_triangle != FOL_BY_AREA && fol_scene_surface_is_mesh(scene, found->surface);
  return by_triangle ? "per triangle" : "per m²";
}
