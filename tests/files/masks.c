// How a scene reads its masks from images and vertex colours.
#include "files/scene_fixtures.h"

#include <tiffio.h>

// The share of the plants that the mask leaves on a plane.
static double share_left(const char *mask) {
  char text[256];
  snprintf(text, sizeof text, "species: {grass: {mask: %s}}\n" MEADOW, mask);
  fol_scene *scene = load_scene(text);
  size_t count = read_plants(scene).count;
  fol_scene_destroy(scene);
  return (double)count / 10000;
}

#define assert_share(mask, share) assert_near(share_left(mask), share, 0.015)

// 2 × 2 pixels, all alike.
static void write_even_png(uint8_t color_type, uint8_t depth, const void *pixel, size_t size) {
  uint16_t samples[16];
  for (size_t i = 0; i < 4; i++) memcpy((char *)samples + i * size, pixel, size);
  write_png("m.png", (struct spng_ihdr){2, 2, depth, .color_type = color_type}, samples, 4 * size,
            NULL);
}

TEST(a_pngs_channels_count_from_0_to_full_scale) {
  write_even_png(SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 8, (uint8_t[]){51, 102, 153, 204}, 4);
  assert_share("m.png", 0.2);
  assert_share("{image: m.png, channel: g}", 0.4);
  assert_share("{image: m.png, channel: 3}", 0.6);
  assert_share("{image: m.png, channel: A}", 0.8);
  assert_share("{image: m.png, invert: true}", 0.8);
  assert_share("{image: m.png, range: [0.1, 0.3]}", 0.5);
  assert_share("[{image: m.png, channel: b}, {image: m.png, channel: a}]", 0.48);
  write_even_png(SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, 16, (uint16_t[]){0x4000, 0xc000}, 4);
  assert_share("{image: m.png, channel: b}", 0.25);
  assert_share("{image: m.png, channel: a}", 0.75);
  assert_share("{image: m.png, channel: 2}", 0.75);
  assert_share("{image: m.png, classes: [3, 16384]}", 1);
}

TEST(classes_match_a_palettes_indices_and_a_range_reads_its_colours) {
  for (uint8_t interlaced = 0; interlaced < 2; interlaced++) {
    struct spng_ihdr header = {3, 2, 4, SPNG_COLOR_TYPE_INDEXED, .interlace_method = interlaced};
    write_png("m.png", header, (uint8_t[]){0x12, 0x30, 0x12, 0x30}, 4, NULL);
    assert_share("{image: m.png, classes: 2}", 0.5);
    assert_share("{image: m.png, classes: [2, 3]}", 0.75);
    assert_share("{image: m.png, classes: 20}", 0);
    assert_share("[{image: m.png, classes: [1, 2, 3]}, m.png]", 20.0 / 255);
  }
}

TEST(a_palettes_transparency_is_its_alpha_channel) {
  write_png("m.png", (struct spng_ihdr){2, 2, 8, .color_type = SPNG_COLOR_TYPE_INDEXED},
            (uint8_t[]){1, 1, 1, 1}, 4,
            &(struct spng_trns){.n_type3_entries = 2, .type3_alpha = {0, 153}});
  assert_share("{image: m.png, channel: a}", 0.6);
}

// 2 × 2 pixels of two float bands, which hold -0.5 and 0.75.
static void write_two_bands(bool planar) {
  TIFF *tiff = TIFFOpen("m.tif", "w");
  const uint32_t tags[][2] = {
      {TIFFTAG_IMAGEWIDTH, 2},
      {TIFFTAG_IMAGELENGTH, 2},
      {TIFFTAG_SAMPLESPERPIXEL, 2},
      {TIFFTAG_BITSPERSAMPLE, 32},
      {TIFFTAG_ROWSPERSTRIP, 2},
      {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
      {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
      {TIFFTAG_PLANARCONFIG, planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG}};
  for (size_t i = 0; i < sizeof tags / sizeof *tags; i++)
    TIFFSetField(tiff, tags[i][0], tags[i][1]);
  float samples[8];
  for (int i = 0; i < 8; i++) samples[i] = (planar ? i / 4 : i % 2) ? 0.75f : -0.5f;
  TIFFWriteEncodedStrip(tiff, 0, samples, planar ? 16 : 32);
  if (planar) TIFFWriteEncodedStrip(tiff, 1, samples + 4, 16);
  TIFFClose(tiff);
}

TEST(a_tiffs_float_bands_are_read_as_they_are) {
  for (int planar = 0; planar < 2; planar++) {
    write_two_bands(planar);
    assert_share("{image: m.tif, range: [-1, 1]}", 0.25);
    assert_share("{image: m.tif, channel: 2}", 0.75);
  }
}

TEST(a_tiffs_palette_is_read_only_as_classes) {
  TIFF *tiff = TIFFOpen("m.tif", "w");
  uint16_t colors[256] = {0};
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 2);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 2);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
  TIFFSetField(tiff, TIFFTAG_COLORMAP, colors, colors, colors);
  TIFFWriteEncodedStrip(tiff, 0, (uint8_t[]){41, 42, 42, 42}, 4);
  TIFFClose(tiff);
  assert_share("{image: m.tif, classes: 42}", 0.75);
  write_text("scene.yaml", "species: {grass: {mask: m.tif}}\n" MEADOW);
  fol_error error;
  assert_null(fol_scene_load("scene.yaml", NULL, &error));
  assert_contains(error.message, "only a mask's classes");
}

TEST(a_map_of_ones_and_zeros_means_yes_and_no) {
  write_png("gis.png", (struct spng_ihdr){2, 2, .bit_depth = 8}, (uint8_t[]){0, 1, 0, 1}, 4, NULL);
  write_text("gis.pgw", "30 0 0 -30 1000 2000");
  assert_share("gis.png", 0.5);
}

TEST(a_raw_mask_takes_a_heightmaps_keys) {
  write_bytes("m.raw", "H\x33\x33\x33\x33\x33\x33", 7);
  assert_share("{image: m.raw, header: 1, size: [3, 2], sample_type: uint8}", 0.2);
  assert_share("[{image: m.raw, header: 1, size: [3, 1]}, {image: m.raw, header: 3, size: [1, 2]}]",
               0.04);
}

TEST(species_share_an_image_by_whatever_path) {
  fol_scene *scene =
      load_scene("species:\n  grass: {mask: ramp.png}\n"
                 "  moss: {mask: {image: ./ramp.png, channel: r, classes: 51}}\n" MEADOW);
  assert_string_equal(get_species(scene, "grass")->masks[0].name,
                      get_species(scene, "moss")->masks[0].name);
  assert_true(fol_scene_reads(scene, "ramp.png"));
  fol_scene_destroy(scene);
}

// One level triangle of 50 m², with the colour (0.25, 0.5, 0, 0.75) at each corner.
static void write_colored_triangle(void) {
  float data[21] = {0, 0, 0, 0, 0, 10, 10, 0, 0};
  for (size_t i = 0; i < 3; i++) memcpy(data + 9 + 4 * i, (float[]){0.25f, 0.5f, 0, 0.75f}, 16);
  write_bytes("m.bin", data, sizeof data);
  write_text(
      "m.gltf",
      "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
      "\"nodes\": [{\"mesh\": 0}], \"buffers\": [{\"uri\": \"m.bin\", \"byteLength\": 84}],"
      "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"COLOR_0\": 1}}]}],"
      "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 84}], \"accessors\": ["
      "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"},"
      "{\"bufferView\": 0, \"byteOffset\": 36, \"componentType\": 5126, \"count\": 3,"
      "\"type\": \"VEC4\"}]}");
}

TEST(each_channel_of_the_vertex_colours_scales_density) {
  write_colored_triangle();
  const double shares[] = {0.25, 0.5, 0, 0.75};
  for (int i = 0; i < 4; i++) {
    char text[256];
    snprintf(text, sizeof text,
             "surfaces: {m: {mesh: m.gltf}}\n"
             "species: {grass: {density: 100, mask: {vertex_colors: m, channel: %c}}}\n" MEADOW,
             "rgba"[i]);
    fol_scene *scene = load_scene(text);
    assert_near(read_plants(scene).count, 5000 * shares[i], 100);
    fol_scene_destroy(scene);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_pngs_channels_count_from_0_to_full_scale),
      cmocka_unit_test(classes_match_a_palettes_indices_and_a_range_reads_its_colours),
      cmocka_unit_test(a_palettes_transparency_is_its_alpha_channel),
      cmocka_unit_test(a_tiffs_float_bands_are_read_as_they_are),
      cmocka_unit_test(a_tiffs_palette_is_read_only_as_classes),
      cmocka_unit_test(a_map_of_ones_and_zeros_means_yes_and_no),
      cmocka_unit_test(a_raw_mask_takes_a_heightmaps_keys),
      cmocka_unit_test(species_share_an_image_by_whatever_path),
      cmocka_unit_test(each_channel_of_the_vertex_colours_scales_density),
  };
  return cmocka_run_group_tests(tests, enter_scene_sandbox, leave_sandbox);
}
