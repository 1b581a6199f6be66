// What the libraries offer an editor: aiming at the ground, and carrying work over a reload.
#include "viewer/lawn.h"

enum { SIDE = 33 };

static double between(unsigned short seed[3], double low, double high) {
  return low + (high - low) * erand48(seed);
}

static float hill_at(int column, int row) {
  return 3 * sinf(0.4f * (float)column) * cosf(0.3f * (float)row);
}

// The same hills, 2 m to a cell, as a heightfield or as its triangles.
static fol_world *make_hills(bool as_mesh, const double position[3]) {
  static float heights[SIDE][SIDE], positions[SIDE][SIDE][3];
  static uint32_t indices[SIDE - 1][SIDE - 1][6];
  for (int row = 0; row < SIDE; row++)
    for (int column = 0; column < SIDE; column++) {
      uint32_t at = (uint32_t)(row * SIDE + column);
      heights[row][column] = hill_at(column, row);
      memcpy(positions[row][column],
             (float[]){2.0f * (float)column - 32, hill_at(column, row), 2.0f * (float)row - 32},
             sizeof(float[3]));
      if (row + 1 < SIDE && column + 1 < SIDE)
        memcpy(indices[row][column],
               (uint32_t[]){at, at + SIDE, at + SIDE + 1, at, at + SIDE + 1, at + 1},
               sizeof(uint32_t[6]));
    }
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = {"hills", *heights, SIDE,
                               SIDE,    {2, 2},   .interpolation = FOL_DIAGONAL_NW_SE};
  fol_mesh_def mesh = fol_default_mesh("hills");
  mesh.positions = **positions;
  mesh.position_stride = sizeof(float[3]);
  mesh.vertex_count = SIDE * SIDE;
  mesh.indices = **indices;
  mesh.triangle_count = 2 * (SIDE - 1) * (SIDE - 1);
  memcpy(field.position, position, sizeof field.position);
  memcpy(mesh.position, position, sizeof mesh.position);
  assert_true(as_mesh ? fol_add_mesh(world, &mesh).value
                      : fol_add_heightfield(world, &field).value);
  return world;
}

TEST(a_ray_meets_a_heightfield_where_it_meets_the_same_triangles_far_from_the_origin_too) {
  const double far[3] = {4e6, 700, -3e6};
  fol_world *field = make_hills(false, far), *mesh = make_hills(true, far);
  unsigned short seed[3] = {7};
  int hits = 0, grazes = 0;
  for (int i = 0; i < 1000; i++) {
    double from[3] = {far[0] + between(seed, -30, 30), far[1] + between(seed, 4, 20),
                      far[2] + between(seed, -30, 30)};
    double along[3] = {i % 10 ? between(seed, -1, 1) : 0, between(seed, -1, 0.1),
                       i % 5 ? between(seed, -1, 1) : 0};
    fol_ground_hit a = fol_find_ground(field, from, along, INFINITY),
                   b = fol_find_ground(mesh, from, along, INFINITY);
    bool agree = a.found == b.found && fabs(a.distance - b.distance) < 0.05;
    grazes += !agree;
    if (!agree || !a.found) continue;
    hits++;
    assert_true(a.surface.value == 1 && b.surface.value == 1 && a.normal[1] > 0.7f &&
                b.normal[1] > 0.7f);
    assert_false(fol_find_ground(field, from, along, a.distance - 0.1).found);
  }
  assert_in_range(hits, 500, 950);
  assert_in_range(grazes, 0, 5);
  fol_world_destroy(field);
  fol_world_destroy(mesh);
}

TEST(a_ray_meets_the_plane_of_a_volume_only_within_it) {
  write_text("decks.yaml", "species: {grass: {}}\nvolumes:\n  low: {species: [grass]}\n"
                           "  high: {species: [grass], center: [0, 5, 0], half_extents: [2, 2], "
                           "align_to_terrain: false}\n");
  fol_scene *scene = load_scene("decks.yaml");
  const fol_world *world = fol_scene_world(scene);
  const double down[3] = {0, -2, 0};
  assert_near(fol_find_ground(world, (double[]){1, 9, 1}, down, 99).distance, 4, 1e-9);
  assert_near(fol_find_ground(world, (double[]){3, 9, 1}, down, 99).distance, 9, 1e-9);
  assert_false(fol_find_ground(world, (double[]){3, 9, 1}, (double[]){1, 0, 0}, 99).found);
  assert_false(fol_find_ground(world, (double[]){3, NAN, 1}, down, 99).found);
  fol_scene_destroy(scene);
}

static void assert_same_edits(fol_world *a, fol_world *b) {
  const void *bytes[2];
  size_t sizes[2];
  assert_true(fol_pack_edits(a, &bytes[0], &sizes[0]) && fol_pack_edits(b, &bytes[1], &sizes[1]));
  assert_int_equal(sizes[0], sizes[1]);
  assert_memory_equal(bytes[0], bytes[1], sizes[0]);
  assert_int_equal(count_in(a, "grass", 0, 0, 25).count, count_in(b, "grass", 0, 0, 25).count);
}

TEST(copied_edits_undo_and_redo_step_for_step_as_the_originals_do) {
  fol_scene *first = load_scene("lawn.yaml"), *second = load_scene("lawn.yaml");
  fol_world *old = fol_scene_world(first), *world = fol_scene_world(second);
  unsigned short seed[3] = {3};
  enum { STEPS = 12 };
  for (int step = 0; step < STEPS; step++) {
    const double at[3] = {between(seed, -15, 15), 0, between(seed, -15, 15)};
    fol_brush brush = fol_default_brush(fol_find_species(old, step % 3 ? "grass" : "tent"));
    brush.mode = step % 2 ? FOL_ERASE : FOL_ADD;
    assert_true(step % 4 == 2
                    ? fol_remove_plant(old, count_in(old, "grass", at[0], at[2], 9).first.id)
                    : fol_dab(old, &brush, at));
  }
  assert_true(fol_undo(old) && fol_undo(old) && fol_copy_edits(world, old));
  for (int step = 0; step < 2 * STEPS - 2; step++) {
    bool (*move)(fol_world *) = step < STEPS - 2 ? fol_undo : fol_redo;
    assert_same_edits(old, world);
    assert_true(move(old) && move(world));
  }
  assert_same_edits(old, world);
  assert_false(fol_redo(world));
  fol_scene_destroy(first);
  fol_scene_destroy(second);
}

TEST(only_the_levels_of_unchanged_models_are_taken_and_they_outlive_the_older_scene) {
  // Enough triangles to be given an impostor.
#define CAIRN TENT("2") "f 1 2 3\nf 1 3 4\nf 1 2 4\nf 2 3 4\nf 1 3 5\n"
#define CAIRNS(height)                                                                             \
  "species: {a: {mesh: cairn.obj}, twin: {mesh: cairn.obj}, b: {mesh: cairn.obj, height: " height  \
  "}}\nedits: none"
  const fol_look *looks;
  size_t count;
  fol_error error;
  write_text("cairn.obj", CAIRN);
  write_text("cairns.yaml", CAIRNS("3"));
  fol_scene *older = load_scene("cairns.yaml");
  assert_true(fol_scene_looks(older, &looks, &count, &error));
  const uint8_t *baked = looks[0].levels->impostor.color.pixels;
  float radius = looks[2].levels->impostor.radius;
  write_text("cairns.yaml", CAIRNS("6"));
  fol_scene *scene = load_scene("cairns.yaml");
  assert_int_equal(fol_scene_take_levels(scene, older), 1);
  fol_scene_destroy(older);
  assert_true(fol_scene_looks(scene, &looks, &count, &error));
  assert_ptr_equal(looks[0].levels->impostor.color.pixels, baked);
  assert_ptr_equal(looks[1].levels, looks[0].levels);
  assert_near(looks[2].levels->impostor.radius, 2 * radius, 0.01);
  fol_scene_destroy(scene);
}

TEST(a_scene_that_names_no_edit_file_reads_the_one_of_its_own_name) {
  fol_scene *scene = load_scene("lawn.yaml");
  fol_world *world = fol_scene_world(scene);
  assert_null(fol_scene_edit_file(scene).path);
  fol_brush brush = {FOL_ERASE, fol_find_species(world, "grass"), .radius = 4, .strength = 1};
  assert_true(fol_dab(world, &brush, (double[3]){0}));
  assert_true(fol_save_edits(world, fol_scene_edit_file(scene).target, &(fol_error){0}));
  fol_scene_destroy(scene);
  assert_int_equal(count_saved("grass", 0, 0, 3).count, 0);
  write_text("lawn.yaml", LAWN("", "edits: other.edits\n"));
  assert_true(count_saved("grass", 0, 0, 3).count > 90);

  write_text("lawn.yaml", LAWN("", ""));
  write_text("lawn.yaml.edits", "not an edit file at all");
  fol_error error;
  assert_false(fol_scene_try_load("lawn.yaml", NULL, &scene, &error));
  assert_contains(error.message, "lawn.yaml.edits");
  size_t count;
  const char *const *files = fol_scene_files(scene, &count);
  assert_string_equal(files[count - 1], "lawn.yaml.edits");
  fol_scene_destroy(scene);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(
          a_ray_meets_a_heightfield_where_it_meets_the_same_triangles_far_from_the_origin_too),
      cmocka_unit_test(a_ray_meets_the_plane_of_a_volume_only_within_it),
      cmocka_unit_test_setup(copied_edits_undo_and_redo_step_for_step_as_the_originals_do,
                             lay_lawn),
      cmocka_unit_test(
          only_the_levels_of_unchanged_models_are_taken_and_they_outlive_the_older_scene),
      cmocka_unit_test_setup(a_scene_that_names_no_edit_file_reads_the_one_of_its_own_name,
                             lay_lawn),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
