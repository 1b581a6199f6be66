// builtin:broadleaf, builtin:birch and builtin:bush: an oak, a birch and a shrub, grown alike.
//
// Buds are set out in flattened pads over the crown, with gaps between. Wood grows towards them,
// and each then opens into a spray of leaves on the nearest twig.
#include "builtin/bark.h"
#include "builtin/branches.h"
#include "builtin/models.h"
#include "builtin/shade.h"

enum { MOST_BUDS = 2000 };

// How a species grows. Lengths are metres.
typedef struct habit {
  uint64_t seed;
  fol_wood wood;
  fol_texture *bark;
  uint32_t bark_size;
  fol_vec3 crown_center, crown_radii; // of the ellipsoid that the pads lie on
  double crown_floor;                 // how far down it they reach, from 1 (the top) to -1
  int pads, sprays;                   // the latter to a pad
  double pad_radius, pad_depth, spray_length;
  double lift;        // how much sprays point up; below 0 they hang
  double leaf_length; // as a share of a spray's
  fol_leaf leaf;      // its shape and colour
} habit;

static const fol_outline fan = {4, {{0, 0}, {0.3, 0.74}, {0.76, 0.88}, {1, 0}}};

#define FAN_WIDTH 0.94 // of a card, as a share of its length

// ---- The texture -------------------------------------------------------------------------------

static const fol_vec3 twig_color = {74, 64, 44};

static void paint_leaf(fol_painting spray, const habit *kind, fol_vec3 node, double bearing,
                       fol_vec3 color, fol_dice *dice) {
  fol_leaf leaf = kind->leaf;
  double length = kind->leaf_length * fol_roll(dice, 0.7, 1.15);
  leaf.base = node;
  leaf.tip = fol_move(node, fol_bearing(bearing), length);
  leaf.tilt = fol_roll_offset(dice, 0.8);
  leaf.width *= 1.1 - 0.5 * fabs(leaf.tilt.y); // one that is turned aside looks narrower
  leaf.color = fol_roll_color(dice, color, 0.15);
  if (fol_outline_holds(&fan, leaf.tip, 0.012) &&
      fol_outline_holds(&fan, fol_blend(node, leaf.tip, 0.55), 0.55 * leaf.width * length))
    fol_paint_leaf(spray, &leaf);
}

// Leaves alternate along a twig, as far as the card has room, and end in a paler rosette.
static void paint_twig(fol_painting spray, const habit *kind, fol_vec3 node, double bearing,
                       double length, fol_dice *dice) {
  double step = 0.42 * kind->leaf_length;
  fol_vec3 color = fol_roll_color(dice, kind->leaf.color, 0.08);
  for (int i = 0; i * step < length; i++) {
    bearing += fol_roll(dice, -9, 9);
    fol_vec3 next = fol_move(node, fol_bearing(bearing), step);
    if (i > 2 && !fol_outline_holds(&fan, next, 0.8 * kind->leaf_length)) break;
    fol_paint_stroke(spray, node, next, 0.003, 0.003, twig_color);
    node = next;
    double turn = fol_roll(dice, 35, 80) * (i % 2 ? 1 : -1);
    if (i > 0) paint_leaf(spray, kind, node, bearing + turn, color, dice);
  }
  fol_vec3 young = {1.16 * color.x, 1.1 * color.y, color.z};
  for (int i = -2; i <= 2; i++)
    paint_leaf(spray, kind, node, bearing + 42 * i + fol_roll(dice, -12, 12), young, dice);
}

static void paint_spray(fol_painting spray, const habit *kind, fol_dice *dice) {
  int twigs = (int)(0.8 / kind->leaf_length);
  fol_paint_stroke(spray, (fol_vec3){0.5, 0, 0}, (fol_vec3){0.5, 0.62, 0}, 0.007, 0.003,
                   twig_color);
  for (int i = 0; i < twigs; i++) {
    double t = (double)i / twigs, bearing = fol_roll(dice, 52, 66) * (1 - 0.3 * t);
    paint_twig(spray, kind, (fol_vec3){0.5, 0.1 + 0.6 * t, 0}, i % 2 ? bearing : -bearing,
               fol_roll(dice, 0.36, 0.56), dice);
  }
  paint_twig(spray, kind, (fol_vec3){0.5, 0.58, 0}, 0, 0.4, dice);
}

// ---- The crown ---------------------------------------------------------------------------------

static fol_vec3 stretch(fol_vec3 v, fol_vec3 by) {
  return (fol_vec3){v.x * by.x, v.y * by.y, v.z * by.z};
}

// A pad is a shallow dome, which slopes with the side of the crown that it is on.
static void set_out_pad(const habit *kind, int index, fol_bud *buds, fol_dice *dice) {
  fol_vec3 way = fol_spread_direction(index, kind->pads, kind->crown_floor);
  way = fol_add(way, fol_roll_offset(dice, 0.2));
  way = fol_scale(way, index % 5 == 3 ? 0.5 : fol_roll(dice, 0.8, 1.1));
  fol_vec3 center = fol_add(kind->crown_center, stretch(way, kind->crown_radii));
  double radius = kind->pad_radius * fol_roll(dice, 0.75, 1.25);
  for (int i = 0; i < kind->sprays; i++) {
    fol_vec3 offset = fol_roll_offset(dice, 1);
    double sag = 0.35 * (offset.x * offset.x + offset.z * offset.z) +
                 0.25 * (offset.x * way.x + offset.z * way.z);
    offset = stretch(offset, (fol_vec3){radius, kind->pad_depth, radius});
    buds[i] = (fol_bud){.at = fol_move(fol_add(center, offset), FOL_UPWARD, -sag * radius)};
  }
}

// Leaves turn their faces to the sky, and at the crown's side to the open.
static void add_spray(fol_builder *builder, const habit *kind, const fol_bud *bud, fol_vec3 color,
                      fol_dice *dice) {
  fol_vec3 outward = fol_normalize(fol_sub(bud->at, kind->crown_center));
  fol_vec3 aim = fol_move(fol_normalize(fol_sub(bud->at, bud->twig)), outward, 0.6);
  aim.y *= 0.45; // which keeps each pad a layer
  aim = fol_normalize(fol_add(fol_move(aim, FOL_UPWARD, kind->lift), fol_roll_offset(dice, 0.4)));
  fol_vec3 face = fol_add(fol_move(outward, FOL_UPWARD, 0.7), fol_roll_offset(dice, 1.2));
  double length = kind->spray_length * fol_roll(dice, 0.8, 1.2);
  fol_vec3 base = fol_blend(bud->twig, bud->at, fol_roll(dice, 0, 0.5));
  fol_curve spine = {base, fol_move(base, aim, length / 2), fol_move(base, aim, length)};
  spine.tip.y -= 0.25 * length * (1 - aim.y * aim.y);
  fol_vec3 side = fol_scale(fol_normalize(fol_cross(aim, face)), FAN_WIDTH * length / 2);
  color = fol_roll_color(dice, color, 0.12);
  fol_add_card(builder, &(fol_card){&fan, spine, side, 0, color, color});
}

static void grow(fol_builder *builder, const habit *kind) {
  fol_dice dice = {.seed = kind->seed};
  fol_bud buds[MOST_BUDS] = {0};
  for (int i = 0; i < kind->pads; i++)
    set_out_pad(kind, i, &buds[(size_t)i * (size_t)kind->sprays], &dice);
  fol_begin_solid_part(builder, kind->bark, kind->bark_size);
  fol_grow_branches(builder, &kind->wood, buds, kind->pads * kind->sprays, &dice);

  fol_dice paint_dice = {.seed = kind->seed + 100};
  paint_spray(fol_begin_painted_part(builder, fol_cutout(0.6f, 0.4f), 512, kind->leaf.color), kind,
              &paint_dice);
  for (int i = 0; i < kind->pads && !builder->out_of_memory; i++) {
    fol_vec3 color = fol_roll_color(&dice, fol_scale(FOL_WHITE, 0.88), 0.14);
    for (int j = 0; j < kind->sprays; j++)
      add_spray(builder, kind, &buds[i * kind->sprays + j], color, &dice);
  }
  fol_bake_shade(builder, 0.55, 0.6);
}

void fol_build_broadleaf(fol_builder *builder) {
  grow(builder,
       &(habit){
           .seed = 1,
           .wood = {.trunk_height = 2.6,
                    .bare_height = 2.0,
                    .trunk_radius = 0.4,
                    .twig_radius = 0.012,
                    .step = 0.41,
                    .crooked = 0.6,
                    .rising = 0.05},
           .bark = fol_furrowed_bark,
           .bark_size = 512,
           .crown_center = {0, 5.9, 0},
           .crown_radii = {4.9, 4.9, 4.6},
           .crown_floor = -0.45,
           .pads = 35,
           .sprays = 48,
           .pad_radius = 1.4,
           .pad_depth = 0.34,
           .spray_length = 0.9,
           .lift = 0.1,
           .leaf_length = 0.108,
           .leaf = {.width = 0.66, .blunt = 0.85, .lobes = 4, .cut = 0.38, .color = {78, 100, 46}},
       });
}

void fol_build_birch(fol_builder *builder) {
  grow(builder, &(habit){
                    .seed = 2,
                    .wood = {.trunk_height = 8,
                             .bare_height = 2.8,
                             .trunk_radius = 0.16,
                             .twig_radius = 0.007,
                             .step = 0.3,
                             .crooked = 0.25,
                             .rising = 0.3},
                    .bark = fol_papery_bark,
                    .bark_size = 256,
                    .crown_center = {0, 7.4, 0},
                    .crown_radii = {2.6, 5.0, 2.4},
                    .crown_floor = -0.75,
                    .pads = 60,
                    .sprays = 22,
                    .pad_radius = 0.65,
                    .pad_depth = 0.8,
                    .spray_length = 0.8,
                    .lift = -1.2,
                    .leaf_length = 0.08,
                    .leaf = {.width = 0.75, .lobes = 9, .cut = 0.12, .color = {94, 116, 54}},
                });
}

void fol_build_bush(fol_builder *builder) {
  grow(builder, &(habit){
                    .seed = 4,
                    .wood = {.trunk_height = 0.05,
                             .trunk_radius = 0.035,
                             .twig_radius = 0.004,
                             .step = 0.13,
                             .crooked = 0.4,
                             .rising = 0.15},
                    .bark = fol_scaly_bark,
                    .bark_size = 128,
                    .crown_center = {0, 0.35, 0},
                    .crown_radii = {0.75, 0.9, 0.7},
                    .crown_floor = -0.15,
                    .pads = 28,
                    .sprays = 16,
                    .pad_radius = 0.28,
                    .pad_depth = 0.22,
                    .spray_length = 0.42,
                    .lift = 0.8,
                    .leaf_length = 0.12,
                    .leaf = {.width = 0.62, .blunt = 0.25, .color = {72, 96, 50}},
                });
}
