// The readers of the plain kinds of value that keys take.
#include "scene/values.h"

#include "base/check.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

int fol_get_choice(const fol_yaml_entry *entry, const char *const *words, fol_error *error) {
  char wanted[256] = "";
  for (int i = 0; words[i]; i++) {
    if (is_text(entry) && strcasecmp(entry->value->text, words[i]) == 0) return i;
    const char *joint = words[i + 1] ? ", " : " or ";
    size_t length = strlen(wanted);
    snprintf(wanted + length, sizeof wanted - length, "%s%s", i ? joint : "", words[i]);
  }
  fol_refuse_value(entry, wanted, error);
  return -1;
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

bool fol_read_reach(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0, FOL_MAX_REACH, out, error);
}

bool fol_read_bearing(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const char *const points[] = {"north", "northeast", "east", "southeast",
                                       "south", "southwest", "west", "northwest"};
  for (size_t i = 0; is_text(entry) && i < FOL_COUNT_OF(points); i++)
    if (strcasecmp(entry->value->text, points[i]) == 0) {
      *(float *)out = 45 * (float)i;
      return true;
    }
  if (!fol_get_number(entry, &(double){0}, error))
    return fol_refuse_value(entry, "degrees from north, or north, northeast, east and so on",
                            error);
  return fol_get_float_within(entry, -360, 360, out, error);
}

static float to_linear(unsigned long srgb) {
  float value = (float)srgb / 255;
  return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

bool fol_read_color(const fol_yaml_entry *entry, void *out, fol_error *error) {
  float *color = out;
  const fol_node *node = entry->value;
  if (node->kind == FOL_NODE_TEXT && node->text[0] == '#' && strlen(node->text) == 7 &&
      strspn(node->text + 1, "0123456789abcdefABCDEF") == 6) {
    unsigned long packed = strtoul(node->text + 1, NULL, 16);
    for (int i = 0; i < 3; i++) color[i] = to_linear(packed >> (16 - 8 * i) & 255);
    return true;
  }
  if (node->kind != FOL_NODE_LIST || node->entries.count != 3)
    return fol_refuse_value(entry, "[r, g, b] or, in quotes, \"#rrggbb\"", error);
  for (int i = 0; i < 3; i++)
    if (!fol_read_fraction(&node->entries.items[i], &color[i], error)) return false;
  return true;
}

bool fol_read_plan_or_space(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const char form[] = "[x, z] or [x, y, z]";
  double *xyz = out, xz[2] = {0};
  if (entry->value->entries.count != 2) return fol_get_numbers(entry, 3, form, xyz, error);
  if (!fol_get_numbers(entry, 2, form, xz, error)) return false;
  xyz[0] = xz[0];
  xyz[2] = xz[1];
  return true;
}

const fol_yaml_entry *fol_get_items(const fol_yaml_entry *list, size_t *count) {
  bool single = list->value->kind != FOL_NODE_LIST;
  *count = single ? 1 : list->value->entries.count;
  return single ? list : list->value->entries.items;
}

bool fol_read_names(const fol_yaml_entry *entry, void *out, fol_error *error) {
  size_t count;
  const fol_yaml_entry *items = fol_get_items(entry, &count);
  for (size_t i = 0; i < count; i++)
    if (items[i].value->kind != FOL_NODE_TEXT)
      return fol_refuse_value(&items[i], "a list of names", error);
  return count ? fol_read_entry(entry, out, error)
               : fol_fail_at(error, entry, "%s is an empty list; name at least one", entry->key);
}

bool fol_list_names(const fol_yaml_entry *list, const char *const **names, uint32_t *count) {
  if (!list) return true;
  size_t length;
  const fol_yaml_entry *items = fol_get_items(list, &length);
  const char **texts = calloc(length, sizeof *texts);
  for (size_t i = 0; texts && i < length; i++) texts[i] = items[i].value->text;
  *names = texts;
  *count = (uint32_t)length;
  return texts != NULL;
}
