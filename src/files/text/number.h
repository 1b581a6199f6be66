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

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first digit is a word's low byte");

// The digits of a value below 10^8, one to a byte. Each step halves every group of them at once.
static inline uint64_t fol_spread_digits(uint32_t value) {
  uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
  uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fu;
  uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000fu;
  return tens | (twos - 10 * tens) << 8;
}

// The last `count` of those eight.
static inline char *fol_put_digits(char *out, uint64_t digits, int count) {
  uint64_t text = (digits | 0x3030303030303030u) >> 8 * (8 - count);
  memcpy(out, &text, sizeof text);
  return out + count;
}

// Writes no terminator, and returns the end of the number. It may write over 7 bytes past that.
static inline char *fol_put_unsigned(char *out, uint64_t value) {
  const uint64_t group = 100000000;
  uint64_t first = value >= group ? value / group : value;
  if (first >= group) first = value / (group * group);
  uint64_t digits = fol_spread_digits((uint32_t)first);
  out = fol_put_digits(out, digits, 8 - __builtin_ctzll(digits | (uint64_t)1 << 56) / 8);
  if (value >= group * group)
    out = fol_put_digits(out, fol_spread_digits((uint32_t)(value / group % group)), 8);
  return value >= group ? fol_put_digits(out, fol_spread_digits((uint32_t)(value % group)), 8)
                        : out;
}

// The same with up to 8 decimals, in any locale, for a value below 10^10.
static inline char *fol_put_fixed(char *out, double value, int decimals) {
  uint64_t unit = 1;
  for (int i = 0; i < decimals; i++) unit *= 10;
  uint64_t rounded = (uint64_t)llrint(fabs(value) * (double)unit);
  if (value < 0 && rounded) *out++ = '-';
  out = fol_put_unsigned(out, rounded / unit);
  *out++ = '.';
  return fol_put_digits(out, fol_spread_digits((uint32_t)(rounded % unit)), decimals);
}

#endif
