// What the renderer's shaders read. Positions are metres from the eye.
#ifndef FOLIAGE_RENDER_FRAME_H
#define FOLIAGE_RENDER_FRAME_H

#include "cull/lists.h"

#ifdef VULKAN
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "rules/wind.h"
struct fol_air_uniforms {
  fol_breeze breeze;
  fol_press presses[64];
  uint press_count, padding[3];
};
#else
#include "foliage/core/wind.h"
_Static_assert(FOL_MAX_PRESSES == 64, "the shaders have this many");
#endif

#define FOL_PIXEL_GROUP 16u // each way
#define FOL_RASTER_GROUP 64u
#define FOL_RASTER_TEAM 16u // threads that share a middling triangle
#define FOL_NEAR_PLANE 0.02f
#define FOL_GROUND_TEXTURE_PERIOD 4096.0f // metres

#define FOL_CASCADES 4u
#define FOL_LENSES (1u + FOL_CASCADES) // the camera's, and then the sun's
#define FOL_NEED_TILES 32u             // each way, in a cascade

// ---- Models

// A texture is a square of the atlas: the halvings of a layer that give its size, its column and
// row in squares of that size, and its layer, from the lowest bits up.
#define FOL_TEXTURE(halvings, column, row, layer)                                                  \
  ((halvings) | (column) << 4 | (row) << 12 | (layer) << 20)
#define FOL_UNTEXTURED 0xffffffffu
#define FOL_SMALLEST_MIP 16u // below this, filtering blurs a cut-out's few solid texels away

// Above the number of a vertex's paint.
#define FOL_LEAF_BIT 0x80000000u // it flutters
#define FOL_CUT_OUT_BIT 0x40000000u
#define FOL_PAINT_MASK 0x3fffffffu

FOL_STRUCT(fol_model_vertex) {
  fol_float3 position;
  uint32_t paint;
  float u, v;
  fol_float3 normal, color;
};

FOL_STRUCT(fol_paint) {
  uint32_t texture;
  float alpha_cutoff;
  uint32_t normal_map, roughness_map; // of an impostor, its normals and its surface
  fol_float3 color;
  float roughness, translucency;
  uint32_t ground_normal, rounded;
};

#define FOL_MESH 0u
#define FOL_BLADES 1u
#define FOL_BILLBOARD 2u
#define FOL_GROUND_MESH 3u
#define FOL_KINDS 4u
#define FOL_INDEXED_MESH 4u // only as a variant of the hardware's pipeline

// The triangles of one plant that a thread takes, so that they share the work of finding it.
#define FOL_BUNDLE(kind) ((kind) == FOL_BLADES ? 8u : (kind) == FOL_GROUND_MESH ? 1u : 2u)

#define FOL_BLADE_WIDTH 0.022f // as a share of the tuft's height
#define FOL_BLADE_PIXELS 0.8f  // blades are widened to stay this wide

// What is drawn for each plant of a batch, or once for a ground mesh.
FOL_STRUCT(fol_figure) {
  uint32_t batch, triangle_count;
  uint32_t id_count; // those, rounded up to whole bundles
  uint32_t first; // of a mesh, its first index; of a ground mesh, its number; otherwise its paint
  float height;   // of the model's top
  float width;    // from its axis to its side
  float range, min_scale; // of blades: their species' cull distance and smallest scale
  fol_float3 tints[2];
  uint32_t blades, least_blades, segments; // in a whole tuft; at this level; and along each
  // Of an impostor.
  fol_float3 center, stretch;
  float radius, half_height, frames;
  float cone[2]; // its radii at the bottom and the top
};

// ---- The ground

FOL_STRUCT(fol_draping) {
  fol_float4 placing; // from x and z to the texture: an offset, then a scale
  uint32_t texture;
};

FOL_STRUCT(fol_view_mesh) {
  fol_ground ground;
  fol_float3 origin;
  fol_draping image;
};

FOL_STRUCT(fol_view_field) {
  fol_ground ground;
  float_buffer pyramid; // min and max of each block
  uint32_t first_block[32];
  uint32_t base_level, top_level;
  int32_t eye_column, eye_row;
  fol_float3 eye; // samples past that column, metres above the heights' zero, samples past that row
  fol_draping image;
};

FOL_STRUCT(fol_view_plane) {
  fol_float4 extent; // min x, min z, max x, max z
  float height;
};

// What grows around the eye, in maps of squares that are four times as wide from each to the next.
// They wrap around, a tile at a time. A square is a word for turf and one for canopy: the roots of
// red, green and blue, and then how much there is.
#define FOL_COVER_LEVELS 6u
#define FOL_COVER_TILE 32u // squares each way
#define FOL_COVER_TILES 8u // likewise
#define FOL_COVER_SIZE (FOL_COVER_TILES * FOL_COVER_TILE)
#define FOL_FINEST_COVER 0.25f // metres
#define FOL_FINEST_CANOPY 2u   // a level

// ---- Views

// A pixel of the visibility buffer is its depth, nearest greatest, above one of these or the number
// of a triangle: those of each figure's plants follow one another.
#define FOL_SKY 0u
#define FOL_PLANE 1u
#define FOL_FIRST_FIELD 2u
#define FOL_MOST_TRIANGLES 1000000000u

// The queues that triangles wait in, for each kind of figure.
#define FOL_MIDDLING 0u      // for teams of threads
#define FOL_LARGE 1u         // for the hardware
#define FOL_LATE 2u          // hidden in the last picture, and so tested after the rest are drawn
#define FOL_LATE_MIDDLING 3u // those of them that show after all
#define FOL_QUEUES 4u
#define FOL_UNQUEUED FOL_QUEUES // in place of a queue: all the triangles

#define FOL_SMALLEST_TILE 4u // pixels each way, in a depth pyramid
#define FOL_LARGEST_TILE 64u

// Its first words are the indirect command that empties it.
FOL_STRUCT(fol_queue_state) { uint32_t command[4], count; };

FOL_STRUCT(fol_raster_work) {
  uint32_t groups[3]; // that take all the kind's triangles
  fol_queue_state queues[FOL_QUEUES];
  uint32_t wanted, plants, blades, triangles, visible; // for the host; the last is of all kinds
};

FOL_BUFFER(fol_raster_work_buffer, fol_raster_work, 4);
FOL_BUFFER(fol_visibility_buffer, uint64_t, 8);

// A part of a lens's `queued`.
FOL_STRUCT(fol_queue) { uint32_t first, room; };

FOL_STRUCT(fol_lens) {
  fol_float4 x, y, w, depth; // rows that give a point's pixel × w, and its depth
  fol_float4 was[4];         // the same, as they were when the pyramid was built
  fol_instance_buffer instances;
  fol_word_buffer counters;  // the culler's
  fol_word_buffer first_ids; // of each figure's triangles, and where the last ends
  fol_draw_buffer draws;     // for each figure
  fol_raster_work_buffer work;
  fol_word_buffer queued, pyramid;
  fol_word_buffer shadows, needs; // of a cascade; the second has a word for each row of tiles
  fol_queue queues[FOL_KINDS][FOL_QUEUES];
  uint32_t width, height;
  int32_t corner_x, corner_y; // keep the dither still while a cascade slides
  uint32_t dither;            // shifts the pattern
  float texel, spread; // a pixel is texel + spread × distance metres wide, for choosing detail
  float farthest;      // depth; nothing beyond it matters
  uint32_t has_blades; // of a cascade, whether they cast in it
  uint32_t predicts;   // whether there is a pyramid from before
};

FOL_CONST_BUFFER(fol_model_vertex_buffer, fol_model_vertex, 16);
FOL_CONST_BUFFER(fol_index_buffer, uint32_t, 4);
FOL_CONST_BUFFER(fol_paint_buffer, fol_paint, 4);
FOL_CONST_BUFFER(fol_figure_buffer, fol_figure, 4);
FOL_CONST_BUFFER(fol_view_mesh_buffer, fol_view_mesh, 8);
FOL_CONST_BUFFER(fol_view_field_buffer, fol_view_field, 8);
FOL_CONST_BUFFER(fol_view_plane_buffer, fol_view_plane, 4);
FOL_BUFFER(fol_float_buffer, float, 4);

// Tone-mapped and linear, in 16 bits each.
FOL_STRUCT(fol_color) { uint32_t red_green, blue; };
FOL_BUFFER(fol_color_buffer, fol_color, 8);

FOL_STRUCT(fol_frame) {
  fol_lens lenses[FOL_LENSES];
  fol_air_uniforms air[2]; // now, and a frame ago
  fol_model_vertex_buffer vertices;
  fol_index_buffer indices;
  fol_paint_buffer paints;
  fol_figure_buffer figures;
  fol_view_mesh_buffer meshes;
  fol_view_field_buffer fields;
  fol_view_plane_buffer planes;
  fol_word_buffer cover;
  fol_visibility_buffer visibility;
  fol_word_buffer colors; // of this sample: the roots of tone-mapped light, in 11, 11 and 10 bits
  fol_color_buffer history, blended;
  fol_word_buffer pixels;
  fol_float_buffer depths, motions;
  fol_float_buffer sunlit; // a depth for every 2 × 2 pixels, negative where terrain hides the sun
  fol_source_buffer sources, pixel_sources;
  fol_float4 earlier[3]; // the x, y and w of the last picture's lens, with no jitter
  fol_float3 forward;
  fol_float3 right, down; // each as long as half the picture is at a distance of 1
  fol_float3 sun;         // towards it
  fol_float3 sunlight, zenith, horizon;
  fol_float3 eye; // in the world; x and z are modulo FOL_GROUND_TEXTURE_PERIOD
  float cover_x[FOL_COVER_LEVELS], cover_z[FOL_COVER_LEVELS]; // the eye, in each map's squares
  float jitter_x, jitter_y;                                   // pixels
  float atlas_size, sharpness, exposure;
  float largest_triangle;         // that compute draws, in pixels
  float turf_range, canopy_range; // where the last blades and trees end
  float history_weight;
  fol_float4 ring; // its centre and radius
  fol_float3 ring_color;
  uint32_t overlay; // a fol_overlay
  uint32_t first_figure[FOL_KINDS + 1u];
  uint32_t field_count, plane_count, cascade_count;
  uint32_t drawing; // a bit for each lens that this sample draws

  float bareness; // 1 if grass is placed thickly enough for its absence to mean bare earth
  uint32_t windy, occlusion, terrain_shadows;
  uint32_t tracks_motion, reprojects, finishes, traced;
};

FOL_STRUCT(fol_render_constants) {
  uint32_t view;   // a lens
  uint32_t figure; // of an instanced draw
  uint32_t queue;  // to empty
};

#endif
