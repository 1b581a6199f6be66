// Random numbers and noise that are the same on every platform.
#ifndef FOLIAGE_BUILTIN_NOISE_H
#define FOLIAGE_BUILTIN_NOISE_H

#include "base/maths.h"

// Draw at most once in an expression: C leaves the order of two draws to the compiler.
typedef struct fol_dice {
  uint64_t seed, rolls;
} fol_dice;

// Uniform in [low, high).
double fol_roll(fol_dice *dice, double low, double high);

// Uniform within a ball about the origin.
fol_vec3 fol_roll_offset(fol_dice *dice, double radius);

// `color`, lighter or darker by up to the share `spread`, and a little warmer or cooler.
fol_vec3 fol_roll_color(fol_dice *dice, fol_vec3 color, double spread);

// Two numbers in [-1, 1) that belong to one point of the integer lattice.
static inline void fol_lattice_pair(uint64_t seed, int x, int y, double pair[2]) {
  uint64_t hash = fol_hash(seed << 48, (uint64_t)(uint16_t)x << 16 | (uint16_t)y);
  pair[0] = (double)(uint32_t)hash / 0x1p31 - 1;
  pair[1] = (double)(uint32_t)(hash >> 32) / 0x1p31 - 1;
}

// Eases from 0 at `from` to 1 at `to`, which may be the lesser.
static inline double fol_ease(double from, double to, double value) {
  double t = (value - from) / (to - from);
  t = FOL_CLAMP(t, 0, 1);
  return t * t * (3 - 2 * t);
}

// Gradient noise within about ±1, with features a unit across. Each octave adds detail of half the
// size and strength.
double fol_noise(uint64_t seed, double x, double y, int octaves);

// The same, repeating over the unit square with `columns` by `rows` features. Both are powers of 2.
double fol_tiling_noise(uint64_t seed, double u, double v, int columns, int rows, int octaves);

// Irregular plates that tile the unit square, about `columns` by `rows` of them. Both are
// powers of 2.
typedef struct fol_plate {
  double edge;      // the distance to the nearest crack, in plates
  double offset[2]; // from the plate's middle, likewise
  double own[2];    // two numbers in [-1, 1) that belong to the plate
} fol_plate;

fol_plate fol_plate_at(uint64_t seed, double u, double v, int columns, int rows);

#endif
