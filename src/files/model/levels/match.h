// Matching a level's silhouette area and mean colour to the full model's.
#ifndef FOLIAGE_LEVELS_MATCH_H
#define FOLIAGE_LEVELS_MATCH_H

#include "model/levels/reduce.h"
#include "model/levels/studio.h"

// Means over views from all round.
typedef struct fol_appearance {
  fol_sphere sphere;
  float min[3], max[3];
  double areas[FOL_ASPECTS]; // in samples
  double color[3];           // linear
} fol_appearance;

// Fills in the rest, as seen within the sphere. Each is false when memory runs out.
bool fol_measure_model(fol_studio *studio, const fol_model *model, fol_appearance *seen);

// The logarithm of how many times the wanted area is seen.
double fol_compare_areas(const fol_appearance *seen, const fol_appearance *wanted, int aspect);

// Builds the level with the growth and the tint that come nearest. `miss` is the share by which its
// area from the side is still off.
bool fol_match_level(fol_studio *studio, const fol_reduction *reduction,
                     const fol_appearance *wanted, fol_model *level, double *miss);

#endif
