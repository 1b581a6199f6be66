// Small images and models for the tests to read.
#ifndef TESTS_FILES_FIXTURES_H
#define TESTS_FILES_FIXTURES_H

#include "foliage/files.h"
#include "support/sandbox.h"

#include <spng.h>

#define assert_ok(call, error)                                                                     \
  do {                                                                                             \
    bool ok_ = (call);                                                                             \
    if (!ok_) print_error("%s\n", (error).message);                                                \
    assert_true(ok_);                                                                              \
  } while (0)

// Whole rows of packed samples; those of 16 bits in this machine's byte order. The file claims a
// gamma, which a reader of heights must ignore. A palette's red for index i is 10 × i.
static inline void write_png(const char *path, struct spng_ihdr header, const void *samples,
                             size_t size, const struct spng_trns *transparent) {
  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_set_png_file(png, file);
  assert_int_equal(spng_set_ihdr(png, &header), 0);
  assert_int_equal(spng_set_gama(png, 0.35), 0);
  if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
    struct spng_plte palette = {.n_entries = header.bit_depth > 2 ? 16 : 1u << header.bit_depth};
    for (uint32_t i = 0; i < palette.n_entries; i++) palette.entries[i].red = (uint8_t)(10 * i);
    assert_int_equal(spng_set_plte(png, &palette), 0);
  }
  if (transparent) assert_int_equal(spng_set_trns(png, (struct spng_trns *)transparent), 0);
  assert_int_equal(spng_encode_image(png, samples, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
  spng_ctx_free(png);
  fclose(file);
}

// Two pixels side by side: opaque red, then green of the given alpha.
static inline void write_texture(const char *path, uint8_t alpha) {
  uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, alpha};
  fol_error error;
  assert_ok(fol_write_png(path, &(fol_image){pixels, 2, 1}, &error), error);
}

// A card 1 m wide and 2 m tall that stands on the origin and faces +Z.
#define CARD_OBJ                                                                                   \
  "v -0.5 0 0\nv 0.5 0 0\nv 0.5 2 0\nv -0.5 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"                 \
  "f 1/1 2/2 3/3 4/4\n"

// Calls `read` on the file cut short at each length, and with seeded damage to single bytes.
// Returns how many of the short files it refused.
static inline size_t try_damaged(const char *path, bool (*read)(const char *path), int flips) {
  size_t size, refused = 0;
  char *bytes = read_file(path, &size);
  assert_true(size > 0 && read(path));
  for (size_t length = 0; length < size; length++) {
    write_bytes(path, bytes, length);
    refused += !read(path);
  }
  unsigned short seed[3] = {1, 2, 3};
  for (int i = 0; i < flips; i++) {
    char *victim = &bytes[(size_t)nrand48(seed) % size], kept = *victim;
    *victim = (char)nrand48(seed);
    write_bytes(path, bytes, size);
    read(path);
    *victim = kept;
  }
  free(bytes);
  return refused;
}

#endif
