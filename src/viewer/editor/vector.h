// Points and directions, which the library takes as arrays.
#ifndef FOLIAGE_VIEWER_VECTOR_H
#define FOLIAGE_VIEWER_VECTOR_H

#include <math.h>

#define DEGREE (M_PI / 180)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef union vec {
  struct {
    double x, y, z;
  };
  double at[3];
} vec;

#define VEC(x, y, z) ((vec){{x, y, z}})
#define UP VEC(0, 1, 0)

static inline vec vec_of(const double at[3]) { return VEC(at[0], at[1], at[2]); }

static inline vec advance(vec from, vec along, double times) {
  for (int axis = 0; axis < 3; axis++) from.at[axis] += along.at[axis] * times;
  return from;
}

static inline vec between(vec from, vec to) { return advance(to, from, -1); }
static inline double dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline vec cross(vec a, vec b) {
  return VEC(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline double length(vec of) { return sqrt(dot(of, of)); }
static inline double apart(vec a, vec b) { return length(between(a, b)); }
static inline double clamp(double value, double low, double high) {
  return fmin(fmax(value, low), high);
}

#endif
