// A surface's heightmap, from its file to heights in metres.
#include "scene/heightmap.h"

#include "raster/raster.h"

#include <math.h>

static bool check_encoding(const fol_yaml_entry *surface, fol_encoding encoding, fol_error *error) {
  const fol_yaml_entry *range = fol_find_entry(surface, "height_range");
  const fol_yaml_entry *z_scale = fol_find_entry(surface, "z_scale");
  if (z_scale && encoding != FOL_UNREAL)
    return fol_fail_at(error, z_scale, "z_scale goes with \"encoding: unreal\"");
  if (range && encoding != FOL_PLAIN && encoding != FOL_UNITY)
    return fol_fail_at(error, range, "height_range has no meaning beside %s, which gives metres",
                       fol_encoding_names[encoding]);
  return true;
}

// Red alone would make a plateau or terraces of a map tile.
static bool check_not_packed(const fol_yaml_entry *surface, const char *path,
                             const fol_raster *raster, fol_error *error) {
  if (fol_find_entry(surface, "encoding") || fol_find_entry(surface, "channel")) return true;
  fol_encoding encoding = fol_find_encoding(path, raster);
  return encoding == FOL_PLAIN ||
         fol_fail(error, FOL_INVALID, NULL,
                  "%s packs its heights into three colours: give \"encoding: %s\" and no "
                  "height_range, or \"channel: r\" to read red alone",
                  path, fol_encoding_names[encoding]);
}

static bool load_raster(fol_scene *scene, const fol_yaml_entry *surface,
                        const fol_raster_def *reading, fol_raster *raster, fol_error *error) {
  const fol_yaml_entry *name = fol_find_entry(surface, "heightmap");
  const char *text = name->value->text;
  const char *path = fol_builtin_name(text) ? text : fol_find_scene_file(scene, name, error);
  if (!path) return false;
  if (!fol_read_raster_as(path, reading, raster, error) ||
      !check_not_packed(surface, path, raster, error))
    return fol_blame_entry(name, error);
  if (reading->has_no_data || !fol_count_fill(raster)) return true;
  fol_make_holes(raster, 0);
  return fol_measure_raster(raster, error);
}

static bool ask_for_range(const fol_yaml_entry *heightmap, const fol_raster *raster,
                          fol_error *error) {
  fol_set_error(error, FOL_INVALID, "height_range",
                "%s does not say how high it is: add \"height_range: [low, high]\", the metres "
                "that 0 and %g stand for. Its samples run from %g to %g",
                heightmap->value->text, raster->full_scale, raster->min, raster->max);
  fol_locate_error(error, heightmap);
  return false;
}

// One value, such as 32767, may stand for voids. Any more are heights in some other unit.
static bool has_too_high(const fol_raster *raster, double step) {
  double limit = FOL_MAX_HEIGHT / step;
  if (raster->max <= limit && raster->min >= -limit) return false;
  for (size_t i = 0; i < fol_count_samples(raster); i++) {
    float value = raster->values[i];
    if (fabsf(value) > limit && value != raster->max && value != raster->min) return true;
  }
  return raster->min > limit || raster->max < -limit;
}

static bool convert_to_metres(const fol_yaml_entry *surface, const fol_heightmap_keys *given,
                              fol_raster *raster, fol_error *error) {
  const fol_yaml_entry *name = fol_find_entry(surface, "heightmap");
  const fol_yaml_entry *range = fol_find_entry(surface, "height_range");
  if (!range && raster->unit == 0) return ask_for_range(name, raster, error);
  double low = given->range[0];
  double step = range ? (given->range[1] - low) / raster->full_scale
                      : raster->unit * (given->z_scale / 100.0);
  double lowest = low + step * raster->min, highest = low + step * raster->max;
  // The core would make holes of such heights, which is right only for a file's own voids.
  if (range && fmax(-lowest, highest) > FOL_MAX_HEIGHT)
    return fol_fail_at(error, range,
                       "height_range gives heights from %g to %g m, beyond the limit of ±%g. It "
                       "is what 0 and %g stand for, and the samples run from %g to %g",
                       lowest, highest, FOL_MAX_HEIGHT, raster->full_scale, raster->min,
                       raster->max);
  if (!range && has_too_high(raster, step)) return ask_for_range(name, raster, error);
  if (low == 0 && step == 1) return true;
  for (size_t i = 0; i < fol_count_samples(raster); i++)
    raster->values[i] = (float)(low + step * raster->values[i]);
  return true;
}

bool fol_load_heightmap(fol_scene *scene, const fol_yaml_entry *surface,
                        const fol_heightmap_keys *given, fol_raster *raster, fol_error *error) {
  return check_encoding(surface, given->reading.encoding, error) &&
         load_raster(scene, surface, &given->reading, raster, error) &&
         convert_to_metres(surface, given, raster, error);
}
