// A coarse map of the ground and the plants on it, around one point.
#ifndef FOLIAGE_VIEW_SURVEY_H
#define FOLIAGE_VIEW_SURVEY_H

#include "scene/scene.h"

#define FOL_SURVEY_SIZE 96 // plots each way

// Heights are world y, and -INFINITY where there is nothing.
typedef struct fol_plot {
  float ground; // the highest in the plot
  float canopy; // the top of the tallest plant that reaches over it
} fol_plot;

typedef struct fol_survey {
  fol_region region;
  double plot_size; // metres
  fol_plot plots[FOL_SURVEY_SIZE][FOL_SURVEY_SIZE];
} fol_survey;

// Needs the scene's models. Leaves the world's rules as they were.
bool fol_take_survey(const fol_scene *scene, const double center[3], double radius,
                     fol_survey *survey, fol_error *error);

// The same, without the plants.
bool fol_survey_ground(const fol_scene *scene, const double center[3], double radius,
                       fol_survey *survey, fol_error *error);

// Metres up and out from the foot of a plant at scale 1.
typedef struct fol_stature {
  double top, spread;
} fol_stature;

// The top is -INFINITY for a species with no model.
fol_stature fol_measure_species(const fol_scene *scene, fol_species_id species);

static inline fol_region fol_square_region(double x, double z, double half_side) {
  return (fol_region){x - half_side, z - half_side, x + half_side, z + half_side};
}

// A plot with nothing in it if the point is outside the survey.
fol_plot fol_get_plot(const fol_survey *survey, double x, double z);

#endif
