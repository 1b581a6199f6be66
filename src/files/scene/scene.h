// What a scene holds, and the readers of its sections.
#ifndef FOLIAGE_SCENE_SCENE_H
#define FOLIAGE_SCENE_SCENE_H

#include "disk/input.h"
#include "foliage/files.h"
#include "scene/look.h"

// A point of the camera that the scene does not give has a NaN for x.
#define FOL_IS_GIVEN(point) (!isnan((point)[0]))

typedef struct fol_scene_surface {
  fol_surface_id id;
  const char *name;
  float *heights; // that the world borrows; null for a mesh
} fol_scene_surface;

struct fol_scene {
  fol_world *world;
  fol_nodes nodes; // own the entries and text that the rest points to
  fol_inputs inputs;
  FOL_ARRAY(fol_scene_surface) surfaces;
  FOL_ARRAY(fol_species_look) looks;
  fol_sun sun;
  fol_camera camera;
};

// Each reads one named entry of its section into the scene's world.
bool fol_add_scene_surface(fol_scene *scene, const fol_yaml_entry *surface, fol_error *error);
bool fol_add_scene_species(fol_scene *scene, const fol_yaml_entry *species, fol_error *error);
bool fol_add_scene_volume(fol_scene *scene, const fol_yaml_entry *volume, fol_error *error);

// The path of the file that an entry names, once it is known to be readable.
const char *fol_find_scene_file(fol_scene *scene, const fol_yaml_entry *name, fol_error *error);

#endif
