// The operations of place/lanes.h for 4 lanes on any processor, 8 on AVX2 and 16 on AVX-512.
#ifndef FOLIAGE_PLACE_LANES_VECTOR_H
#define FOLIAGE_PLACE_LANES_VECTOR_H

#ifdef __SSE2__
#include <immintrin.h>
#endif

typedef uint32_t quad __attribute__((vector_size(16)));
typedef uint64_t quad_halves __attribute__((vector_size(16)));

RULE floats to_floats(ints value) { return __builtin_convertvector(value, floats); }
RULE ints toward_zero(floats value) { return __builtin_convertvector(value, ints); }

// NOLINTBEGIN(portability-simd-intrinsics): this file is where they belong

#if FOL_LANES == 16

#define X86(operation) _mm512_##operation
typedef __m512i native;
typedef __mmask16 bools;

RULE bools both(bools a, bools b) { return _kand_mask16(a, b); }
RULE bools negated(bools a) { return _knot_mask16(a); }
RULE bools equal_ints(ints a, ints b) { return _mm512_cmpeq_epi32_mask((native)a, (native)b); }
RULE bools less_floats(floats a, floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
RULE bools less_ints(ints a, ints b) { return _mm512_cmplt_epi32_mask((native)a, (native)b); }
RULE bools less_uints(uints a, uints b) { return _mm512_cmplt_epu32_mask((native)a, (native)b); }
RULE floats choose_floats(bools first, floats a, floats b) {
  return _mm512_mask_blend_ps(first, b, a);
}
RULE uint32_t lane_bits(bools mask) { return mask; }

RULE void store_chosen(uint32_t *to, uints value, uint32_t bits) {
  store_uints(to, (uints)_mm512_mask_compress_epi32((native)value, (bools)bits, (native)value));
}

RULE uints join_quads(const quad *quads) {
  native low = _mm512_inserti32x4(_mm512_castsi128_si512((__m128i)quads[0]), (__m128i)quads[1], 1);
  return (uints)_mm512_inserti32x4(_mm512_inserti32x4(low, (__m128i)quads[2], 2), (__m128i)quads[3],
                                   3);
}

#else

typedef ints bools;

RULE bools both(bools a, bools b) { return a & b; }
RULE bools negated(bools a) { return ~a; }
RULE bools equal_ints(ints a, ints b) { return a == b; }
RULE bools less_floats(floats a, floats b) { return a < b; }
RULE bools less_ints(ints a, ints b) { return a < b; }
RULE bools less_uints(uints a, uints b) { return a < b; }

#endif

#if FOL_LANES == 8

#define X86(operation) _mm256_##operation
typedef __m256i native;

RULE floats choose_floats(bools first, floats a, floats b) {
  return _mm256_blendv_ps(b, a, (floats)first);
}
RULE uint32_t lane_bits(bools mask) { return (uint32_t)_mm256_movemask_ps((floats)mask); }

RULE void store_chosen(uint32_t *to, uints value, uint32_t bits) {
  uint64_t lanes = _pext_u64(0x0706050403020100u, _pdep_u64(bits, 0x0101010101010101u) * 0xffu);
  native order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)lanes));
  store_uints(to, (uints)_mm256_permutevar8x32_epi32((native)value, order));
}

RULE uints join_quads(const quad *quads) {
  return (uints)_mm256_set_m128i((__m128i)quads[1], (__m128i)quads[0]);
}

#elif FOL_LANES == 4

RULE floats choose_floats(bools first, floats a, floats b) {
  return (floats)((first & (ints)a) | (~first & (ints)b));
}

RULE void store_chosen(uint32_t *to, uints value, uint32_t bits) {
  for (int lane = 0; lane < FOL_LANES; lane++) {
    *to = value[lane];
    to += bits >> lane & 1u;
  }
}

RULE uints join_quads(const quad *quads) { return quads[0]; }

#ifdef __SSE2__
#define X86(operation) _mm_##operation
RULE uint32_t lane_bits(bools mask) { return (uint32_t)_mm_movemask_ps((floats)mask); }
#else
RULE uint32_t lane_bits(bools mask) {
  uints bits = (uints)mask & (uints){1, 2, 4, 8};
  return bits[0] | bits[1] | bits[2] | bits[3];
}
#endif

#endif

RULE ints choose_ints(bools first, ints a, ints b) {
  return (ints)choose_floats(first, (floats)a, (floats)b);
}

#ifdef X86
RULE ints nearest(floats value) { return (ints)X86(cvtps_epi32)(value); }
RULE floats root(floats value) { return X86(sqrt_ps)(value); }
RULE floats min_floats(floats a, floats b) { return X86(min_ps)(a, b); }
RULE floats max_floats(floats a, floats b) { return X86(max_ps)(a, b); }
#else
RULE floats min_floats(floats a, floats b) { return choose_floats(a < b, a, b); }
RULE floats max_floats(floats a, floats b) { return choose_floats(a > b, a, b); }
RULE ints nearest(floats value) {
  return toward_zero((floats){rintf(value[0]), rintf(value[1]), rintf(value[2]), rintf(value[3])});
}
RULE floats root(floats value) {
  return (floats){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
}
#endif

#if FOL_LANES == 4
RULE ints min_ints(ints a, ints b) { return choose_ints(a < b, a, b); }
RULE ints max_ints(ints a, ints b) { return choose_ints(a < b, b, a); }
#else
RULE ints min_ints(ints a, ints b) { return (ints)X86(min_epi32)((native)a, (native)b); }
RULE ints max_ints(ints a, ints b) { return (ints)X86(max_epi32)((native)a, (native)b); }

RULE uints look_up_bytes(uints table, uints index) {
  return (uints)X86(shuffle_epi8)((native)table, (native)index);
}

RULE uints repeat_quad(quad value) { return join_quads((quad[]){value, value, value, value}); }

RULE uints reverse_bits(uints bits) {
  uints nibbles = repeat_quad((quad){0x0c040800, 0x0e060a02, 0x0d050901, 0x0f070b03});
  bits = look_up_bytes(nibbles << 4, bits & 0x0f0f0f0fu) |
         look_up_bytes(nibbles, bits >> 4 & 0x0f0f0f0fu);
  return look_up_bytes(bits, repeat_quad((quad){0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f}));
}
#endif

// NOLINTEND(portability-simd-intrinsics)

// In every group of four lanes, takes two from `a` and two from `b`, by their place in the group.
#define PICK_4(i, j, k, l, at)                                                                     \
  (at) + (i), (at) + (j), (at) + FOL_LANES + (k), (at) + FOL_LANES + (l)
#define PICK_8(i, j, k, l, at) PICK_4(i, j, k, l, at), PICK_4(i, j, k, l, (at) + 4)
#define PICK_16(i, j, k, l, at) PICK_8(i, j, k, l, at), PICK_8(i, j, k, l, (at) + 8)
#define PICK_FOR(lanes) PICK_##lanes
#define PICK_ALL(lanes) PICK_FOR(lanes)
#define PICK(a, b, i, j, k, l)                                                                     \
  __builtin_shufflevector((floats)(a), (floats)(b), PICK_ALL(FOL_LANES)(i, j, k, l, 0))

// Gathers are plain loads and shuffles: the processors' own gathers fetch one word at a time.
FOL_STRUCT(spilled) { _Alignas(uints) uint32_t lanes[FOL_LANES]; };

RULE spilled spill(uints index) {
  spilled result;
  store_uints(result.lanes, index);
  __asm__("" : "+m"(result)); // reading lanes from memory is faster than extracting them
  return result;
}

RULE uints gather_two_pairs(const float *values, const uint32_t *index) {
  quad quads[FOL_LANES / 4];
  for (size_t group = 0; group < FOL_LANES / 4; group++) {
    uint64_t low = 0, high = 0;
    memcpy(&low, values + index[4 * group], sizeof low);
    memcpy(&high, values + index[4 * group + 1], sizeof high);
    quads[group] = (quad)(quad_halves){low, high};
  }
  return join_quads(quads);
}

RULE float_pair gather_pair(float_buffer values, uint32_t offset, uints index) {
  spilled at = spill(index);
  uints low = gather_two_pairs((const float *)values.at + offset, at.lanes);
  uints high = gather_two_pairs((const float *)values.at + offset, at.lanes + 2);
  return (float_pair){PICK(low, high, 0, 2, 0, 2), PICK(low, high, 1, 3, 1, 3)};
}

RULE uints gather_quads(const uint32_t *rows, const uint32_t *index) {
  quad quads[FOL_LANES / 4];
  for (size_t group = 0; group < FOL_LANES / 4; group++)
    memcpy(&quads[group], rows + index[4 * group], sizeof(quad));
  return join_quads(quads);
}

// Within each group of four lanes.
RULE words transposed(words in) {
  floats ab_xy = PICK(in.x, in.y, 0, 1, 0, 1), ab_zw = PICK(in.x, in.y, 2, 3, 2, 3);
  floats cd_xy = PICK(in.z, in.w, 0, 1, 0, 1), cd_zw = PICK(in.z, in.w, 2, 3, 2, 3);
  return (words){(uints)PICK(ab_xy, cd_xy, 0, 2, 0, 2), (uints)PICK(ab_xy, cd_xy, 1, 3, 1, 3),
                 (uints)PICK(ab_zw, cd_zw, 0, 2, 0, 2), (uints)PICK(ab_zw, cd_zw, 1, 3, 1, 3)};
}

RULE words gather_words(row_buffer rows, uint32_t offset, uints index) {
  spilled at = spill(index << 2);
  const uint32_t *first = (const uint32_t *)rows.at + 4 * (size_t)offset;
  return transposed((words){gather_quads(first, at.lanes), gather_quads(first, at.lanes + 1),
                            gather_quads(first, at.lanes + 2), gather_quads(first, at.lanes + 3)});
}

#if FOL_LANES == 16
// Whole cache lines at a time. Given the four rows of four lanes, one from each group.
// NOLINTBEGIN(portability-simd-intrinsics)
RULE void store_lines(char *to, uints a, uints b, uints c, uints d) {
  __m512 ab_low = _mm512_shuffle_f32x4((floats)a, (floats)b, 0x44);
  __m512 ab_high = _mm512_shuffle_f32x4((floats)a, (floats)b, 0xee);
  __m512 cd_low = _mm512_shuffle_f32x4((floats)c, (floats)d, 0x44);
  __m512 cd_high = _mm512_shuffle_f32x4((floats)c, (floats)d, 0xee);
  _mm512_storeu_ps(to, _mm512_shuffle_f32x4(ab_low, cd_low, 0x88));
  _mm512_storeu_ps(to + 256, _mm512_shuffle_f32x4(ab_low, cd_low, 0xdd));
  _mm512_storeu_ps(to + 512, _mm512_shuffle_f32x4(ab_high, cd_high, 0x88));
  _mm512_storeu_ps(to + 768, _mm512_shuffle_f32x4(ab_high, cd_high, 0xdd));
}
// NOLINTEND(portability-simd-intrinsics)
#endif

RULE void store_structs(char *to, const words rows[4], size_t size, uint32_t count) {
#if FOL_LANES == 16
  if (size == 64 && count >= FOL_LANES) {
    words a = transposed(rows[0]), b = transposed(rows[1]), c = transposed(rows[2]),
          d = transposed(rows[3]);
    store_lines(to, a.x, b.x, c.x, d.x);
    store_lines(to + 64, a.y, b.y, c.y, d.y);
    store_lines(to + 128, a.z, b.z, c.z, d.z);
    store_lines(to + 192, a.w, b.w, c.w, d.w);
    return;
  }
#endif
  words parts[4];
  for (size_t row = 0; 16 * row < size; row++) parts[row] = transposed(rows[row]);
#pragma GCC unroll 16
  for (size_t lane = 0; lane < FOL_LANES; lane++)
    for (size_t row = 0; lane < count && 16 * row < size; row++)
      memcpy(to + lane * size + 16 * row,
             (const char *)&parts[row] + lane % 4 * sizeof(uints) + lane / 4 * 16,
             size - 16 * row < 16 ? size - 16 * row : 16);
}

#endif
