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

void fol_add_tube(fol_builder *builder, const fol_tube *tube) {
  double wraps = ceil(2 * FOL_PI * tube->base_radius / BARK_TILE);
  fol_vec3 across = {0.8, 0.01, 0.6};
  for (int section = 0; section <= tube->sections; section++) {
    // A flare needs its rings close to the base.
    double t = (double)section / tube->sections;
    if (tube->flare > 0) t *= t;
    fol_vec3 center = fol_curve_point(&tube->spine, t);
    fol_vec3 forward = fol_curve_direction(&tube->spine, t);
    // Carrying `across` from ring to ring keeps the tube from twisting.
    fol_vec3 other = fol_normalize(fol_cross(forward, across));
    across = fol_cross(other, forward);
    double radius = tube->base_radius + (tube->tip_radius - tube->base_radius) * t;
    double flare = tube->flare / (1 + 4 * section * section * section);
    double v = fol_length(fol_sub(center, tube->spine.base)) / BARK_TILE;
    for (int side = 0; side <= tube->sides; side++) {
      double turn = (double)side / tube->sides;
      fol_vec3 round = fol_heading(360 * turn);
      fol_vec3 normal = fol_move(fol_scale(across, round.x), other, round.z);
      double root = side % tube->sides % 2 ? flare / 3 : flare;
      uint32_t corner = fol_add_vertex(builder, fol_move(center, normal, radius + root), normal,
                                       turn * wraps, v, FOL_WHITE);
      uint32_t below = corner - (uint32_t)tube->sides - 1;
      if (section > 0 && side > 0) fol_add_quad(builder, below - 1, below, corner, corner - 1);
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
  if (fol_cross(card->side, fol_sub(card->spine.tip, card->spine.base)).y < 0)
    face = fol_scale(face, -1);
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

void fol_add_card(fol_builder *builder, const fol_card *card) {
  uint32_t strips = card->fold != 0 ? 2 : 1, below = 0;
  for (int row = 0; row < card->outline->count; row++) {
    bool pointed = card->outline->rows[row].width == 0;
    uint32_t above = add_row(builder, card, row, pointed ? 1 : strips + 1);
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
