// What GeoTIFF's and GDAL's tags say about a TIFF's samples. See OGC 19-008r4, GeoTIFF 1.1.
#include "raster/geotiff.h"

#include "base/array.h"
#include "base/error.h"
#include "base/maths.h"
#include "raster/epsg.h"
#include "text/number.h"

#include <strings.h>

enum {
  TAG_PIXEL_SCALE = 33550,
  TAG_KEY_DIRECTORY = 34735,
  TAG_DOUBLE_KEYS = 34736,
  TAG_TEXT_KEYS = 34737,
};

enum {
  KEY_MODEL_TYPE = 1024,
  KEY_RASTER_TYPE = 1025,
  KEY_GEOGRAPHIC_CRS = 2048,
  KEY_ANGULAR_UNIT = 2054,
  KEY_PROJECTED_CRS = 3072,
  KEY_PROJECTION = 3074, // the first of the keys that spell out a system with no code
  KEY_LINEAR_UNIT = 3076,
  KEY_LINEAR_UNIT_SIZE = 3077,
  KEY_LAST_PARAMETER = 3096,
  KEY_VERTICAL_CRS = 4096,
  KEY_VERTICAL_UNIT = 4099,
};

enum { MODEL_PROJECTED = 1, MODEL_GEOGRAPHIC = 2, PIXEL_IS_POINT = 2 };
enum { DEGREE = 9102, SUPPLIERS_DEGREE = 9122, USER_DEFINED = 32767 };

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

static uint32_t get_code(TIFF *tiff, uint16_t key) {
  double code = get_key(tiff, key);
  return code >= 0 && code <= UINT16_MAX ? (uint32_t)code : 0;
}

static void read_grid(TIFF *tiff, fol_map_place *place) {
  uint32_t count, tie_count, matrix_count;
  const double *scale = get_tag(tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE, &count);
  const double *tie = get_tag(tiff, TIFFTAG_MODELTIEPOINTTAG, TIFF_DOUBLE, &tie_count);
  const double *m = get_tag(tiff, TIFFTAG_MODELTRANSFORMATIONTAG, TIFF_DOUBLE, &matrix_count);
  if (count >= 2 && scale[0] != 0 && scale[1] != 0) {
    *place = (fol_map_place){
        .known = tie_count >= 6, .column_step = {scale[0], 0}, .row_step = {0, -scale[1]}};
    if (place->known) {
      place->origin[0] = tie[3] - tie[0] * scale[0];
      place->origin[1] = tie[4] + tie[1] * scale[1];
    }
  } else if (matrix_count >= 16) {
    *place = (fol_map_place){.known = true,
                             .origin = {m[3], m[7]},
                             .column_step = {m[0], m[4]},
                             .row_step = {m[1], m[5]}};
  }
  if (get_code(tiff, KEY_RASTER_TYPE) == PIXEL_IS_POINT) return;
  for (int axis = 0; axis < 2; axis++)
    place->origin[axis] += (place->column_step[axis] + place->row_step[axis]) / 2;
}

// A system with no code is named by a hash of its parameters, so that two can be compared.
static void name_system(TIFF *tiff, fol_map_place *place) {
  uint64_t hash = 0;
  for (int key = KEY_PROJECTION; key <= KEY_LAST_PARAMETER; key++)
    hash = fol_hash_bytes(hash, &(float){(float)get_key(tiff, (uint16_t)key)}, sizeof(float));
  if (place->epsg == USER_DEFINED) place->epsg = 0;
  if (place->epsg)
    snprintf(place->system, sizeof place->system, "EPSG:%u", place->epsg);
  else if (place->kind != FOL_DEGREES_MAP)
    snprintf(place->system, sizeof place->system, "(custom projection %06x)",
             (unsigned)(hash & 0xffffff));
}

static bool read_degrees(TIFF *tiff, fol_map_place *place, fol_error *error) {
  uint32_t unit = get_code(tiff, KEY_ANGULAR_UNIT);
  place->kind = FOL_DEGREES_MAP;
  place->epsg = get_code(tiff, KEY_GEOGRAPHIC_CRS);
  return !unit || unit == DEGREE || unit == SUPPLIERS_DEGREE ||
         fol_fail(error, FOL_INVALID, NULL, "its angles are in EPSG unit %u, not degrees", unit);
}

static bool read_lengths(TIFF *tiff, fol_map_place *place, fol_error *error) {
  char citations[1024];
  get_text(tiff, TAG_TEXT_KEYS, citations, sizeof citations);
  place->epsg = get_code(tiff, KEY_PROJECTED_CRS);
  if (strstr(citations, "Mercator_Auxiliary_Sphere")) place->epsg = FOL_EPSG_WEB_MERCATOR;
  place->kind = place->epsg == FOL_EPSG_WEB_MERCATOR ? FOL_WEB_MERCATOR_MAP : FOL_PROJECTED_MAP;
  uint32_t unit = get_code(tiff, KEY_LINEAR_UNIT);
  if (!unit) unit = fol_unit_of_system(place->epsg);
  place->metres =
      unit == USER_DEFINED ? get_key(tiff, KEY_LINEAR_UNIT_SIZE) : fol_metres_in_unit(unit);
  return place->metres > 0 || fol_fail(error, FOL_INVALID, NULL,
                                       "its cells are in EPSG unit %u, not metres or feet", unit);
}

bool fol_read_tiff_place(TIFF *tiff, fol_map_place *place, fol_error *error) {
  read_grid(tiff, place);
  uint32_t model = get_code(tiff, KEY_MODEL_TYPE);
  bool projected = model == MODEL_PROJECTED || get_code(tiff, KEY_PROJECTED_CRS) ||
                   get_code(tiff, KEY_LINEAR_UNIT);
  bool degrees = model == MODEL_GEOGRAPHIC || (!projected && get_code(tiff, KEY_GEOGRAPHIC_CRS));
  if (!degrees && !projected) return true;
  if (!(degrees ? read_degrees : read_lengths)(tiff, place, error)) return false;
  name_system(tiff, place);
  return true;
}

// The text of a band's item in GDAL's XML: <Item name="…" sample="BAND" role="ROLE">TEXT<.
static const char *find_item(const char *metadata, uint32_t band, const char *role) {
  char opening[64];
  int length = snprintf(opening, sizeof opening, "sample=\"%u\" role=\"%s\">", band, role);
  const char *found = strstr(metadata, opening);
  return found ? found + length : NULL;
}

// `name` may be null. A file that states no unit of height is taken to use its map's.
static double get_height_unit(TIFF *tiff, const fol_map_place *place, const char *name) {
  static const struct {
    const char *text;
    double metres;
  } names[] = {{"m<", 1},
               {"metre", 1},
               {"meter", 1},
               {"ft<", 0.3048},
               {"foot<", 0.3048},
               {"feet<", 0.3048},
               {"US survey f", 1200.0 / 3937},
               {"dm<", 0.1},
               {"decimet", 0.1},
               {"cm<", 0.01},
               {"centimet", 0.01},
               {"mm<", 0.001},
               {"millimet", 0.001}};
  for (size_t i = 0; name && i < FOL_COUNT_OF(names); i++)
    if (strncasecmp(name, names[i].text, strlen(names[i].text)) == 0) return names[i].metres;
  uint32_t unit = get_code(tiff, KEY_VERTICAL_UNIT), system = get_code(tiff, KEY_VERTICAL_CRS);
  if (!unit && system && system != USER_DEFINED) unit = fol_unit_of_system(system);
  if (unit) return fol_metres_in_unit(unit);
  return place->metres != 0 ? place->metres : 1;
}

fol_sample_meaning fol_read_sample_meaning(TIFF *tiff, const fol_map_place *place, uint32_t band) {
  char text[65536], *end = NULL;
  get_text(tiff, TIFFTAG_GDAL_NODATA, text, sizeof text);
  double no_data = fol_parse_number(text, &end);
  if (end == text) no_data = NAN;
  get_text(tiff, TIFFTAG_GDAL_METADATA, text, sizeof text);
  const char *scale = find_item(text, band, "scale"), *offset = find_item(text, band, "offset");
  return (fol_sample_meaning){.unit =
                                  get_height_unit(tiff, place, find_item(text, band, "unittype")),
                              .no_data = no_data,
                              .scale = scale ? fol_parse_number(scale, NULL) : 1,
                              .offset = offset ? fol_parse_number(offset, NULL) : 0};
}
