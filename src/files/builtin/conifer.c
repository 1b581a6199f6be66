// builtin:conifer: a spruce. Its boughs sag and lift again, with flat sprays of needles along each
// side and a curtain of them hanging beneath.
#include "builtin/bark.h"
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/shade.h"

#define HEIGHT 15.0
#define TRUNK_RADIUS 0.21
#define LOWEST_BOUGH 2.3
#define LONGEST_BOUGH 3.7
#define SPRAY_LENGTH 1.1

enum { WHORLS = 23, BOUGHS = 6, DEAD_BOUGHS = 12 };

static const fol_outline kite = {3, {{0, 0}, {0.42, 0.8}, {1, 0}}};

static const fol_vec3 old_needles = {60, 80, 50}, new_needles = {98, 118, 60};

// ---- The texture -------------------------------------------------------------------------------

// A shoot with needles all along it, which are younger and paler towards its end.
static void paint_shoot(fol_painting spray, fol_vec3 base, double bearing, double length,
                        fol_dice *dice) {
  fol_vec3 tip = fol_move(base, fol_bearing(bearing), length);
  fol_vec3 color = fol_roll_color(dice, old_needles, 0.14);
  fol_paint_stroke(spray, base, tip, 0.006, 0.005, color);
  int needles = (int)(length / 0.0045);
  for (int i = 0; i <= needles; i++) {
    double t = (double)i / (needles + 1), youth = fol_ease(0.09, 0, length * (1 - t));
    fol_vec3 from = fol_blend(base, tip, t);
    fol_vec3 way = fol_bearing(bearing + fol_roll(dice, 18, 55) * (i % 2 ? 1 : -1));
    fol_vec3 needle = fol_blend(color, new_needles, 0.15 + youth * fol_roll(dice, 0.3, 0.85));
    fol_paint_stroke(spray, from, fol_move(from, way, 0.023), 0.0026, 0.0014, needle);
  }
}

// How far a shoot can grow before its needles would leave the card.
static double room_for_shoot(fol_vec3 base, double bearing) {
  int steps = 1;
  while (fol_outline_holds(&kite, fol_move(base, fol_bearing(bearing), steps * 0.01), 0.024))
    steps++;
  return (steps - 1) * 0.01;
}

static void paint_spray(fol_painting spray, fol_dice *dice) {
  const int twigs = 15;
  const double gap = 0.04; // between the shoots of a twig
  for (int i = 0; i < twigs; i++) {
    double hand = i % 2 ? 1 : -1;
    fol_vec3 base = {0.5, 0.04 + 0.84 * i / twigs, 0};
    double bearing = hand * fol_roll(dice, 36, 50);
    double length = room_for_shoot(base, bearing) * fol_roll(dice, 0.75, 1);
    for (int j = 1; j * gap < length - 0.05; j++) {
      fol_vec3 fork = fol_move(base, fol_bearing(bearing), j * gap);
      double turn = bearing + fol_roll(dice, 26, 44) * (j % 2 ? hand : -hand);
      double shoot =
          fmin(fol_roll(dice, 0.06, 0.13) * (1.25 - j * gap / length), room_for_shoot(fork, turn));
      if (shoot > 0) paint_shoot(spray, fork, turn, shoot, dice);
    }
    if (length > 0) paint_shoot(spray, base, bearing, length, dice);
  }
  paint_shoot(spray, (fol_vec3){0.5, 0.25, 0}, 0, 0.69, dice);
  fol_paint_stroke(spray, (fol_vec3){0.5, 0, 0}, (fol_vec3){0.5, 0.6, 0}, 0.006, 0.001,
                   (fol_vec3){88, 68, 46});
}

// ---- Wood --------------------------------------------------------------------------------------

static fol_vec3 trunk_at(double height) {
  return (fol_vec3){0.04 * fol_sin_degrees(35 * height), height,
                    0.03 * fol_sin_degrees(50 * height)};
}

static void add_trunk(fol_builder *builder) {
  static const double heights[] = {-0.6, -0.03, 0.08, 0.22, 0.5, 1.2, 3, 5.5, 8, 11, HEIGHT - 0.4};
  fol_ring rings[FOL_COUNT_OF(heights)];
  for (size_t i = 0; i < FOL_COUNT_OF(heights); i++)
    rings[i] = (fol_ring){trunk_at(heights[i]), TRUNK_RADIUS * (1 - heights[i] / HEIGHT),
                          fol_root_flare(TRUNK_RADIUS, heights[i])};
  fol_add_tube(builder, rings, FOL_COUNT_OF(heights), 15);
}

static void add_bough_wood(fol_builder *builder, const fol_curve *bough) {
  double length = fol_length(fol_sub(bough->tip, bough->base));
  int count = length > 1.8 ? 3 : 2;
  fol_ring rings[3];
  for (int i = 0; i < count; i++) {
    double t = 0.75 * i / (count - 1);
    rings[i] = (fol_ring){fol_curve_point(bough, t), .radius = (0.006 + 0.008 * length) * (1 - t)};
  }
  fol_add_tube(builder, rings, count, 3);
}

// `level` runs from 0 at the lowest bough to 1 at the top of the tree.
static fol_curve roll_bough(double level, double bearing, fol_dice *dice) {
  double taper = (1 - level) * (1 + 0.1 * level) * (0.7 + 0.3 * fol_ease(-0.05, 0.15, level));
  double length = (0.28 + LONGEST_BOUGH * taper) * fol_roll(dice, 0.7, 1.1);
  // Old boughs sag and lift again at the tip; young ones reach upwards.
  double rise = length * (-0.34 + 0.9 * level * level * level + fol_roll(dice, -0.1, 0.1));
  return fol_arch(trunk_at(LOWEST_BOUGH + (HEIGHT - 0.8 - LOWEST_BOUGH) * level),
                  fol_heading(bearing), length, rise, -0.22 * length);
}

// ---- Needles -----------------------------------------------------------------------------------

// `side` need only be roughly across the spray.
static void add_spray(fol_builder *builder, fol_vec3 base, fol_vec3 way, double length,
                      fol_vec3 side, double fold, fol_vec3 color) {
  way = fol_normalize(way);
  side = fol_normalize(fol_cross(fol_cross(way, side), way));
  fol_curve spine = {base, fol_move(base, way, length / 2), fol_move(base, way, length)};
  spine.tip.y -= 0.15 * length * (1 - way.y * way.y);
  fol_add_card(builder, &(fol_card){&kite, spine, fol_scale(side, 0.42 * length), fold,
                                    fol_scale(color, 0.8), color});
}

static void clothe_bough(fol_builder *builder, const fol_curve *bough, fol_dice *dice) {
  fol_vec3 reach = fol_sub(bough->tip, bough->base);
  fol_vec3 side = fol_normalize(fol_cross(reach, FOL_UPWARD));
  fol_vec3 color = fol_roll_color(dice, fol_scale(FOL_WHITE, 0.92), 0.16);
  double length = fol_length(reach), spray = fmin(SPRAY_LENGTH, 0.25 + 0.5 * length);
  double last = fmax(1 - 0.8 * spray / length, 0.1);
  add_spray(builder, fol_curve_point(bough, last), fol_curve_direction(bough, 1), spray, side, 0.5,
            color);
  int pairs = (int)(0.8 + 2.2 * length);
  for (int i = 0; i < 2 * pairs; i++) {
    double along = (i + fol_roll(dice, 0, 1)) / (2 * pairs), hand = i % 2 ? 1 : -1;
    double t = last * (0.12 + 0.88 * along), size = spray * (1.1 - 0.3 * along);
    fol_vec3 base = fol_curve_point(bough, t), forward = fol_curve_direction(bough, t);
    fol_vec3 way = fol_move(forward, side, hand * fol_roll(dice, 0.5, 1.1));
    way.y -= fol_roll(dice, 0, 0.35);
    fol_vec3 across = fol_move(fol_scale(side, hand), FOL_UPWARD, -fol_roll(dice, 0.2, 0.9));
    add_spray(builder, base, way, size * fol_roll(dice, 0.8, 1.1), across, 0.35, color);
    if (length < 0.8) continue;
    way = fol_add(fol_move(fol_scale(forward, 0.6), FOL_UPWARD, -1), fol_roll_offset(dice, 0.4));
    across = fol_add(forward, fol_roll_offset(dice, 1));
    add_spray(builder, fol_curve_point(bough, t + 0.15), way, spray * fol_roll(dice, 0.55, 0.9),
              across, 0, fol_scale(color, 0.85));
  }
}

void fol_build_conifer(fol_builder *builder) {
  fol_dice dice = {.seed = 5};
  fol_curve boughs[WHORLS * BOUGHS];
  fol_begin_solid_part(builder, fol_scaly_bark, 256);
  add_trunk(builder);
  for (int whorl = 0; whorl < WHORLS; whorl++)
    for (int i = 0; i < BOUGHS; i++) {
      double level = (whorl + fol_roll(&dice, 0, 0.5)) / (WHORLS - 0.5);
      double bearing = whorl * FOL_GOLDEN_ANGLE + 360 * (i + fol_roll(&dice, -0.3, 0.3)) / BOUGHS;
      boughs[whorl * BOUGHS + i] = roll_bough(level * (1.3 - 0.3 * level), bearing, &dice);
      add_bough_wood(builder, &boughs[whorl * BOUGHS + i]);
    }
  for (int i = 0; i < DEAD_BOUGHS; i++) {
    double length = fol_roll(&dice, 0.5, 1.5);
    fol_curve dead = fol_arch(trunk_at(1 + 0.1 * i), fol_heading(i * FOL_GOLDEN_ANGLE), length,
                              -0.2 * length, 0);
    add_bough_wood(builder, &dead);
  }

  paint_spray(fol_begin_painted_part(builder, fol_cutout(0.7f, 0.2f), 512, old_needles), &dice);
  for (size_t i = 0; i < FOL_COUNT_OF(boughs); i++) clothe_bough(builder, &boughs[i], &dice);
  for (int i = 0; i < 3; i++)
    add_spray(builder, trunk_at(HEIGHT - 0.9), FOL_UPWARD, 0.9 - 0.2 * i, fol_heading(60.0 * i), 0,
              FOL_WHITE);
  fol_bake_shade(builder, 0.38, 0.65);
}
