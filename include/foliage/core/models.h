// What a plant and a picture look like, as plain data: foliage/files.h reads it and
// foliage/vulkan.h draws it.
#ifndef FOLIAGE_CORE_MODELS_H
#define FOLIAGE_CORE_MODELS_H

#include "foliage/core/world.h"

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
} fol_material;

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
} fol_model;

// ---- Cameras------------------------------------------------------------------------------------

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
