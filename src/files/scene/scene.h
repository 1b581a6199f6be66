// What a scene holds, and the readers of its sections.
#ifndef FOLIAGE_SCENE_SCENE_H
#define FOLIAGE_SCENE_SCENE_H

#include "disk/input.h"
#include "foliage/files.h"
#include "scene/look.h"
#include "scene/mask.h"
#include "setting/setting.h"

// A point of the camera that the scene does not give has a NaN for x.
#define FOL_IS_GIVEN(point) (!isnan((point)[0]))

typedef struct fol_scene_surface {
  fol_surface_id id;
  const char *name;
  fol_heightfield_def field; // the world borrows its heights, which are null for a mesh
  const char *mesh_path;
  fol_mesh_def mesh; // without its arrays
  uint32_t triangle_count;
  fol_map_place place;
  const fol_yaml_entry *image; // null if it has none
  const char *image_path;
} fol_scene_surface;

typedef struct fol_scene_volume {
  fol_volume_id id;
  const char *name;
} fol_scene_volume;

struct fol_scene {
  fol_world *world;
  fol_nodes nodes; // own the entries and text that the rest points to
  fol_inputs inputs;
  FOL_ARRAY(fol_scene_surface) surfaces;
  FOL_ARRAY(fol_ground_image) ground_images; // those that have been read, in the surfaces' order
  FOL_ARRAY(fol_species_look) looks;
  FOL_ARRAY(fol_scene_volume) volumes;
  FOL_ARRAY(fol_scene_mask) masks;
  fol_edit_file edits;
  fol_wardrobe wardrobe;
  fol_setting setting;
};

// Each reads one named entry of its section into the scene's world.
bool fol_add_scene_surface(fol_scene *scene, const fol_yaml_entry *surface, fol_error *error);
bool fol_add_scene_species(fol_scene *scene, const fol_yaml_entry *species, fol_error *error);
bool fol_add_scene_volume(fol_scene *scene, const fol_yaml_entry *volume, fol_error *error);

// Of an entry whose key is "exclude" or "include", or null. The null volume is the whole world.
bool fol_add_scene_shapes(fol_scene *scene, const fol_yaml_entry *list, fol_volume_id volume,
                          fol_error *error);

// Once every species is added: fails if this one grows near one that is not.
bool fol_check_scene_species(fol_scene *scene, const fol_yaml_entry *species, fol_error *error);

// Fails if an entry's text is not the name of a species.
bool fol_check_species_name(const fol_scene *scene, const fol_yaml_entry *name, fol_error *error);

// The path of the file that an entry names, once it is known to be readable.
const char *fol_find_scene_file(fol_scene *scene, const fol_yaml_entry *name, fol_error *error);

#endif
