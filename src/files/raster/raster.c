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
  bool (*read)(FILE *file, fol_raster *raster, fol_error *error);
} formats[] = {
    {".png", fol_read_png_raster},
    {".tif", fol_read_tiff_raster},
    {".tiff", fol_read_tiff_raster},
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

static bool read_format(const char *path, FILE *file, fol_raster *raster, fol_error *error) {
  for (size_t i = 0; i < FOL_COUNT_OF(formats); i++)
    if (fol_has_extension(path, formats[i].extension)) return formats[i].read(file, raster, error);
  return fol_fail(error, FOL_INVALID, NULL,
                  "this kind of raster cannot be read; use .png, .tif or .tiff");
}

bool fol_read_raster(const char *path, fol_raster *raster, fol_error *error) {
  *raster = (fol_raster){0};
  FILE *file = fol_open_input(path, NULL, error);
  if (!file) return false;
  bool ok = read_format(path, file, raster, error) && fol_measure_raster(raster, error);
  fclose(file);
  if (!ok) fol_free_raster(raster);
  return ok || fol_blame_file(error, path);
}

void fol_free_raster(fol_raster *raster) {
  free(raster->values);
  *raster = (fol_raster){0};
}
