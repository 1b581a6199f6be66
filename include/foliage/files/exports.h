// Writing plants for other programs.
#ifndef FOLIAGE_FILES_EXPORTS_H
#define FOLIAGE_FILES_EXPORTS_H

#include "foliage/files/scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

// Where a position (x, y, z) of ours goes. Rotations follow.
typedef enum fol_axes {
  FOL_AXES_GLTF,    // (x, y, z)
  FOL_AXES_UNREAL,  // (x, z, y) × 100
  FOL_AXES_UNITY,   // (−x, y, z), as glTFast imports a model
  FOL_AXES_BLENDER, // (x, −z, y)
} fol_axes;

typedef struct fol_export_def {
  const char *path; // ends in .csv, .glb or .usda
  fol_region region;
  fol_axes axes;    // for CSV only: the other formats state their own, which importers convert
  fol_scene *scene; // that owns the world. GLB and USDA need it, for its models
  bool ground;      // adds the surfaces within the region to a GLB or USDA
  // A GLB then holds each model once, in place of the plants, and needs no extension: it goes with
  // a CSV, for programs that lack EXT_mesh_gpu_instancing.
  bool models_only;
  // Optional. Places the plants in place of fol_scatter(): on a GPU, say. It may be called twice.
  bool (*scatter)(void *context, const fol_scatter_def *def, fol_report *report, fol_error *error);
  // Optional, and as in fol_scatter_def. It is first called before any file is made.
  bool (*progress)(void *context, double share);
  void *context; // for both
} fol_export_def;

// Everywhere, in our own axes, placed by fol_scatter().
fol_export_def fol_default_export(const char *path);

// Writes each plant once, in constant memory and on all threads. The file takes its name only when
// it is complete. A GLB past 4 GiB fails with FOL_OVER_LIMIT before anything is written. A USDA's
// textures go in a folder "textures" beside it. `report` may be null.
bool fol_export(fol_world *world, const fol_export_def *def, fol_report *report, fol_error *error);

#define FOL_MAX_TILES 1000000u

// One of `count` rectangles that cover `whole` with no overlap, and hold about as many plants each.
// They are the same on every machine, for the same rules and density scale. `index` counts from 0.
bool fol_find_tile(const fol_world *world, fol_region whole, uint32_t index, uint32_t count,
                   fol_region *tile, fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
