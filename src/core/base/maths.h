// Small maths whose results are the same on every processor and C library.
#ifndef FOLIAGE_BASE_MATHS_H
#define FOLIAGE_BASE_MATHS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define FOL_PI 3.14159265358979323846

#define FOL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define FOL_MAX(a, b) ((a) > (b) ? (a) : (b))
#define FOL_CLAMP(value, low, high) FOL_MIN(FOL_MAX(value, low), high)

typedef struct fol_vec3 {
  double x, y, z;
} fol_vec3;

static inline fol_vec3 fol_vec3_of(const double v[3]) { return (fol_vec3){v[0], v[1], v[2]}; }
static inline fol_vec3 fol_vec3_of_floats(const float v[3]) { return (fol_vec3){v[0], v[1], v[2]}; }

static inline void fol_store_floats(float out[3], fol_vec3 v) {
  out[0] = (float)v.x;
  out[1] = (float)v.y;
  out[2] = (float)v.z;
}

static inline fol_vec3 fol_add(fol_vec3 a, fol_vec3 b) {
  return (fol_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline fol_vec3 fol_sub(fol_vec3 a, fol_vec3 b) {
  return (fol_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline fol_vec3 fol_scale(fol_vec3 v, double s) {
  return (fol_vec3){v.x * s, v.y * s, v.z * s};
}
static inline fol_vec3 fol_cross(fol_vec3 a, fol_vec3 b) {
  return (fol_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double fol_dot(fol_vec3 a, fol_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double fol_length(fol_vec3 v) { return sqrt(fol_dot(v, v)); }

// The zero vector stays zero.
static inline fol_vec3 fol_normalize(fol_vec3 v) {
  double length = fol_length(v);
  return length > 0 ? fol_scale(v, 1 / length) : v;
}

// For -π/2 to π/2. A Taylor series, since C libraries round sin() differently.
static inline double fol_sin(double radians) {
  double square = radians * radians, sum = 1;
#pragma GCC unroll 9
  for (int n = 18; n > 0; n -= 2) sum = 1 - sum * (square * (1.0 / (n * (n + 1))));
  return radians * sum;
}

// Exact at multiples of 90°.
static inline double fol_sin_degrees(double degrees) {
  double turn = remainder(degrees, 360);
  if (fabs(turn) > 90) turn = copysign(180, turn) - turn;
  return fabs(turn) == 90 ? turn / 90 : fol_sin(turn * (FOL_PI / 180));
}

static inline double fol_cos_degrees(double degrees) { return fol_sin_degrees(90 - degrees); }

// Folds a value into a running hash. For a given hash, distinct values give distinct results.
static inline uint64_t fol_hash(uint64_t hash, uint64_t value) {
  uint64_t mixed = (hash ^ value) + 0x9e3779b97f4a7c15u;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9u;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebu;
  return mixed ^ mixed >> 31;
}

// For data with no padding.
static inline uint64_t fol_hash_bytes(uint64_t hash, const void *data, size_t size) {
  uint64_t sum = 0;
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, (const char *)data + at, FOL_MIN(sizeof word, size - at));
    sum += fol_hash(hash + at * 0x9e3779b97f4a7c15u, word);
  }
  return sum;
}

static inline uint64_t fol_hash_text(uint64_t hash, const char *text) {
  for (; *text; text++) hash = fol_hash(hash, (unsigned char)*text);
  return hash;
}

#endif
