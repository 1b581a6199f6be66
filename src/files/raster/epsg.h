// The units of EPSG's codes.
#ifndef FOLIAGE_RASTER_EPSG_H
#define FOLIAGE_RASTER_EPSG_H

#include <stdint.h>

enum {
  FOL_EPSG_WEB_MERCATOR = 3857,
  FOL_EPSG_WGS_84 = 4326,
  FOL_EPSG_METRE = 9001,
  FOL_EPSG_FOOT = 9002,
  FOL_EPSG_SURVEY_FOOT = 9003,
};

// 0 for any but these three.
double fol_metres_in_unit(uint32_t unit);

// Of a projected or a vertical system. The few in yards, chains and links count as metres.
uint32_t fol_unit_of_system(uint32_t system);

#endif
