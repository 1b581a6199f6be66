// builtin:fern: a shuttlecock of arching fronds.
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/painter.h"
#include "builtin/shade.h"

static const fol_outline frond = {8,
                                  {{0, 0},
                                   {0.14, 0.3},
                                   {0.3, 0.44},
                                   {0.46, 0.44},
                                   {0.62, 0.36},
                                   {0.76, 0.25},
                                   {0.89, 0.13},
                                   {1, 0}}};

static const fol_vec3 frond_color = {72, 100, 46};

// A leaflet is itself a row of small leaves each side of a rib, which curves towards the tip.
static void paint_leaflet(fol_painting painting, fol_vec3 node, double bearing, double length,
                          fol_dice *dice) {
  const int pairs = 4 + (int)(length * 45);
  fol_leaf lobe = {.width = 0.62, .blunt = 0.45, .tilt = fol_roll_offset(dice, 0.4)};
  fol_vec3 color = fol_roll_color(dice, frond_color, 0.06);
  for (int i = 0; i < pairs; i++) {
    double t = (double)i / pairs, way = bearing * (1 - 0.22 * t * t);
    fol_vec3 next = fol_move(node, fol_bearing(way), length / pairs);
    lobe.base = node;
    lobe.color = fol_scale(color, 0.96 + 0.14 * t);
    for (int hand = -1; hand <= 1; hand += 2) {
      lobe.tip = fol_move(node, fol_bearing(way + 62 * hand),
                          (0.006 + 0.088 * length) * (1.1 - 0.85 * t * t));
      fol_paint_leaf(painting, &lobe);
    }
    fol_paint_stroke(painting, node, next, 0.0026, 0.0022, lobe.color);
    node = next;
  }
}

static void paint_frond(fol_painting painting, fol_dice *dice) {
  const int leaflets = 40;
  for (int i = 0; i < leaflets; i++) {
    // Leaflets alternate from side to side, and crowd together as they shrink towards the tip.
    double t = (double)i / leaflets, along = 0.14 + 0.83 * t * (1.5 - 0.5 * t);
    double length = fol_outline_width(&frond, along + 0.045) * fol_roll(dice, 0.43, 0.48);
    double angle = (86 - 20 * t + fol_roll(dice, -3, 3)) * (i % 2 ? 1 : -1);
    if (length > 0.004) paint_leaflet(painting, (fol_vec3){0.5, along, 0}, angle, length, dice);
  }
  fol_paint_stroke(painting, (fol_vec3){0.5, 0, 0}, (fol_vec3){0.5, 0.97, 0}, 0.005, 0.002,
                   (fol_vec3){108, 120, 54});
}

void fol_build_fern(fol_builder *builder) {
  const int fronds = 19;
  fol_dice dice = {.seed = 2};
  paint_frond(fol_begin_painted_part(builder, fol_cutout(0.6f, 0.45f), 512, frond_color), &dice);
  for (int i = 0; i < fronds; i++) {
    // Young fronds stand in the middle; old ones have sunk outwards, and the oldest are browning.
    double age = (double)i / (fronds - 1), size = fol_roll(&dice, 0.8, 1.1);
    fol_vec3 heading = fol_heading(i * FOL_GOLDEN_ANGLE + fol_roll(&dice, -15, 15));
    fol_vec3 base = fol_move((fol_vec3){0, -0.03, 0}, heading, 0.03);
    fol_vec3 side = fol_add(fol_cross(heading, FOL_UPWARD), fol_roll_offset(&dice, 0.35));
    fol_vec3 color =
        fol_roll_color(&dice, fol_blend(FOL_WHITE, (fol_vec3){0.7, 0.8, 0.9}, age), 0.12);
    fol_curve spine = fol_arch(base, heading, size * (0.42 + 0.5 * age), size * (0.72 - 0.62 * age),
                               size * (0.62 - 0.1 * age));
    spine.tip = fol_move(spine.tip, side, fol_roll(&dice, -0.12, 0.12));
    fol_add_card(builder,
                 &(fol_card){&frond, spine, fol_scale(fol_normalize(side), 0.36 * size), 0.25,
                             color, i + 2 < fronds ? color : (fol_vec3){1.4, 0.65, 0.8}});
  }
  fol_bake_shade(builder, 0.5, 0.25);
}
