// A surface's heightmap, from its file to heights in metres.
#ifndef FOLIAGE_SCENE_HEIGHTMAP_H
#define FOLIAGE_SCENE_HEIGHTMAP_H

#include "scene/scene.h"

typedef struct fol_heightmap_keys {
  fol_raster_def reading;
  double range[2];
  float z_scale;
} fol_heightmap_keys;

// The measures stay those of the file. The caller frees the values, even if this fails.
bool fol_load_heightmap(fol_scene *scene, const fol_yaml_entry *surface,
                        const fol_heightmap_keys *given, fol_raster *raster, fol_error *error);

#endif
