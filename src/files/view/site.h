// Finding a place where a scene's plants grow well, without placing them all.
#ifndef FOLIAGE_VIEW_SITE_H
#define FOLIAGE_VIEW_SITE_H

#include "scene/scene.h"

typedef struct fol_site {
  // Where a plant stands; or the middle, if the volume is small enough to take in or is bare.
  double point[3];
  double radius; // metres around it that are worth looking at
  double reach;  // the farthest that any plant there is drawn
} fol_site;

void fol_find_site(const fol_scene *scene, fol_site *site);

static inline fol_region fol_square_region(double x, double z, double half_side) {
  return (fol_region){x - half_side, z - half_side, x + half_side, z + half_side};
}

#endif
