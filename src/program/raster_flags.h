// The options that say how to read a raster, which info and init share.
#ifndef FOLIAGE_PROGRAM_RASTER_FLAGS_H
#define FOLIAGE_PROGRAM_RASTER_FLAGS_H

#include "options.h"

typedef struct raster_options {
  options all;
  fol_raster_def reading;
} raster_options;

// They are a scene's keys, with hyphens.
extern const flag raster_flags[];

#endif
