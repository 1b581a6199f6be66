// Scattering a map's plants in bounded time, by thinning the species that have too many.
#ifndef FOLIAGE_MAP_SAMPLE_H
#define FOLIAGE_MAP_SAMPLE_H

#include "map/map.h"

// Of one species in the map's region, before any rule rejects a plant.
typedef struct fol_forecast {
  double asked;
  double count;    // of those, that its spacing has room for
  double density;  // per m², around the average plant
  double thinning; // multiplies what is asked, for the sample
} fol_forecast;

// Of the species' plants. Thinning first removes those that had no room anyway.
static inline double fol_sampled_share(const fol_forecast *forecast) {
  return forecast->count > 0 ? fmin(forecast->thinning * forecast->asked / forecast->count, 1) : 1;
}

// One for each of the view's keys.
void fol_forecast_plants(const fol_sheet *sheet, fol_forecast *forecasts);

// Leaves the world's rules as they were.
bool fol_scatter_sample(const fol_sheet *sheet, const fol_forecast *forecasts,
                        const fol_scatter_def *def, fol_error *error);

#endif
