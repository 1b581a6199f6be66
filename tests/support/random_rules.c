// Seeded random worlds.
#include "support/random_rules.h"

#include "base/maths.h"

double roll(dice *random, double low, double high) {
  uint64_t bits = fol_hash(fol_hash(0, random->seed), random->throws++);
  return low + (high - low) * ((double)(bits >> 11) * 0x1p-53);
}

uint32_t pick(dice *random, uint32_t count) { return (uint32_t)roll(random, 0, count); }

static double crags(double x, double z) { return hills(5 * x, 4 * z) / 2; }

static void make_field(rules *made, dice *random) {
  double cell_size = roll(random, 0.7, 9);
  uint32_t columns = (uint32_t)(70 / cell_size) + 2, rows = (uint32_t)(60 / cell_size) + 2;
  made->field = sample_heightfield("field", crags, columns, rows, cell_size);
  made->field.cell_size[1] *= roll(random, 0.8, 1.25);
  made->field.interpolation = (fol_interpolation)(random->seed / 4 % 4);
  memcpy(made->field.position, made->center, sizeof made->center);
  float *heights = (float *)made->field.heights;
  heights[pick(random, columns * rows)] = NAN;
  heights[pick(random, columns * rows)] = -3.4e38f;
}

static void make_mesh(rules *made, dice *random) {
  static const uint32_t quads[] = {1, 3, 20, 70};
  fol_mesh_def *mesh = &made->mesh;
  *mesh = sample_mesh("mesh", crags, quads[random->seed / 4 % 4], 50);
  // One corner is pulled far out, so that a triangle is cut into tiles.
  if (pick(random, 2)) ((float *)mesh->positions)[0] -= 900;
  if (pick(random, 3) == 0) {
    free((void *)mesh->normals);
    mesh->normals = NULL;
  }
  for (int axis = 0; axis < 3; axis++) {
    mesh->position[axis] = made->center[axis] + roll(random, -5, 5);
    mesh->rotation[axis] = roll(random, -1, 1) * (axis == 0 && random->seed % 3 == 0 ? 180 : 30);
    mesh->scale[axis] = roll(random, 0.7, 1.4);
  }
  if (pick(random, 3) == 0) mesh->scale[0] *= -1;
}

static fol_species_def random_species(const rules *made, dice *random, int index) {
  static const char *const names[RULES_SPECIES] = {"grass", "fern", "pine"};
  static const float densities[RULES_SPECIES] = {9, 1, 0.1f};
  fol_species_def species = hardy_species(names[index], densities[index]);
  species.density *= (float)roll(random, 0.3, 1);
  if (index == 1 && pick(random, 2)) species.per_triangle = (float)roll(random, 0.5, 4);
  if (pick(random, 2)) species.max_slope = (float)roll(random, 30, 120);
  if (pick(random, 4) == 0) species.min_slope = (float)roll(random, 0, 20);
  if (pick(random, 3) == 0) species.max_altitude = (float)(made->center[1] + roll(random, 0, 8));
  species.max_scale = (float)roll(random, 0.8, 3);
  species.align_to_surface = pick(random, 4) != 0;
  species.random_yaw = pick(random, 4) != 0;
  return species;
}

static fol_volume_def random_volume(const rules *made, dice *random, int index) {
  static const char *const names[] = {"grass", "fern", "pine", "grass"};
  fol_volume_def volume = square_volume(names + index % 2, 0, 0, 0);
  volume.species_count = index == 0 ? 3 : 1 + pick(random, 3);
  for (int axis = 0; axis < 3; axis += 2) {
    volume.center[axis] = made->center[axis] + roll(random, -20, 20);
    volume.half_extents[axis] = roll(random, index == 0 ? 20 : 1, 30);
  }
  volume.center[1] = made->center[1];
  if (index > 0 && pick(random, 3) == 0) volume.half_extents[1] = roll(random, 2, 10);
  if (index > 0 && pick(random, 3) == 0) volume.max_slope = (float)roll(random, 15, 50);
  volume.seed = pick(random, 4) / 3;
  volume.density_scale = (float)roll(random, 0.3, 1.5);
  volume.align_to_terrain = index == 0 || pick(random, 8) != 0;
  return volume;
}

rules random_rules(uint64_t seed) {
  dice random = {seed, 0};
  rules made = {.has_field = seed & 1, .has_mesh = seed & 2, .density_scale = 1};
  static const double reaches[] = {10, 3000, 5e6};
  made.center[0] = roll(&random, -1, 1) * reaches[seed % 3];
  made.center[2] = roll(&random, -1, 1) * reaches[seed % 3];
  if (made.has_field || made.has_mesh) made.center[1] = roll(&random, -100, 3000);
  if (made.has_field) make_field(&made, &random);
  if (made.has_mesh) make_mesh(&made, &random);
  for (int i = 0; i < RULES_SPECIES; i++) made.species[i] = random_species(&made, &random, i);
  for (int i = 0; i < RULES_VOLUMES; i++) made.volumes[i] = random_volume(&made, &random, i);
  return made;
}

void free_rules(rules *made) {
  free_heightfield(&made->field);
  free_mesh(&made->mesh);
}

fol_world *build_world(const rules *made, const fol_world_def *def, bool backwards) {
  fol_world *world = fol_world_create(def);
  assert_non_null(world);
  if (made->has_mesh && backwards) assert_true(fol_add_mesh(world, &made->mesh).value);
  if (made->has_field) assert_true(fol_add_heightfield(world, &made->field).value);
  if (made->has_mesh && !backwards) assert_true(fol_add_mesh(world, &made->mesh).value);
  for (int i = 0; i < RULES_SPECIES; i++)
    assert_true(
        fol_add_species(world, &made->species[backwards ? RULES_SPECIES - 1 - i : i]).value);
  for (int i = 0; i < RULES_VOLUMES; i++)
    assert_true(fol_add_volume(world, &made->volumes[backwards ? RULES_VOLUMES - 1 - i : i]).value);
  assert_true(fol_set_density_scale(world, made->density_scale));
  if (made->mix)
    finish_mix(made, world,
               (fol_surface_id){made->has_mesh * (1u + (made->has_field && !backwards))});
  return world;
}

plant_set plants_of(const rules *made) {
  fol_world *world = build_world(made, NULL, false);
  plant_set set = collect(world);
  fol_world_destroy(world);
  return set;
}

void sculpt_at_random(rules *made, dice *random, fol_world *world) {
  fol_heightfield_def *field = &made->field;
  fol_sample_rect rect = {pick(random, field->columns - 2), pick(random, field->rows - 2), 3, 2};
  float heights[6], *own = (float *)field->heights;
  for (size_t i = 0; i < 6; i++)
    heights[i] = own[(rect.row + i / 3) * field->columns + rect.column + i % 3] =
        (float)roll(random, -30, 30);
  assert_true(fol_sculpt(world, (fol_surface_id){1}, rect, field->borrow ? NULL : heights));
}

void edit_at_random(rules *made, dice *random, fol_world *world) {
  uint32_t volume = pick(random, RULES_VOLUMES), species = pick(random, RULES_SPECIES);
  switch (pick(random, 8)) {
  case 0:
    made->volumes[volume].center[0] += roll(random, -9, 9);
    made->volumes[volume].half_extents[2] = roll(random, 1, 200);
    assert_true(fol_replace_volume(world, (fol_volume_id){volume + 1}, &made->volumes[volume]));
    break;
  case 1:
    made->species[species].max_slope = (float)roll(random, 25, 90);
    made->species[species].max_scale += 0.1f;
    assert_true(fol_replace_species(world, (fol_species_id){species + 1}, &made->species[species]));
    break;
  case 2:
    made->density_scale = (float)roll(random, 0.3, 1);
    assert_true(fol_set_density_scale(world, made->density_scale));
    break;
  case 3:
    made->mesh.position[pick(random, 3)] += 1.7;
    assert_true(fol_move_surface(world, (fol_surface_id){2}, made->mesh.position));
    break;
  case 4:
    made->mesh.rotation[1] += 10;
    assert_true(fol_replace_mesh(world, (fol_surface_id){2}, &made->mesh));
    break;
  case 5:
    made->field.position[0] = made->center[0] + pick(random, 2);
    assert_true(fol_move_surface(world, (fol_surface_id){1}, made->field.position));
    break;
  default: sculpt_at_random(made, random, world);
  }
}
