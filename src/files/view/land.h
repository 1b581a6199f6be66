// The lie of a scene's land at any distance: its ground everywhere, and its woods around a point.
#ifndef FOLIAGE_VIEW_LAND_H
#define FOLIAGE_VIEW_LAND_H

#include "view/survey.h"

#include <math.h>

#define FOL_WOODS_SIZE 128 // squares each way
#define FOL_WOODS_SQUARE 8 // metres

typedef struct fol_growth {
  float woods;    // the height of trees that stand too close to see through; otherwise 0
  uint32_t kinds; // of plant that grow here
} fol_growth;

// Starts zeroed.
typedef struct fol_land {
  const fol_scene *scene;
  double min[3], max[3]; // of all the surfaces; a plane has no end
  bool is_surveyed, has_growth;
  fol_survey survey;
  int32_t column, row; // of the first square of `growth`
  fol_growth growth[FOL_WOODS_SIZE][FOL_WOODS_SIZE];
} fol_land;

bool fol_map_land(const fol_scene *scene, fol_land *land, fol_error *error);

// Needs the scene's models.
bool fol_map_growth(fol_land *land, const double center[3], fol_error *error);

// World y, or -INFINITY where there is no surface. Rough on meshes.
double fol_get_ground(const fol_land *land, double x, double z);

// Nothing outside what has been mapped.
fol_growth fol_get_growth(const fol_land *land, double x, double z);

static inline double fol_get_span(const fol_land *land) {
  return fmax(land->max[0] - land->min[0], land->max[2] - land->min[2]);
}

#endif
