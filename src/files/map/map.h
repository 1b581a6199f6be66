// The steps of drawing a map, and the frame that they share.
#ifndef FOLIAGE_MAP_MAP_H
#define FOLIAGE_MAP_MAP_H

#include "base/maths.h"
#include "base/region.h"
#include "map/canvas.h"
#include "scene/scene.h"

typedef struct fol_sheet {
  fol_scene *scene;
  fol_plan_view *view;
  int width, height; // of the part above the legend
  int zoom;          // of lettering and marks
} fol_sheet;

// Where a point of the plan is, in pixels from the top left corner.
static inline double fol_column_at(const fol_plan_view *view, double x) {
  return (x - view->origin[0]) / view->metres_per_pixel;
}
static inline double fol_row_at(const fol_plan_view *view, double z) {
  return (z - view->origin[1]) / view->metres_per_pixel;
}

// To 1, 2 or 5 times a power of ten.
static inline double fol_round_down_nicely(double value) {
  double power = pow(10, floor(log10(value)));
  if (value >= 5 * power) return 5 * power;
  return value >= 2 * power ? 2 * power : power;
}

// Whether a volume stands on a plane of its own, or on that of a world with no surfaces.
static inline bool fol_is_on_plane(const fol_scene *scene, const fol_volume_def *volume) {
  return !volume->align_to_terrain || !scene->surfaces.count;
}

// Null unless the scene's volume of this index is still in the world, and enabled.
const fol_volume_def *fol_get_enabled_volume(const fol_scene *scene, size_t index);

fol_region fol_volume_region(const fol_volume_def *volume);

// FOL_NOWHERE if it is no longer in the world.
fol_region fol_surface_region(const fol_scene *scene, const fol_scene_surface *surface);

bool fol_draw_ground(const fol_sheet *sheet, fol_error *error);

// Counts them too.
bool fol_draw_plants(const fol_sheet *sheet, fol_error *error);

// Needs only the sheet's width and zoom, and the keys' species.
int fol_legend_height(const fol_sheet *sheet);

// With the scale bar and the north arrow.
void fol_draw_legend(const fol_sheet *sheet);

#endif
