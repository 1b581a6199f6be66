// Numbers to and from text, the same in every locale.
#ifndef FOLIAGE_TEXT_NUMBER_H
#define FOLIAGE_TEXT_NUMBER_H

#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// As strtod() in the C locale.
static inline double fol_parse_number(const char *text, char **end) {
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) return strtod("", end);
  double value = strtod_l(text, end, plain);
  freelocale(plain);
  return value;
}

// The fol_put functions write no terminator, and return the end of the number. They may write over
// FOL_PUT_SLACK bytes past that end.
#define FOL_PUT_SLACK 8

// Always inlined, so that each division is by a constant.
#define FOL_PUT __attribute__((always_inline)) static inline

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first digit is a word's low byte");

#define FOL_ZEROS 0x3030303030303030u

// The digits of a value below 10^8, one to a byte. Each step halves every group of them at once.
FOL_PUT uint64_t fol_spread_digits(uint32_t value) {
  uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
  uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fu;
  uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000fu;
  return tens | (twos - 10 * tens) << 8;
}

// The last `count` of those eight.
FOL_PUT char *fol_put_digits(char *out, uint64_t digits, int count) {
  uint64_t text = (digits | FOL_ZEROS) >> 8 * (8 - count);
  memcpy(out, &text, sizeof text);
  return out + count;
}

// How many are left without leading zeros, and at least `fewest`.
FOL_PUT int fol_count_digits(uint64_t digits, int fewest) {
  return 8 - __builtin_ctzll(digits | (uint64_t)1 << 8 * (8 - fewest)) / 8;
}

static inline char *fol_put_unsigned(char *out, uint64_t value) {
  const uint64_t group = 100000000;
  uint64_t first = value >= group ? value / group : value;
  if (first >= group) first = value / (group * group);
  uint64_t digits = fol_spread_digits((uint32_t)first);
  out = fol_put_digits(out, digits, fol_count_digits(digits, 1));
  if (value >= group * group)
    out = fol_put_digits(out, fol_spread_digits((uint32_t)(value / group % group)), 8);
  return value >= group ? fol_put_digits(out, fol_spread_digits((uint32_t)(value % group)), 8)
                        : out;
}

FOL_PUT uint32_t fol_power_of_ten(int exponent) {
  static const uint32_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
  return powers[exponent];
}

// A whole number of units of the last decimal.
FOL_PUT char *fol_put_units(char *out, int64_t units, int decimals) {
  *out = '-';
  out += units < 0;
  uint64_t size = units < 0 ? -(uint64_t)units : (uint64_t)units, digits;
  if (size < 100000000) {
    digits = fol_spread_digits((uint32_t)size);
    out = fol_put_digits(out, digits, fol_count_digits(digits, decimals + 1)) - decimals;
  } else {
    digits = fol_spread_digits((uint32_t)(size % fol_power_of_ten(decimals)));
    out = fol_put_unsigned(out, size / fol_power_of_ten(decimals));
  }
  *out = '.';
  return fol_put_digits(out + 1, digits, decimals);
}

// As printf("%.*f"), except that zero has no sign. For 1 to 6 decimals and a value below 10^10.
FOL_PUT char *fol_put_fixed(char *out, double value, int decimals) {
  double scaled = value * fol_power_of_ten(decimals);
  int64_t rounded = llrint(scaled);
  if (fabs(scaled - (double)rounded) == 0.5) {
    // The product may have been rounded onto the tie: what that lost says which side it was on.
    double lost = fma(value, fol_power_of_ten(decimals), -scaled);
    if (lost != 0) rounded = (int64_t)(scaled + copysign(0.5, lost));
  }
  return fol_put_units(out, rounded, decimals);
}

// The same, but quicker: a float's product is exact.
FOL_PUT char *fol_put_float(char *out, float value, int decimals) {
  return fol_put_units(out, llrint((double)value * fol_power_of_ten(decimals)), decimals);
}

#endif
