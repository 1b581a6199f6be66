// What a plant and a picture look like, as plain data: foliage/files.h reads it and
// foliage/vulkan.h draws it.
#ifndef FOLIAGE_CORE_MODELS_H
#define FOLIAGE_CORE_MODELS_H

#include "foliage/core/rules.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Models -------------------------------------------------------------------------------------

// Four bytes a pixel, top row first: sRGB colour, then straight (not premultiplied) alpha.
typedef struct fol_image {
  uint8_t *pixels;
  uint32_t width, height;
} fol_image;

typedef struct fol_vertex {
  float position[3]; // metres; the plant stands at the origin and grows along +Y
  float normal[3];   // unit length
  float uv[2];       // (0, 0) is the image's top left corner; repeats outside [0, 1]
  float color[3];    // linear; multiplies the material's
} fol_vertex;

#define FOL_NO_IMAGE UINT32_MAX

typedef struct fol_material {
  float color[3];     // linear; multiplies the texture
  uint32_t texture;   // an index into the model's images, or FOL_NO_IMAGE
  float roughness;    // 0 to 1
  float alpha_cutoff; // texels of less alpha are cut out; 0 is opaque
  float translucency; // 0 to 1: how much light comes through from behind
  bool ground_normal; // lit as the ground beneath is, whichever way the triangle faces
  // The normals follow the crown's shape and not each leaf's, so both sides keep them. Otherwise
  // the side that is seen has its own.
  bool rounded;
  // As in glTF: linear, in tangent space with green up the image; and green multiplying roughness.
  uint32_t normal_map, roughness_map;
} fol_material;

// White, matt and opaque, with no images.
static inline fol_material fol_default_material(void) {
  fol_material material = {{1, 1, 1}, FOL_NO_IMAGE, 1,           0, 0, false,
                           false,     FOL_NO_IMAGE, FOL_NO_IMAGE};
  return material;
}

// A run of triangles with one material. Both sides are drawn.
typedef struct fol_part {
  uint32_t first_index, index_count;
  fol_material material;
} fol_part;

typedef struct fol_model {
  fol_vertex *vertices;
  uint32_t *indices; // into the whole of `vertices`, three to a triangle
  fol_part *parts;
  fol_image *images;
  uint32_t vertex_count, index_count, part_count, image_count;
  // If not 0, our renderer draws a tuft of this many blades in place of the triangles: as tall and
  // wide as they are, in the first part's material.
  uint32_t blades;
  bool rigid; // no wind moves it
} fol_model;

#define FOL_MAX_BLADES 64u

// ---- Levels of detail ---------------------------------------------------------------------------

// Views of a model from all over the upper hemisphere, in a grid of `frames` × `frames` squares.
// shaders/rules/impostor.h says which way each looks. Each is parallel, and just holds the sphere.
typedef struct fol_impostor {
  fol_image color; // alpha is the share of the texel that is covered
  // Linear: the mean normal in the model's own x, y and z, which is short where leaves face many
  // ways. Alpha is depth, 1 at the sphere's front.
  fol_image normals;
  fol_image surface; // linear: translucency, roughness, and the share lit by the ground's normal
  uint32_t frames;   // 0 if there is no impostor
  float center[3], radius;
} fol_impostor;

// Simpler stand-ins for a model. Each takes over where the diagonal of the model's box measures
// fewer than its `pixels` on screen; these fall from each to the next.
typedef struct fol_levels {
  fol_model models[FOL_MAX_LODS - 1];
  float pixels[FOL_MAX_LODS - 1];
  uint32_t count;
  fol_impostor impostor;
  float impostor_pixels;
} fol_levels;

// How one variant of a species is drawn.
typedef struct fol_look {
  fol_species_id species;
  const fol_model *model; // species that point to one model share its draws
  uint32_t variant;
  const fol_levels *levels; // null draws the model at every distance
  // Stretch the impostor to this height in metres and this width ÷ height. 0 keeps the model's.
  float billboard_height, billboard_aspect;
} fol_look;

// Colours a surface: stretched over it from above, north at the top.
typedef struct fol_ground_image {
  fol_surface_id surface;
  fol_image image;
} fol_ground_image;

// ---- Cameras ------------------------------------------------------------------------------------

typedef struct fol_camera {
  double eye[3];
  double look_at[3];
  float fov; // vertical, in degrees
} fol_camera;

typedef struct fol_sun {
  float azimuth;   // the compass bearing that it stands at, in degrees
  float elevation; // degrees above the horizon
} fol_sun;

#ifdef __cplusplus
}
#endif

#endif
