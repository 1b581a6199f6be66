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

// The masks wrap the lattice.
static double octave(uint64_t seed, double x, double y, int mask_x, int mask_y) {
  int left = (int)floor(x), top = (int)floor(y);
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
  int left = (int)floor(x), top = (int)floor(y), owner[2] = {0, 0};
  fol_plate plate = {0};
  for (int j = top - 1; j <= top + 1; j++)
    for (int i = left - 1; i <= left + 1; i++) {
      double shift[2];
      fol_lattice_pair(seed, i & (columns - 1), j & (rows - 1), shift);
      double across = x - (i + 0.5 + 0.45 * shift[0]), down = y - (j + 0.5 + 0.45 * shift[1]);
      double square = across * across + down * down;
      second = FOL_MIN(second, FOL_MAX(square, nearest));
      if (square >= nearest) continue;
      nearest = square;
      plate = (fol_plate){.offset = {across, down}};
      owner[0] = i & (columns - 1);
      owner[1] = j & (rows - 1);
    }
  plate.edge = (sqrt(second) - sqrt(nearest)) / 2;
  fol_lattice_pair(seed + 100, owner[0], owner[1], plate.own);
  return plate;
}
