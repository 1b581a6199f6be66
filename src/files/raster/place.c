// A raster's place on a map: its cells in metres, and how it lies against another.
#include "raster/place.h"

#include "base/error.h"
#include "base/maths.h"
#include "raster/raster.h"

#define EQUATOR_RADIUS 6378137.0 // metres, of WGS 84

static double get_length(const double step[2]) {
  return sqrt(step[0] * step[0] + step[1] * step[1]);
}

static double cross(const double a[2], const double b[2]) { return a[0] * b[1] - a[1] * b[0]; }

static void swap(float *a, float *b) {
  float kept = *a;
  *a = *b;
  *b = kept;
}

void fol_mirror_raster(fol_raster *raster, bool columns, bool rows) {
  size_t width = raster->width, height = raster->height;
  float *values = raster->values;
  for (size_t y = 0; rows && y < height / 2; y++)
    for (size_t x = 0; x < width; x++)
      swap(&values[y * width + x], &values[(height - 1 - y) * width + x]);
  for (size_t y = 0; columns && y < height; y++)
    for (size_t x = 0; x < width / 2; x++)
      swap(&values[y * width + x], &values[y * width + width - 1 - x]);
}

static void reverse(double origin[2], double step[2], uint32_t count) {
  for (int axis = 0; axis < 2; axis++) {
    origin[axis] += step[axis] * (count - 1);
    step[axis] = -step[axis];
  }
}

void fol_turn_north_first(fol_raster *raster) {
  fol_map_place *place = &raster->place;
  bool east_first = place->column_step[0] < 0;
  if (east_first) reverse(place->origin, place->column_step, raster->width);
  bool south_first = cross(place->column_step, place->row_step) > 0;
  if (south_first) reverse(place->origin, place->row_step, raster->height);
  fol_mirror_raster(raster, east_first, south_first);
}

static double get_middle_north(const fol_raster *raster) {
  const fol_map_place *place = &raster->place;
  return place->origin[1] + place->column_step[1] * (raster->width - 1) / 2 +
         place->row_step[1] * (raster->height - 1) / 2;
}

static double get_mean_rise(const fol_raster *raster) {
  double sum = 0, count = 0;
  for (size_t i = 1; i < fol_count_samples(raster); i++) {
    float rise = fabsf(raster->values[i] - raster->values[i - 1]);
    if (i % raster->width == 0 || isnan(rise)) continue;
    sum += rise;
    count++;
  }
  return count > 0 ? sum / count : 0;
}

// Small cells at a longitude and latitude, which in metres would make walls of all the ground or be
// under a millimetre. A survey of a flume is neither, and its grid tends to start at 0, 0.
static bool must_be_degrees(const fol_raster *raster) {
  const fol_map_place *place = &raster->place;
  double cell = get_length(place->column_step);
  if (!place->known || cell >= 0.1 || fabs(place->origin[0]) > 360 || fabs(place->origin[1]) > 90)
    return false;
  return cell < 0.001 || (raster->unit != 0 && get_mean_rise(raster) > 10 * cell);
}

// Metres in a degree east and north, from the radii of curvature of WGS 84's ellipsoid.
static void measure_degree(double sine, double cosine, double metres[2]) {
  const double eccentricity_squared = 6.69437999014e-3;
  double flattened = 1 - eccentricity_squared * sine * sine;
  double degree = EQUATOR_RADIUS / sqrt(flattened) * (FOL_PI / 180);
  metres[0] = degree * cosine;
  metres[1] = degree * (1 - eccentricity_squared) / flattened;
}

// By squaring, since C libraries round exp() differently. Right to 1e-8 on any map.
static double raise_e(double power) {
  double small = power / 4096, result = 1 + small * (1 + small / 2 * (1 + small / 3));
  for (int i = 0; i < 12; i++) result *= result;
  return result;
}

// Web Mercator's metres are true only at the equator: at 60° they are twice the ground's.
static void measure_web_mercator(double north, double metres[2]) {
  double grown = raise_e(north / EQUATOR_RADIUS), cosine = 2 / (grown + 1 / grown);
  measure_degree((grown - 1 / grown) / 2 * cosine, cosine, metres);
  double degrees = 180 / FOL_PI / EQUATOR_RADIUS;
  metres[0] *= degrees;
  metres[1] *= degrees * cosine;
}

bool fol_measure_cells(fol_raster *raster, fol_error *error) {
  fol_map_place *place = &raster->place;
  if (get_length(place->column_step) == 0) return true;
  if (!place->kind && must_be_degrees(raster)) {
    place->kind = FOL_DEGREES_MAP;
    place->assumed = true;
  }
  double unit = place->metres != 0 ? place->metres : 1, metres[2] = {unit, unit};
  double north = place->known ? get_middle_north(raster) : 0;
  if (place->kind == FOL_WEB_MERCATOR_MAP) measure_web_mercator(north, metres);
  if (place->kind == FOL_DEGREES_MAP) {
    if (!(fabs(north) < 90))
      return fol_fail(error, FOL_INVALID, NULL, "its cells are in degrees, but at latitude %g",
                      north);
    measure_degree(fol_sin_degrees(north), fol_cos_degrees(north), metres);
  }
  const double *steps[] = {place->column_step, place->row_step};
  for (int i = 0; i < 2; i++) {
    raster->cell_size[i] = get_length((double[]){steps[i][0] * metres[0], steps[i][1] * metres[1]});
    if (!isnormal(raster->cell_size[i]))
      return fol_fail(error, FOL_INVALID, NULL, "its cells measure %g m", raster->cell_size[i]);
  }
  return true;
}

// A code and a name cannot be compared, and an unknown system may be any.
static bool differ(const fol_map_place *a, const fol_map_place *b) {
  if (!a->kind || !b->kind) return false;
  if (a->kind != b->kind) return true;
  if (a->epsg && b->epsg) return a->epsg != b->epsg;
  if (fabs(a->metres - b->metres) > 1e-9) return true;
  bool named = !a->epsg && !b->epsg && a->system[0] && b->system[0];
  return named && (a->system[0] == '(') == (b->system[0] == '(') &&
         strcmp(a->system, b->system) != 0;
}

static const char *name_system(const fol_map_place *place) {
  if (place->system[0]) return place->system;
  return place->kind == FOL_DEGREES_MAP ? "degrees" : "a projected system";
}

bool fol_overlay_places(const fol_map_place *over, const fol_map_place *under, fol_overlay *overlay,
                        fol_error *error) {
  if (differ(over, under))
    return fol_fail(error, FOL_INVALID, NULL,
                    "it is in %s and the heightmap in %s; reproject it, as gdalwarp -t_srs does",
                    name_system(over), name_system(under));
  const double *across = under->column_step, *down = under->row_step;
  const double shift[] = {over->origin[0] - under->origin[0], over->origin[1] - under->origin[1]};
  double area = cross(across, down);
  *overlay = (fol_overlay){
      .start = {cross(shift, down) / area, cross(across, shift) / area},
      .step = {cross(over->column_step, down) / area, cross(across, over->row_step) / area}};
  double skew = fabs(cross(across, over->column_step) / area / overlay->step[0]) +
                fabs(cross(over->row_step, down) / area / overlay->step[1]);
  return (skew < 1e-6 && overlay->step[0] > 0 && overlay->step[1] > 0) ||
         fol_fail(error, FOL_INVALID, NULL,
                  "its grid is turned against the heightmap's; resample it, as gdalwarp does");
}

bool fol_overlay_meets(const fol_overlay *overlay, const uint32_t over[2],
                       const uint32_t under[2]) {
  for (int axis = 0; axis < 2; axis++) {
    double edge = overlay->start[axis] - overlay->step[axis] / 2;
    if (!(edge < under[axis] - 1 && edge + overlay->step[axis] * over[axis] > 0)) return false;
  }
  return true;
}
