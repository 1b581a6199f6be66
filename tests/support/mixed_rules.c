// Random mixes of the rules beyond slope and altitude, with paint and hand edits.
#include "support/random_rules.h"

static float chance_of(dice *random, uint32_t one_in, double low, double high) {
  float value = (float)roll(random, low, high);
  return pick(random, one_in) == 0 ? value : 0;
}

static void mix_weights(fol_species_def *species, dice *random) {
  static const char *const masks[] = {"image", "corners"};
  for (int i = 0; i < 2; i++) {
    if (pick(random, 3)) continue;
    fol_mask_rule *mask = &species->masks[species->mask_count++];
    *mask = (fol_mask_rule){masks[i],
                            {0, (float)roll(random, 0, 3)},
                            pick(random, 5) == 0,
                            {1, 2, 3},
                            3 * (pick(random, 3) == 0)};
  }
  species->slope_falloff = chance_of(random, 3, 1, 20);
  species->altitude_falloff = chance_of(random, 3, 1, 5);
  species->aspect = (fol_aspect_rule){
      (float)roll(random, 0, 360), 180 - chance_of(random, 4, 10, 90), chance_of(random, 2, 1, 40)};
  species->curvature = (fol_curvature_rule){chance_of(random, 4, 1, 3), -0.1f, INFINITY,
                                            chance_of(random, 2, 0, 0.3)};
  species->noise =
      (fol_noise_rule){chance_of(random, 3, 2, 30), (float)roll(random, 0.5, 1),
                       chance_of(random, 2, 0, 1), chance_of(random, 2, 0, 1), pick(random, 9)};
}

static void mix_stance(fol_species_def *species, dice *random) {
  species->alignment = 1 - chance_of(random, 3, 0, 1);
  species->tilt = chance_of(random, 3, 1, 30);
  species->base_radius = chance_of(random, 3, 0, 1);
  species->sink[1] = chance_of(random, 3, 0, 0.5);
  species->variant_count = pick(random, 4);
  for (uint32_t i = 0; i < species->variant_count; i++)
    species->variant_weights[i] = (float)roll(random, 1, 5);
}

rules mixed_rules(uint64_t seed) {
  rules made = random_rules(seed);
  dice random = {seed, 500};
  if (seed % 5 == 0) return made;
  made.mix = seed;

  for (int i = 0; i < RULES_SPECIES; i++) {
    mix_weights(&made.species[i], &random);
    mix_stance(&made.species[i], &random);
    made.species[i].spacing = chance_of(&random, 2, 0.1, 0.3) * (float)(1 + 2 * i * i);
  }
  fol_species_def *fern = &made.species[1], *pine = &made.species[2];
  pine->clearance = chance_of(&random, 2, 0.5, 1.5);
  fern->clearance = chance_of(&random, 2, 0.1, 0.4) * (float)(pine->clearance > 0);
  if (pick(&random, 3) == 0)
    fern->near_to = (fol_near_rule){"pine", 2, chance_of(&random, 2, 0, 2)};
  made.reach =
      pine->clearance + fern->clearance + fern->near_to.radius + fern->near_to.falloff + 0.1;
  for (int i = 0; i < RULES_SPECIES; i++)
    made.reach += 3 * made.species[i].spacing + made.species[i].curvature.radius;
  return made;
}

static void add_masks(const rules *made, dice *random, fol_world *world) {
  enum { SIDE = 17, MOST_VERTICES = 71 * 71 };
  float values[MOST_VERTICES];
  for (size_t i = 0; i < MOST_VERTICES; i++) values[i] = i % 97 == 0 ? NAN : (float)pick(random, 4);
  const double *center = made->center;
  fol_mask_def image = {"image", values,
                        SIDE,    SIDE,
                        NULL,    {center[0] - 35, center[2] - 50, center[0] + 50, center[2] + 50}};
  fol_mask_def corners = {"corners", values, made->has_mesh ? made->mesh.vertex_count : 1, 1,
                          .mesh = "mesh"};
  assert_true(fol_add_mask(world, &image).value && fol_add_mask(world, &corners).value);
}

static void add_shape(const rules *made, dice *random, fol_world *world) {
  double points[10];
  for (size_t i = 0; i < 10; i++) points[i] = made->center[i % 2 * 2] + roll(random, -25, 25);
  fol_shape_def shape = {.kind = (fol_shape_kind)pick(random, 4),
                         .points = points,
                         .half_extents = {9, 4},
                         .width = 2};
  shape.include = shape.kind == FOL_CIRCLE && pick(random, 2);
  shape.point_count = shape.kind < FOL_POLYGON ? 1 : 5;
  shape.radius = shape.include ? 35 : 6;
  shape.rotation = (float)roll(random, 0, 90);
  shape.falloff = chance_of(random, 2, 0.1, 4);
  shape.species = &made->species[pick(random, RULES_SPECIES)].name;
  shape.species_count = pick(random, 2);
  assert_true(fol_add_shape(world, &shape).value);
}

void dab_at_random(const rules *made, dice *random, fol_world *world, fol_surface_id mesh) {
  const fol_species_def *species = &made->species[pick(random, RULES_SPECIES)];
  fol_brush brush = fol_default_brush(fol_find_species(world, species->name));
  if (pick(random, 2)) brush.surface = mesh;
  brush.mode = (fol_brush_mode)pick(random, 3);
  brush.radius = (float)roll(random, 2, 9);
  brush.density = 2;
  double center[3];
  for (int axis = 0; axis < 3; axis++)
    center[axis] = made->center[axis] + roll(random, -25, 25) * (axis != 1);
  assert_true(fol_dab(world, &brush, center));
}

void finish_mix(const rules *made, fol_world *world, fol_surface_id mesh) {
  dice random = {made->mix, 900};
  add_masks(made, &random, world);
  for (uint32_t i = pick(&random, 4); i > 0; i--) add_shape(made, &random, world);
  for (uint32_t i = 3 * pick(&random, 3); i > 0; i--) dab_at_random(made, &random, world, mesh);
  for (uint32_t i = pick(&random, 3); i > 0; i--) {
    fol_pose pose = fol_default_pose(made->center);
    pose.level = true;
    pose.position[0] += roll(&random, -9, 9);
    pose.scale = (float)roll(&random, 0.5, 2);
    assert_true(fol_plant_by_hand(world, fol_find_species(world, "pine"), &pose, &(uint64_t){0}));
  }
}
