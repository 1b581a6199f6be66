// The readers of the plain kinds of value that keys take.
#ifndef FOLIAGE_SCENE_VALUES_H
#define FOLIAGE_SCENE_VALUES_H

#include "scene/keys.h"

fol_value_reader fol_read_bool;
fol_value_reader fol_read_uint32;
fol_value_reader fol_read_float;    // any, for the core to check
fol_value_reader fol_read_fraction; // a float from 0 to 1
fol_value_reader fol_read_point;    // double[3], within the world's limits
fol_value_reader fol_read_entry;    // a const fol_yaml_entry *, whatever it holds, to read later
fol_value_reader fol_read_name;     // likewise, if it holds text

// Any but NaN.
bool fol_get_number(const fol_yaml_entry *entry, double *number, fol_error *error);

bool fol_get_float_within(const fol_yaml_entry *entry, double low, double high, float *number,
                          fol_error *error);

// A list of exactly `count`. `form` shows what is wanted, as "[x, y, z]" does.
bool fol_get_numbers(const fol_yaml_entry *entry, size_t count, const char *form, double *numbers,
                     fol_error *error);

#endif
