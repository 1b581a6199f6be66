// Checking the numbers that callers give.
#include "base/check.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

bool fol_check_range(fol_error *error, const char *field, double value, double low, double high) {
  if (value >= low && value <= high) return true;
  if (isnan(value)) return fol_fail(error, FOL_INVALID, field, "%s is NaN, not a number", field);
  if (value < low && high >= FLT_MAX)
    return fol_fail(error, FOL_INVALID, field, "%s is %g, but must be %g or more", field, value,
                    low);
  return fol_fail(error, FOL_INVALID, field, "%s is %g, but must be from %g to %g", field, value,
                  low, high);
}

bool fol_check_positive(fol_error *error, const char *field, double value, double high) {
  if (value <= 0)
    return fol_fail(error, FOL_INVALID, field, "%s is %g, but must be above 0", field, value);
  return fol_check_range(error, field, value, 0, high);
}

bool fol_check_vector(fol_error *error, const char *field, const double values[3], double low,
                      double high) {
  for (int axis = 0; axis < 3; axis++)
    if (!fol_check_range(error, field, values[axis], low, high)) return false;
  return true;
}

bool fol_check_region(fol_error *error, fol_region region) {
  return (region.min_x <= region.max_x && region.min_z <= region.max_z) ||
         fol_fail(error, FOL_INVALID, "region",
                  "region runs from (%g, %g) to (%g, %g), but its min must not be above its max",
                  region.min_x, region.min_z, region.max_x, region.max_z);
}

bool fol_check_name(fol_error *error, const char *name) {
  return (name && *name) || fol_fail(error, FOL_INVALID, "name", "name is missing");
}

bool fol_check_limits(fol_error *error, const char *what, double min, double max, double low,
                      double high) {
  char min_field[sizeof error->field], max_field[sizeof error->field];
  snprintf(min_field, sizeof min_field, "min_%s", what);
  snprintf(max_field, sizeof max_field, "max_%s", what);
  if (!fol_check_range(error, min_field, min, low, high) ||
      !fol_check_range(error, max_field, max, low, high))
    return false;
  return min <= max || fol_fail(error, FOL_INVALID, min_field, "%s is %g, above %s, which is %g",
                                min_field, min, max_field, max);
}
