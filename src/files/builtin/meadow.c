// builtin:grass and builtin:flower: a tuft of blades, and a clump of meadow flowers.
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/painter.h"

static const fol_outline long_blade = {4, {{0, 0.8}, {0.36, 1}, {0.7, 0.7}, {1, 0}}};
static const fol_outline short_blade = {3, {{0, 0.9}, {0.52, 0.9}, {1, 0}}};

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
    {5, 0.6, 0.075, 17, 0.3, 0.13, {218, 218, 208}, {228, 176, 30}},   // ox-eye daisy
    {4, 0.5, 0.045, 5, 0.95, 0.08, {232, 192, 24}, {186, 160, 30}},    // buttercup
    {3, 0.54, 0.055, 5, 0.85, 0.06, {132, 100, 204}, {214, 200, 226}}, // crane's-bill
};

enum { MOST_STEMS = 12 };

static void paint_head(fol_image image, const bloom *kind, fol_dice *dice) {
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
  static const fol_outline stalk = {3, {{0, 1}, {0.6, 1}, {1, 0.6}}};
  fol_dice dice = {.seed = 8};
  // Petals are thin enough to glow whichever way they face.
  fol_material petals = fol_cutout(0.7f, 0.4f);
  petals.ground_normal = true;
  fol_curve stems[MOST_STEMS];
  int count = 0;
  for (size_t i = 0; i < FOL_COUNT_OF(blooms); i++) {
    const bloom *kind = &blooms[i];
    fol_image image = fol_begin_painted_part(builder, petals, 256, kind->petal_color);
    paint_head(image, kind, &dice);
    for (int j = 0; j < kind->count && count < MOST_STEMS; j++, count++) {
      double height = kind->height * fol_roll(&dice, 0.7, 1);
      double lean = fol_roll(&dice, 0.15, 0.45);
      stems[count] = roll_stalk(&dice, count, height, lean);
      add_head(builder, &stems[count], kind->size * fol_roll(&dice, 0.8, 1.1), &dice);
    }
  }
  begin_blades(builder);
  for (int i = 0; i < count; i++) {
    add_blade(builder, &stalk, stems[i], 0.005, 0.8);
    if (i % 2) continue;
    double height = fol_roll(&dice, 0.14, 0.26);
    add_blade(builder, &short_blade, roll_stalk(&dice, i, height, 0.7), 0.024, 0.6);
  }
}
