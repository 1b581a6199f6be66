// builtin:broadleaf and builtin:bush: an oak and a shrub, grown the same way.
//
// Clumps of leaves are set out over the crown first. Wood then grows towards them, forking wherever
// the clumps that it feeds divide, and thinning so that its cross-section is kept.
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/painter.h"
#include "builtin/shade.h"

enum { MOST_CLUMPS = 48 };

// How a species grows. Lengths are metres.
typedef struct habit {
  uint64_t seed;
  double fork_height, twig_radius;
  fol_vec3 crown_center, crown_radii; // of the ellipsoid that the clumps lie on
  double crown_floor;                 // how far down it they reach, from 1 (the top) to -1
  int clumps, sprays;                 // the latter to a clump
  double clump_radius, spray_length;
  double lift;        // how much sprays point up: at 0 they hang outwards
  double leaf_length; // as a share of a spray's
  fol_leaf leaf;      // its shape and colour
} habit;

static const fol_outline fan = {3, {{0, 0}, {0.42, 1}, {1, 0.55}}};

// ---- The texture -------------------------------------------------------------------------------

static bool fits_card(fol_vec3 point, double margin) {
  return point.y < 1 - margin &&
         fabs(point.x - 0.5) + margin < fol_outline_width(&fan, point.y) / 2;
}

// Leaves alternate along a twig, for as far as the card has room.
static void paint_twig(fol_image image, const habit *kind, fol_vec3 base, double bearing,
                       double length, fol_dice *dice) {
  double step = 0.42 * kind->leaf_length;
  fol_vec3 color = fol_roll_color(dice, kind->leaf.color, 0.08);
  fol_leaf leaf = kind->leaf;
  leaf.base = base;
  for (int i = 0; i * step < length; i++) {
    bearing += fol_roll(dice, -7, 7);
    fol_vec3 node = fol_move(leaf.base, fol_bearing(bearing), step);
    if (i > 2 && !fits_card(node, 0.5 * kind->leaf_length)) return;
    fol_paint_stroke(image, leaf.base, node, 0.0022, 0.0022, (fol_vec3){66, 60, 40});
    leaf.base = node;
    fol_vec3 way = fol_bearing(bearing + fol_roll(dice, 25, 80) * (i % 2 ? 1 : -1));
    leaf.tip = fol_move(node, way, kind->leaf_length * fol_roll(dice, 0.75, 1.15));
    leaf.color = fol_roll_color(dice, color, 0.2);
    double margin = 0.55 * leaf.width * kind->leaf_length;
    if (fits_card(leaf.tip, 0.01) && fits_card(fol_blend(node, leaf.tip, 0.4), margin))
      fol_paint_leaf(image, &leaf);
  }
}

static void paint_spray(fol_image image, const habit *kind, fol_dice *dice) {
  int twigs = (int)(1.05 / kind->leaf_length);
  fol_paint_stroke(image, (fol_vec3){0.5, 0, 0}, (fol_vec3){0.5, 0.6, 0}, 0.006, 0.003,
                   (fol_vec3){62, 54, 40});
  for (int i = 0; i < twigs; i++) {
    double t = (double)i / twigs, bearing = fol_roll(dice, 40, 58) * (1 - 0.4 * t);
    paint_twig(image, kind, (fol_vec3){0.5, 0.06 + 0.72 * t, 0}, i % 2 ? bearing : -bearing,
               fol_roll(dice, 0.35, 0.6), dice);
  }
  paint_twig(image, kind, (fol_vec3){0.5, 0.5, 0}, 0, 0.5, dice);
}

// ---- Wood --------------------------------------------------------------------------------------

static fol_vec3 mean_of(const fol_vec3 *points, int count) {
  fol_vec3 sum = {0, 0, 0};
  for (int i = 0; i < count; i++) sum = fol_add(sum, points[i]);
  return fol_scale(sum, 1.0 / count);
}

// Puts first the clumps on the side of the one that is furthest out, and returns how many they are.
static int divide_clumps(fol_vec3 *clumps, int count) {
  fol_vec3 middle = mean_of(clumps, count), axis = {0, 0, 0};
  for (int i = 0; i < count; i++)
    if (fol_length(fol_sub(clumps[i], middle)) > fol_length(axis))
      axis = fol_sub(clumps[i], middle);
  int near = 0;
  for (int i = 0; i < count; i++) {
    fol_vec3 clump = clumps[i];
    if (fol_dot(fol_sub(clump, middle), axis) <= 0) continue;
    clumps[i] = clumps[near];
    clumps[near++] = clump;
  }
  return near;
}

static double wood_radius(const habit *kind, int clumps) {
  return kind->twig_radius * pow(clumps, 0.6);
}

// Grows a limb from the end of `parent` towards `count` clumps, and from it all that they need.
static void grow_limb(fol_builder *builder, const habit *kind, const fol_curve *parent,
                      fol_vec3 *clumps, int count, fol_dice *dice) {
  // It starts inside its parent, which hides the joint.
  fol_vec3 base = fol_curve_point(parent, 0.9);
  fol_vec3 tip = fol_blend(base, mean_of(clumps, count), count > 1 ? 0.45 : 1);
  double length = fol_length(fol_sub(tip, base)), radius = wood_radius(kind, count);
  tip = fol_add(tip, fol_roll_offset(dice, 0.15 * length));
  fol_vec3 bend = fol_move(fol_blend(base, tip, 0.3), fol_curve_direction(parent, 1), length / 4);
  fol_tube limb = {{base, bend, tip},
                   1.1 * radius,
                   (count > 1 ? 0.8 : 0.3) * radius,
                   .sides = count > 5 ? 6 : 3,
                   .sections = count > 1 ? 2 : 1};
  fol_add_tube(builder, &limb);
  if (count == 1) return;
  int near = divide_clumps(clumps, count);
  grow_limb(builder, kind, &limb.spine, clumps, near, dice);
  grow_limb(builder, kind, &limb.spine, clumps + near, count - near, dice);
}

static void grow_wood(fol_builder *builder, const habit *kind, fol_vec3 *clumps, fol_dice *dice) {
  double radius = wood_radius(kind, kind->clumps), height = kind->fork_height;
  fol_curve trunk = {
      {0, -1.5 * radius, 0}, {-0.05 * height, height / 2, 0}, {0.04 * height, height, 0}};
  fol_add_tube(builder, &(fol_tube){trunk, radius, 0.8 * radius, .flare = radius, .sides = 10,
                                    .sections = 3});
  int near = divide_clumps(clumps, kind->clumps);
  grow_limb(builder, kind, &trunk, clumps, near, dice);
  grow_limb(builder, kind, &trunk, clumps + near, kind->clumps - near, dice);
}

// ---- Leaves ------------------------------------------------------------------------------------

// Sprays cover the top and sides of a clump like loose shingles.
static void add_clump(fol_builder *builder, const habit *kind, fol_vec3 center, fol_dice *dice) {
  fol_vec3 away = fol_normalize(fol_sub(center, kind->crown_center));
  fol_vec3 color = fol_roll_color(dice, FOL_WHITE, 0.2);
  double radius = kind->clump_radius * fol_roll(dice, 0.75, 1.2);
  for (int i = 0; i < kind->sprays; i++) {
    fol_vec3 outward =
        fol_add(fol_spread_direction(i, kind->sprays, -0.6), fol_roll_offset(dice, 0.4));
    outward = fol_normalize(fol_move(outward, away, 0.45));
    fol_vec3 middle = fol_move(center, outward, radius * fol_roll(dice, 0.6, 1));
    middle.y -= 0.3 * radius * outward.y;
    fol_vec3 face = fol_add(fol_move(outward, FOL_UPWARD, 0.45), fol_roll_offset(dice, 1.1));
    fol_vec3 aim = fol_add(fol_move(outward, FOL_UPWARD, kind->lift), fol_roll_offset(dice, 0.5));
    fol_vec3 side = fol_normalize(fol_cross(aim, face));
    fol_vec3 along = fol_normalize(fol_cross(face, side));
    double half = kind->spray_length * fol_roll(dice, 0.42, 0.58);
    fol_curve spine = {fol_move(middle, along, -half), fol_move(middle, FOL_UPWARD, 0.3 * half),
                       fol_move(middle, along, half)};
    fol_vec3 tint = fol_roll_color(dice, color, 0.12);
    fol_add_card(builder, &(fol_card){&fan, spine, fol_scale(side, half), 0, tint, tint});
  }
}

static void grow(fol_builder *builder, const habit *kind) {
  fol_dice dice = {.seed = kind->seed};
  fol_vec3 clumps[MOST_CLUMPS] = {0};
  for (int i = 0; i < kind->clumps; i++) {
    fol_vec3 way = fol_spread_direction(i, kind->clumps, kind->crown_floor),
             radii = kind->crown_radii;
    way = fol_add(way, fol_roll_offset(&dice, 0.2));
    way = fol_scale(way, i % 5 == 3 ? 0.55 : fol_roll(&dice, 0.8, 1.15));
    clumps[i] =
        fol_add(kind->crown_center, (fol_vec3){way.x * radii.x, way.y * radii.y, way.z * radii.z});
  }
  fol_begin_bark(builder, (fol_vec3){0.72, 0.72, 0.68});
  grow_wood(builder, kind, clumps, &dice);

  fol_image image =
      fol_begin_painted_part(builder, fol_cutout(0.75f, 0.35f), 512, kind->leaf.color);
  paint_spray(image, kind, &dice);
  for (int i = 0; i < kind->clumps; i++) add_clump(builder, kind, clumps[i], &dice);
  fol_bake_shade(builder, 0.75, 0.7);
}

void fol_build_broadleaf(fol_builder *builder) {
  grow(builder, &(habit){
                    .seed = 1,
                    .fork_height = 2.4,
                    .twig_radius = 0.04,
                    .crown_center = {0, 5.4, 0},
                    .crown_radii = {4.1, 4.4, 3.8},
                    .crown_floor = -0.5,
                    .clumps = 40,
                    .sprays = 17,
                    .clump_radius = 1.05,
                    .spray_length = 1.55,
                    .lift = 0.3,
                    .leaf_length = 0.085,
                    .leaf = {.width = 0.62, .lobes = 4, .cut = 0.35, .color = {76, 101, 41}},
                });
}

void fol_build_bush(fol_builder *builder) {
  grow(builder, &(habit){
                    .seed = 4,
                    .fork_height = 0.06,
                    .twig_radius = 0.009,
                    .crown_center = {0, 0.28, 0},
                    .crown_radii = {0.72, 0.92, 0.66},
                    .crown_floor = -0.25,
                    .clumps = 14,
                    .sprays = 10,
                    .clump_radius = 0.3,
                    .spray_length = 0.62,
                    .lift = 1.3,
                    .leaf_length = 0.11,
                    .leaf = {.width = 0.56, .color = {70, 96, 42}},
                });
}
