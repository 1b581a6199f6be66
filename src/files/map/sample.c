// Scattering a map's plants in bounded time. Density nests, so a lower global scale gives a true
// sample, and the gameplay flag exempts from it the species that are few enough to draw whole.
#include "map/sample.h"

#include <stdlib.h>
#include <string.h>

#define BUDGET 2e7        // plants that are drawn whole, and as many again that are a sample
#define FULL_PACKING 0.67 // plants that fit a square of their spacing

static double measure_area(fol_region region) {
  return fmax(region.max_x - region.min_x, 0) * fmax(region.max_z - region.min_z, 0);
}

static bool lists(const char *const *names, uint32_t count, const char *name) {
  for (uint32_t i = 0; i < count; i++)
    if (strcmp(names[i], name) == 0) return true;
  return false;
}

static void add_patch(fol_forecast *forecast, const fol_species_def *species, double density,
                      fol_region region) {
  double area = measure_area(region);
  if (area == 0) return;
  forecast->asked += density * area;
  if (species->spacing > 0) density = fmin(density, FULL_PACKING / pow(species->spacing, 2));
  double count = density * area;
  if (count == 0) return;
  forecast->count += count;
  forecast->density += (density - forecast->density) * count / forecast->count;
}

static void add_volume(fol_forecast *forecast, const fol_sheet *sheet,
                       const fol_species_def *species, const fol_volume_def *volume) {
  const fol_scene *scene = sheet->scene;
  fol_region region = fol_clip_region(fol_volume_region(volume), sheet->view->region);
  double scale =
      volume->density_scale * (species->gameplay ? 1 : fol_get_density_scale(scene->world));
  if (fol_is_on_plane(scene, volume)) {
    add_patch(forecast, species, scale * species->density, region);
    return;
  }
  for (size_t i = 0; i < scene->surfaces.count; i++) {
    const fol_scene_surface *surface = &scene->surfaces.items[i];
    if (volume->surface_count && !lists(volume->surfaces, volume->surface_count, surface->name))
      continue;
    fol_region bounds = fol_surface_region(scene, surface);
    double density =
        surface->mesh_path && species->per_triangle != FOL_BY_AREA
            ? (double)species->per_triangle * surface->triangle_count / measure_area(bounds)
            : species->density;
    add_patch(forecast, species, scale * density, fol_clip_region(region, bounds));
  }
}

// A species is whole if it fits the budget together with all that are no more numerous.
static void share_out(fol_forecast *forecasts, size_t count) {
  double excess = 0;
  for (size_t i = 0; i < count; i++) {
    double total = 0;
    for (size_t other = 0; other < count; other++)
      if (forecasts[other].asked <= forecasts[i].asked) total += forecasts[other].asked;
    forecasts[i].thinning = total <= BUDGET;
    if (total > BUDGET) excess += forecasts[i].asked;
  }
  for (size_t i = 0; i < count; i++)
    if (forecasts[i].thinning == 0) forecasts[i].thinning = fmin(BUDGET / excess, 1);
}

static double find_thinnest(const fol_sheet *sheet, const fol_forecast *forecasts) {
  double thinnest = 1;
  for (size_t i = 0; i < sheet->view->key_count; i++)
    thinnest = fmin(thinnest, forecasts[i].thinning);
  return thinnest;
}

void fol_forecast_plants(const fol_sheet *sheet, fol_forecast *forecasts) {
  const fol_scene *scene = sheet->scene;
  for (size_t key = 0; key < sheet->view->key_count; key++) {
    const fol_species_def *species = fol_get_species(scene->world, sheet->view->keys[key].species);
    forecasts[key] = (fol_forecast){0};
    for (size_t i = 0; i < scene->volumes.count; i++) {
      const fol_volume_def *volume = fol_get_enabled_volume(scene, i);
      if (volume && lists(volume->species, volume->species_count, species->name))
        add_volume(&forecasts[key], sheet, species, volume);
    }
    // Paint alone has no forecast, so the species' own density stands for it.
    if (forecasts[key].density == 0) forecasts[key].density = species->density;
  }
  share_out(forecasts, sheet->view->key_count);

  if (fol_get_density_scale(scene->world) == 1) return;
  // Changing a flag would undo or apply the quality setting too, so under one they stay as they
  // are.
  double thinnest = find_thinnest(sheet, forecasts);
  for (size_t key = 0; key < sheet->view->key_count; key++)
    forecasts[key].thinning =
        fol_get_species(scene->world, sheet->view->keys[key].species)->gameplay ? 1 : thinnest;
}

static bool flip_gameplay(fol_world *world, fol_species_id id) {
  fol_species_def def = *fol_get_species(world, id);
  def.gameplay = !def.gameplay;
  return fol_replace_species(world, id, &def);
}

bool fol_scatter_sample(const fol_sheet *sheet, const fol_forecast *forecasts,
                        const fol_scatter_def *def, fol_error *error) {
  fol_world *world = sheet->scene->world;
  const fol_plan_view *view = sheet->view;
  bool *flipped = calloc(view->key_count + 1, sizeof *flipped);
  if (!flipped) return fol_fail_memory(error);
  double thinnest = find_thinnest(sheet, forecasts);
  float scale = fol_get_density_scale(world);
  bool ok = true;
  for (size_t i = 0; ok && thinnest < 1 && i < view->key_count; i++)
    if (fol_get_species(world, view->keys[i].species)->gameplay != (forecasts[i].thinning == 1))
      ok = flipped[i] = flip_gameplay(world, view->keys[i].species);
  ok = ok && fol_set_density_scale(world, (float)(scale * thinnest)) &&
       fol_scatter(world, def, NULL);
  ok = fol_set_density_scale(world, scale) && ok;
  for (size_t i = 0; i < view->key_count; i++)
    if (flipped[i]) ok = flip_gameplay(world, view->keys[i].species) && ok;
  if (!ok) *error = *fol_last_error(world);
  free(flipped);
  return ok;
}
