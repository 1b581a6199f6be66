// The two shapes that plants are made of: tubes for wood, and cards for blades, fronds and sprays.
#ifndef FOLIAGE_BUILTIN_SHAPES_H
#define FOLIAGE_BUILTIN_SHAPES_H

#include "builtin/builder.h"

#define FOL_UPWARD ((fol_vec3){0, 1, 0})
#define FOL_WHITE ((fol_vec3){1, 1, 1})

// Successive multiples of this many degrees stay evenly spread, as leaves do round a stem.
#define FOL_GOLDEN_ANGLE 137.50776

static inline fol_vec3 fol_move(fol_vec3 from, fol_vec3 direction, double distance) {
  return fol_add(from, fol_scale(direction, distance));
}

static inline fol_vec3 fol_blend(fol_vec3 a, fol_vec3 b, double t) {
  return fol_move(a, fol_sub(b, a), t);
}

// The level unit vector at `degrees` from +X towards +Z.
fol_vec3 fol_heading(double degrees);

// The `i`th of `count` unit vectors spread evenly from straight up down to the height `lowest`.
fol_vec3 fol_spread_direction(int i, int count, double lowest);

// A quadratic Bézier curve, which leaves `base` towards `bend` and reaches `tip` from it.
typedef struct fol_curve {
  fol_vec3 base, bend, tip;
} fol_curve;

fol_vec3 fol_curve_point(const fol_curve *curve, double t);
fol_vec3 fol_curve_direction(const fol_curve *curve, double t);

// Reaches `out` metres along `heading` and ends `rise` above `base`, arching by `arch` on the way.
fol_curve fol_arch(fol_vec3 base, fol_vec3 heading, double out, double rise, double arch);

typedef struct fol_ring {
  fol_vec3 center;
  double radius;
  double flare; // metres that roots add to it, in ridges round the ring
} fol_ring;

// Open at both ends. The texture wraps round a whole number of times.
void fol_add_tube(fol_builder *builder, const fol_ring *rings, int count, int sides);

// The flare at some height on a trunk whose own radius is `radius`.
double fol_root_flare(double radius, double height);

// The part of a card's texture that is drawn, as widths at rising distances from its lower edge.
// Both are shares of the whole, and a width of 0 is a point.
typedef struct fol_outline {
  int count;
  struct {
    double along, width;
  } rows[8];
} fol_outline;

// 0 beyond either end.
double fol_outline_width(const fol_outline *outline, double along);

// Whether a point of the texture is drawn, with room to spare.
bool fol_outline_holds(const fol_outline *outline, fol_vec3 point, double margin);

typedef struct fol_card {
  const fol_outline *outline;
  fol_curve spine; // runs up the middle of the texture
  fol_vec3 side;   // from the spine to the texture's right edge
  double fold;     // how far the edges hang, as a share of their reach. Any but 0 adds triangles
  fol_vec3 base_color, tip_color;
} fol_card;

// Its normals are those of the face that looks up.
void fol_add_card(fol_builder *builder, const fol_card *card);

#endif
