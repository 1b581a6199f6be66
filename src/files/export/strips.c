// Quaternions and decimal text for a strip at a time, in loops that a compiler turns into vectors.
#include "export/strips.h"

#include "read/rotation.h"

#ifdef __x86_64__
#define WIDEST __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST
#endif

#define LANE __attribute__((always_inline)) static inline

// Each row is an up vector and a yaw, and becomes a quaternion.
WIDEST static void turn_rows(float (*rows)[4], size_t count) {
  for (size_t i = 0; i < count; i++) fol_rotation_of(rows[i], rows[i][3], rows[i]);
}

void fol_find_rotations(const fol_plant *plants, const uint32_t *order, size_t count,
                        float (*rotations)[4]) {
  for (size_t i = 0; i < count; i++) {
    const fol_plant *plant = &plants[order ? order[i] : i];
    memcpy(rotations[i], plant->up, sizeof plant->up);
    rotations[i][3] = plant->yaw;
  }
  turn_rows(rotations, count);
}

// The exact product, rounded to a whole number with ties to even. `unit` has at most 26 bits.
LANE double round_product(double value, double unit) {
  double product = value * unit, rounded = product + 0x1p52 - 0x1p52;
  // The product may have been rounded onto a tie. What that lost, which Dekker's split finds
  // exactly, says which side it was on.
  double spread = value * (0x1p27 + 1), high = spread - (spread - value);
  double lost = (high * unit - product) + (value - high) * unit;
  double nudge = lost == 0 ? rounded - product : copysign(0.5, lost);
  return fabs(product - rounded) == 0.5 ? product + nudge : rounded;
}

// The characters of a value below 10^4, the first in the low byte.
LANE uint32_t spell_four(uint32_t value) {
  uint32_t hundreds = value * 5243 >> 19, twos = hundreds | (value - 100 * hundreds) << 16;
  uint32_t tens = twos * 103 >> 10 & 0x000f000fu;
  return tens | (twos - 10 * tens) << 8 | 0x30303030u;
}

WIDEST static void spell(fol_figures *figures, size_t count, uint32_t decimals) {
  const uint32_t unit = decimals == 4 ? 10000 : 1000000, shift = 8 * (decimals - 3);
  const uint32_t early_decimals = decimals == 4 ? 0 : 0xffff0000u;
  const double largest = decimals == 4 ? 2e9 : 1e9 - 1;
  for (size_t i = 0; i < count; i++) {
    double value = figures->values[i], size = FOL_MIN(fabs(value), largest);
    uint32_t whole = (uint32_t)(int32_t)size;
    uint32_t part = (uint32_t)(int32_t)round_product(size - (int32_t)whole, unit);
    whole += part == unit;
    part = part == unit ? 0 : part;
    uint32_t billions = spell_four(whole / 100000000), millions = spell_four(whole / 10000 % 10000);
    uint32_t ones = spell_four(whole % 10000), zeros = 14 - decimals;
    figures->text[i][0] = billions >> shift | millions << (32 - shift);
    figures->text[i][1] = millions >> shift | ones << (32 - shift);
    figures->text[i][2] =
        ones >> shift | (uint32_t)'.' << (32 - shift) | (spell_four(part / 10000) & early_decimals);
    figures->text[i][3] = spell_four(part % 10000);
#pragma GCC unroll 9
    for (uint32_t digit = 0, power = 10; digit < 9; digit++, power *= 10) zeros -= whole >= power;
    figures->zeros[i] = zeros;
    figures->negative[i] = (uint32_t)(int32_t)(value < 0 ? 1.0 : 0.0) & ((whole | part) != 0);
  }
}

void fol_spell(fol_figures *figures, size_t count, int decimals) {
  spell(figures, count, (uint32_t)decimals);
}
