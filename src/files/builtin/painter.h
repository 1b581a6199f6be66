// Paints textures: strokes and leaves on a clear ground, and bark.
//
// Points are fol_vec3 with x from the left edge, y from the lower edge (both 0 to 1) and z unused.
// Colours are sRGB, 0 to 255.
#ifndef FOLIAGE_BUILTIN_PAINTER_H
#define FOLIAGE_BUILTIN_PAINTER_H

#include "builtin/shapes.h"

// Begins a part of `material` with a new, clear, square texture, and returns that to paint on.
// `ground` should be near the mean of the paint, since filtering mixes it into edges. When memory
// runs out the image has no size, and painting on it does nothing.
fol_image fol_begin_painted_part(fol_builder *builder, fol_material material, uint32_t size,
                                 fol_vec3 ground);

// An alpha-tested material that leaves its colour to the texture.
fol_material fol_cutout(float roughness, float translucency);

// The unit vector at `degrees` clockwise from straight up the image.
fol_vec3 fol_bearing(double degrees);

// A line with round ends, whose radius changes evenly along it.
void fol_paint_stroke(fol_image image, fol_vec3 from, fol_vec3 to, double from_radius,
                      double to_radius, fol_vec3 color);

typedef struct fol_leaf {
  fol_vec3 base, tip;
  double width; // as a share of the length
  int lobes;    // along each edge; 0 for a smooth one
  double cut;   // how deep the gaps between lobes go, as a share of the width
  fol_vec3 color;
} fol_leaf;

void fol_paint_leaf(fol_image image, const fol_leaf *leaf);

// Makes every pixel opaque, in the colour that `shader` gives for its texture coordinates.
void fol_paint_all(fol_image image, fol_vec3 (*shader)(double u, double v));

// Begins a part of furrowed bark, which `tint` (linear) multiplies.
void fol_begin_bark(fol_builder *builder, fol_vec3 tint);

#endif
