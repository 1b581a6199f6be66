// builtin:fern: a shuttlecock of arching fronds.
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/painter.h"
#include "builtin/shade.h"

static const fol_outline frond = {
    6, {{0, 0}, {0.2, 0.4}, {0.42, 0.48}, {0.64, 0.38}, {0.84, 0.2}, {1, 0}}};

static const fol_vec3 frond_color = {64, 100, 42};

static void paint_frond(fol_image image, fol_dice *dice) {
  const int leaflets = 50;
  for (int i = 0; i < leaflets; i++) {
    // Leaflets alternate from side to side, and crowd together as they shrink towards the tip.
    double t = (double)i / leaflets, along = 0.15 + 0.83 * t * (1.45 - 0.45 * t);
    double length = fol_outline_width(&frond, along + 0.035) * fol_roll(dice, 0.43, 0.49);
    double angle = (82 - 22 * t + fol_roll(dice, -3, 3)) * (i % 2 ? 1 : -1);
    fol_leaf leaflet = {.base = {0.5, along, 0}, .width = 0.2 + 0.16 * t * t, .cut = 0.75};
    leaflet.tip = fol_move(leaflet.base, fol_bearing(angle), length);
    leaflet.lobes = 3 + (int)(length * 40);
    leaflet.color = fol_roll_color(dice, frond_color, 0.07);
    fol_paint_leaf(image, &leaflet);
  }
  fol_paint_stroke(image, (fol_vec3){0.5, 0, 0}, (fol_vec3){0.5, 0.985, 0}, 0.006, 0.002,
                   (fol_vec3){104, 118, 52});
}

void fol_build_fern(fol_builder *builder) {
  const int fronds = 16;
  fol_dice dice = {.seed = 2};
  paint_frond(fol_begin_painted_part(builder, fol_cutout(0.7f, 0.35f), 512, frond_color), &dice);
  for (int i = 0; i < fronds; i++) {
    // Young fronds stand in the middle; old ones have sunk outwards.
    double age = (double)i / (fronds - 1), size = fol_roll(&dice, 0.85, 1.1);
    fol_vec3 heading = fol_heading(i * FOL_GOLDEN_ANGLE + fol_roll(&dice, -15, 15));
    fol_vec3 base = fol_move((fol_vec3){0, -0.03, 0}, heading, 0.03);
    fol_vec3 side = fol_add(fol_cross(heading, FOL_UPWARD), fol_roll_offset(&dice, 0.35));
    fol_vec3 color =
        fol_roll_color(&dice, fol_blend((fol_vec3){1.25, 1.12, 0.9}, FOL_WHITE, age), 0.15);
    fol_add_card(builder,
                 &(fol_card){
                     .outline = &frond,
                     .spine = fol_arch(base, heading, size * (0.35 + 0.6 * age),
                                       size * (0.8 - 0.62 * age), size * (0.4 + 0.15 * age)),
                     .side = fol_scale(fol_normalize(side), 0.34 * size),
                     .fold = 0.25,
                     .base_color = fol_scale(color, 0.6),
                     .tip_color = color,
                 });
  }
  fol_bake_shade(builder, 0.6, 0.35);
}
