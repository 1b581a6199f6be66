// The operations of place/lanes.h for one lane, in plain C.
#ifndef FOLIAGE_PLACE_LANES_SCALAR_H
#define FOLIAGE_PLACE_LANES_SCALAR_H

typedef bool bools;

RULE bools both(bools a, bools b) { return a && b; }
RULE bools negated(bools a) { return !a; }
RULE bools equal_ints(ints a, ints b) { return a == b; }
RULE bools less_floats(floats a, floats b) { return a < b; }
RULE bools less_ints(ints a, ints b) { return a < b; }
RULE bools less_uints(uints a, uints b) { return a < b; }
RULE floats choose_floats(bools first, floats a, floats b) { return first ? a : b; }
RULE ints choose_ints(bools first, ints a, ints b) { return first ? a : b; }
RULE floats min_floats(floats a, floats b) { return a < b ? a : b; }
RULE floats max_floats(floats a, floats b) { return a > b ? a : b; }
RULE ints min_ints(ints a, ints b) { return a < b ? a : b; }
RULE ints max_ints(ints a, ints b) { return a > b ? a : b; }
RULE floats to_floats(ints value) { return (float)value; }
RULE ints toward_zero(floats value) { return (int32_t)value; }
RULE ints nearest(floats value) { return (int32_t)lrintf(value); }
RULE floats root(floats value) { return sqrtf(value); }
RULE uint32_t lane_bits(bools mask) { return mask; }

RULE void store_chosen(uint32_t *to, uints value, uint32_t bits) {
  (void)bits;
  *to = value;
}

RULE float_pair gather_pair(float_buffer values, uint32_t offset, uints index) {
  const float *pair = (const float *)values.at + offset + index;
  return (float_pair){pair[0], pair[1]};
}

RULE words gather_words(row_buffer rows, uint32_t offset, uints index) {
  words row;
  memcpy(&row, (const words *)rows.at + offset + index, sizeof row);
  return row;
}

RULE void store_structs(char *to, const words rows[4], size_t size, uint32_t count) {
  (void)count;
  memcpy(to, rows, size);
}

#endif
