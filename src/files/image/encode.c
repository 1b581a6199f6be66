// Encoding a picture as a PNG, in a file or in memory.
#include "image/encode.h"

#include "base/error.h"
#include "disk/output.h"
#include "foliage/files.h"

#include <spng.h>
#include <zlib.h>

static int write_bytes(spng_ctx *png, void *output, void *bytes, size_t size) {
  (void)png;
  return fol_write_output(output, bytes, size) ? SPNG_OK : SPNG_IO_ERROR;
}

// Returns libspng's code.
static int encode(spng_ctx *png, const fol_image *image) {
  struct spng_ihdr header = {.width = image->width,
                             .height = image->height,
                             .bit_depth = 8,
                             .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  size_t size = (size_t)image->width * image->height * 4;
  int code = spng_set_ihdr(png, &header);
  // Many times faster than the defaults, which would take longer than rendering.
  if (!code) code = spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 1);
  if (!code) code = spng_set_option(png, SPNG_IMG_COMPRESSION_STRATEGY, Z_RLE);
  if (!code) code = spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);

  return code ? code
              : spng_encode_image(png, image->pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
}

static bool check(int code, const char *what, fol_error *error) {
  return !code || fol_fail(error, code == SPNG_EMEM ? FOL_OUT_OF_MEMORY : FOL_INVALID, NULL,
                           "cannot write %s: %s", what, spng_strerror(code));
}

bool fol_write_png(const char *path, const fol_image *image, fol_error *error) {
  fol_output output;
  if (!fol_open_output(&output, path, error)) return false;
  spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
  int code = png ? spng_set_png_stream(png, write_bytes, &output) : SPNG_EMEM;
  if (!code) code = encode(png, image);
  spng_ctx_free(png);
  return fol_close_output(&output, check(code, path, error), error);
}

bool fol_encode_png(const fol_image *image, fol_png *encoded, fol_error *error) {
  *encoded = (fol_png){0};
  spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
  int code = png ? spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1) : SPNG_EMEM;
  if (!code) code = encode(png, image);
  if (!code) encoded->bytes = spng_get_png_buffer(png, &encoded->size, &code);
  spng_ctx_free(png);
  return check(code, "a texture", error);
}
