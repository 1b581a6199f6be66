// A raster's place on a map: its cells in metres, and how it lies against another.
#ifndef FOLIAGE_RASTER_PLACE_H
#define FOLIAGE_RASTER_PLACE_H

#include "foliage/files.h"

// Fills in what the file left out, from a world file and a .prj beside it. Changes `height_unit`
// only if the file's heights have a unit, and no coordinate system of its own states which.
bool fol_read_sidecars(const char *path, fol_map_place *place, double *height_unit,
                       fol_error *error);

// Reverses the values alone, and leaves the place as it is.
void fol_mirror_raster(fol_raster *raster, bool columns, bool rows);

// Reorders a raster that its place shows to start in the south or the east.
void fol_turn_north_first(fol_raster *raster);

// Sets the cell size from the place.
bool fol_measure_cells(fol_raster *raster, fol_error *error);

// Along each axis, sample i of one raster lies at start + i × step of another's samples.
typedef struct fol_overlay {
  double start[2], step[2];
} fol_overlay;

// Of `over` on `under`, both of known place. Fails if their systems differ or one is turned.
bool fol_overlay_places(const fol_map_place *over, const fol_map_place *under, fol_overlay *overlay,
                        fol_error *error);

// Whether rasters of these columns and rows have any ground in common.
bool fol_overlay_meets(const fol_overlay *overlay, const uint32_t over[2], const uint32_t under[2]);

#endif
