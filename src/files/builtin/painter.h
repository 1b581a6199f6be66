// Paints textures and their normal maps: strokes and leaves on a clear ground, and solid surfaces.
//
// Points are fol_vec3 with x from the left edge, y from the lower edge (both 0 to 1) and z unused.
// Colours are sRGB, 0 to 255.
#ifndef FOLIAGE_BUILTIN_PAINTER_H
#define FOLIAGE_BUILTIN_PAINTER_H

#include "builtin/shapes.h"

typedef struct fol_painting {
  fol_image color, normals;
} fol_painting;

// Begins a part of `material` with a new, clear, square texture, and returns that to paint on.
// `ground` should be near the mean of the paint, since filtering mixes it into edges. When memory
// runs out the painting has no size, and painting on it does nothing.
fol_painting fol_begin_painted_part(fol_builder *builder, fol_material material, uint32_t size,
                                    fol_vec3 ground);

// An alpha-tested material that leaves its colour to the texture.
fol_material fol_cutout(float roughness, float translucency);

// The unit vector at `degrees` clockwise from straight up the image.
fol_vec3 fol_bearing(double degrees);

// A line with round ends, whose radius changes evenly along it.
void fol_paint_stroke(fol_painting painting, fol_vec3 from, fol_vec3 to, double from_radius,
                      double to_radius, fol_vec3 color);

typedef struct fol_leaf {
  fol_vec3 base, tip;
  double width;  // as a share of the length
  double blunt;  // from 0, widest near the base, to 1, widest near the tip
  int lobes;     // along each edge; 0 for a smooth one
  double cut;    // how deep the gaps between lobes go, as a share of the width
  fol_vec3 tilt; // of its normal, along it and across it
  fol_vec3 color;
} fol_leaf;

void fol_paint_leaf(fol_painting painting, const fol_leaf *leaf);

typedef struct fol_texel {
  fol_vec3 color;
  double height; // as a share of the image's side
} fol_texel;

typedef fol_texel fol_texture(double u, double v);

// Begins a matt, opaque part, whose texture and relief repeat.
void fol_begin_solid_part(fol_builder *builder, fol_texture *texture, uint32_t size);

#endif
