// Reading heightmaps and masks, of up to FOL_MAX_SAMPLES samples.
#ifndef FOLIAGE_FILES_RASTERS_H
#define FOLIAGE_FILES_RASTERS_H

#include "foliage/foliage.h"

#ifdef __cplusplus
extern "C" {
#endif

// The first channel of a file, in the file's own values.
typedef struct fol_raster {
  float *values; // row by row from the north. NaN is a hole
  uint32_t width, height;
  float min, max; // holes left out
  uint64_t holes;
  double cell_size[2]; // metres between samples along x and z; 0 if the file does not say
  double full_scale;   // the most that an integer sample holds, such as 255; 1 for floats
  double unit;         // metres of height that a value of 1 stands for; 0 if the file does not say
} fol_raster;

// Reads PNG, TIFF or GeoTIFF. A raster of nothing but holes is an error.
bool fol_read_raster(const char *path, fol_raster *raster, fol_error *error);
void fol_free_raster(fol_raster *raster);

#ifdef __cplusplus
}
#endif

#endif
