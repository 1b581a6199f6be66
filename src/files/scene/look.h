// What a scene says about how a species looks, and the model that is made from it.
#ifndef FOLIAGE_SCENE_LOOK_H
#define FOLIAGE_SCENE_LOOK_H

#include "model/model.h"
#include "scene/keys.h"

// Only the keys that `mapping` has replace the model's own.
typedef struct fol_material_keys {
  fol_yaml_entry
      mapping; // inline, or the root of a file; its value is null if there is no material
  fol_material values;
  const fol_yaml_entry *images[3]; // the texture, normal map and roughness map; each may be null
  const char *image_paths[3];
} fol_material_keys;

#define FOL_OWN_BLADES UINT32_MAX

// A species' keys, which each of its variants may give again.
typedef struct fol_look_keys {
  const fol_yaml_entry *mesh, *material, *node, *lods;
  float height;
  uint32_t blades; // FOL_OWN_BLADES keeps the model's
} fol_look_keys;

// Of one variant.
typedef struct fol_species_look {
  fol_species_id species;
  uint32_t variant;
  const fol_yaml_entry *entry; // the species' own
  fol_look_keys keys;
  fol_lod_sources sources;
  fol_material_keys material;
  const fol_lods *lods; // `own_lods` or another look's; null until they are loaded
  fol_lods own_lods;
  const fol_levels *levels; // likewise
  fol_levels own_levels;
} fol_species_look;

// What a scene keeps for all its looks together.
typedef struct fol_wardrobe {
  FOL_ARRAY(fol_look) list;
} fol_wardrobe;

void fol_free_scene_looks(fol_scene *scene);

fol_value_reader fol_read_height, fol_read_blades;

// Appends a look for each variant, with no species yet, and puts their names and weights in `def`.
bool fol_add_looks(fol_scene *scene, const fol_yaml_entry *species, const fol_look_keys *given,
                   fol_species_def *def, fol_error *error);

bool fol_read_material(fol_scene *scene, const fol_yaml_entry *entry, fol_material_keys *material,
                       fol_error *error);

// Reads its images, if it has any.
bool fol_apply_material(const fol_material_keys *material, fol_lods *lods, fol_error *error);

#endif
