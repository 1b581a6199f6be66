// How good the distant view is from a point, in each direction.
#ifndef FOLIAGE_VIEW_VISTA_H
#define FOLIAGE_VIEW_VISTA_H

#include "base/maths.h"
#include "view/land.h"

#define FOL_HEADINGS 16 // evenly spaced, clockwise from north
#define FOL_EYE_HEIGHT 1.7

typedef struct fol_vista {
  double score;   // above 0; about 1 for a fine view
  double skyline; // the mean gradient from the eye to the last land that it sees
} fol_vista;

// Also gives the best score.
double fol_look_around(const fol_land *land, fol_vec3 eye, fol_vista vistas[FOL_HEADINGS]);

// Of a grid of `side` × `side` points in the region, finds the one with the best view from the
// ground. Once growth is mapped, plants must grow there. Returns 0, and leaves `point`, if none
// will do.
double fol_find_lookout(const fol_land *land, fol_region region, int side, double point[3]);

static inline fol_vec3 fol_get_direction(double heading) {
  return (fol_vec3){sin(heading), 0, -cos(heading)};
}

#endif
