// The lie of a scene's land at any distance: its ground everywhere, and its woods around a point.
#include "view/land.h"

#include "base/maths.h"

#include <stdlib.h>

#define MOST_SPECIES 32 // that are mapped
#define MOST_FIELDS 8   // that are read one by one; any more are surveyed, as meshes are
#define SIGHT_LINE 40.0 // metres: woods are where a line this long is likely to meet a tree

bool fol_map_land(const fol_scene *scene, fol_land *land, fol_error *error) {
  land->scene = scene;
  land->is_surveyed = scene->surfaces.count > MOST_FIELDS;
  double far = scene->surfaces.count ? INFINITY : -INFINITY;
  for (int axis = 0; axis < 3; axis++) {
    land->min[axis] = axis == 1 && far < 0 ? 0 : far;
    land->max[axis] = -land->min[axis];
  }
  for (size_t i = 0; i < scene->surfaces.count; i++) {
    double min[3], max[3];
    if (!fol_get_surface_bounds(scene->world, scene->surfaces.items[i].id, min, max)) continue;
    land->is_surveyed |= scene->surfaces.items[i].mesh_path != NULL;
    for (int axis = 0; axis < 3; axis++) {
      land->min[axis] = fmin(land->min[axis], min[axis]);
      land->max[axis] = fmax(land->max[axis], max[axis]);
    }
  }
  const double middle[] = {(land->min[0] + land->max[0]) / 2, 0, (land->min[2] + land->max[2]) / 2};
  return !land->is_surveyed ||
         fol_survey_ground(scene, middle, fmax(fol_get_span(land) / 2, 1), &land->survey, error);
}

// NaN off the field, or beside a hole.
static double get_height(const fol_heightfield_def *field, double x, double z) {
  double u = (x - field->position[0]) / field->cell_size[0] + (field->columns - 1) / 2.0;
  double v = (z - field->position[2]) / field->cell_size[1] + (field->rows - 1) / 2.0;
  if (!(u >= 0 && u < field->columns - 1 && v >= 0 && v < field->rows - 1)) return NAN;
  size_t column = (size_t)u, row = (size_t)v;
  const float *north = field->heights + row * field->columns + column,
              *south = north + field->columns;
  u -= (double)column;
  v -= (double)row;
  double height =
      (north[0] * (1 - u) + north[1] * u) * (1 - v) + (south[0] * (1 - u) + south[1] * u) * v;
  return fabs(height) <= FOL_MAX_HEIGHT ? field->position[1] + height : NAN;
}

double fol_get_ground(const fol_land *land, double x, double z) {
  double ground = land->is_surveyed ? fol_get_plot(&land->survey, x, z).ground : -INFINITY;
  if (land->scene->surfaces.count > MOST_FIELDS) return ground;
  for (size_t i = 0; i < land->scene->surfaces.count; i++) {
    const fol_heightfield_def *field = &land->scene->surfaces.items[i].field;
    double height = field->heights ? get_height(field, x, z) : NAN;
    if (height > ground) ground = height;
  }
  return ground;
}

static void add_species(fol_land *land, fol_species_id species, const float *densities) {
  fol_stature stature = fol_measure_species(land->scene, species);
  for (int row = 0; row < FOL_WOODS_SIZE; row++)
    for (int column = 0; column < FOL_WOODS_SIZE; column++, densities++) {
      fol_growth *growth = &land->growth[row][column];
      growth->kinds += *densities > 0;
      // A crown is solid for about half of its width.
      if (*densities * stature.spread * SIGHT_LINE > 0.5)
        growth->woods = fmaxf(growth->woods, (float)stature.top);
    }
}

bool fol_map_growth(fol_land *land, const double center[3], fol_error *error) {
  fol_world *world = land->scene->world;
  land->column = (int32_t)floor(center[0] / FOL_WOODS_SQUARE) - FOL_WOODS_SIZE / 2;
  land->row = (int32_t)floor(center[2] / FOL_WOODS_SQUARE) - FOL_WOODS_SIZE / 2;
  fol_density_grid grid = {land->column, land->row, FOL_WOODS_SIZE, FOL_WOODS_SIZE,
                           FOL_WOODS_SQUARE};
  float *densities = malloc(sizeof(float[FOL_WOODS_SIZE][FOL_WOODS_SIZE]));
  if (!densities) return fol_fail_memory(error);
  fol_species_id species[MOST_SPECIES];
  size_t count = fol_list_species(world, species, MOST_SPECIES);
  // A species that cannot be sampled here is left out, and the renderer will explain it.
  for (size_t i = 0; i < FOL_MIN(count, MOST_SPECIES); i++)
    if (fol_sample_density(world, species[i], &grid, 1, densities))
      add_species(land, species[i], densities);
  free(densities);
  land->has_growth = true;
  return true;
}

fol_growth fol_get_growth(const fol_land *land, double x, double z) {
  double column = x / FOL_WOODS_SQUARE - land->column, row = z / FOL_WOODS_SQUARE - land->row;
  bool mapped = land->has_growth && column >= 0 && column < FOL_WOODS_SIZE && row >= 0 &&
                row < FOL_WOODS_SIZE;
  return mapped ? land->growth[(int)row][(int)column] : (fol_growth){0};
}
