// Plants on meshes: counts by area and by triangle, transforms, and promise 7.
#include "base/maths.h"
#include "support/random_rules.h"

static plant_set grow_on(const fol_mesh_def *mesh, fol_species_def species) {
  fol_world *world = fol_world_create(NULL);
  if (!fol_add_mesh(world, mesh).value) fail_msg("%s", fol_last_error(world)->message);
  grow(world, species, INFINITY);
  plant_set plants = collect(world);
  fol_world_destroy(world);
  return plants;
}

static size_t count_on(const fol_mesh_def *mesh, fol_species_def species) {
  plant_set plants = grow_on(mesh, species);
  free(plants.items);
  return plants.count;
}

TEST(small_faces_get_no_denser_grass_than_large_ones) {
  static const uint32_t quads[] = {1, 100};
  for (size_t i = 0; i < FOL_COUNT_OF(quads); i++) {
    fol_mesh_def mesh = sample_mesh("square", flat, quads[i], 10);
    assert_near(count_on(&mesh, hardy_species("grass", 10)), 1000, 5);
    free_mesh(&mesh);
  }
}

TEST(a_triangle_kilometres_wide_is_covered_evenly) {
  fol_mesh_def mesh = sample_mesh("plain", flat, 1, 8000);
  plant_set plants = grow_on(&mesh, hardy_species("pine", 0.004f));
  assert_near(plants.count, 256000, 3);
  int counts[100] = {0};
  for (size_t i = 0; i < plants.count; i++) {
    const double *at = plants.items[i].position;
    counts[(int)(at[0] / 800.001 + 5) * 10 + (int)(at[2] / 800.001 + 5)]++;
  }
  for (int i = 0; i < 100; i++) assert_near(counts[i], 2560, 30);
  free(plants.items);
  free_mesh(&mesh);
}

TEST(per_triangle_puts_exactly_so_many_on_a_triangle_of_any_size) {
  static const double sides[] = {0.01, 30, 20000};
  for (size_t i = 0; i < FOL_COUNT_OF(sides); i++) {
    fol_mesh_def mesh = sample_mesh("square", flat, 3, sides[i]);
    fol_species_def grass = hardy_species("grass", 1);
    grass.per_triangle = 100;
    assert_int_equal(count_on(&mesh, grass), 1800);
    grass.per_triangle = 20001;
    assert_int_equal(count_on(&mesh, grass), 18 * 20001);
    free_mesh(&mesh);
  }
}

static double ramp(double x, double z) { return x + 0 * z; }

TEST(an_uneven_scale_tilts_normals_and_counts_by_world_area) {
  fol_mesh_def mesh = sample_mesh("ramp", ramp, 4, 10), faceted = mesh;
  faceted.normals = NULL;
  fol_species_def grass = hardy_species("grass", 10);
  grass.max_slope = 30;
  for (int variant = 0; variant < 4; variant++) {
    fol_mesh_def scaled = variant % 2 ? faceted : mesh;
    double mirror = variant / 2 ? -1 : 1;
    scaled.scale[0] = 2 * mirror;
    plant_set plants = grow_on(&scaled, grass);
    assert_near(plants.count, 10 * 10 * hypot(20, 10), 3);
    for (const fol_plant *plant = plants.items; plant < plants.items + plants.count; plant++) {
      assert_near(degrees_between(plant->up, -0.447 * mirror, 0.894, 0), 0, 0.1);
      assert_near(plant->position[1], plant->position[0] / 2 * mirror, 0.001);
    }
    free(plants.items);
  }
  free_mesh(&mesh);
}

TEST(a_ceiling_is_not_flat_ground) {
  fol_mesh_def mesh = sample_mesh("ceiling", flat, 2, 10);
  mesh.rotation[0] = 180;
  fol_species_def moss = fol_default_species("moss");
  assert_int_equal(count_on(&mesh, moss), 0);
  moss.min_slope = 170;
  moss.max_slope = 180;
  plant_set plants = grow_on(&mesh, moss);
  assert_near(plants.count, 100, 1);
  for (size_t i = 0; i < plants.count; i++) assert_true(plants.items[i].up[1] == -1);
  free(plants.items);
  free_mesh(&mesh);
}

static fol_vec3 turned(fol_vec3 v, const double degrees[3]) {
  double a = degrees[0] * FOL_PI / 180, b = degrees[1] * FOL_PI / 180;
  double c = degrees[2] * FOL_PI / 180;
  v = (fol_vec3){v.x, v.y * cos(a) - v.z * sin(a), v.y * sin(a) + v.z * cos(a)};
  v = (fol_vec3){v.x * cos(b) + v.z * sin(b), v.y, v.z * cos(b) - v.x * sin(b)};
  return (fol_vec3){v.x * cos(c) - v.y * sin(c), v.x * sin(c) + v.y * cos(c), v.z};
}

// Whether a plant is within 1 mm of a triangle and has the normal of that spot, within 0.2°.
static bool stands_on(const fol_mesh_def *mesh, size_t triangle, const fol_plant *plant) {
  fol_vec3 corners[3], normal = {0};
  const double *scale = mesh->scale;
  const uint32_t *indices = mesh->indices + 3 * triangle;
  for (int i = 0; i < 3; i++) {
    const float *at = mesh->positions + 3 * (size_t)indices[i];
    fol_vec3 scaled = {at[0] * scale[0], at[1] * scale[1], at[2] * scale[2]};
    corners[i] = fol_sub(turned(scaled, mesh->rotation),
                         fol_sub(fol_vec3_of(plant->position), fol_vec3_of(mesh->position)));
  }
  fol_vec3 face = fol_cross(fol_sub(corners[1], corners[0]), fol_sub(corners[2], corners[0]));
  if (fabs(fol_dot(fol_normalize(face), corners[0])) > 0.001) return false;
  for (int i = 0; i < 3; i++) {
    fol_vec3 next = corners[(i + 1) % 3], last = corners[(i + 2) % 3];
    double weight = fol_dot(fol_cross(next, last), fol_normalize(face));
    if (weight < -0.001 * fol_length(fol_sub(next, last))) return false;
    if (!mesh->normals) continue;
    const float *n = mesh->normals + 3 * (size_t)indices[i];
    fol_vec3 own = {n[0] / scale[0], n[1] / scale[1], n[2] / scale[2]};
    normal = fol_add(normal, fol_scale(fol_normalize(turned(own, mesh->rotation)), weight));
  }
  if (!mesh->normals) normal = fol_scale(face, scale[0] * scale[1] * scale[2]);
  return degrees_between(plant->up, normal.x, normal.y, normal.z) < 0.2;
}

TEST(plants_stand_on_transformed_meshes_near_and_far) {
  for (uint64_t seed = 2; seed < 96; seed += 4) {
    rules made = random_rules(seed);
    plant_set plants = grow_on(&made.mesh, hardy_species("grass", 1));
    assert_true(plants.count > 1000);
    size_t checks = FOL_MIN(300000 / made.mesh.triangle_count, 1000);
    for (size_t i = 0; i < plants.count; i += plants.count / checks) {
      size_t triangle = 0;
      while (!stands_on(&made.mesh, triangle, &plants.items[i]))
        assert_true(++triangle < made.mesh.triangle_count);
    }
    free(plants.items);
    free_rules(&made);
  }
}

TEST(plants_ride_along_when_their_mesh_moves_and_turns) {
  fol_mesh_def mesh = sample_mesh("hill", hills, 30, 40);
  plant_set before = grow_on(&mesh, hardy_species("grass", 3));
  mesh.position[0] = 5e6;
  mesh.rotation[1] = 70;
  plant_set after = grow_on(&mesh, hardy_species("grass", 3));
  sort_by_id(&after);
  assert_int_equal(before.count, after.count);
  for (const fol_plant *plant = before.items; plant < before.items + before.count; plant++) {
    const fol_plant *moved = plant_with_id(&after, plant->id);
    assert_non_null(moved);
    fol_vec3 expected =
        fol_add(turned(fol_vec3_of(plant->position), mesh.rotation), fol_vec3_of(mesh.position));
    assert_near(fol_length(fol_sub(fol_vec3_of(moved->position), expected)), 0, 0.002);
    assert_true(moved->scale == plant->scale);
  }
  free(before.items);
  free(after.items);
  free_mesh(&mesh);
}

TEST(vertices_far_from_their_own_origin_lose_no_precision) {
  fol_mesh_def mesh = sample_mesh("ramp", ramp, 2, 16);
  for (size_t i = 0; i < mesh.vertex_count; i++) ((float *)mesh.positions)[3 * i] += 5e6f;
  plant_set plants = grow_on(&mesh, hardy_species("grass", 5));
  assert_true(plants.count > 1000);
  for (size_t i = 0; i < plants.count; i++)
    assert_near(plants.items[i].position[1], plants.items[i].position[0] - 5e6, 0.0011);
  free(plants.items);
  free_mesh(&mesh);
}

TEST(zero_normals_and_empty_triangles_do_no_harm) {
  fol_mesh_def mesh = fol_default_mesh("wall");
  mesh.positions = (const float[]){0, 0, 0, 10, 0, 0, 0, 10, 0};
  mesh.normals = (const float[9]){0};
  mesh.indices = (const uint32_t[]){0, 0, 1, 0, 1, 2, 2, 2, 2};
  mesh.vertex_count = mesh.triangle_count = 3;
  plant_set plants = grow_on(&mesh, hardy_species("ivy", 2));
  assert_int_equal(plants.count, 100);
  for (size_t i = 0; i < plants.count; i++) assert_true(plants.items[i].up[2] == 1);
  free(plants.items);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_faces_get_no_denser_grass_than_large_ones),
      cmocka_unit_test(a_triangle_kilometres_wide_is_covered_evenly),
      cmocka_unit_test(per_triangle_puts_exactly_so_many_on_a_triangle_of_any_size),
      cmocka_unit_test(an_uneven_scale_tilts_normals_and_counts_by_world_area),
      cmocka_unit_test(a_ceiling_is_not_flat_ground),
      cmocka_unit_test(plants_stand_on_transformed_meshes_near_and_far),
      cmocka_unit_test(plants_ride_along_when_their_mesh_moves_and_turns),
      cmocka_unit_test(vertices_far_from_their_own_origin_lose_no_precision),
      cmocka_unit_test(zero_normals_and_empty_triangles_do_no_harm),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
