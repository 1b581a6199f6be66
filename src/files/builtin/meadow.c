// builtin:grass, builtin:flower and builtin:lupin: a tuft of blades, and two clumps of flowers.
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/painter.h"

static const fol_outline long_blade = {4, {{0, 0.8}, {0.36, 1}, {0.7, 0.7}, {1, 0}}};
static const fol_outline short_blade = {3, {{0, 0.9}, {0.52, 0.9}, {1, 0}}};
static const fol_outline bare_stem = {3, {{0, 1}, {0.6, 1}, {1, 0.6}}};

#define ROOT_LIGHT 0.15 // the share of the sky that the foot of a sward sees

static void begin_blades(fol_builder *builder) {
  fol_material green = fol_matt((fol_vec3){0.13, 0.2, 0.035}, 0.6f);
  green.translucency = 0.4f;
  green.ground_normal = true;
  fol_begin_part(builder, green);
}

// Rises from just under the ground near the origin and leans away, by `lean` times its height.
static fol_curve roll_stalk(fol_dice *dice, int index, double height, double lean) {
  double bearing = index * FOL_GOLDEN_ANGLE;
  fol_vec3 base = fol_scale(fol_heading(bearing), fol_roll(dice, 0.02, 0.13));
  base.y = -0.02;
  fol_vec3 heading = fol_heading(bearing + fol_roll(dice, -70, 70));
  fol_curve stalk = fol_arch(base, heading, lean * height, height, 0);
  stalk.bend = fol_move(base, heading, 0.15 * lean * height);
  stalk.bend.y = height * (0.6 + 0.55 * lean);
  return stalk;
}

static void add_blade(fol_builder *builder, const fol_outline *outline, fol_curve spine,
                      double width, double light) {
  fol_vec3 side = fol_normalize(fol_cross(fol_sub(spine.tip, spine.base), FOL_UPWARD));
  fol_add_card(builder, &(fol_card){outline, spine, fol_scale(side, width / 2), 0,
                                    fol_scale(FOL_WHITE, ROOT_LIGHT), fol_scale(FOL_WHITE, light)});
}

void fol_build_grass(fol_builder *builder) {
  const int blades = 16, long_blades = 6;
  fol_dice dice = {.seed = 3};
  builder->blades = blades;
  begin_blades(builder);
  for (int i = 0; i < blades; i++) {
    bool is_long = i < long_blades;
    double height = is_long ? fol_roll(&dice, 0.34, 0.48) : fol_roll(&dice, 0.2, 0.38);
    double lean = is_long ? fol_roll(&dice, 0.2, 0.45) : fol_roll(&dice, 0.15, 0.55);
    fol_curve spine = roll_stalk(&dice, i, height, lean);
    // Short blades live in the shade of the long ones.
    double light = 2.6 * height * fol_roll(&dice, 0.85, 1.15);
    add_blade(builder, is_long ? &long_blade : &short_blade, spine, fol_roll(&dice, 0.013, 0.02),
              light);
  }
}

// ---- Flowers -----------------------------------------------------------------------------------

typedef struct bloom {
  int count;           // in the clump
  double height, size; // metres: of the tallest stem, and across a head
  int petals;
  double petal_width;              // as a share of its length
  double eye;                      // its radius, as a share of the head's size
  fol_vec3 petal_color, eye_color; // sRGB
} bloom;

static const bloom blooms[] = {
    {8, 0.62, 0.056, 17, 0.3, 0.13, {218, 218, 208}, {228, 176, 30}}, // ox-eye daisy
    {7, 0.54, 0.032, 5, 0.95, 0.08, {232, 192, 24}, {186, 160, 30}},  // buttercup
    {2, 0.54, 0.04, 5, 0.85, 0.06, {118, 94, 178}, {214, 200, 226}},  // crane's-bill
};

enum { MOST_STEMS = 17 };

static void paint_head(fol_painting image, const bloom *kind, fol_dice *dice) {
  const fol_vec3 middle = {0.5, 0.5, 0};
  for (int i = 0; i < kind->petals; i++) {
    fol_vec3 outward = fol_bearing(360 * (i + fol_roll(dice, -0.12, 0.12)) / kind->petals);
    // A petal is a leaf that points inwards, which leaves its round end outside.
    fol_leaf petal = {.tip = middle, .width = kind->petal_width};
    petal.base = fol_move(middle, outward, fol_roll(dice, 0.44, 0.48));
    petal.color = fol_scale(kind->petal_color, fol_roll(dice, 0.88, 0.97));
    fol_paint_leaf(image, &petal);
  }
  fol_vec3 beside = {0.49, 0.51, 0};
  fol_paint_stroke(image, middle, beside, kind->eye, kind->eye, fol_scale(kind->eye_color, 0.8));
  fol_paint_stroke(image, middle, beside, 0, 0.8 * kind->eye, kind->eye_color);
}

// Heads are cupped and nod the way that their stems lean, so that they show from the side.
static void add_head(fol_builder *builder, const fol_curve *stem, double size, fol_dice *dice) {
  static const fol_outline square = {2, {{0, 1}, {1, 1}}};
  fol_vec3 face = fol_move(fol_curve_direction(stem, 1), FOL_UPWARD, 0.4);
  face = fol_normalize(fol_add(face, fol_roll_offset(dice, 0.5)));
  fol_vec3 side = fol_scale(fol_normalize(fol_cross(face, FOL_UPWARD)), size / 2);
  fol_vec3 along = fol_cross(face, side), middle = fol_move(stem->tip, face, 0.002);
  fol_curve spine = {fol_sub(middle, along), middle, fol_add(middle, along)};
  fol_add_card(builder, &(fol_card){&square, spine, side, -0.3, FOL_WHITE, FOL_WHITE});
}

void fol_build_flower(fol_builder *builder) {
  fol_dice dice = {.seed = 8};
  // Petals are thin enough to glow whichever way they face.
  fol_material petals = fol_cutout(0.7f, 0.4f);
  petals.ground_normal = true;
  fol_curve stems[MOST_STEMS];
  int count = 0;
  for (size_t i = 0; i < FOL_COUNT_OF(blooms); i++) {
    const bloom *kind = &blooms[i];
    fol_painting image = fol_begin_painted_part(builder, petals, 128, kind->petal_color);
    paint_head(image, kind, &dice);
    for (int j = 0; j < kind->count && count < MOST_STEMS; j++, count++) {
      double height = kind->height * fol_roll(&dice, 0.7, 1);
      double lean = fol_roll(&dice, 0.15, 0.55);
      stems[count] = roll_stalk(&dice, count, height, lean);
      add_head(builder, &stems[count], kind->size * fol_roll(&dice, 0.8, 1.1), &dice);
    }
  }
  begin_blades(builder);
  for (int i = 0; i < count; i++) {
    add_blade(builder, &bare_stem, stems[i], 0.004, 0.8);
    if (i % 2) continue;
    double height = fol_roll(&dice, 0.14, 0.26);
    add_blade(builder, &short_blade, roll_stalk(&dice, i, height, 0.7), 0.024, 0.6);
  }
}

// ---- Lupins ------------------------------------------------------------------------------------

static const fol_outline spike = {3, {{0, 0.24}, {0.35, 0.3}, {1, 0.06}}};

// Whorls of florets, which are still green buds at the top.
static void paint_spike(fol_painting painting, fol_dice *dice) {
  const int whorls = 17, florets = 5;
  fol_paint_stroke(painting, (fol_vec3){0.5, 0, 0}, (fol_vec3){0.5, 0.97, 0}, 0.009, 0.006,
                   (fol_vec3){96, 108, 84});
  for (int i = whorls * florets; i-- > 0;) {
    int whorl = i / florets;
    double t = (double)whorl / whorls, along = 0.06 + 0.93 * t * (1.35 - 0.35 * t);
    double reach = fol_outline_width(&spike, along) / 2, radius = 0.24 * reach;
    fol_vec3 at = {0.5 + 0.66 * reach * fol_sin_degrees(i * FOL_GOLDEN_ANGLE), along, 0};
    at = fol_add(at, fol_roll_offset(dice, 0.4 * radius));
    at.z = 0;
    fol_vec3 color =
        fol_blend((fol_vec3){88, 74, 150}, (fol_vec3){150, 160, 140}, fol_ease(0.65, 1.05, t));
    color = fol_roll_color(dice, color, 0.16);
    fol_vec3 banner = fol_move(at, FOL_UPWARD, 0.8 * radius);
    fol_paint_stroke(painting, at, banner, 0.6 * radius, 0.7 * radius,
                     fol_blend(color, (fol_vec3){200, 188, 220}, 0.4));
    fol_paint_stroke(painting, (fol_vec3){0.5, along, 0}, at, 0.2 * radius, radius, color);
  }
}

void fol_build_lupin(fol_builder *builder) {
  enum { SPIKES = 6, LEAVES = 16 };
  static const bloom palm = {.petals = 11,
                             .petal_width = 0.27,
                             .petal_color = {68, 94, 48},
                             .eye = 0.02,
                             .eye_color = {120, 136, 70}};
  fol_dice dice = {.seed = 9};
  fol_curve stems[SPIKES + LEAVES];
  fol_material thin = fol_cutout(0.7f, 0.4f);
  thin.ground_normal = true;
  paint_spike(fol_begin_painted_part(builder, thin, 256, (fol_vec3){120, 100, 184}), &dice);
  for (int i = 0; i < SPIKES; i++) {
    double height = fol_roll(&dice, 0.36, 0.6), length = 0.55 * height;
    stems[i] = roll_stalk(&dice, i, height, fol_roll(&dice, 0.08, 0.3));
    fol_vec3 base = stems[i].tip,
             way = fol_normalize(fol_move(fol_curve_direction(&stems[i], 1), FOL_UPWARD, 1.5));
    fol_curve spine = {base, fol_move(base, way, length / 2), fol_move(base, way, length)};
    fol_vec3 color = fol_roll_color(&dice, fol_scale(FOL_WHITE, 0.9), 0.2);
    for (int turn = 0; turn < 2; turn++) {
      fol_vec3 side = fol_scale(fol_heading(90.0 * turn + 35.0 * i), 0.42 * length);
      fol_add_card(builder, &(fol_card){&spike, spine, side, 0, color, color});
    }
  }
  paint_head(fol_begin_painted_part(builder, fol_cutout(0.6f, 0.35f), 128, palm.petal_color), &palm,
             &dice);
  for (int i = SPIKES; i < SPIKES + LEAVES; i++) {
    double height = fol_roll(&dice, 0.18, 0.42);
    stems[i] = roll_stalk(&dice, i, height, fol_roll(&dice, 0.2, 0.6));
    add_head(builder, &stems[i], fol_roll(&dice, 0.13, 0.19), &dice);
  }
  begin_blades(builder);
  for (int i = 0; i < SPIKES + LEAVES; i++)
    add_blade(builder, &bare_stem, stems[i], i < SPIKES ? 0.008 : 0.004, 0.8);
}
