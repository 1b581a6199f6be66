// Checking the numbers that callers give. Each returns false, with an error that names the field.
#ifndef FOLIAGE_BASE_CHECK_H
#define FOLIAGE_BASE_CHECK_H

#include "base/error.h"

bool fol_check_range(fol_error *error, const char *field, double value, double low, double high);
bool fol_check_positive(fol_error *error, const char *field, double value, double high);
bool fol_check_vector(fol_error *error, const char *field, const double values[3], double low,
                      double high);
bool fol_check_region(fol_error *error, fol_region region);
bool fol_check_name(fol_error *error, const char *name);

// Of the fields min_<what> and max_<what>: both in range, and in order.
bool fol_check_limits(fol_error *error, const char *what, double min, double max, double low,
                      double high);

#endif
