// Reading OpenEXR images.
#include "files/raster_fixtures.h"
#include "files/scene_fixtures.h"

#include <openexr.h>

typedef struct exr_def {
  const char *channels[5]; // in the file's order, which is by name
  exr_compression_t compression;
  bool tiled;
  float step; // channel c holds (pattern + c) × step
} exr_def;

enum { TOP = -3, LEFT = 5, TILE = 16 };

static void write_chunk(exr_context_t exr, const exr_def *def, int left, int top) {
  exr_chunk_info_t chunk;
  exr_encode_pipeline_t pipeline = {0};
  assert_int_equal(def->tiled
                       ? exr_write_tile_chunk_info(exr, 0, left / TILE, top / TILE, 0, 0, &chunk)
                       : exr_write_scanline_chunk_info(exr, 0, TOP + top, &chunk),
                   0);
  assert_int_equal(exr_encoding_initialize(exr, 0, &chunk, &pipeline), 0);
  static float samples[4][HEIGHT][WIDTH];
  for (int c = 0; c < pipeline.channel_count; c++) {
    for (unsigned y = 0; y < HEIGHT; y++)
      for (unsigned x = 0; x < WIDTH; x++)
        samples[c][y][x] = (float)(pattern(x, y, 2) + (unsigned)c) * def->step;
    pipeline.channels[c].encode_from_ptr = (const uint8_t *)&samples[c][top][left];
    pipeline.channels[c].user_pixel_stride = sizeof(float);
    pipeline.channels[c].user_line_stride = WIDTH * sizeof(float);
  }
  assert_int_equal(exr_encoding_choose_default_routines(exr, 0, &pipeline), 0);
  assert_int_equal(exr_encoding_run(exr, 0, &pipeline), 0);
  exr_encoding_destroy(exr, &pipeline);
}

static void write_exr(exr_def def) {
  exr_context_t exr;
  int32_t lines = TILE;
  assert_int_equal(exr_start_write(&exr, "map.exr", EXR_WRITE_FILE_DIRECTLY, NULL), 0);
  exr_add_part(exr, "map", def.tiled ? EXR_STORAGE_TILED : EXR_STORAGE_SCANLINE, &(int){0});
  exr_initialize_required_attr_simple(exr, 0, WIDTH, HEIGHT, def.compression);
  exr_attr_box2i_t window = {.min = {.x = LEFT, .y = TOP},
                             .max = {.x = LEFT + WIDTH - 1, .y = TOP + HEIGHT - 1}};
  exr_set_data_window(exr, 0, &window);
  if (def.tiled)
    exr_set_tile_descriptor(exr, 0, TILE, TILE, EXR_TILE_ONE_LEVEL, EXR_TILE_ROUND_DOWN);
  for (const char **name = def.channels; *name; name++)
    exr_add_channel(exr, 0, *name, EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LINEAR, 1, 1);
  assert_int_equal(exr_write_header(exr), 0);
  if (!def.tiled) exr_get_scanlines_per_chunk(exr, 0, &lines);
  for (int top = 0; top < HEIGHT; top += lines)
    for (int left = 0; left < (def.tiled ? WIDTH : 1); left += TILE)
      write_chunk(exr, &def, left, top);
  assert_int_equal(exr_finish(&exr), 0);
}

// `stored` is the place in the file of the channel that must be read.
static void assert_channel(fol_channel channel, unsigned stored) {
  fol_raster raster = read_as("map.exr", (fol_raster_def){.channel = channel});
  assert_true(raster.width == WIDTH && raster.height == HEIGHT && raster.unit == 0);
  for (unsigned at = 0; at < WIDTH * HEIGHT; at++)
    assert_near(raster.values[at], pattern(at % WIDTH, at / WIDTH, 2) + stored, 0);
  fol_free_raster(&raster);
}

TEST(lines_and_tiles_give_their_values_in_each_compression) {
  for (int way = 0; way < 2 * (EXR_COMPRESSION_ZIP + 1); way++) {
    exr_compression_t compression = (exr_compression_t)(way / 2);
    write_exr((exr_def){{"A", "B", "G", "R"}, compression, way % 2, 1});
    assert_channel((fol_channel){0}, 3);
    write_exr((exr_def){{"Y"}, compression, way % 2, 1});
    assert_channel((fol_channel){0}, 0);
  }
}

TEST(channels_go_by_name_and_not_by_the_files_order) {
  write_exr((exr_def){{"Layer.A", "Layer.B", "Layer.G", "Layer.R"}, .step = 1});
  for (uint32_t i = 0; i < 8; i++) assert_channel((fol_channel){i / 2, .named = i % 2}, 3 - i / 2);
  write_exr((exr_def){{"A", "height"}, .step = 1});
  assert_channel((fol_channel){0}, 1);
  assert_channel((fol_channel){2, .named = true}, 1);
  assert_channel((fol_channel){3, .named = true}, 0);
  write_exr((exr_def){{"B", "G", "R"}, .step = 1});
  assert_refused_as("map.exr", (fol_raster_def){.channel = {3, .named = true}}, "no such channel");
}

TEST(an_exr_takes_its_heights_from_a_range_and_asks_for_one) {
  write_exr((exr_def){{"R"}, .step = 0.5f});
  fol_scene *scene =
      load_scene("surfaces: {a: {heightmap: map.exr, height_range: [0, 600]}}\n" GRASS MEADOW);
  for (unsigned x = 0; x < 3; x++)
    assert_near(find_altitude(scene, x - 10.0, -9), 300.0 * pattern(x, 0, 2), 0.5);
  fol_scene_destroy(scene);
  assert_scene_fails("surfaces: {a: {heightmap: map.exr}}\n" GRASS MEADOW,
                     "height_range: [low, high]\", the metres that 0 and 1 stand for. Its samples "
                     "run from 0 to 1");
}

TEST(a_damaged_exr_never_crashes_and_a_short_one_is_refused) {
  for (int compressed = 0; compressed < 2; compressed++) {
    write_exr(
        (exr_def){{"R"}, compressed ? EXR_COMPRESSION_ZIP : EXR_COMPRESSION_NONE, compressed, 1});
    size_t size;
    free(read_file("map.exr", &size));
    assert_int_equal(try_damaged("map.exr", can_read, 300), size);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lines_and_tiles_give_their_values_in_each_compression),
      cmocka_unit_test(channels_go_by_name_and_not_by_the_files_order),
      cmocka_unit_test(an_exr_takes_its_heights_from_a_range_and_asks_for_one),
      cmocka_unit_test(a_damaged_exr_never_crashes_and_a_short_one_is_refused),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
