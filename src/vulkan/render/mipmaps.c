// Turning an image into a square texture, with mipmaps that keep a cut-out's coverage.
#include "render/mipmaps.h"

#include "base/maths.h"

enum { MOST_LEVELS = 12, LARGEST_DISTRIBUTED = 64 };

typedef struct texel {
  uint8_t color[3], alpha;
} texel;

// Colour is averaged as its square, which is close to linear light, and weighted by alpha, so that
// whatever lies under transparent texels does not show.
typedef struct mixture {
  float color[3], weight, alpha;
} mixture;

static inline void stir(mixture *mix, texel in, float share, fol_texture_use use) {
  float alpha = use == FOL_OPAQUE ? 255 : (float)in.alpha;
  float weight = use == FOL_NUMBERS ? share : share * (alpha + 0.01f);
  for (int i = 0; i < 3; i++)
    mix->color[i] += weight * (float)(in.color[i] * (use == FOL_NUMBERS ? 1 : in.color[i]));
  mix->weight += weight;
  mix->alpha += share * alpha;
}

static inline texel pour(mixture mix, fol_texture_use use) {
  texel out = {.alpha = (uint8_t)lrintf(mix.alpha)};
  for (int i = 0; i < 3; i++) {
    float mean = mix.color[i] / mix.weight;
    out.color[i] = (uint8_t)lrintf(use == FOL_NUMBERS ? mean : sqrtf(mean));
  }
  return out;
}

static void stir_bilinear(mixture *mix, const fol_texture_source *source, float u, float v,
                          float share) {
  const fol_image *image = &source->image;
  float x = FOL_MAX(u * (float)image->width - 0.5f, 0),
        y = FOL_MAX(v * (float)image->height - 0.5f, 0);
  uint32_t left = (uint32_t)x, top = (uint32_t)y;
  float across[2] = {(float)left + 1 - x, x - (float)left};
  float down[2] = {(float)top + 1 - y, y - (float)top};
  for (uint32_t i = 0; i < 4; i++) {
    size_t row = FOL_MIN(top + i / 2, image->height - 1);
    texel in = ((const texel *)
                    image->pixels)[row * image->width + FOL_MIN(left + i % 2, image->width - 1)];
    stir(mix, in, share * across[i % 2] * down[i / 2], source->use);
  }
}

static void resample(const fol_texture_source *source, size_t side, texel *out) {
  const fol_image *image = &source->image;
  if (image->width == side && image->height == side) {
    memcpy(out, image->pixels, side * side * sizeof *out);
    return;
  }
  size_t taps = (FOL_MAX(image->width, image->height) - 1) / side + 1;
  float step = 1 / (float)(side * taps);
  for (size_t y = 0; y < side * taps; y += taps)
    for (size_t x = 0; x < side * taps; x += taps) {
      mixture mix = {0};
      for (size_t down = 0; down < taps; down++)
        for (size_t across = 0; across < taps; across++)
          stir_bilinear(&mix, source, ((float)(x + across) + 0.5f) * step,
                        ((float)(y + down) + 0.5f) * step, 1 / (float)(taps * taps));
      *out++ = pour(mix, source->use);
    }
}

static void halve(const texel *in, size_t side, fol_texture_use use, texel *out) {
  for (size_t y = 0; y < side; y += 2)
    for (size_t x = 0; x < side; x += 2) {
      mixture mix = {0};
      for (size_t i = 0; i < 4; i++) stir(&mix, in[(y + i / 2) * side + x + i % 2], 0.25f, use);
      *out++ = pour(mix, use);
    }
}

// Gives transparent texels the colour of their surroundings, which filtering will mix in.
static void bleed(texel *fine, size_t side, const texel *coarse) {
  for (size_t y = 0; y < side; y++)
    for (size_t x = 0; x < side; x++)
      if (fine[y * side + x].alpha < 16)
        memcpy(fine[y * side + x].color, coarse[y / 2 * (side / 2) + x / 2].color, 3);
}

// Of alpha as filtering gives it, at a point between each four texels. Returns how many there are.
static size_t count_alphas(const texel *level, size_t side, size_t histogram[256]) {
  size_t points = side > 256 ? 1 : 4;
  for (size_t i = 0; i < side * side * points; i++) {
    size_t at = i / points, x = at % side, right = (x + 1) % side, row = at - x,
           below = (row + side) % (side * side);
    uint32_t across = (uint32_t)(i * 0xc13fa9a9u) >> 24, down = (uint32_t)(i * 0x91e10da5u) >> 24;
    uint32_t upper = level[at].alpha * (256 - across) + level[row + right].alpha * across;
    uint32_t lower = level[below + x].alpha * (256 - across) + level[below + right].alpha * across;
    histogram[(upper * (256 - down) + lower * down) >> 16]++;
  }
  return side * side * points;
}

// Scales alpha so that as large a share passes the cutoff as at full size. Otherwise thin leaves
// average away, and far trees go bald. Scaling clips, so it takes two rounds.
static void keep_coverage(texel *level, size_t side, double coverage, float cutoff) {
  for (int round = 0; round < (side > 256 ? 1 : 2); round++) {
    size_t histogram[256] = {0}, count = count_alphas(level, side, histogram), passing = 0;
    int least = 256;
    while (least > 1 && (double)passing < coverage * (double)count) passing += histogram[--least];
    float gain = 255 * cutoff / FOL_MIN((float)least, 254.5f);
    for (size_t i = 0; i < side * side; i++)
      level[i].alpha = (uint8_t)FOL_MIN(lrintf((float)level[i].alpha * gain), 255);
  }
}

// Where blades or needles have blurred into a haze, scaling would gather them into a blob. This
// spreads them out as they were, by diffusing the error (Yuksel, "Alpha distribution for alpha
// testing", 2018).
static void distribute_alpha(texel *level, size_t side) {
  float errors[2][LARGEST_DISTRIBUTED + 2] = {0};
  for (size_t y = 0; y < side; y++) {
    float *here = errors[y % 2] + 1, *below = errors[1 - y % 2] + 1;
    memset(below - 1, 0, sizeof *errors);
    for (ptrdiff_t x = 0; x < (ptrdiff_t)side; x++, level++) {
      float wanted = (float)level->alpha + here[x], solid = wanted >= 128 ? 255 : 0,
            error = (wanted - solid) / 16;
      here[x + 1] += 7 * error;
      below[x - 1] += 3 * error;
      below[x] += 5 * error;
      below[x + 1] += error;
      level->alpha = (uint8_t)(0.4f * solid + 0.3f * (float)level->alpha);
    }
  }
}

void fol_make_mipmaps(const fol_texture_source *source, void *chain) {
  texel *levels[MOST_LEVELS] = {chain};
  size_t count = (size_t)source->side * source->side, level = 1;
  resample(source, source->side, levels[0]);
  for (size_t side = source->side; side > FOL_SMALLEST_MIP; side /= 2, level++) {
    levels[level] = levels[level - 1] + side * side;
    halve(levels[level - 1], side, source->use, levels[level]);
  }
  if (source->use != FOL_CUT_OUT) return;
  size_t passing = 0;
  for (size_t i = 0; i < count; i++)
    passing += (float)levels[0][i].alpha >= 255 * source->alpha_cutoff;
  while (--level > 0) {
    bleed(levels[level - 1], source->side >> (level - 1), levels[level]);
    if (level > 1 && source->side >> level <= LARGEST_DISTRIBUTED)
      distribute_alpha(levels[level], source->side >> level);
    keep_coverage(levels[level], source->side >> level, (double)passing / (double)count,
                  source->alpha_cutoff);
  }
}
