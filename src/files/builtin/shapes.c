// The two shapes that plants are made of: tubes for wood, and cards for blades, fronds and sprays.
#include "builtin/shapes.h"

#define BARK_TILE 0.7 // metres that one repeat of a tube's texture covers

fol_vec3 fol_heading(double degrees) {
  return (fol_vec3){fol_cos_degrees(degrees), 0, fol_sin_degrees(degrees)};
}

fol_vec3 fol_spread_direction(int i, int count, double lowest) {
  double y = 1 - (1 - lowest) * (i + 0.5) / count;
  return fol_move((fol_vec3){0, y, 0}, fol_heading(i * FOL_GOLDEN_ANGLE), sqrt(1 - y * y));
}

fol_vec3 fol_curve_point(const fol_curve *curve, double t) {
  return fol_blend(fol_blend(curve->base, curve->bend, t), fol_blend(curve->bend, curve->tip, t),
                   t);
}

fol_vec3 fol_curve_direction(const fol_curve *curve, double t) {
  return fol_normalize(
      fol_blend(fol_sub(curve->bend, curve->base), fol_sub(curve->tip, curve->bend), t));
}

fol_curve fol_arch(fol_vec3 base, fol_vec3 heading, double out, double rise, double arch) {
  fol_vec3 tip = fol_move(fol_move(base, heading, out), FOL_UPWARD, rise);
  return (fol_curve){base, fol_move(fol_blend(base, tip, 0.4), FOL_UPWARD, arch), tip};
}

// ---- Tubes -------------------------------------------------------------------------------------

double fol_root_flare(double radius, double height) {
  double up = 1 + fmax(height, -0.3 * radius) / (3 * radius);
  return 1.15 * radius / (up * up * up * up);
}

// From 0 between roots to about 1 on the largest.
static double root_ridge(double turn) {
  double ridge = 0.5 + 0.5 * fol_cos_degrees(1800 * turn + 50 * fol_sin_degrees(720 * turn));
  return 0.2 + ridge * (0.75 + 0.25 * fol_sin_degrees(1080 * turn));
}

void fol_add_tube(fol_builder *builder, const fol_ring *rings, int count, int sides) {
  double wraps = ceil(2 * FOL_PI * rings[0].radius / BARK_TILE), v = 0;
  fol_vec3 across = {0.8, 0.01, 0.6};
  for (int i = 0; i < count; i++) {
    const fol_ring *ring = &rings[i], *last = ring - (i > 0), *next = ring + (i + 1 < count);
    fol_vec3 span = fol_sub(next->center, last->center), forward = fol_normalize(span);
    // Carrying `across` from ring to ring keeps the tube from twisting.
    fol_vec3 other = fol_normalize(fol_cross(forward, across));
    across = fol_cross(other, forward);
    v += fol_length(fol_sub(ring->center, last->center)) / BARK_TILE;
    for (int side = 0; side <= sides; side++) {
      double turn = (double)side / sides, ridge = root_ridge(turn);
      fol_vec3 round = fol_heading(360 * turn);
      fol_vec3 out = fol_move(fol_scale(across, round.x), other, round.z);
      double radius = ring->radius + ring->flare * ridge;
      double taper = last->radius - next->radius + (last->flare - next->flare) * ridge;
      double swell = ring->flare * (root_ridge(turn - 0.04) - root_ridge(turn + 0.04));
      fol_vec3 normal = fol_move(fol_move(out, forward, taper / fol_length(span)),
                                 fol_cross(forward, out), swell / (0.16 * FOL_PI * radius));
      uint32_t corner = fol_add_vertex(builder, fol_move(ring->center, out, radius), normal,
                                       turn * wraps, -v, FOL_WHITE);
      uint32_t below = corner - (uint32_t)sides - 1;
      if (i > 0 && side > 0) fol_add_quad(builder, below - 1, below, corner, corner - 1);
    }
  }
}

// ---- Cards -------------------------------------------------------------------------------------

double fol_outline_width(const fol_outline *outline, double along) {
  for (int i = 1; i < outline->count; i++) {
    double from = outline->rows[i - 1].along, to = outline->rows[i].along;
    double t = (along - from) / (to - from);
    if (t >= 0 && t <= 1) return outline->rows[i - 1].width * (1 - t) + outline->rows[i].width * t;
  }
  return 0;
}

// Adds the vertices across a card from left to right, and returns the first one's index.
static uint32_t add_row(fol_builder *builder, const fol_card *card, int row, uint32_t count) {
  double along = card->outline->rows[row].along, width = card->outline->rows[row].width;
  fol_vec3 center = fol_curve_point(&card->spine, along);
  fol_vec3 face = fol_normalize(fol_cross(card->side, fol_curve_direction(&card->spine, along)));
  uint32_t first = (uint32_t)builder->vertices.count;
  for (uint32_t i = 0; i < count; i++) {
    double across = count > 1 ? width * (2.0 * i / (count - 1) - 1) : 0;
    double hang = card->fold * fabs(across) * fol_length(card->side);
    fol_add_vertex(builder, fol_move(fol_move(center, card->side, across), face, -hang),
                   fol_move(face, fol_normalize(card->side), card->fold * across), 0.5 + across / 2,
                   1 - along, fol_blend(card->base_color, card->tip_color, along));
  }
  return first;
}

bool fol_outline_holds(const fol_outline *outline, fol_vec3 point, double margin) {
  return point.y < 1 - margin &&
         fabs(point.x - 0.5) + margin < fol_outline_width(outline, point.y) / 2;
}

void fol_add_card(fol_builder *builder, const fol_card *card) {
  fol_card upright = *card;
  if (fol_cross(card->side, fol_sub(card->spine.tip, card->spine.base)).y < 0)
    upright.side = fol_scale(card->side, -1);
  uint32_t strips = card->fold != 0 ? 2 : 1, below = 0;
  for (int row = 0; row < card->outline->count; row++) {
    bool pointed = card->outline->rows[row].width == 0;
    uint32_t above = add_row(builder, &upright, row, pointed ? 1 : strips + 1);
    for (uint32_t i = 0; row > 0 && i < strips; i++) {
      if (pointed)
        fol_add_triangle(builder, below + i, below + i + 1, above);
      else if (card->outline->rows[row - 1].width == 0)
        fol_add_triangle(builder, below, above + i + 1, above + i);
      else
        fol_add_quad(builder, below + i, below + i + 1, above + i + 1, above + i);
    }
    below = above;
  }
}
