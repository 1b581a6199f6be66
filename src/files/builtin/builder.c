// Assembles a model from vertices and triangles, and frees it again.
#include "builtin/builder.h"

#include <stdlib.h>

fol_material fol_matt(fol_vec3 color, float roughness) {
  fol_material material = fol_default_material();
  fol_store_floats(material.color, color);
  material.roughness = roughness;
  return material;
}

void fol_begin_part(fol_builder *builder, fol_material material) {
  fol_part part = {.first_index = (uint32_t)builder->indices.count, .material = material};
  if (!fol_push(&builder->parts, part)) builder->out_of_memory = true;
}

uint32_t fol_add_vertex(fol_builder *builder, fol_vec3 position, fol_vec3 normal, double u,
                        double v, fol_vec3 color) {
  fol_vertex vertex = {.uv = {(float)u, (float)v}};
  fol_store_floats(vertex.position, position);
  fol_store_floats(vertex.normal, fol_normalize(normal));
  fol_store_floats(vertex.color, color);
  uint32_t index = (uint32_t)builder->vertices.count;
  if (!fol_push(&builder->vertices, vertex)) builder->out_of_memory = true;
  return index;
}

void fol_add_triangle(fol_builder *builder, uint32_t a, uint32_t b, uint32_t c) {
  if (builder->out_of_memory) return;
  if (fol_push(&builder->indices, a) && fol_push(&builder->indices, b) &&
      fol_push(&builder->indices, c))
    builder->parts.items[builder->parts.count - 1].index_count += 3;
  else
    builder->out_of_memory = true;
}

void fol_add_quad(fol_builder *builder, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  fol_add_triangle(builder, a, b, c);
  fol_add_triangle(builder, a, c, d);
}

bool fol_finish_model(fol_builder *builder, fol_model *model) {
  *model = (fol_model){
      .vertices = builder->vertices.items,
      .indices = builder->indices.items,
      .parts = builder->parts.items,
      .images = builder->images.items,
      .vertex_count = (uint32_t)builder->vertices.count,
      .index_count = (uint32_t)builder->indices.count,
      .part_count = (uint32_t)builder->parts.count,
      .image_count = (uint32_t)builder->images.count,
      .blades = builder->blades,
      .rigid = builder->rigid,
  };
  if (builder->out_of_memory) fol_free_model(model);
  return !builder->out_of_memory;
}

void fol_free_model(fol_model *model) {
  for (uint32_t i = 0; i < model->image_count; i++) free(model->images[i].pixels);
  free(model->images);
  free(model->parts);
  free(model->indices);
  free(model->vertices);
  *model = (fol_model){0};
}
