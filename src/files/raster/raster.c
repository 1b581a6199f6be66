// Choosing a raster's reader, and measuring what it read.
#include "raster/raster.h"

#include "base/error.h"
#include "base/maths.h"
#include "disk/input.h"

#include <stdlib.h>

// Tools mark voids with a float near the largest, and do not always say that they have.
#define VOID_MAGNITUDE 1e30f

static const struct {
  const char *extension;
  bool (*read)(FILE *file, fol_channel channel, fol_band *band, fol_error *error);
} formats[] = {
    {".png", fol_read_png_band},
    {".tif", fol_read_tiff_band},
    {".tiff", fol_read_tiff_band},
};

bool fol_allocate_raster(fol_raster *raster, uint32_t width, uint32_t height, fol_error *error) {
  uint64_t count = (uint64_t)width * height;
  if (count == 0) return fol_fail(error, FOL_INVALID, NULL, "it has no samples");
  if (count > FOL_MAX_SAMPLES)
    return fol_fail(error, FOL_OVER_LIMIT, NULL, "%u × %u samples is over the limit of %u", width,
                    height, FOL_MAX_SAMPLES);
  raster->width = width;
  raster->height = height;
  raster->values = malloc(count * sizeof(float));
  return raster->values || fol_fail_memory(error);
}

bool fol_measure_raster(fol_raster *raster, fol_error *error) {
  size_t count = (size_t)raster->width * raster->height, holes = 0;
  float min = INFINITY, max = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    float value = raster->values[i];
    if (fabsf(value) < VOID_MAGNITUDE) {
      min = FOL_MIN(min, value);
      max = FOL_MAX(max, value);
    } else {
      raster->values[i] = NAN;
      holes++;
    }
  }
  raster->min = min;
  raster->max = max;
  raster->holes = holes;
  return holes < count || fol_fail(error, FOL_INVALID, NULL, "every sample is marked as no data");
}

bool fol_find_band(fol_channel channel, uint32_t band_count, uint32_t *index, fol_error *error) {
  bool alpha = channel.named && channel.number == 3;
  *index = channel.named && band_count <= 2 ? alpha : channel.number;
  if (*index < band_count) return true;
  if (alpha) return fol_fail(error, FOL_INVALID, "channel", "it has no alpha channel");
  return fol_fail(error, FOL_INVALID, "channel", "it has no channel %u, only %u", *index + 1,
                  band_count);
}

static bool read_format(const char *path, FILE *file, fol_channel channel, fol_band *band,
                        fol_error *error) {
  for (size_t i = 0; i < FOL_COUNT_OF(formats); i++)
    if (fol_has_extension(path, formats[i].extension))
      return formats[i].read(file, channel, band, error);
  return fol_fail(error, FOL_INVALID, NULL,
                  "this kind of raster cannot be read; use .png, .tif or .tiff");
}

bool fol_read_band(const char *path, fol_channel channel, fol_band *band, fol_error *error) {
  *band = (fol_band){0};
  FILE *file = fol_open_input(path, NULL, error);
  if (!file) return false;
  bool ok =
      read_format(path, file, channel, band, error) && fol_measure_raster(&band->raster, error);
  fclose(file);
  if (!ok) fol_free_raster(&band->raster);
  return ok || fol_blame_file(error, path);
}

bool fol_read_raster(const char *path, fol_raster *raster, fol_error *error) {
  fol_band band;
  bool ok = fol_read_band(path, (fol_channel){0}, &band, error);
  *raster = band.raster;
  return ok;
}

void fol_free_raster(fol_raster *raster) {
  free(raster->values);
  *raster = (fol_raster){0};
}
