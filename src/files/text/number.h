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

// The fol_put functions write no terminator, and return the end of what they wrote.

// The last `count` digits of `value`, with leading zeros.
static inline char *fol_put_digits(char *out, uint32_t value, int count) {
  static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                              "25262728293031323334353637383940414243444546474849"
                              "50515253545556575859606162636465666768697071727374"
                              "75767778798081828384858687888990919293949596979899";
  int left = count;
  for (; left >= 2; left -= 2, value /= 100)
    memcpy(out + left - 2, pairs + (size_t)(value % 100) * 2, 2);
  if (left) *out = (char)('0' + value % 10);
  return out + count;
}

static inline char *fol_put_unsigned(char *out, uint64_t value) {
  const uint32_t group = 100000000;
  if (value >= group)
    return fol_put_digits(fol_put_unsigned(out, value / group), (uint32_t)(value % group), 8);
  int count = 1;
  for (uint32_t limit = 10; value >= limit; limit *= 10) count++;
  return fol_put_digits(out, (uint32_t)value, count);
}

// As printf("%.*f"), except that zero has no sign. For 1 to 6 decimals and a value below 10^9.
static inline char *fol_put_fixed(char *out, double value, int decimals) {
  static const uint32_t units[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
  uint32_t unit = units[decimals];
  double scaled = fabs(value) * unit;
  int64_t rounded = llrint(scaled);
  if (fabs(scaled - (double)rounded) == 0.5) {
    // The product may have been rounded onto the tie: what that lost says which side it was on.
    double lost = fma(fabs(value), unit, -scaled);
    if (lost != 0) rounded = (int64_t)scaled + (lost > 0);
  }
  *out = '-';
  out += (value < 0) & (rounded != 0);
  uint64_t whole = (uint64_t)rounded / unit;
  out = whole < 10 ? fol_put_digits(out, (uint32_t)whole, 1) : fol_put_unsigned(out, whole);
  *out++ = '.';
  return fol_put_digits(out, (uint32_t)((uint64_t)rounded % unit), decimals);
}

#endif
