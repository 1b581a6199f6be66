// The images of a model and its levels, each held once.
#include "model/gallery.h"

#include "base/error.h"
#include "base/maths.h"
#include "image/image.h"
#include "image/srgb.h"
#include "model/companion.h"
#include "model/gltf.h"

#include <stdlib.h>

static size_t count_pixels(const fol_image *image) { return (size_t)image->width * image->height; }

// assimp calls an embedded image "*" and its index, or in an FBX, by the file that it came from.
static const struct aiTexture *find_embedded(const fol_import *import, const char *name) {
  const struct aiScene *scene = import->scene;
  unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : UINT32_MAX;
  for (unsigned i = 0; import->format == FOL_FBX && i < scene->mNumTextures; i++)
    if (strcmp(scene->mTextures[i]->mFilename.data, name) == 0) index = i;
  return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
}

static bool load_image(const fol_import *import, struct aiString name, fol_image *image,
                       fol_error *error) {
  const struct aiTexture *embedded = find_embedded(import, name.data);
  if (embedded) // it is still encoded, and `mWidth` bytes long
    return fol_decode_image(embedded->pcData, embedded->mWidth, image, error) ||
           fol_blame_file(error, name.data[0] == '*' ? "an embedded image" : name.data);
  if (import->format == FOL_GLTF) fol_decode_uri(name.data);
  const char *path = fol_find_companion(import->inputs, import->path, name.data, error);
  return path && fol_read_image(path, image, error);
}

// An opacity map is either an image with alpha of its own, or shades of grey.
static void copy_opacity(const fol_image *opacity, fol_image *image) {
  size_t channel = fol_has_cutouts(opacity) ? 3 : 0;
  for (size_t y = 0; y < image->height; y++)
    for (size_t x = 0; x < image->width; x++) {
      size_t nearest =
          y * opacity->height / image->height * opacity->width + x * opacity->width / image->width;
      image->pixels[(y * image->width + x) * 4 + 3] = opacity->pixels[nearest * 4 + channel];
    }
}

static bool add_opacity(const fol_import *import, const fol_image_recipe *recipe, fol_image *image,
                        fol_error *error) {
  if (!recipe->opacity.length || strcmp(recipe->name.data, recipe->opacity.data) == 0) return true;
  if (!recipe->name.length) memset(image->pixels, 255, count_pixels(image) * 4);
  fol_image opacity;
  if (!load_image(import, recipe->opacity, &opacity, error)) return false;
  copy_opacity(&opacity, image);
  free(opacity.pixels);
  return true;
}

// A normal map is mostly blue, and a height map grey.
static bool holds_normals(const fol_image *image) {
  int64_t blue_over_red = 0;
  for (size_t i = 0; i < count_pixels(image); i++)
    blue_over_red += image->pixels[4 * i + 2] - image->pixels[4 * i];
  return blue_over_red > 16 * (int64_t)count_pixels(image);
}

static bool make_image(fol_gallery *gallery, const fol_import *import,
                       const fol_image_recipe *recipe, uint32_t *index, fol_error *error) {
  fol_image image;
  if (!load_image(import, recipe->name.length ? recipe->name : recipe->opacity, &image, error))
    return false;
  bool ok = add_opacity(import, recipe, &image, error);
  for (size_t i = 0; recipe->role == FOL_GLOSS_IMAGE && i < count_pixels(&image); i++)
    image.pixels[4 * i + 1] = fol_to_byte(1 - recipe->gloss * (float)image.pixels[4 * i + 3] / 255);
  if (ok && (recipe->role != FOL_BUMP_IMAGE || holds_normals(&image)))
    return fol_hang_image(gallery, image, index, error);
  free(image.pixels);
  return ok;
}

bool fol_import_image(fol_gallery *gallery, const fol_import *import,
                      const fol_image_recipe *recipe, uint32_t *index, fol_error *error) {
  *index = FOL_NO_IMAGE;
  if (!recipe->name.length && !recipe->opacity.length) return true;
  uint64_t key = fol_hash_text(fol_hash(recipe->role, fol_to_byte(recipe->gloss)), import->path);
  key = fol_hash_text(fol_hash(fol_hash_text(key, recipe->name.data), 0), recipe->opacity.data);
  for (size_t i = 0; i < gallery->known.count; i++)
    if (gallery->known.items[i].key == key) {
      *index = gallery->known.items[i].index;
      return true;
    }
  return make_image(gallery, import, recipe, index, error) &&
         (fol_push(&gallery->known, (struct fol_known_image){key, *index}) ||
          fol_fail_memory(error));
}

bool fol_hang_image(fol_gallery *gallery, fol_image image, uint32_t *index, fol_error *error) {
  for (*index = 0; *index < gallery->images.count; ++*index) {
    const fol_image *other = &gallery->images.items[*index];
    if (other->width == image.width && other->height == image.height &&
        memcmp(other->pixels, image.pixels, count_pixels(&image) * 4) == 0)
      break;
  }
  bool is_new = *index == gallery->images.count;
  if (is_new && fol_push(&gallery->images, image)) return true;
  free(image.pixels);
  return !is_new || fol_fail_memory(error);
}

// Returns whether any part had the image.
static bool renumber(fol_model *models, uint32_t count, uint32_t from, uint32_t to) {
  bool used = false;
  for (fol_model *model = models; model < models + count; model++)
    for (uint32_t i = 0; i < 3 * model->part_count; i++) {
      uint32_t *index = FOL_IMAGES_OF(&model->parts[i / 3].material)[i % 3];
      used = used || *index == from;
      if (*index == from) *index = to;
    }
  return used;
}

void fol_share_images(fol_gallery *gallery, fol_model *models, uint32_t count) {
  fol_image *images = gallery->images.items;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < gallery->images.count; i++)
    if (renumber(models, count, i, kept))
      images[kept++] = images[i];
    else
      free(images[i].pixels);
  for (uint32_t i = 0; i < FOL_MAX(count, 1); i++) {
    models[i].images = images;
    models[i].image_count = kept;
  }
  free(gallery->known.items);
  *gallery = (fol_gallery){0};
}
