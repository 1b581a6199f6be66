// What the readers of each raster format share.
#ifndef FOLIAGE_RASTER_RASTER_H
#define FOLIAGE_RASTER_RASTER_H

#include "foliage/files.h"

#include <stdio.h>

// Sets the size and makes room for the values, if the size is within the limit.
bool fol_allocate_raster(fol_raster *raster, uint32_t width, uint32_t height, fol_error *error);

// Finds the least and greatest values and counts the holes. Fails if all are holes.
bool fol_measure_raster(fol_raster *raster, fol_error *error);

// These fill in all but the measures. Their caller frees the raster if they fail.
bool fol_read_png_raster(FILE *file, fol_raster *raster, fol_error *error);
bool fol_read_tiff_raster(FILE *file, fol_raster *raster, fol_error *error);

#endif
