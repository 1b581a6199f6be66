// Cameras for tests, and a check of a view's instances against a test of every plant.
#ifndef TESTS_SUPPORT_VIEWS_H
#define TESTS_SUPPORT_VIEWS_H

#include "support/random_rules.h"

typedef struct lens {
  double at[3], toward[3];
  double half_width, half_height; // at a distance of 1, or in metres if orthographic
  double near, far;               // `far` may be INFINITY in perspective
  bool orthographic;
  fol_depth depth;
} lens;

lens perspective_lens(const double at[3], const double toward[3], double fov, double far);
fol_view view_through(const lens *camera, const double origin[3]);

// Of any kind, somewhere near the rules' center. It is a shadow's if it is orthographic.
fol_view random_view(const rules *made, dice *random, lens *camera);

// Gives the species bounds, short ranges, and at random levels, thinning and no shadows.
void add_random_showing(rules *made, dice *random);

// Collects the instances of one view, batch by batch, and then judges them.
typedef struct audit {
  const fol_world *world;
  plant_set plants;                   // all of the world's, sorted by x
  float (*weights)[FOL_IMPOSTOR + 1]; // of each plant in each level
} audit;

audit start_audit(fol_world *world);
void audit_batch(audit *it, const fol_view *view, uint32_t lod, const fol_instance *instances,
                 size_t count);

// Fails unless just the right plants were seen, at the right levels. Returns how many, and starts
// over.
size_t judge_view(audit *it, const lens *camera, const fol_view *view);
void end_audit(audit *it);

#endif
