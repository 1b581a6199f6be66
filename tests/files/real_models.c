// The real models under FOLIAGE_TEST_DATA, against what Blender reads, and their levels.
#include "files/scene_fixtures.h"
#include "files/silhouettes.h"
#include "support/answers.h"

static double sum_areas(const fol_model *model) {
  double sum = 0;
  for (uint32_t i = 0; i < model->index_count; i += 3) {
    double a[3], b[3];
    for (int axis = 0; axis < 3; axis++) {
      double first = model->vertices[model->indices[i]].position[axis];
      a[axis] = model->vertices[model->indices[i + 1]].position[axis] - first;
      b[axis] = model->vertices[model->indices[i + 2]].position[axis] - first;
    }
    sum += hypot(hypot(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2]),
                 a[0] * b[1] - a[1] * b[0]);
  }
  return sum / 2;
}

static void check_model(const answers *table, const fol_model *model) {
  assert_near(model->index_count, 3 * answer_number(table, "triangles", 0), 0);
  double area = answer_number(table, "area", 0);
  assert_near(sum_areas(model), area, 2e-3 * area);
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  for (int axis = 0; axis < 3; axis++) {
    double tolerance = 1e-4 * (1 + fabsf(min[axis]) + fabsf(max[axis]));
    assert_near(min[axis], answer_number(table, "bbox_min", axis), tolerance);
    assert_near(max[axis], answer_number(table, "bbox_max", axis), tolerance);
  }
}

static void check_ground(const answers *table) {
  fol_mesh_def def = fol_default_mesh("ground");
  fol_error error;
  assert_ok(fol_read_ground(table->path, &def, &error), error);
  // The positions are the start of an array of whole vertices.
  assert_int_equal(def.position_stride, sizeof(fol_vertex));
  check_model(table, &(fol_model){.vertices = (fol_vertex *)def.positions,
                                  .indices = (uint32_t *)def.indices,
                                  .vertex_count = def.vertex_count,
                                  .index_count = 3 * def.triangle_count});
  fol_free_ground(&def);
}

static void check_plant(const answers *table) {
  fol_model model;
  fol_error error;
  assert_ok(fol_read_model(table->path, &model, &error), error);
  check_model(table, &model);
  assert_int_equal(model.image_count > 0, answer_number(table, "images", 0) > 0);
  const char *modes = answer_text(table, "alpha_modes");
  bool cut_out = false;
  for (uint32_t i = 0; i < model.part_count; i++)
    cut_out |= model.parts[i].material.alpha_cutoff > 0;
  if (*modes) assert_int_equal(cut_out, strstr(modes, "MASK") || strstr(modes, "BLEND"));
  fol_free_model(&model);
}

// The table's numbers ignore the extension, and its note has the right ones.
static void check_instances(const answers *table) {
  const char *note = answer_text(table, "notes");
  fol_model model;
  fol_error error;
  assert_ok(fol_read_model(table->path, &model, &error), error);
  assert_near(model.index_count, 3 * strtod(strchr(note, ':') + 1, NULL), 0);
  float min[3], max[3];
  fol_get_model_bounds(&model, min, max);
  for (int axis = 0; axis < 3; axis++) {
    assert_near(min[axis], strtod(strstr(note, "box") + 3, NULL), 1e-4);
    assert_near(max[axis], strtod(strstr(note, "..") + 2, NULL), 1e-4);
  }
  fol_free_model(&model);
}

TEST(every_real_model_gives_its_answers) {
  answers table;
  open_answers(&table, "MESHES.tsv");
  int checked = 0;
  for (; next_answer(&table); checked++) {
    print_message("%s\n", table.cells[0]);
    if (strstr(answer_text(&table, "extensions"), "EXT_mesh_gpu_instancing")) {
      check_instances(&table);
      continue;
    }
    check_ground(&table);
    if (strcmp(answer_text(&table, "missing_files"), "none") == 0) check_plant(&table);
  }
  assert_true(checked > 0);
  free(table.text);
}

TEST(every_real_plants_levels_keep_its_area_and_colour) {
  answers table;
  open_answers(&table, "MESHES.tsv");
  uint32_t checked = 0;
  while (next_answer(&table)) {
    if (strncmp(table.cells[0], "plants/", 7) != 0) continue;
    print_message("%s\n", table.cells[0]);
    char text[PATH_MAX + 100];
    snprintf(text, sizeof text, "species: {grass: {mesh: '%s'}}\n" MEADOW, table.path);
    fol_scene *scene = load_scene(text);
    const fol_look *look;
    fol_error error;
    assert_ok(fol_scene_looks(scene, &look, &(size_t){0}, &error), error);
    assert_levels_match(look->model, look->levels);
    checked += look->levels->count;
    fol_scene_destroy(scene);
  }
  assert_true(checked > 0);
  free(table.text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_real_model_gives_its_answers),
      cmocka_unit_test(every_real_plants_levels_keep_its_area_and_colour),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
