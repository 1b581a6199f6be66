// What GeoTIFF's and GDAL's tags say about a TIFF's samples. See OGC 19-008r4, GeoTIFF 1.1.
#include "raster/geotiff.h"

#include "base/array.h"
#include "base/error.h"
#include "base/maths.h"
#include "text/number.h"

#include <strings.h>

enum { TAG_PIXEL_SCALE = 33550, TAG_KEY_DIRECTORY = 34735, TAG_DOUBLE_KEYS = 34736 };

enum {
  KEY_MODEL_TYPE = 1024,
  KEY_ANGULAR_UNIT = 2054,
  KEY_LINEAR_UNIT = 3076,
  KEY_LINEAR_UNIT_SIZE = 3077,
  KEY_VERTICAL_CRS = 4096,
  KEY_VERTICAL_UNIT = 4099,
};

enum { MODEL_GEOGRAPHIC = 2 };

// EPSG's codes.
enum {
  METRE = 9001,
  FOOT = 9002,
  SURVEY_FOOT = 9003,
  DEGREE = 9102,
  SUPPLIERS_DEGREE = 9122,
  USER_DEFINED = 32767,
};

// Returns null and a count of 0 unless the tag is there with this type. libtiff hands a tag over
// in one of three ways, by how it was registered, and the host program may have registered these.
static const void *get_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, uint32_t *count) {
  const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
  void *values = NULL;
  uint16_t short_count = 0;
  *count = 0;
  if (!field || TIFFFieldDataType(field) != type) return NULL;
  if (!TIFFFieldPassCount(field)) {
    if (type == TIFF_ASCII && TIFFGetField(tiff, tag, &values)) *count = (uint32_t)strlen(values);
  } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
    TIFFGetField(tiff, tag, count, &values);
  } else if (TIFFGetField(tiff, tag, &short_count, &values)) {
    *count = short_count;
  }
  return values;
}

// Cut short if it does not fit; empty if the tag is missing.
static void get_text(TIFF *tiff, uint32_t tag, char *text, size_t size) {
  uint32_t count;
  const char *stored = get_tag(tiff, tag, TIFF_ASCII, &count);
  snprintf(text, size, "%.*s", (int)FOL_MIN(count, size), stored ? stored : "");
}

// 0 if the key is missing. The directory is a header and then an entry for each key, of 4 shorts.
static double get_key(TIFF *tiff, uint16_t key) {
  uint32_t count, double_count;
  const uint16_t *directory = get_tag(tiff, TAG_KEY_DIRECTORY, TIFF_SHORT, &count);
  const double *doubles = get_tag(tiff, TAG_DOUBLE_KEYS, TIFF_DOUBLE, &double_count);
  for (size_t i = 4; i + 4 <= count; i += 4) {
    uint16_t location = directory[i + 1], value = directory[i + 3];
    if (directory[i] != key) continue;
    if (location == 0) return value;
    if (location == TAG_DOUBLE_KEYS && value < double_count) return doubles[value];
  }
  return 0;
}

// 0 for a unit that we do not know.
static double metres_in(double unit) {
  if (unit == METRE) return 1;
  if (unit == FOOT) return 0.3048;
  return unit == SURVEY_FOOT ? 1200.0 / 3937 : 0;
}

// In the map's units.
typedef struct grid {
  double step[2];
  double middle_north;
  bool south_first;
} grid;

static grid get_grid(TIFF *tiff, uint32_t rows) {
  uint32_t count, tie_count;
  const double *scale = get_tag(tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE, &count);
  const double *tie = get_tag(tiff, TIFFTAG_MODELTIEPOINTTAG, TIFF_DOUBLE, &tie_count);
  if (count >= 2) {
    double north = tie_count >= 6 ? tie[4] - (rows / 2.0 - tie[1]) * scale[1] : 0;
    return (grid){{fabs(scale[0]), fabs(scale[1])}, north, scale[1] < 0};
  }
  const double *m = get_tag(tiff, TIFFTAG_MODELTRANSFORMATIONTAG, TIFF_DOUBLE, &count);
  if (count < 16) return (grid){0};
  return (grid){{sqrt(m[0] * m[0] + m[4] * m[4]), sqrt(m[1] * m[1] + m[5] * m[5])},
                m[7] + m[5] * rows / 2,
                m[0] * m[5] > m[1] * m[4]};
}

// From the radii of curvature of WGS 84's ellipsoid, at the middle row.
static bool measure_degrees(TIFF *tiff, const grid *cells, double size[2], fol_error *error) {
  const double equator_radius = 6378137, eccentricity_squared = 6.69437999014e-3;
  double unit = get_key(tiff, KEY_ANGULAR_UNIT), latitude = cells->middle_north;
  if (unit != 0 && unit != DEGREE && unit != SUPPLIERS_DEGREE)
    return fol_fail(error, FOL_INVALID, NULL, "its angles are in EPSG unit %g, not degrees", unit);
  if (!(fabs(latitude) < 90))
    return fol_fail(error, FOL_INVALID, NULL, "its cells are in degrees, but at latitude %g",
                    latitude);
  double sine = fol_sin_degrees(latitude), flattened = 1 - eccentricity_squared * sine * sine;
  double degree = equator_radius / sqrt(flattened) * (FOL_PI / 180);
  size[0] = cells->step[0] * degree * fol_cos_degrees(latitude);
  size[1] = cells->step[1] * degree * (1 - eccentricity_squared) / flattened;
  return true;
}

// Also makes the map's unit that of the heights, which is all that most files give.
static bool measure_lengths(TIFF *tiff, const grid *cells, fol_georeference *geo,
                            fol_error *error) {
  double unit = get_key(tiff, KEY_LINEAR_UNIT);
  if (unit != 0)
    geo->unit = unit == USER_DEFINED ? get_key(tiff, KEY_LINEAR_UNIT_SIZE) : metres_in(unit);
  if (!(geo->unit > 0))
    return fol_fail(error, FOL_INVALID, NULL, "its cells are in EPSG unit %g, not metres or feet",
                    unit);
  for (int axis = 0; axis < 2; axis++) geo->cell_size[axis] = cells->step[axis] * geo->unit;
  return true;
}

// The text of the first band's item in GDAL's XML: <Item name="…" sample="0" role="ROLE">TEXT<.
static const char *find_item(const char *metadata, const char *role) {
  char opening[64];
  int length = snprintf(opening, sizeof opening, "sample=\"0\" role=\"%s\">", role);
  const char *found = strstr(metadata, opening);
  return found ? found + length : NULL;
}

// EPSG's code for the unit of the heights, or 0 if the file does not state one.
static double get_height_unit(TIFF *tiff, const char *metadata) {
  static const struct {
    const char *text;
    int unit;
  } names[] = {{"m<", METRE},
               {"metre", METRE},
               {"meter", METRE},
               {"ft<", FOOT},
               {"foot<", FOOT},
               {"feet<", FOOT},
               {"US survey f", SURVEY_FOOT}};
  // NAVD88, which the surveys that are mapped in feet use, has a code for each unit.
  static const struct {
    int crs, unit;
  } systems[] = {{5703, METRE}, {6360, SURVEY_FOOT}, {8228, FOOT}};
  const char *name = find_item(metadata, "unittype");
  for (size_t i = 0; name && i < FOL_COUNT_OF(names); i++)
    if (strncasecmp(name, names[i].text, strlen(names[i].text)) == 0) return names[i].unit;
  for (size_t i = 0; i < FOL_COUNT_OF(systems); i++)
    if (get_key(tiff, KEY_VERTICAL_CRS) == systems[i].crs) return systems[i].unit;
  return get_key(tiff, KEY_VERTICAL_UNIT);
}

static void read_meaning_of_samples(TIFF *tiff, fol_georeference *geo) {
  char text[16384], *end = NULL;
  get_text(tiff, TIFFTAG_GDAL_NODATA, text, sizeof text);
  double no_data = fol_parse_number(text, &end);
  geo->no_data = end == text ? NAN : no_data;

  get_text(tiff, TIFFTAG_GDAL_METADATA, text, sizeof text);
  const char *scale = find_item(text, "scale"), *offset = find_item(text, "offset");
  geo->scale = scale ? fol_parse_number(scale, NULL) : 1;
  geo->offset = offset ? fol_parse_number(offset, NULL) : 0;
  double unit = get_height_unit(tiff, text);
  if (unit != 0) geo->unit = metres_in(unit);
}

bool fol_read_georeference(TIFF *tiff, uint32_t rows, fol_georeference *geo, fol_error *error) {
  grid cells = get_grid(tiff, rows);
  *geo = (fol_georeference){.unit = 1, .south_first = cells.south_first};
  bool ok = get_key(tiff, KEY_MODEL_TYPE) == MODEL_GEOGRAPHIC
                ? measure_degrees(tiff, &cells, geo->cell_size, error)
                : measure_lengths(tiff, &cells, geo, error);
  read_meaning_of_samples(tiff, geo);
  return ok;
}
