// What the readers of each raster format share.
#ifndef FOLIAGE_RASTER_RASTER_H
#define FOLIAGE_RASTER_RASTER_H

#include "foliage/files.h"

#include <stdio.h>

// Fails if the size is 0 or over the limit.
bool fol_check_raster_size(uint64_t width, uint64_t height, fol_error *error);

// Sets the size and makes room for the values, if the size is within the limit.
bool fol_allocate_raster(fol_raster *raster, uint64_t width, uint64_t height, fol_error *error);

static inline size_t fol_count_samples(const fol_raster *raster) {
  return (size_t)raster->width * raster->height;
}

// Finds the least and greatest values and counts the holes. Fails if all are holes.
bool fol_measure_raster(fol_raster *raster, fol_error *error);

// The same, after making holes of the values that tools use for voids without saying so.
bool fol_find_voids(fol_raster *raster, fol_error *error);

void fol_make_holes(fol_raster *raster, float value);

// The channel's place among a file's bands. One or two are grey, and then alpha.
bool fol_find_band(fol_channel channel, uint32_t band_count, uint32_t *index, fol_error *error);

// Whether the readers are to give 65536 r + 256 g + b, with holes where alpha is 0.
static inline bool fol_is_packed(fol_encoding encoding) {
  return encoding == FOL_TERRAIN_RGB || encoding == FOL_TERRARIUM;
}

void fol_pack_colors(const uint8_t *pixels, uint32_t band_count, size_t count, float *out);

// Fails unless the file has three colours of 8 bits.
bool fol_check_packed(uint32_t band_count, uint32_t bits, fol_error *error);

// From the samples that a reader gave, to heights.
bool fol_decode_raster(fol_encoding encoding, fol_raster *raster, fol_error *error);

typedef struct fol_raster_source {
  const char *path;
  FILE *file;
  size_t size; // bytes
  const fol_raster_def *def;
} fol_raster_source;

// Gives the rows in the file's order, and all but the measures and the cell size. Its caller frees
// the raster if it fails.
typedef bool fol_raster_reader(const fol_raster_source *source, fol_raster *raster,
                               fol_error *error);

fol_raster_reader fol_read_asc, fol_read_exr, fol_read_hgt, fol_read_picture_band,
    fol_read_png_band, fol_read_raw, fol_read_tiff_band;

// A TIFF or anything that fol_read_image() reads, and its place. Release the pixels with free().
bool fol_read_picture(const char *path, fol_image *image, fol_map_place *place, fol_error *error);
bool fol_read_tiff_picture(FILE *file, fol_image *image, fol_map_place *place, fol_error *error);

// A raster of one channel of a picture, or of its packed colours.
bool fol_take_band(const fol_image *image, const fol_raster_def *def, fol_raster *raster,
                   fol_error *error);

#endif
