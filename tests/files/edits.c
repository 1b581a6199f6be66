// Saving and loading edit files.
#include "files/scene_fixtures.h"

#include <endian.h>
#include <signal.h>
#include <sys/resource.h>
#include <xxhash.h>

#define FLOOR "surfaces: {floor: {mesh: card.obj, scale: 10, rotation: [-90, 0, 0]}}\n"
#define BOTH "species: {grass: {}, oak: {density: 0}}\n"
#define EDITS "edits: a.edits\n"

enum { VERSION_AT = 8, PAYLOAD_SIZE_AT = 12, FRAME_AT = 20 };

typedef struct saved {
  void *bytes;
  size_t size;
} saved;

static saved save(const fol_scene *scene) {
  saved file;
  fol_error error;
  assert_ok(fol_save_edits_to_memory(fol_scene_world(scene), &file.bytes, &file.size, &error),
            error);
  return file;
}

static void assert_saves(const fol_scene *scene, saved expected) {
  saved again = save(scene);
  assert_int_equal(again.size, expected.size);
  assert_memory_equal(again.bytes, expected.bytes, expected.size);
  free(again.bytes);
}

static void assert_file_is(const char *path, saved expected) {
  size_t size;
  char *bytes = read_file(path, &size);
  assert_int_equal(size, expected.size);
  assert_memory_equal(bytes, expected.bytes, size);
  free(bytes);
}

static void save_file(const fol_scene *scene) {
  fol_error error;
  assert_ok(fol_save_edits(fol_scene_world(scene), "a.edits", &error), error);
}

// Paints oaks on the mesh, plants one by hand, and removes some grass.
static fol_scene *load_and_edit(void) {
  unlink("a.edits");
  fol_scene *scene = load_scene(FLOOR BOTH MEADOW EDITS);
  fol_world *world = fol_scene_world(scene);
  fol_brush brush = fol_default_brush(fol_find_species(world, "oak"));
  brush.surface.value = 1;
  assert_string_equal(fol_scene_surface_name(scene, brush.surface), "floor");
  brush.radius = 2;
  brush.density = 5;
  fol_pose pose = fol_default_pose((double[]){1, 0, -3});
  pose.surface = brush.surface;
  assert_ok(fol_remove_plant(world, read_plants(scene).plants[0].id) &&
                fol_dab(world, &brush, (double[]){0, 0, -10}) &&
                fol_plant_by_hand(world, brush.species, &pose, &(uint64_t){0}),
            *fol_last_error(world));
  return scene;
}

static char *export_plants(const fol_scene *scene) {
  fol_export_def def = fol_default_export("plants.csv");
  fol_error error;
  assert_ok(fol_export(fol_scene_world(scene), &def, NULL, &error), error);
  return read_file("plants.csv", NULL);
}

TEST(save_load_save_gives_the_same_bytes_and_plants) {
  fol_scene *first = load_and_edit();
  assert_false(fol_scene_edit_file(first).found);
  save_file(first);
  saved file = save(first);
  assert_file_is("a.edits", file);
  fol_scene *second = load_scene(FLOOR BOTH MEADOW EDITS);
  assert_true(fol_scene_edit_file(second).found && fol_scene_reads(second, "a.edits"));
  assert_saves(second, file);
  char *before = export_plants(first), *after = export_plants(second);
  assert_contains(before, ",oak,");
  assert_string_equal(before, after);
  free(before);
  free(after);
  free(file.bytes);
  fol_scene_destroy(first);
  fol_scene_destroy(second);
}

TEST(edits_outlive_a_scene_that_lacks_their_mesh_or_species) {
  fol_scene *scene = load_and_edit();
  save_file(scene);
  saved file = save(scene);
  const char *lacking[] = {BOTH MEADOW EDITS, FLOOR GRASS MEADOW EDITS,
                           ("species: {moss: {}}\n" EDITS)};
  for (size_t i = 0; i < sizeof lacking / sizeof *lacking; i++) {
    fol_scene_destroy(scene);
    scene = load_scene(lacking[i]);
    save_file(scene);
    assert_file_is("a.edits", file);
  }
  free(file.bytes);
  fol_scene_destroy(scene);
}

TEST(a_save_that_fails_halfway_leaves_the_old_file) {
  fol_scene *scene = load_and_edit();
  saved file = save(scene);
  write_text("a.edits", "old");
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){file.size / 2, usual.rlim_max});
  fol_error error;
  bool written = fol_save_edits(fol_scene_world(scene), "a.edits", &error);
  setrlimit(RLIMIT_FSIZE, &usual);
  assert_false(written);
  assert_contains(error.message, "cannot write a.edits: File too large");
  assert_file_holds("a.edits", "old");
  assert_int_equal(count_files("a.edits*"), 1);
  free(file.bytes);
  fol_scene_destroy(scene);
}

static fol_status assert_refused(const fol_scene *scene, saved file, const char *words) {
  write_bytes("bad.edits", file.bytes, file.size);
  fol_error error;
  assert_false(fol_load_edits(fol_scene_world(scene), "bad.edits", &error));
  assert_contains(error.message, "bad.edits: ");
  assert_contains(error.message, words);
  assert_file_is("bad.edits", file);
  return error.status;
}

TEST(every_truncation_and_flipped_bit_is_refused_and_changes_nothing) {
  fol_scene *scene = load_and_edit();
  saved file = save(scene);
  for (size_t at = 0; at < file.size; at++) {
    assert_refused(scene, (saved){file.bytes, at}, "cut short");
    for (int bit = 0; bit < 8; bit++) {
      ((uint8_t *)file.bytes)[at] ^= (uint8_t)(1 << bit);
      assert_refused(scene, file, "edit");
      ((uint8_t *)file.bytes)[at] ^= (uint8_t)(1 << bit);
    }
  }
  assert_saves(scene, file);
  free(file.bytes);
  fol_scene_destroy(scene);
}

// Sets a number of the file, and mends its checksum as the docs describe it.
static void forge(saved file, size_t at, uint32_t value) {
  value = htole32(value);
  memcpy((char *)file.bytes + at, &value, sizeof value);
  uint64_t checksum = htole64(XXH3_64bits(file.bytes, file.size - 8));
  memcpy((char *)file.bytes + file.size - 8, &checksum, 8);
}

TEST(a_newer_or_oversized_file_is_refused_though_its_checksum_is_right) {
  fol_scene *scene = load_and_edit();
  saved file = save(scene);
  forge(file, VERSION_AT, 2);
  assert_refused(scene, file, "format 2");
  forge(file, VERSION_AT, 1);
  assert_true(
      fol_load_edits_from_memory(fol_scene_world(scene), file.bytes, file.size, &(fol_error){0}));
  forge(file, PAYLOAD_SIZE_AT, FOL_MAX_EDIT_BYTES + 1);
  assert_int_equal(assert_refused(scene, file, "over the limit"), FOL_OVER_LIMIT);
  forge(file, PAYLOAD_SIZE_AT, 1 << 20);
  assert_refused(scene, file, "some are missing");
  forge(file, FRAME_AT, 0);
  assert_refused(scene, file, "cannot be unpacked");
  free(file.bytes);
  fol_scene_destroy(scene);
}

TEST(loading_a_save_with_no_edits_clears_them) {
  fol_scene *plain = load_scene(GRASS MEADOW), *edited = load_and_edit();
  saved none = save(plain);
  fol_error error;
  assert_ok(fol_load_edits_from_memory(fol_scene_world(edited), none.bytes, none.size, &error),
            error);
  assert_saves(edited, none);
  free(none.bytes);
  fol_scene_destroy(plain);
  fol_scene_destroy(edited);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(save_load_save_gives_the_same_bytes_and_plants),
      cmocka_unit_test(edits_outlive_a_scene_that_lacks_their_mesh_or_species),
      cmocka_unit_test(a_save_that_fails_halfway_leaves_the_old_file),
      cmocka_unit_test(every_truncation_and_flipped_bit_is_refused_and_changes_nothing),
      cmocka_unit_test(a_newer_or_oversized_file_is_refused_though_its_checksum_is_right),
      cmocka_unit_test(loading_a_save_with_no_edits_clears_them),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
