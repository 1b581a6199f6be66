// foliage render: draws the scene to a PNG, and reports.
#include "commands.h"
#include "device.h"
#include "report.h"

#include <stdlib.h>

static fol_renderer *create_renderer(const fol_scene *scene, fol_gpu *gpu, fol_error *error) {
  const fol_world *world = fol_scene_world(scene);
  size_t count = fol_list_species(world, NULL, 0);
  fol_species_id *species = calloc(count + 1, sizeof *species);
  fol_look *looks = calloc(count + 1, FOL_MAX_VARIANTS * sizeof *looks);
  fol_renderer *renderer = NULL;
  if (species && looks) {
    fol_list_species(world, species, count);
    size_t look_count = 0;
    for (size_t i = 0; i < count; i++)
      for (uint32_t variant = 0; variant < FOL_MAX_VARIANTS; variant++) {
        const fol_model *model = fol_scene_model(scene, species[i], variant);
        if (model) looks[look_count++] = (fol_look){species[i], model, variant};
      }
    renderer = fol_renderer_create(gpu, looks, look_count, error);
  } else {
    *error = OUT_OF_MEMORY;
  }
  free(species);
  free(looks);
  return renderer;
}

static bool draw(const options *given, const fol_scene *scene, const fol_picture_def *def,
                 fol_gpu *gpu) {
  fol_error error;
  fol_renderer *renderer = create_renderer(scene, gpu, &error);
  if (!renderer) return complain(&error);
  fol_picture picture;
  bool ok = fol_render(renderer, def, &picture, &error) &&
            fol_write_png(given->output, &picture.image, &error);
  if (ok) report_render(given, scene, def, &picture, gpu);
  fol_renderer_destroy(renderer);
  return ok || complain(&error);
}

bool run_render(const options *given, fol_scene *scene) {
  fol_picture_def def = given->picture;
  def.sun = fol_scene_sun(scene);
  const double *eye = given->has_eye ? given->picture.camera.eye : NULL;
  const double *look_at = given->has_look_at ? given->picture.camera.look_at : NULL;
  fol_error error;
  // The camera is chosen before --density-scale applies, so that changing that keeps the view.
  if (!fol_scene_load_models(scene, &error) ||
      !fol_scene_camera(scene, eye, look_at, &def.camera, &error))
    return complain(&error);
  device opened;
  if (!prepare_scene(given, scene) || !open_device(&opened, fol_scene_world(scene))) return false;
  bool ok = draw(given, scene, &def, opened.gpu);
  return close_device(&opened) && ok;
}
