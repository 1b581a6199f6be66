// What GeoTIFF's and GDAL's tags say about a TIFF's samples.
#ifndef FOLIAGE_RASTER_GEOTIFF_H
#define FOLIAGE_RASTER_GEOTIFF_H

#include "foliage/files.h"

#include <tiffio.h>

bool fol_read_tiff_place(TIFF *tiff, fol_map_place *place, fol_error *error);

typedef struct fol_sample_meaning {
  double unit;          // metres in one unit of height; 0 for a unit that we do not know
  double no_data;       // NaN if there is none
  double scale, offset; // a value is its stored sample × scale + offset
} fol_sample_meaning;

fol_sample_meaning fol_read_sample_meaning(TIFF *tiff, const fol_map_place *place, uint32_t band);

#endif
