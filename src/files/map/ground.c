// A map's ground: the highest surface under each pixel, shaded from the north-west, with contours.
#include "map/map.h"

#include "base/region.h"

#include <stdlib.h>

#define NO_GROUND (-INFINITY) // and a hole is NaN
#define CONTOURS 8            // at least as many are drawn

typedef struct relief {
  const fol_sheet *sheet;
  float *heights; // at each pixel's middle
} relief;

// The pixels whose middles are in both this region and the map's.
static fol_rect find_pixels(const fol_sheet *sheet, fol_region region) {
  const fol_plan_view *view = sheet->view;
  region = fol_clip_region(region, view->region);
  if (!(region.min_x <= region.max_x && region.min_z <= region.max_z)) return (fol_rect){0};
  int left = (int)fmax(ceil(fol_column_at(view, region.min_x) - 0.5), 0);
  int top = (int)fmax(ceil(fol_row_at(view, region.min_z) - 0.5), 0);
  int right = (int)fmin(floor(fol_column_at(view, region.max_x) + 0.5), sheet->width);
  int bottom = (int)fmin(floor(fol_row_at(view, region.max_z) + 0.5), sheet->height);
  return (fol_rect){left, top, right - left, bottom - top};
}

static fol_vec3 locate_pixel(const fol_plan_view *view, int column, int row) {
  return (fol_vec3){view->origin[0] + (column + 0.5) * view->metres_per_pixel, 0,
                    view->origin[1] + (row + 0.5) * view->metres_per_pixel};
}

static float *find_height(const relief *ground, int column, int row) {
  return &ground->heights[(size_t)row * (size_t)ground->sheet->width + (size_t)column];
}

// Any ground covers a hole.
static void raise_pixel(const relief *ground, int column, int row, double height) {
  float *held = find_height(ground, column, row);
  if (!isfinite(*held) || height > *held) *held = (float)height;
}

static void add_plane(const relief *ground, fol_region region, double height) {
  fol_rect rect = find_pixels(ground->sheet, region);
  for (int row = rect.y; row < rect.y + rect.height; row++)
    for (int column = rect.x; column < rect.x + rect.width; column++)
      raise_pixel(ground, column, row, height);
}

// At a place that is counted in cells from the first sample.
static double interpolate(const fol_heightfield_def *field, double u, double v) {
  size_t left = (size_t)FOL_CLAMP(u, 0, field->columns - 2);
  size_t top = (size_t)FOL_CLAMP(v, 0, field->rows - 2);
  double sum = 0;
  for (size_t corner = 0; corner < 4; corner++) {
    size_t column = left + corner % 2, row = top + corner / 2;
    float height = field->heights[row * field->columns + column];
    if (!(fabsf(height) <= FOL_MAX_HEIGHT)) return NAN;
    sum += height * (1 - fabs(u - (double)column)) * (1 - fabs(v - (double)row));
  }
  return sum;
}

static void add_heightfield(const relief *ground, const fol_scene_surface *surface) {
  const fol_heightfield_def *field = &surface->field;
  fol_region region = fol_surface_region(ground->sheet->scene, surface);
  fol_rect rect = find_pixels(ground->sheet, region);
  for (int row = rect.y; row < rect.y + rect.height; row++)
    for (int column = rect.x; column < rect.x + rect.width; column++) {
      fol_vec3 at = locate_pixel(ground->sheet->view, column, row);
      double height = interpolate(field, (at.x - region.min_x) / field->cell_size[0],
                                  (at.z - region.min_z) / field->cell_size[1]);
      raise_pixel(ground, column, row, field->position[1] + height);
    }
}

// Twice the signed area of a triangle, in plan.
static double measure_plan(fol_vec3 a, fol_vec3 b, fol_vec3 c) {
  return fol_cross(fol_sub(b, a), fol_sub(c, a)).y;
}

static void add_triangle(const relief *ground, const fol_vec3 corners[3]) {
  double area = measure_plan(corners[0], corners[1], corners[2]);
  if (area == 0) return;
  fol_region bounds = FOL_NOWHERE;
  for (const fol_vec3 *at = corners; at < corners + 3; at++)
    bounds = fol_join_regions(bounds, (fol_region){at->x, at->z, at->x, at->z});
  fol_rect rect = find_pixels(ground->sheet, bounds);
  for (int row = rect.y; row < rect.y + rect.height; row++)
    for (int column = rect.x; column < rect.x + rect.width; column++) {
      fol_vec3 at = locate_pixel(ground->sheet->view, column, row);
      double least = 1, height = 0;
      for (int i = 0; i < 3; i++) {
        double share = measure_plan(at, corners[(i + 1) % 3], corners[(i + 2) % 3]) / area;
        least = fmin(least, share);
        height += share * corners[i].y;
      }
      if (least > -1e-9) raise_pixel(ground, column, row, height);
    }
}

// About X, then Y, then Z.
static fol_vec3 turn_axis(int axis, const double degrees[3]) {
  double v[3] = {axis == 0, axis == 1, axis == 2};
  for (int about = 0; about < 3; about++) {
    double *a = &v[(about + 1) % 3], *b = &v[(about + 2) % 3];
    double length = hypot(*a, *b), angle = atan2(*b, *a) + degrees[about] * FOL_PI / 180;
    *a = length * cos(angle);
    *b = length * sin(angle);
  }
  return fol_vec3_of(v);
}

static bool add_mesh(const relief *ground, const fol_scene_surface *surface, fol_error *error) {
  fol_mesh_def mesh = surface->mesh;
  if (!fol_read_ground(surface->mesh_path, &mesh, error)) return false;
  fol_vec3 axes[3];
  for (int axis = 0; axis < 3; axis++)
    axes[axis] = fol_scale(turn_axis(axis, mesh.rotation), mesh.scale[axis]);
  for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++) {
    fol_vec3 corners[3];
    for (size_t i = 0; i < 3; i++) {
      const float *local =
          mesh.positions + mesh.indices[3 * triangle + i] * (mesh.position_stride / sizeof(float));
      corners[i] = fol_vec3_of(mesh.position);
      for (int axis = 0; axis < 3; axis++)
        corners[i] = fol_add(corners[i], fol_scale(axes[axis], local[axis]));
    }
    add_triangle(ground, corners);
  }
  fol_free_ground(&mesh);
  return true;
}

static bool add_surfaces(const relief *ground, fol_error *error) {
  const fol_scene *scene = ground->sheet->scene;
  fol_region shown = ground->sheet->view->region;
  if (!scene->surfaces.count) add_plane(ground, shown, 0);
  for (size_t i = 0; i < scene->volumes.count; i++) {
    const fol_volume_def *volume = fol_get_enabled_volume(scene, i);
    if (volume && !volume->align_to_terrain)
      add_plane(ground, fol_volume_region(volume), volume->center[1]);
  }
  for (size_t i = 0; i < scene->surfaces.count; i++) {
    const fol_scene_surface *surface = &scene->surfaces.items[i];
    if (!fol_regions_meet(fol_surface_region(scene, surface), shown)) continue;
    if (!surface->mesh_path)
      add_heightfield(ground, surface);
    else if (!add_mesh(ground, surface, error))
      return false;
  }
  return true;
}

// Metres of rise to a pixel, from whichever neighbours have ground.
static double measure_rise(const relief *ground, int column, int row, int east, int south) {
  double own = *find_height(ground, column, row), rise = 0;
  int count = 0;
  for (int side = -1; side <= 1; side += 2) {
    int x = column + side * east, y = row + side * south;
    if (x < 0 || y < 0 || x >= ground->sheet->width || y >= ground->sheet->height) continue;
    double other = *find_height(ground, x, y);
    if (!isfinite(other)) continue;
    rise += side * (other - own);
    count++;
  }
  return count ? rise / count : 0;
}

static fol_rgb shade(const relief *ground, int column, int row, double low, double span,
                     double interval) {
  const fol_rgb valley = {226, 224, 208}, summit = {240, 234, 226}, shadow = {104, 106, 116};
  double east = measure_rise(ground, column, row, 1, 0);
  double south = measure_rise(ground, column, row, 0, 1);
  double height = *find_height(ground, column, row);
  fol_vec3 normal = fol_normalize((fol_vec3){-east, ground->sheet->view->metres_per_pixel, -south});
  fol_vec3 light = {-0.5, sqrt(0.5), -0.5};
  float lit = (float)(fol_dot(normal, light) / light.y - 1); // 0 on level ground
  fol_rgb color = fol_mix_rgb(valley, summit, span > 0 ? (float)((height - low) / span) : 0.5f);
  color = lit < 0 ? fol_mix_rgb(color, shadow, fminf(-0.75f * lit, 1))
                  : fol_mix_rgb(color, FOL_PAPER, fminf(1.5f * lit, 1));
  double rise = hypot(east, south);
  if (rise == 0) return color;
  double pixels_off = fabs(remainder(height, interval)) / rise;
  return fol_mix_rgb(color, shadow, 0.22f * (float)fmax(1 - pixels_off, 0));
}

static void paint(const relief *ground, size_t pixel_count) {
  const fol_sheet *sheet = ground->sheet;
  double low = INFINITY, high = -INFINITY;
  for (size_t i = 0; i < pixel_count; i++)
    if (isfinite(ground->heights[i])) {
      low = fmin(low, ground->heights[i]);
      high = fmax(high, ground->heights[i]);
    }
  double interval = high > low ? fol_round_down_nicely((high - low) / CONTOURS) : 1;
  for (int row = 0; row < sheet->height; row++)
    for (int column = 0; column < sheet->width; column++) {
      float height = *find_height(ground, column, row);
      bool stripe = (column + row) / sheet->zoom % 6 == 0;
      if (isnan(height))
        fol_blend_pixel(&sheet->view->image, column, row, FOL_INK, stripe ? 0.55f : 0.8f);
      else if (height != NO_GROUND)
        fol_blend_pixel(&sheet->view->image, column, row,
                        shade(ground, column, row, low, high - low, interval), 1);
    }
}

bool fol_draw_ground(const fol_sheet *sheet, fol_error *error) {
  size_t count = (size_t)sheet->width * (size_t)sheet->height;
  relief ground = {sheet, calloc(count, sizeof(float))};
  if (!ground.heights) return fol_fail_memory(error);
  for (size_t i = 0; i < count; i++) ground.heights[i] = NO_GROUND;
  bool ok = add_surfaces(&ground, error);
  if (ok) paint(&ground, count);
  free(ground.heights);
  return ok;
}
