// Scattering a map's plants in bounded time, by thinning the species that have too many.
#ifndef FOLIAGE_MAP_SAMPLE_H
#define FOLIAGE_MAP_SAMPLE_H

#include "map/map.h"

// Of one species in the map's region, before any rule rejects a plant.
typedef struct fol_forecast {
  double count;
  double density; // per m², around the average plant
  double share;   // of its plants that are scattered
} fol_forecast;

// One for each of the view's keys.
void fol_forecast_plants(const fol_sheet *sheet, fol_forecast *forecasts);

// Leaves the world's rules as they were.
bool fol_scatter_sample(const fol_sheet *sheet, const fol_forecast *forecasts,
                        const fol_scatter_def *def, fol_error *error);

#endif
