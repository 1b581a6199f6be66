// The readers of a species' aspect, curvature, noise and nearness.
#include "scene/conditions.h"

#include "scene/values.h"

#define DEFAULT_SPREAD 45 // degrees: one side of a hill in four

static bool read_half_turn(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0, 180, out, error);
}

// To the core, 0 would turn the rule off.
static bool read_extent(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_read_float(entry, out, error) &&
         (*(float *)out > 0 || fol_refuse_value(entry, "above 0", error));
}

static bool read_text(const fol_yaml_entry *entry, void *out, fol_error *error) {
  *(const char **)out = entry->value->text;
  return fol_read_name(entry, &(const fol_yaml_entry *){NULL}, error);
}

bool fol_read_aspect(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const fol_key keys[] = {
      FOL_REQUIRED_KEY(fol_aspect_rule, direction, fol_read_bearing),
      FOL_KEY(fol_aspect_rule, spread, read_half_turn),
      FOL_KEY(fol_aspect_rule, falloff, read_half_turn),
      {0},
  };
  fol_aspect_rule *rule = out;
  rule->spread = DEFAULT_SPREAD;
  return entry->value->kind == FOL_NODE_TEXT ? fol_read_bearing(entry, &rule->direction, error)
                                             : fol_read_keys(entry, keys, rule, error);
}

bool fol_read_curvature(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const fol_key keys[] = {
      FOL_REQUIRED_KEY(fol_curvature_rule, radius, read_extent),
      FOL_KEY(fol_curvature_rule, min, fol_read_float),
      FOL_KEY(fol_curvature_rule, max, fol_read_float),
      FOL_KEY(fol_curvature_rule, falloff, fol_read_reach),
      {0},
  };
  if (!fol_read_keys(entry, keys, out, error)) return false;
  return fol_find_entry(entry, "min") || fol_find_entry(entry, "max") ||
         fol_fail_at(error, entry,
                     "curvature needs min or max: a min above 0 keeps to hollows, and a max below "
                     "0 to ridges");
}

bool fol_read_noise(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const fol_key keys[] = {
      FOL_REQUIRED_KEY(fol_noise_rule, size, read_extent),
      FOL_KEY(fol_noise_rule, coverage, fol_read_fraction),
      FOL_KEY(fol_noise_rule, softness, fol_read_fraction),
      FOL_KEY(fol_noise_rule, scale, fol_read_fraction),
      FOL_KEY(fol_noise_rule, seed, fol_read_uint32),
      {0},
  };
  return fol_read_keys(entry, keys, out, error);
}

bool fol_read_near(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const fol_key keys[] = {
      FOL_REQUIRED_KEY(fol_near_rule, species, read_text),
      FOL_REQUIRED_KEY(fol_near_rule, radius, fol_read_reach),
      FOL_KEY(fol_near_rule, falloff, fol_read_reach),
      {0},
  };
  return fol_read_keys(entry, keys, out, error);
}
