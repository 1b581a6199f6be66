// Assembles a model from vertices and triangles, and frees it again.
#ifndef FOLIAGE_BUILTIN_BUILDER_H
#define FOLIAGE_BUILTIN_BUILDER_H

#include "base/array.h"
#include "base/maths.h"
#include "foliage/files.h"

// Starts zeroed. Running out of memory is remembered until fol_finish_model(), so that generators
// need not check each call.
typedef struct fol_builder {
  FOL_ARRAY(fol_vertex) vertices;
  FOL_ARRAY(uint32_t) indices;
  FOL_ARRAY(fol_part) parts;
  FOL_ARRAY(fol_image) images;
  uint32_t blades; // these two as in fol_model
  bool rigid;
  bool out_of_memory;
} fol_builder;

// Opaque and plain. `color` is linear.
fol_material fol_matt(fol_vec3 color, float roughness);

// Triangles added from now on have this material.
void fol_begin_part(fol_builder *builder, fol_material material);

// Returns the vertex's index. `normal` may have any length but 0.
uint32_t fol_add_vertex(fol_builder *builder, fol_vec3 position, fol_vec3 normal, double u,
                        double v, fol_vec3 color);

void fol_add_triangle(fol_builder *builder, uint32_t a, uint32_t b, uint32_t c);

// The corners go round the edge.
void fol_add_quad(fol_builder *builder, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

// Hands the builder's memory to `model`, or frees it and returns false if memory ran out.
bool fol_finish_model(fol_builder *builder, fol_model *model);

#endif
