// What GeoTIFF's and GDAL's tags say about a TIFF's samples.
#ifndef FOLIAGE_RASTER_GEOTIFF_H
#define FOLIAGE_RASTER_GEOTIFF_H

#include "foliage/foliage.h"

#include <tiffio.h>

typedef struct fol_georeference {
  double cell_size[2];  // metres; 0 if the file has no place on a map
  double unit;          // metres in one unit of height
  double no_data;       // NaN if there is none
  double scale, offset; // a value is its stored sample × scale + offset
  bool south_first;     // the first row is the southernmost
} fol_georeference;

bool fol_read_georeference(TIFF *tiff, uint32_t rows, fol_georeference *geo, fol_error *error);

#endif
