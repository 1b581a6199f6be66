// A species' masks, from images and from the vertex colours of a surface.
#ifndef FOLIAGE_SCENE_MASK_H
#define FOLIAGE_SCENE_MASK_H

#include "model/model.h"
#include "raster/raster.h"
#include "scene/yaml.h"

// One channel of one source, which any number of species share.
typedef struct fol_scene_mask {
  char *name;                   // in the world
  const fol_yaml_entry *source; // the first `image` or `vertex_colors` that asked for it
  const char *path;             // null for vertex colours
  fol_raster_def reading;
  bool stretch;
  fol_raster raster; // until it is added
  double full_scale; // the value that a scene calls 1
  bool added;        // to the world, which waits for the surfaces
} fol_scene_mask;

// Reads one mask or a list of them into `def`, and any new image that they name.
bool fol_read_masks(fol_scene *scene, const fol_yaml_entry *list, fol_species_def *def,
                    fol_error *error);

bool fol_wants_vertex_colors(const fol_scene *scene, const char *surface);

// Adds those that species have asked of this mesh.
bool fol_add_vertex_masks(fol_scene *scene, const fol_mesh_def *mesh,
                          const fol_ground_colors *colors, fol_error *error);

// Once every surface is added: adds the images, each lined up with the heightmaps that share its
// map, and fails if vertex colours are still waiting.
bool fol_finish_masks(fol_scene *scene, fol_error *error);

void fol_free_scene_masks(fol_scene *scene);

#endif
