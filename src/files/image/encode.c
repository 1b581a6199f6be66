// Writing a picture as a PNG.
#include "foliage/files.h"

#include "base/error.h"
#include "disk/output.h"

#include <spng.h>

static int write_bytes(spng_ctx *png, void *output, void *bytes, size_t size) {
  (void)png;
  return fol_write_output(output, bytes, size) ? SPNG_OK : SPNG_IO_ERROR;
}

// Returns libspng's code.
static int encode(const fol_image *image, fol_output *output) {
  spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
  if (!png) return SPNG_EMEM;
  struct spng_ihdr header = {.width = image->width,
                             .height = image->height,
                             .bit_depth = 8,
                             .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  size_t size = (size_t)image->width * image->height * 4;
  int code = spng_set_png_stream(png, write_bytes, output);
  if (!code) code = spng_set_ihdr(png, &header);
  if (!code) code = spng_encode_image(png, image->pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  spng_ctx_free(png);
  return code;
}

bool fol_write_png(const char *path, const fol_image *image, fol_error *error) {
  fol_output output;
  if (!fol_open_output(&output, path, error)) return false;
  int code = encode(image, &output);
  if (code)
    fol_set_error(error, code == SPNG_EMEM ? FOL_OUT_OF_MEMORY : FOL_INVALID, NULL,
                  "cannot write %s: %s", path, spng_strerror(code));
  return fol_close_output(&output, !code, error);
}
