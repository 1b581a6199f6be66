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
fol_value_reader fol_read_names;    // likewise, if it holds one name or a list of them
fol_value_reader fol_read_reach;    // a float from 0 to FOL_MAX_REACH
fol_value_reader fol_read_bearing;  // a float of degrees, from a number or a point of the compass
fol_value_reader fol_read_color;    // float[3], linear
fol_value_reader fol_read_plan_or_space; // double[3]; [x, z] leaves y as it is

// A list's items. One may stand without brackets.
const fol_yaml_entry *fol_get_items(const fol_yaml_entry *list, size_t *count);

// Of an entry that fol_read_names() took, or null. free() the names. False when memory runs out.
bool fol_list_names(const fol_yaml_entry *list, const char *const **names, uint32_t *count);

// The place of the entry's word, in either case, in a list that ends with null. -1 on failure.
int fol_get_choice(const fol_yaml_entry *entry, const char *const *words, fol_error *error);

// Any but NaN.
bool fol_get_number(const fol_yaml_entry *entry, double *number, fol_error *error);

bool fol_get_float_within(const fol_yaml_entry *entry, double low, double high, float *number,
                          fol_error *error);

// A list of exactly `count`. `form` shows what is wanted, as "[x, y, z]" does.
bool fol_get_numbers(const fol_yaml_entry *entry, size_t count, const char *form, double *numbers,
                     fol_error *error);

#endif
