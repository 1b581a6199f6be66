// The contents of a GLB, and the JSON that describes them.
#ifndef FOLIAGE_EXPORT_GLTF_H
#define FOLIAGE_EXPORT_GLTF_H

#include "export/palette.h"
#include "export/text.h"

// Its vertices are the start of each fol_vertex: with the colour only if any is not white.
typedef struct fol_gltf_mesh {
  const char *name;
  const fol_model *model; // null for a piece of ground, which has one part
  double origin[3];       // of such a piece
  uint32_t vertex_count, index_count;
  uint32_t vertex_size, index_size; // bytes
  float min[3], max[3];
} fol_gltf_mesh;

// The instances of one node: each attribute in turn, in the order of fol_gltf_instance.
typedef struct fol_gltf_cell {
  int32_t origin[3];         // whole metres, which a float holds exactly
  uint32_t prototype, count; // a count of 0 is the model alone, with no instancing
} fol_gltf_cell;

// Only the sizes of these matter.
typedef struct fol_gltf_instance {
  float translation[3], rotation[4], scale[3];
  uint16_t id[4];
  float tint[3]; // if the species has any
} fol_gltf_instance;

// The binary chunk holds the meshes, then the palette's textures, then the cells.
typedef struct fol_gltf {
  const fol_palette *palette;
  FOL_ARRAY(fol_gltf_mesh) meshes; // the plants', then the ground's
  size_t first_ground;
  FOL_ARRAY(size_t) mesh_of; // each wanted prototype
  FOL_ARRAY(fol_gltf_cell) cells;
  uint64_t binary_size;
} fol_gltf;

void fol_print_gltf(fol_text *text, const fol_gltf *gltf);

static inline uint64_t fol_gltf_padded(uint64_t size) { return (size + 3) / 4 * 4; }

static inline size_t fol_gltf_instance_size(const fol_prototype *prototype) {
  return prototype->tinted ? sizeof(fol_gltf_instance) : offsetof(fol_gltf_instance, tint);
}

#endif
