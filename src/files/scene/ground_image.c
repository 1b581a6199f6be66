// The pictures that colour a scene's surfaces.
#include "scene/scene.h"

#include "scene/keys.h"

static bool add_image(fol_scene *scene, const fol_scene_surface *surface, fol_error *error) {
  if (!fol_reserve(&scene->ground_images, scene->ground_images.count + 1))
    return fol_fail_memory(error);
  fol_ground_image *added = &scene->ground_images.items[scene->ground_images.count];
  *added = (fol_ground_image){.surface = surface->id};
  if (!fol_read_image(surface->image_path, &added->image, error))
    return fol_blame_entry(surface->image, error);
  scene->ground_images.count++;
  return true;
}

bool fol_scene_ground_images(fol_scene *scene, const fol_ground_image **images, size_t *count,
                             fol_error *error) {
  size_t wanted = 0;
  for (size_t i = 0; i < scene->surfaces.count; i++) {
    const fol_scene_surface *surface = &scene->surfaces.items[i];
    if (surface->image && ++wanted > scene->ground_images.count &&
        !add_image(scene, surface, error))
      return false;
  }
  *images = scene->ground_images.items;
  *count = scene->ground_images.count;
  return true;
}
