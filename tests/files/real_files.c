// The real rasters and models under FOLIAGE_TEST_DATA, against what GDAL and Blender read.
#include "files/fixtures.h"
#include "support/answers.h"

static bool is_one_of(const char *path, const char *extensions) {
  return strstr(extensions, strrchr(path, '.')) != NULL;
}

static void check_cell_size(const answers *table, const fol_raster *raster) {
  double expected[2] = {answer_number(table, "cell_x", 0), answer_number(table, "cell_y", 0)};
  bool in_degrees = strstr(answer_text(table, "cell_unit"), "degree");
  if (in_degrees) { // the note reads "about X x Z m"
    char *end = NULL;
    expected[0] = strtod(answer_text(table, "notes") + strlen("about"), &end);
    expected[1] = strtod(end + strlen(" x"), NULL);
  }
  for (int axis = 0; axis < 2; axis++)
    assert_near(raster->cell_size[axis], expected[axis],
                expected[axis] * (in_degrees ? 3e-3 : 1e-9));
}

static void check_raster(const answers *table, const fol_raster *raster) {
  assert_near(raster->width, answer_number(table, "width", 0), 0);
  assert_near(raster->height, answer_number(table, "height", 0), 0);
  assert_near(raster->bands, answer_number(table, "bands", 0), 0);
  assert_near(raster->min, (float)answer_number(table, "min", 0), 0);
  assert_near(raster->max, (float)answer_number(table, "max", 0), 0);
  assert_near(raster->holes, answer_number(table, "nodata_cells", 0), 0);
  size_t count = (size_t)raster->width * raster->height;
  double sum = 0;
  for (size_t i = 0; i < count; i++) sum += isnan(raster->values[i]) ? 0 : raster->values[i];
  assert_near(sum / (double)(count - raster->holes), answer_number(table, "mean", 0), 1e-4);
  const char *probes[][2] = {{"p1_col", "p1_raw"}, {"p2_col", "p2_raw"}, {"p3_col", "p3_raw"}};
  for (int i = 0; i < 3; i++) {
    double at = answer_number(table, probes[i][0], 1) * raster->width +
                answer_number(table, probes[i][0], 0);
    float expected = (float)answer_number(table, probes[i][1], 0),
          found = raster->values[(size_t)at];
    bool hole = raster->holes && expected == (float)answer_number(table, "nodata", 0);
    assert_true(hole ? isnan(found) : found == expected);
  }
  check_cell_size(table, raster);
}

TEST(real_rasters_give_their_answers) {
  answers table;
  open_answers(&table, "RASTERS.tsv");
  int checked = 0;
  while (next_answer(&table)) {
    print_message("%s\n", table.cells[0]);
    fol_raster raster;
    fol_error error;
    assert_ok(fol_read_raster(table.path, &raster, &error), error);
    check_raster(&table, &raster);
    checked++;
    fol_free_raster(&raster);
  }
  assert_true(checked > 0);
  free(table.text);
}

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

TEST(real_models_give_their_answers_or_are_refused) {
  answers table;
  open_answers(&table, "MESHES.tsv");
  int checked = 0;
  while (next_answer(&table)) {
    print_message("%s\n", table.cells[0]);
    if (!is_one_of(table.path, ".gltf .glb .obj") ||
        strstr(answer_text(&table, "extensions"), "EXT_mesh_gpu_instancing")) {
      assert_false(fol_read_model(table.path, &(fol_model){0}, &(fol_error){0}));
      continue;
    }
    check_ground(&table);
    if (strcmp(answer_text(&table, "missing_files"), "none") == 0) check_plant(&table);
    checked++;
  }
  assert_true(checked > 0);
  free(table.text);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(real_rasters_give_their_answers),
      cmocka_unit_test(real_models_give_their_answers_or_are_refused),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
