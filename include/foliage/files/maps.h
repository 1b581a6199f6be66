// Plan views of a scene.
#ifndef FOLIAGE_FILES_MAPS_H
#define FOLIAGE_FILES_MAPS_H

#include "foliage/files/scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_MIN_MAP_SIZE 64u // pixels each way
#define FOL_MAX_MAP_SIZE 8192u

typedef struct fol_map_def {
  uint32_t width, height; // pixels, with the legend. A height of 0 fits the region
  fol_region region;      // fol_everywhere() takes in the surfaces, and the volumes on planes
} fol_map_def;

// Everywhere, 1200 pixels wide.
fol_map_def fol_default_map(void);

typedef struct fol_map_key {
  fol_species_id species;
  uint8_t color[3]; // sRGB
  uint64_t count;   // of plants in the region
  bool estimated;   // from a sample, because there are tens of millions
  bool as_dots;     // otherwise they are too close, and a wash of the colour shows their density
} fol_map_key;

typedef struct fol_plan_view {
  fol_image image;
  fol_region region; // that is shown
  double metres_per_pixel;
  double origin[2];  // x and z at the image's top left corner
  fol_map_key *keys; // for each species, oldest first
  size_t key_count;
} fol_plan_view;

// Draws the ground and the plants from above, north up, with no GPU. Memory does not grow with the
// number of plants. It reads the surfaces' meshes again.
bool fol_draw_map(fol_scene *scene, const fol_map_def *def, fol_plan_view *view, fol_error *error);
void fol_free_plan_view(fol_plan_view *view);

#ifdef __cplusplus
}
#endif

#endif
