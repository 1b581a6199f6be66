// The real rasters under FOLIAGE_TEST_DATA, against what GDAL and Blender read.
#include "files/fixtures.h"
#include "support/answers.h"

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

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(real_rasters_give_their_answers),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
