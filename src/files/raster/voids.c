// Finding a raster's holes, and measuring what is left.
#include "raster/raster.h"

#include "base/array.h"
#include "base/error.h"
#include "base/maths.h"

// Tools mark voids with a float near the largest, and do not always say that they have.
#define VOID_MAGNITUDE 1e30f
#define FILL_DEPTH 500.0 // metres: no shore is a cliff this tall all along

void fol_make_holes(fol_raster *raster, float value) {
  float *values = raster->values;
  for (size_t i = 0, count = fol_count_samples(raster); i < count; i++)
    values[i] = values[i] == value ? NAN : values[i];
}

bool fol_measure_raster(fol_raster *raster, fol_error *error) {
  size_t count = fol_count_samples(raster), holes = 0;
  float min = INFINITY, max = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    float value = raster->values[i];
    if (value >= min && value <= max) continue;
    if (fabsf(value) < VOID_MAGNITUDE) {
      min = FOL_MIN(min, value);
      max = FOL_MAX(max, value);
    } else {
      raster->values[i] = NAN;
      holes++;
    }
  }
  raster->min = min;
  raster->max = max;
  raster->holes = holes;
  return holes < count || fol_fail(error, FOL_INVALID, NULL, "every sample is marked as no data");
}

static bool is_usual_void(float value) {
  static const float voids[] = {-9999, -32767, -32768, -99999, -999999, -2147483648.0f};
  for (size_t i = 0; i < FOL_COUNT_OF(voids); i++)
    if (value == voids[i]) return true;
  return false;
}

// Infinite if there is none.
static float find_least_above(const fol_raster *raster, float floor) {
  float least = INFINITY;
  for (size_t i = 0, count = fol_count_samples(raster); i < count; i++)
    if (raster->values[i] < least && raster->values[i] > floor) least = raster->values[i];
  return least;
}

// Such a value is real where others lead up to it, as on the floor of an ocean trench.
bool fol_find_voids(fol_raster *raster, fol_error *error) {
  while (fol_measure_raster(raster, error)) {
    if (!is_usual_void(raster->min)) return true;
    float next = find_least_above(raster, raster->min);
    if (is_usual_void(next)) next = find_least_above(raster, next);
    if (next < 0.97f * raster->min) return true;
    fol_make_holes(raster, raster->min);
  }
  return false;
}

uint64_t fol_count_fill(const fol_raster *raster) {
  if (!raster->place.kind || raster->min != 0) return 0;
  float least = find_least_above(raster, 0);
  if (least * raster->unit < FILL_DEPTH || least >= raster->max) return 0;
  uint64_t zeros = 0;
  for (size_t i = 0, count = fol_count_samples(raster); i < count; i++)
    zeros += raster->values[i] == 0;
  return zeros;
}
