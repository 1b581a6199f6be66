// The readers of the plain kinds of value that keys take.
#include "scene/values.h"

#include "base/check.h"
#include "text/number.h"

#include <strings.h>

static bool is_text(const fol_yaml_entry *entry) {
  return entry->value->kind == FOL_NODE_TEXT && entry->value->text[0];
}

bool fol_read_bool(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
  for (size_t i = 0; is_text(entry) && i < FOL_COUNT_OF(words); i++)
    if (strcasecmp(entry->value->text, words[i]) == 0) {
      *(bool *)out = i % 2;
      return true;
    }
  return fol_refuse_value(entry, "true or false", error);
}

bool fol_get_number(const fol_yaml_entry *entry, double *number, fol_error *error) {
  *number = NAN;
  if (is_text(entry)) {
    const char *text = entry->value->text;
    char *end = NULL;
    double parsed = fol_parse_number(text, &end);
    if (!*end && isfinite(parsed)) *number = parsed;
    if (strcasecmp(text + (text[0] == '-' || text[0] == '+'), ".inf") == 0)
      *number = text[0] == '-' ? -INFINITY : INFINITY;
  }
  return !isnan(*number) || fol_refuse_value(entry, "a number", error);
}

bool fol_get_float_within(const fol_yaml_entry *entry, double low, double high, float *number,
                          fol_error *error) {
  double value;
  if (!fol_get_number(entry, &value, error)) return false;
  *number = (float)value;
  if (fol_check_range(error, entry->key, value, low, high)) return true;
  fol_locate_error(error, entry);
  return false;
}

bool fol_get_numbers(const fol_yaml_entry *entry, size_t count, const char *form, double *numbers,
                     fol_error *error) {
  const fol_node *list = entry->value;
  if (list->kind != FOL_NODE_LIST || list->entries.count != count)
    return fol_refuse_value(entry, form, error);
  for (size_t i = 0; i < count; i++)
    if (!fol_get_number(&list->entries.items[i], &numbers[i], error)) return false;
  return true;
}

bool fol_read_uint32(const fol_yaml_entry *entry, void *out, fol_error *error) {
  double value;
  if (!fol_get_number(entry, &value, error) || value < 0 || value > UINT32_MAX ||
      value != floor(value))
    return fol_refuse_value(entry, "a whole number from 0 to 4294967295", error);
  *(uint32_t *)out = (uint32_t)value;
  return true;
}

bool fol_read_float(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, -INFINITY, INFINITY, out, error);
}

bool fol_read_fraction(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0, 1, out, error);
}

bool fol_read_point(const fol_yaml_entry *entry, void *out, fol_error *error) {
  if (!fol_get_numbers(entry, 3, "[x, y, z]", out, error)) return false;
  if (fol_check_vector(error, entry->key, out, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE))
    return true;
  fol_locate_error(error, entry);
  return false;
}

bool fol_read_entry(const fol_yaml_entry *entry, void *out, fol_error *error) {
  (void)error;
  *(const fol_yaml_entry **)out = entry;
  return true;
}

bool fol_read_name(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return is_text(entry) ? fol_read_entry(entry, out, error)
                        : fol_refuse_value(entry, "a name", error);
}
