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

// A plot with nothing in it if the point is outside the survey.
fol_plot fol_get_plot(const fol_survey *survey, double x, double z);

#endif
