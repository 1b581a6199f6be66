// Decoding PNG, JPEG and WebP textures.
#include "image/image.h"

#include "base/error.h"
#include "disk/input.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#define MAX_FILE_BYTES ((size_t)1 << 31)

static size_t count_bytes(const fol_image *image) {
  return (size_t)image->width * image->height * 4;
}

static bool allocate(fol_image *image, uint32_t width, uint32_t height, fol_error *error) {
  if (!width || !height) return fol_fail(error, FOL_INVALID, NULL, "it has no pixels");
  if (width > FOL_MAX_IMAGE_SIZE || height > FOL_MAX_IMAGE_SIZE)
    return fol_fail(error, FOL_OVER_LIMIT, NULL, "%u × %u pixels is over the limit of %u each way",
                    width, height, FOL_MAX_IMAGE_SIZE);
  *image = (fol_image){.width = width, .height = height};
  image->pixels = malloc(count_bytes(image));
  return image->pixels || fol_fail_memory(error);
}

bool fol_check_png(int code, fol_error *error) {
  if (code == SPNG_EMEM) return fol_fail_memory(error);
  return code == SPNG_OK ||
         fol_fail(error, FOL_INVALID, NULL, "cannot be read as a PNG: %s", spng_strerror(code));
}

static bool decode_png(const void *bytes, size_t size, fol_image *image, fol_error *error) {
  spng_ctx *png = spng_ctx_new(0);
  if (!png) return fol_fail_memory(error);
  struct spng_ihdr header;
  bool ok = fol_check_png(spng_set_png_buffer(png, bytes, size), error) &&
            fol_check_png(spng_get_ihdr(png, &header), error) &&
            allocate(image, header.width, header.height, error) &&
            fol_check_png(spng_decode_image(png, image->pixels, count_bytes(image), SPNG_FMT_RGBA8,
                                            SPNG_DECODE_TRNS),
                          error);
  spng_ctx_free(png);
  return ok;
}

static bool check_jpeg(tjhandle jpeg, int code, fol_error *error) {
  return code == 0 ||
         fol_fail(error, FOL_INVALID, NULL, "cannot be read as a JPEG: %s", tjGetErrorStr2(jpeg));
}

static bool decode_jpeg(const void *bytes, size_t size, fol_image *image, fol_error *error) {
  tjhandle jpeg = tjInitDecompress();
  if (!jpeg) return fol_fail_memory(error);
  int width = 0, height = 0, subsampling, colours;
  int code = tjDecompressHeader3(jpeg, bytes, size, &width, &height, &subsampling, &colours);
  bool ok =
      check_jpeg(jpeg, code, error) && allocate(image, (uint32_t)width, (uint32_t)height, error);
  if (ok) {
    code = tjDecompress2(jpeg, bytes, size, image->pixels, width, 0, height, TJPF_RGBA,
                         TJFLAG_LIMITSCANS);
    ok = check_jpeg(jpeg, code, error);
  }
  tjDestroy(jpeg);
  return ok;
}

static bool decode_webp(const void *bytes, size_t size, fol_image *image, fol_error *error) {
  int width = 0, height = 0;
  bool known = WebPGetInfo(bytes, size, &width, &height);
  if (known && !allocate(image, (uint32_t)width, (uint32_t)height, error)) return false;
  return (known && WebPDecodeRGBAInto(bytes, size, image->pixels, count_bytes(image), width * 4)) ||
         fol_fail(error, FOL_INVALID, NULL, "cannot be read as a WebP: it is damaged or animated");
}

static bool starts_with(const void *bytes, size_t size, const char *signature) {
  return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

static bool decode(const void *bytes, size_t size, fol_image *image, fol_error *error) {
  if (starts_with(bytes, size, "\x89PNG")) return decode_png(bytes, size, image, error);
  if (starts_with(bytes, size, "\xff\xd8")) return decode_jpeg(bytes, size, image, error);
  if (starts_with(bytes, size, "RIFF")) return decode_webp(bytes, size, image, error);
  return fol_fail(error, FOL_INVALID, NULL,
                  "this kind of image cannot be read; use PNG or JPEG, or WebP");
}

bool fol_decode_image(const void *bytes, size_t size, fol_image *image, fol_error *error) {
  *image = (fol_image){0};
  if (decode(bytes, size, image, error)) return true;
  free(image->pixels);
  *image = (fol_image){0};
  return false;
}

bool fol_read_image(const char *path, fol_image *image, fol_error *error) {
  fol_bytes bytes;
  *image = (fol_image){0};
  if (!fol_read_bytes(path, MAX_FILE_BYTES, &bytes, error)) return false;
  bool ok = fol_decode_image(bytes.data, bytes.size, image, error);
  free(bytes.data);
  return ok || fol_blame_file(error, path);
}

bool fol_has_cutouts(const fol_image *image) {
  for (size_t i = 3; i < count_bytes(image); i += 4)
    if ((float)image->pixels[i] < FOL_USUAL_ALPHA_CUTOFF * UINT8_MAX) return true;
  return false;
}
