// A plan view: what it takes in, its frame and its colours.
#include "map/map.h"

#include "base/check.h"
#include "base/region.h"

#include <stdlib.h>

#define LEAST_SPAN 1e-3 // metres

fol_map_def fol_default_map(void) { return (fol_map_def){1200, 0, fol_everywhere()}; }

const fol_volume_def *fol_get_enabled_volume(const fol_scene *scene, size_t index) {
  const fol_volume_def *volume = fol_get_volume(scene->world, scene->volumes.items[index].id);
  return volume && volume->enabled ? volume : NULL;
}

fol_region fol_volume_region(const fol_volume_def *volume) {
  return fol_region_around(volume->center, volume->half_extents[0], volume->half_extents[2]);
}

fol_region fol_surface_region(const fol_scene *scene, const fol_scene_surface *surface) {
  double min[3], max[3];
  if (!fol_get_surface_bounds(scene->world, surface->id, min, max)) return FOL_NOWHERE;
  return (fol_region){min[0], min[2], max[0], max[2]};
}

static fol_region bound_scene(const fol_scene *scene) {
  fol_region all = FOL_NOWHERE;
  for (size_t i = 0; i < scene->surfaces.count; i++)
    all = fol_join_regions(all, fol_surface_region(scene, &scene->surfaces.items[i]));
  for (size_t i = 0; i < scene->volumes.count; i++) {
    const fol_volume_def *volume = fol_get_enabled_volume(scene, i);
    if (volume && fol_is_on_plane(scene, volume))
      all = fol_join_regions(all, fol_volume_region(volume));
  }
  if (all.min_x > all.max_x) {
    fol_volume_def usual = fol_default_volume();
    return fol_volume_region(&usual);
  }
  // A plant on the far edge is inside, and an upright wall has some width.
  return fol_grow_region(all, LEAST_SPAN);
}

static bool choose_region(const fol_scene *scene, fol_region asked, fol_region *region,
                          fol_error *error) {
  if (!fol_check_region(error, asked)) return false;
  *region = fol_region_holds(asked, fol_everywhere()) ? bound_scene(scene) : asked;
  double width = region->max_x - region->min_x, depth = region->max_z - region->min_z;
  const double limit = 2 * FOL_MAX_COORDINATE;
  if (!fol_region_holds((fol_region){-limit, -limit, limit, limit}, *region))
    return fol_fail(error, FOL_INVALID, "region",
                    "the map would reach past the world's edge; give it a smaller region");
  return fmin(width, depth) >= LEAST_SPAN ||
         fol_fail(error, FOL_INVALID, "region", "region must be at least 1 mm each way");
}

// Past the table, the same colours come round again, paler and darker by turns.
static fol_rgb choose_color(size_t index) {
  static const uint8_t colors[][3] = {
      {24, 118, 62},  {226, 122, 24},  {46, 104, 196}, {200, 44, 84},
      {132, 182, 40}, {128, 72, 178},  {20, 164, 170}, {126, 80, 42},
      {228, 190, 20}, {232, 116, 188}, {30, 48, 92},   {112, 120, 128},
  };
  size_t round = index / FOL_COUNT_OF(colors);
  return fol_mix_rgb(fol_rgb_of(colors[index % FOL_COUNT_OF(colors)]),
                     round % 2 ? FOL_PAPER : FOL_INK, round ? 0.45f : 0);
}

static bool list_keys(const fol_world *world, fol_plan_view *view, fol_error *error) {
  size_t count = fol_list_species(world, NULL, 0);
  fol_species_id *ids = calloc(count + 1, sizeof *ids);
  view->keys = calloc(count + 1, sizeof *view->keys);
  bool ok = ids && view->keys;
  if (ok) view->key_count = fol_list_species(world, ids, count);
  for (size_t i = 0; ok && i < count; i++) {
    view->keys[i].species = ids[i];
    fol_store_rgb(view->keys[i].color, choose_color(i));
  }
  free(ids);
  return ok || fol_fail_memory(error);
}

// Pixels are square, and the region is centred above the legend.
static bool lay_out(const fol_map_def *def, fol_sheet *sheet, fol_error *error) {
  fol_plan_view *view = sheet->view;
  fol_region region = view->region;
  double width = region.max_x - region.min_x, depth = region.max_z - region.min_z;
  sheet->width = (int)def->width;
  int side = def->height ? FOL_MIN(sheet->width, (int)def->height * 3 / 2) : sheet->width;
  sheet->zoom = 1 + side / 900;
  int legend = fol_legend_height(sheet);
  if (def->height) {
    sheet->height = (int)def->height - FOL_MIN(legend, (int)def->height / 2);
    legend = (int)def->height - sheet->height;
  } else {
    legend = FOL_MIN(legend, (int)FOL_MAX_MAP_SIZE / 2);
    double tallest = fmin(1.5 * sheet->width, (int)FOL_MAX_MAP_SIZE - legend);
    sheet->height = (int)lround(FOL_CLAMP(sheet->width * depth / width, FOL_MIN_MAP_SIZE, tallest));
  }
  double step = view->metres_per_pixel = fmax(width / sheet->width, depth / sheet->height);
  view->origin[0] = region.min_x + (width - step * sheet->width) / 2;
  view->origin[1] = region.min_z + (depth - step * sheet->height) / 2;
  view->image = (fol_image){.width = def->width, .height = (uint32_t)(sheet->height + legend)};
  view->image.pixels = calloc((size_t)view->image.width * view->image.height, 4);
  if (!view->image.pixels) return fol_fail_memory(error);
  fol_fill_rect(&view->image, (fol_rect){0, 0, sheet->width, sheet->height + legend}, FOL_PAPER, 1);
  return true;
}

bool fol_draw_map(fol_scene *scene, const fol_map_def *def, fol_plan_view *view, fol_error *error) {
  *view = (fol_plan_view){0};
  fol_sheet sheet = {.scene = scene, .view = view};
  bool ok = fol_check_range(error, "width", def->width, FOL_MIN_MAP_SIZE, FOL_MAX_MAP_SIZE) &&
            (!def->height ||
             fol_check_range(error, "height", def->height, FOL_MIN_MAP_SIZE, FOL_MAX_MAP_SIZE)) &&
            choose_region(scene, def->region, &view->region, error) &&
            list_keys(scene->world, view, error) && lay_out(def, &sheet, error) &&
            fol_draw_ground(&sheet, error) && fol_draw_plants(&sheet, error);
  if (ok)
    fol_draw_legend(&sheet);
  else
    fol_free_plan_view(view);
  return ok;
}

void fol_free_plan_view(fol_plan_view *view) {
  free(view->image.pixels);
  free(view->keys);
  *view = (fol_plan_view){0};
}
