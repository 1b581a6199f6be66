// The keys that say how to read a raster, which heightmaps and masks share.
#ifndef FOLIAGE_SCENE_RASTER_KEYS_H
#define FOLIAGE_SCENE_RASTER_KEYS_H

#include "foliage/files.h"
#include "scene/values.h"

// Each takes the whole fol_raster_def.
fol_value_reader fol_read_channel, fol_read_encoding, fol_read_flip, fol_read_no_data,
    fol_read_raw_size, fol_read_raw_header, fol_read_sample_type, fol_read_byte_order;

// Rows of a table of keys, for a def at `offset`. They go with the key `file`.
// clang-format off
#define FOL_RASTER_KEYS(offset, file)                                                              \
  {"flip", fol_read_flip, offset, file, false},                                                    \
  {"no_data", fol_read_no_data, offset, file, false},                                              \
  {"size", fol_read_raw_size, offset, file, false},                                                \
  {"header", fol_read_raw_header, offset, file, false},                                            \
  {"sample_type", fol_read_sample_type, offset, file, false},                                      \
  {"byte_order", fol_read_byte_order, offset, file, false}
// clang-format on

// Whether two defs read a file alike, whatever their channels.
bool fol_read_alike(const fol_raster_def *a, const fol_raster_def *b);

#endif
