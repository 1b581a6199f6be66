// The pictures that colour a scene's surfaces.
#include "scene/scene.h"

#include "base/maths.h"
#include "raster/place.h"
#include "scene/keys.h"

#include <stdlib.h>

// Where the picture is transparent or does not reach, the ground takes its mean colour.
static void find_mean(const fol_image *image, uint8_t mean[4]) {
  uint64_t sums[3] = {0}, count = 0;
  for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
    const uint8_t *pixel = image->pixels + 4 * i;
    if (!pixel[3]) continue;
    for (int c = 0; c < 3; c++) sums[c] += pixel[c];
    count++;
  }
  for (int c = 0; c < 3; c++) mean[c] = (uint8_t)(count ? sums[c] / count : 0);
  mean[3] = UINT8_MAX;
}

// The picture's pixel under the middle of pixel `at` of `count`, which together span `cells`.
static double find_pixel(const fol_overlay *overlay, int axis, uint32_t at, uint32_t count,
                         uint32_t cells) {
  return floor(((at + 0.5) / count * cells - overlay->start[axis]) / overlay->step[axis] + 0.5);
}

// Cuts out the part that lies on the heightmap, at the picture's own resolution.
static bool line_up(const fol_scene_surface *surface, const fol_map_place *place, fol_image *image,
                    fol_error *error) {
  const uint32_t samples[] = {surface->field.columns, surface->field.rows};
  fol_overlay overlay;
  if (!fol_overlay_places(place, &surface->place, &overlay, error)) return false;
  if (!fol_overlay_meets(&overlay, (uint32_t[]){image->width, image->height}, samples))
    return fol_fail(error, FOL_INVALID, NULL, "on the map, it lies wholly outside the heightmap");
  // A small picture on a large terrain must not grow without bound.
  double most = FOL_MAX(4096, FOL_MAX(image->width, image->height));
  uint32_t size[2];
  for (int axis = 0; axis < 2; axis++)
    size[axis] = (uint32_t)FOL_CLAMP(round((samples[axis] - 1) / overlay.step[axis]), 1, most);
  uint8_t mean[4], *pixels = malloc((size_t)size[0] * size[1] * 4), *out = pixels;
  if (!pixels) return fol_fail_memory(error);
  find_mean(image, mean);
  for (uint32_t row = 0; row < size[1]; row++) {
    double y = find_pixel(&overlay, 1, row, size[1], samples[1] - 1);
    for (uint32_t column = 0; column < size[0]; column++, out += 4) {
      double x = find_pixel(&overlay, 0, column, size[0], samples[0] - 1);
      bool inside = x >= 0 && x < image->width && y >= 0 && y < image->height;
      const uint8_t *pixel = inside ? image->pixels + 4 * (size_t)(y * image->width + x) : mean;
      memcpy(out, pixel[3] ? pixel : mean, 4);
    }
  }
  free(image->pixels);
  *image = (fol_image){pixels, size[0], size[1]};
  return true;
}

static bool add_image(fol_scene *scene, const fol_scene_surface *surface, fol_error *error) {
  if (!fol_reserve(&scene->ground_images, scene->ground_images.count + 1))
    return fol_fail_memory(error);
  fol_ground_image added = {.surface = surface->id};
  fol_map_place place;
  if (!fol_read_picture(surface->image_path, &added.image, &place, error))
    return fol_blame_entry(surface->image, error);
  if (place.known && surface->place.known && !line_up(surface, &place, &added.image, error)) {
    free(added.image.pixels);
    fol_blame_file(error, surface->image_path);
    return fol_blame_entry(surface->image, error);
  }
  scene->ground_images.items[scene->ground_images.count++] = added;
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
