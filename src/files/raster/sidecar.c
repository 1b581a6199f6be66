// The files that stand beside a raster: a world file for its place, and a .prj for its system.
#include "raster/place.h"

#include "base/error.h"
#include "disk/input.h"
#include "raster/epsg.h"
#include "text/number.h"

#include <ctype.h>
#include <unistd.h>

#define MAX_SIDECAR_BYTES 65536

typedef bool sidecar_reader(char *text, fol_map_place *place, double *height_unit,
                            fol_error *error);

// Six numbers: the step of a column, that of a row, and the middle of the first pixel.
static bool read_world_file(char *text, fol_map_place *place,
                            double *height_unit, // NOLINT(readability-non-const-parameter)
                            fol_error *error) {
  (void)height_unit;
  double *pairs[] = {place->column_step, place->row_step, place->origin};
  for (char *comma = text; (comma = strchr(comma, ','));) *comma = '.';
  for (int i = 0; i < 6; i++) {
    const char *start = text;
    pairs[i / 2][i % 2] = fol_parse_number(start, &text);
    if (text == start || !isfinite(pairs[i / 2][i % 2]))
      return fol_fail(error, FOL_INVALID, NULL, "a world file must hold six numbers");
  }
  place->known = true;
  return true;
}

// The last UNIT["name", size] of well-known text is that of its coordinates. 0 if there is none.
static double find_last_unit(const char *text) {
  double size = 0;
  for (const char *unit = text; (unit = strstr(unit, "UNIT[\"")); unit++) {
    const char *comma = strstr(unit, "\",");
    if (comma) size = fol_parse_number(comma + 2, NULL);
  }
  return size;
}

// ESRI's files name a system and give no code, so these are matched by name.
static uint32_t find_code(const char *name) {
  static const struct {
    const char *name;
    uint32_t code;
    bool zoned;
  } known[] = {{"GCS_WGS_1984", FOL_EPSG_WGS_84, false}, {"WGS 84", FOL_EPSG_WGS_84, false},
               {"GCS_North_American_1983", 4269, false}, {"GCS_ETRS_1989", 4258, false},
               {"WGS_1984_UTM_Zone_", 32600, true},      {"WGS 84 / UTM zone ", 32600, true},
               {"NAD_1983_UTM_Zone_", 26900, true},      {"NAD83 / UTM zone ", 26900, true},
               {"ETRS_1989_UTM_Zone_", 25800, true},     {"ETRS89 / UTM zone ", 25800, true}};
  for (size_t i = 0; i < FOL_COUNT_OF(known); i++) {
    size_t length = strlen(known[i].name);
    if (strncmp(name, known[i].name, length) != 0) continue;
    if (!known[i].zoned && !name[length]) return known[i].code;
    char *end = NULL;
    uint32_t zone = (uint32_t)strtoul(name + length, &end, 10);
    if (known[i].zoned && *end && !end[1]) return known[i].code + zone + (*end == 'S' ? 100 : 0);
  }
  return 0;
}

static void read_well_known_text(char *text, fol_map_place *place, double *height_unit) {
  char *vertical = strstr(text, "VERT");
  double vertical_unit = vertical ? find_last_unit(vertical) : 0;
  if (vertical) *vertical = 0;
  const char *projected = strstr(text, "PROJC"),
             *system = projected ? projected : strstr(text, "GEO");
  const char *name = system ? strchr(system, '"') : NULL;
  if (!name) return;
  snprintf(place->system, sizeof place->system, "%.*s", (int)strcspn(name + 1, "\""), name + 1);
  place->epsg = find_code(place->system);
  place->kind = projected ? FOL_PROJECTED_MAP : FOL_DEGREES_MAP;
  if (projected) place->metres = find_last_unit(text);
  if (strstr(text, "Mercator_Auxiliary_Sphere") || strstr(text, "Pseudo-Mercator")) {
    place->kind = FOL_WEB_MERCATOR_MAP;
    place->epsg = FOL_EPSG_WEB_MERCATOR;
  }
  if (vertical_unit <= 0) vertical_unit = place->metres;
  if (vertical_unit > 0) *height_unit = vertical_unit;
}

// The word after a keyword at the start of a line, in Arc/Info's older form.
static bool has_setting(const char *text, const char *keyword, const char *word) {
  for (const char *at = text; (at = strcasestr(at, keyword)); at++) {
    const char *value = at + strlen(keyword);
    if ((at == text || at[-1] == '\n') &&
        strncasecmp(value + strspn(value, " \t"), word, strlen(word)) == 0)
      return true;
  }
  return false;
}

static bool read_projection(char *text, fol_map_place *place, double *height_unit,
                            fol_error *error) {
  (void)error;
  if (!has_setting(text, "Projection", "")) {
    read_well_known_text(text, place, height_unit);
    return true;
  }
  double foot = fol_metres_in_unit(FOL_EPSG_SURVEY_FOOT);
  bool degrees = has_setting(text, "Projection", "GEOGRAPHIC");
  bool feet = has_setting(text, "Units", "FEET");
  place->kind = degrees ? FOL_DEGREES_MAP : FOL_PROJECTED_MAP;
  if (!degrees) place->metres = feet ? foot : 1;
  if (has_setting(text, "Zunits", "FEET") || (feet && !has_setting(text, "Zunits", "METERS")))
    *height_unit = foot;
  return true;
}

// With the extension in lower case, or else in upper. It is no error for there to be neither.
static bool read_sidecar(const char *path, const char *extension, sidecar_reader *read,
                         fol_map_place *place, double *height_unit, fol_error *error) {
  char *name = NULL;
  int stem = (int)(strrchr(path, '.') - path);
  if (asprintf(&name, "%.*s.%s", stem, path, extension) < 0) return fol_fail_memory(error);
  for (char *c = name + stem; *c; c++) *c = (char)tolower((unsigned char)*c);
  if (access(name, F_OK) != 0)
    for (char *c = name + stem; *c; c++) *c = (char)toupper((unsigned char)*c);
  fol_bytes file = {0};
  bool ok = access(name, F_OK) != 0 ||
            (fol_read_bytes(name, MAX_SIDECAR_BYTES, &file, error) &&
             (read(file.data + fol_measure_mark(file.data), place, height_unit, error) ||
              fol_blame_file(error, name)));
  free(file.data);
  free(name);
  return ok;
}

bool fol_read_sidecars(const char *path, fol_map_place *place, double *height_unit,
                       fol_error *error) {
  const char *own = strrchr(path, '.') + 1;
  char shortened[] = {own[0], own[strlen(own) - 1], 'w', 0}, lengthened[8];
  snprintf(lengthened, sizeof lengthened, "%sw", own);
  const char *extensions[] = {shortened, lengthened, "wld"};
  for (size_t i = 0; i < FOL_COUNT_OF(extensions) && !place->known; i++)
    if (!read_sidecar(path, extensions[i], read_world_file, place, NULL, error)) return false;
  if (!place->known || place->kind) return true;
  double unit = 0;
  if (!read_sidecar(path, "prj", read_projection, place, &unit, error)) return false;
  if (unit != 0 && *height_unit != 0) *height_unit = unit;
  return true;
}
