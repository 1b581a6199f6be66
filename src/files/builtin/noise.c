// Random numbers and noise that are the same on every platform.
#include "builtin/noise.h"

double fol_roll(fol_dice *dice, double low, double high) {
  uint64_t bits = fol_hash(fol_hash(0, dice->seed), dice->rolls++);
  return low + (high - low) * ((double)(bits >> 11) / 0x1p53);
}

fol_vec3 fol_roll_offset(fol_dice *dice, double radius) {
  fol_vec3 offset;
  do {
    offset.x = fol_roll(dice, -1, 1);
    offset.y = fol_roll(dice, -1, 1);
    offset.z = fol_roll(dice, -1, 1);
  } while (fol_dot(offset, offset) > 1);
  return fol_scale(offset, radius);
}

fol_vec3 fol_roll_color(fol_dice *dice, fol_vec3 color, double spread) {
  double warmth = fol_roll(dice, -spread, spread) / 2;
  fol_vec3 shifted = {color.x * (1 + warmth), color.y, color.z * (1 - warmth)};
  return fol_scale(shifted, 1 + fol_roll(dice, -spread, spread));
}

// Without SSE4.1, floor() is a long sequence.
static int whole_below(double value) { return (int)value - (value < (int)value); }

// The masks wrap the lattice.
static double octave(uint64_t seed, double x, double y, int mask_x, int mask_y) {
  int left = whole_below(x), top = whole_below(y);
  double across = x - left, down = y - top, ramps[2][2];
  for (int j = 0; j < 2; j++)
    for (int i = 0; i < 2; i++) {
      double gradient[2];
      fol_lattice_pair(seed, (left + i) & mask_x, (top + j) & mask_y, gradient);
      ramps[j][i] = gradient[0] * (across - i) + gradient[1] * (down - j);
    }
  double s = across * across * (3 - 2 * across), t = down * down * (3 - 2 * down);
  double upper = ramps[0][0] + (ramps[0][1] - ramps[0][0]) * s;
  double lower = ramps[1][0] + (ramps[1][1] - ramps[1][0]) * s;
  return 1.6 * (upper + (lower - upper) * t);
}

double fol_tiling_noise(uint64_t seed, double u, double v, int columns, int rows, int octaves) {
  double sum = 0, strength = 1;
  for (int i = 0; i < octaves; i++) {
    // Shifting each octave keeps their zeros, which lie on the lattice, from lining up.
    double shift = 0.37 * i;
    sum += strength * octave(seed * 16 + (uint64_t)i, u * columns + shift, v * rows + shift,
                             columns - 1, rows - 1);
    columns *= 2;
    rows *= 2;
    strength /= 2;
  }
  return sum;
}

double fol_noise(uint64_t seed, double x, double y, int octaves) {
  const int period = 1024;
  return fol_tiling_noise(seed, x / period, y / period, period, period, octaves);
}

fol_plate fol_plate_at(uint64_t seed, double u, double v, int columns, int rows) {
  double x = u * columns, y = v * rows, nearest = 9, second = 9;
  int left = whole_below(x) - 1, top = whole_below(y) - 1, owner = 0;
  double offsets[9][2];
#pragma GCC unroll 9
  for (int n = 0; n < 9; n++) {
    int i = left + n % 3, j = top + n / 3;
    double shift[2];
    fol_lattice_pair(seed, i & (columns - 1), j & (rows - 1), shift);
    double across = offsets[n][0] = x - (i + 0.5 + 0.45 * shift[0]);
    double down = offsets[n][1] = y - (j + 0.5 + 0.45 * shift[1]);
    double square = across * across + down * down;
    second = FOL_MIN(second, FOL_MAX(square, nearest));
    owner += (n - owner) * (square < nearest);
    nearest = FOL_MIN(square, nearest);
  }
  fol_plate plate = {(sqrt(second) - sqrt(nearest)) / 2,
                     .offset = {offsets[owner][0], offsets[owner][1]}};
  fol_lattice_pair(seed + 100, (left + owner % 3) & (columns - 1), (top + owner / 3) & (rows - 1),
                   plate.own);
  return plate;
}
