// What the renderer's shaders read. Positions are metres from the eye.
#ifndef FOLIAGE_RENDER_FRAME_H
#define FOLIAGE_RENDER_FRAME_H

#include "cull/lists.h"

#define FOL_SHADE_GROUP 8u

// Textures are squares in four arrays, of 256, 512, 1024 and 2048 texels a side.
#define FOL_TEXTURE_SIZES 4u
#define FOL_SMALLEST_TEXTURE 256u
#define FOL_UNTEXTURED 0xffffffffu

// A pixel of the visibility buffer is an instance and 1 + a triangle of the models, or a ground
// mesh and FOL_GROUND_TRIANGLE + one of its triangles, or zero.
#define FOL_GROUND_TRIANGLE 0x80000000u

#define FOL_DRAW_OPAQUE 0u
#define FOL_DRAW_CUT_OUT 1u
#define FOL_DRAW_GROUND 2u

#define FOL_GROUND_TEXTURE_PERIOD 4096.0f // metres

// A fol_vertex.
FOL_STRUCT(fol_model_vertex) {
  fol_float3 position, normal;
  float u, v;
  fol_float3 color;
};

FOL_STRUCT(fol_paint) {
  fol_float3 color;
  uint32_t texture; // layer × FOL_TEXTURE_SIZES + array, or FOL_UNTEXTURED
  float roughness, alpha_cutoff, translucency;
  uint32_t ground_normal;
  fol_float3 tints[2];
};

FOL_STRUCT(fol_view_mesh) {
  fol_ground ground;
  fol_float3 origin;
  uint32_t padding;
};

FOL_STRUCT(fol_view_field) {
  fol_ground ground;
  float_buffer pyramid; // min and max of each block
  uint32_t first_block[32];
  uint32_t base_level, top_level;
  int32_t eye_column, eye_row;
  fol_float3 eye; // samples past that column, metres above the heights' zero, samples past that row
  uint32_t padding;
};

FOL_STRUCT(fol_view_plane) {
  fol_float4 extent; // min x, min z, max x, max z
  float height;
};

FOL_CONST_BUFFER(fol_model_vertex_buffer, fol_model_vertex, 4);
FOL_CONST_BUFFER(fol_paint_buffer, fol_paint, 4);
FOL_CONST_BUFFER(fol_view_mesh_buffer, fol_view_mesh, 8);
FOL_CONST_BUFFER(fol_view_field_buffer, fol_view_field, 8);
FOL_CONST_BUFFER(fol_view_plane_buffer, fol_view_plane, 4);
FOL_BUFFER(fol_color_buffer, fol_float4, 16);

FOL_STRUCT(fol_frame) {
  fol_instance_buffer instances;
  fol_model_vertex_buffer vertices;
  fol_word_buffer indices;
  fol_word_buffer paint_of_triangle;
  fol_paint_buffer paints;
  fol_view_mesh_buffer meshes;
  fol_view_field_buffer fields;
  fol_view_plane_buffer planes;
  fol_color_buffer sums; // of each pixel's samples so far
  fol_word_buffer pixels;
  uint32_t field_count, plane_count;
  uint32_t width, height;
  uint32_t sample_index, sample_count;
  fol_float3 forward;
  fol_float3 right, down;   // each as long as half the picture is at a distance of 1
  fol_float3 sun;           // towards it
  fol_float3 eye;           // in the world, modulo FOL_GROUND_TEXTURE_PERIOD
  float jitter_x, jitter_y; // pixels
  uint32_t padding;
};

FOL_CONST_BUFFER(fol_frame_buffer, fol_frame, 8);

FOL_STRUCT(fol_render_constants) {
  fol_frame_buffer frames;
  uint32_t subject;        // of a draw: its paint, or its ground mesh
  uint32_t first_triangle; // likewise
};

#endif
