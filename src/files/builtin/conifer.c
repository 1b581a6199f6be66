// builtin:conifer: a spruce, whose whorls of boughs sag under flat sprays of needles.
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/painter.h"
#include "builtin/shade.h"

#define HEIGHT 14.0
#define LOWEST_BOUGH 1.7
#define LONGEST_BOUGH 3.1

static const fol_outline kite = {3, {{0, 0}, {0.42, 1}, {1, 0}}};

static const fol_vec3 old_needles = {54, 76, 42}, new_needles = {92, 114, 54};

// A shoot with needles all along it, which are younger and paler towards its end.
static void paint_shoot(fol_image image, fol_vec3 base, double bearing, double length,
                        fol_dice *dice) {
  fol_vec3 tip = fol_move(base, fol_bearing(bearing), length);
  fol_vec3 color = fol_roll_color(dice, old_needles, 0.14);
  fol_paint_stroke(image, base, tip, 0.007, 0.005, fol_scale(color, 0.9));
  int needles = (int)(length / 0.005);
  for (int i = 0; i <= needles; i++) {
    double t = (double)i / (needles + 1), youth = fol_ease(0.08, 0, length * (1 - t));
    fol_vec3 from = fol_blend(base, tip, t);
    fol_vec3 way = fol_bearing(bearing + fol_roll(dice, 22, 55) * (i % 2 ? 1 : -1));
    fol_vec3 needle = fol_blend(color, new_needles, youth * fol_roll(dice, 0.4, 1));
    fol_paint_stroke(image, from, fol_move(from, way, 0.022), 0.0028, 0.0015, needle);
  }
}

// How far a shoot can grow before its needles would leave the card.
static double room_for_shoot(fol_vec3 base, double bearing) {
  fol_vec3 way = fol_bearing(bearing);
  int steps = 1;
  for (;; steps++) {
    fol_vec3 end = fol_move(base, way, steps * 0.01);
    if (fabs(end.x - 0.5) + 0.025 > fol_outline_width(&kite, end.y) / 2) return steps * 0.01 - 0.01;
  }
}

static void paint_spray(fol_image image, fol_dice *dice) {
  const int twigs = 17;
  for (int i = 0; i < twigs; i++) {
    double hand = i % 2 ? 1 : -1;
    fol_vec3 base = {0.5, 0.04 + 0.82 * i / twigs, 0};
    double bearing = hand * fol_roll(dice, 38, 54);
    double length = room_for_shoot(base, bearing) * fol_roll(dice, 0.7, 1);
    for (int j = 1; j * 0.028 < length - 0.06; j++) {
      fol_vec3 fork = fol_move(base, fol_bearing(bearing), j * 0.028);
      double turn = bearing + fol_roll(dice, 20, 42) * (j % 2 ? hand : -hand);
      double shoot =
          fmin(fol_roll(dice, 0.04, 0.14) * (1.2 - j * 0.028 / length), room_for_shoot(fork, turn));
      if (shoot > 0) paint_shoot(image, fork, turn, shoot, dice);
    }
    if (length > 0) paint_shoot(image, base, bearing, length, dice);
  }
  paint_shoot(image, (fol_vec3){0.5, 0.3, 0}, 0, 0.65, dice);
  fol_paint_stroke(image, (fol_vec3){0.5, 0, 0}, (fol_vec3){0.5, 0.6, 0}, 0.007, 0.001,
                   (fol_vec3){70, 56, 42});
}

// `side` need only be roughly across the spray.
static void add_spray(fol_builder *builder, fol_vec3 base, fol_vec3 reach, fol_vec3 side,
                      double fold, fol_vec3 color) {
  double length = fol_length(reach);
  side = fol_normalize(fol_cross(fol_cross(reach, side), reach));
  fol_curve spine = {base, fol_move(base, reach, 0.5), fol_add(base, reach)};
  fol_add_card(builder, &(fol_card){&kite, spine, fol_scale(side, 0.37 * length), fold,
                                    fol_scale(color, 0.75), fol_scale(color, 1.2)});
}

// `level` runs from 0 at the lowest bough to 1 at the top of the tree.
static void add_bough(fol_builder *builder, double level, double bearing, fol_dice *dice) {
  double taper = (1 - level) * (1 + 0.3 * level) * (0.75 + 0.25 * fol_ease(-0.05, 0.15, level));
  double length = (0.4 + LONGEST_BOUGH * taper) * fol_roll(dice, 0.72, 1.08);
  // Old boughs sag and lift again at the tip; young ones reach upwards.
  double rise = length * (-0.36 + 0.85 * level * level * level + fol_roll(dice, -0.08, 0.08));
  fol_vec3 base = {0, LOWEST_BOUGH + (HEIGHT - 0.7 - LOWEST_BOUGH) * level, 0};
  fol_vec3 heading = fol_heading(bearing), side = fol_cross(heading, FOL_UPWARD);
  fol_curve bough = fol_arch(base, heading, length, rise, -0.16 * length);
  fol_vec3 color = fol_roll_color(dice, FOL_WHITE, 0.2);

  double spray = fmin(length, 1.5);
  fol_vec3 last = fol_curve_point(&bough, 1 - spray / length);
  add_spray(builder, last, fol_sub(bough.tip, last), side, 0.7, color);
  int sprays = (int)(length * 2.2 - 0.3);
  for (int i = 0; i < sprays; i++) {
    double t = 0.6 * i / sprays, hand = (i + (int)bearing) % 2 ? 1 : -1;
    fol_vec3 way = fol_move(fol_curve_direction(&bough, t), side, hand * fol_roll(dice, 0.3, 0.7));
    way.y -= fol_roll(dice, 0.05, 0.4);
    fol_vec3 hanging = fol_move(fol_scale(side, hand), FOL_UPWARD, -fol_roll(dice, 0.5, 1.6));
    add_spray(builder, fol_curve_point(&bough, t),
              fol_scale(fol_normalize(way), spray * fol_roll(dice, 0.7, 1)), hanging, 0, color);
  }
}

void fol_build_conifer(fol_builder *builder) {
  const int whorls = 21, boughs = 6;
  fol_dice dice = {.seed = 5};
  fol_begin_bark(builder, (fol_vec3){0.66, 0.57, 0.5});
  fol_curve trunk = {{0, -0.6, 0}, {0, HEIGHT / 2, 0}, {0, HEIGHT - 0.4, 0}};
  fol_add_tube(builder, &(fol_tube){trunk, 0.19, 0.01, .flare = 0.2, .sides = 6, .sections = 4});

  paint_spray(fol_begin_painted_part(builder, fol_cutout(0.85f, 0.15f), 512, old_needles), &dice);
  for (int whorl = 0; whorl < whorls; whorl++)
    for (int i = 0; i < boughs; i++) {
      double level = (whorl + fol_roll(&dice, 0, 0.6)) / (whorls - 0.4);
      double bearing = whorl * FOL_GOLDEN_ANGLE + 360 * (i + fol_roll(&dice, -0.25, 0.25)) / boughs;
      add_bough(builder, level * (1.3 - 0.3 * level), bearing, &dice);
    }
  for (int i = 0; i < 2; i++)
    add_spray(builder, (fol_vec3){0, HEIGHT - 0.8, 0}, (fol_vec3){0, 0.8, 0}, fol_heading(90.0 * i),
              0, FOL_WHITE);
  fol_bake_shade(builder, 0.9, 0.75);
}
