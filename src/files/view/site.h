// Finding a place where a scene's plants grow well and the view is good, without placing them all.
#ifndef FOLIAGE_VIEW_SITE_H
#define FOLIAGE_VIEW_SITE_H

#include "view/land.h"

typedef struct fol_site {
  // Where a plant stands; or the middle, if the volume is small enough to take in or is bare.
  double point[3];
  double radius; // metres around it that are worth looking at
  bool small;    // the volume is no larger than that
  double reach;  // the farthest that any plant there is drawn
} fol_site;

void fol_find_site(const fol_land *land, fol_site *site);

#endif
