// A species' `material`, which overrides its model's own.
#include "scene/scene.h"

#include "base/maths.h"
#include "image/image.h"
#include "model/gallery.h"
#include "model/leaves.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

#define VALUE_KEY(member, reader)                                                                  \
  { .name = #member, .read = (reader), .offset = offsetof(fol_material_keys, values.member) }

#define IMAGE_KEY(key, index)                                                                      \
  { .name = (key), .read = fol_read_name, .offset = offsetof(fol_material_keys, images[index]) }

static const fol_key keys[] = {
    VALUE_KEY(color, fol_read_color),
    IMAGE_KEY("texture", 0),
    IMAGE_KEY("normal_map", 1),
    IMAGE_KEY("roughness_map", 2),
    VALUE_KEY(roughness, fol_read_fraction),
    VALUE_KEY(alpha_cutoff, fol_read_fraction),
    VALUE_KEY(translucency, fol_read_fraction),
    VALUE_KEY(ground_normal, fol_read_bool),
    VALUE_KEY(rounded, fol_read_bool),
    {0},
};

bool fol_read_material(fol_scene *scene, const fol_yaml_entry *entry, fol_material_keys *material,
                       fol_error *error) {
  material->mapping = *entry;
  if (entry->value->kind == FOL_NODE_TEXT) {
    const char *path = fol_find_scene_file(scene, entry, error);
    if (!path || !fol_read_yaml(&scene->nodes, path, entry->key, &material->mapping, error))
      return false;
  }
  if (!fol_read_keys(&material->mapping, keys, material, error)) return false;
  for (int i = 0; i < 3; i++) {
    if (!material->images[i]) continue;
    material->image_paths[i] = fol_find_scene_file(scene, material->images[i], error);
    if (!material->image_paths[i]) return false;
  }
  return true;
}

static float get_brightness(const float color[3]) {
  return fmaxf(color[0], fmaxf(color[1], color[2]));
}

// Keeps the light and shade that vertex colours paint, without the hue that would tint a new one.
static void bleach_vertices(fol_model *model) {
  float brightest = 0;
  for (uint32_t i = 0; i < model->vertex_count; i++)
    brightest = fmaxf(brightest, get_brightness(model->vertices[i].color));
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    float *color = model->vertices[i].color;
    color[0] = color[1] = color[2] = brightest > 0 ? get_brightness(color) / brightest : 1;
  }
}

// The maps that went with the old texture go with it, and so do blades, which have no texture.
static bool retexture(fol_model *model, uint32_t index, const fol_image *image) {
  float cutoff = fol_has_cutouts(image) ? FOL_USUAL_ALPHA_CUTOFF : 0;
  model->blades = 0;
  for (uint32_t i = 0; i < model->part_count; i++) {
    fol_material *own = &model->parts[i].material;
    own->texture = index;
    own->normal_map = own->roughness_map = FOL_NO_IMAGE;
    own->alpha_cutoff = cutoff;
    fol_store_floats(own->color, (fol_vec3){1, 1, 1});
  }
  return cutoff == 0 || fol_recognize_leaves(model);
}

static void override_parts(const fol_material_keys *material, const fol_material *given,
                           fol_model *model) {
  const fol_yaml_entry *mapping = &material->mapping;
  if (material->images[0] || fol_find_entry(mapping, "color")) bleach_vertices(model);
  for (uint32_t i = 0; i < model->part_count; i++) {
    fol_material *own = &model->parts[i].material;
    if (material->images[1]) own->normal_map = given->normal_map;
    if (fol_find_entry(mapping, "roughness") || material->images[2]) {
      own->roughness = fol_find_entry(mapping, "roughness") ? given->roughness : 1;
      own->roughness_map = material->images[2] ? given->roughness_map : FOL_NO_IMAGE;
    }
    if (fol_find_entry(mapping, "color")) memcpy(own->color, given->color, sizeof own->color);
    if (fol_find_entry(mapping, "alpha_cutoff")) own->alpha_cutoff = given->alpha_cutoff;
    if (fol_find_entry(mapping, "translucency")) own->translucency = given->translucency;
    if (fol_find_entry(mapping, "ground_normal")) own->ground_normal = given->ground_normal;
    if (fol_find_entry(mapping, "rounded")) own->rounded = given->rounded;
  }
}

bool fol_apply_material(const fol_material_keys *material, fol_lods *lods, fol_error *error) {
  fol_model *models = lods->models;
  fol_gallery gallery = {.images = {models->images, models->image_count, models->image_count}};
  fol_material given = material->values;
  bool ok = true;
  for (int i = 0; ok && i < 3; i++) {
    fol_image image;
    if (material->images[i])
      ok = fol_read_image(material->image_paths[i], &image, error)
               ? fol_hang_image(&gallery, image, FOL_IMAGES_OF(&given)[i], error)
               : fol_blame_entry(material->images[i], error);
  }
  for (uint32_t i = 0; ok && i < lods->count; i++) {
    ok = !material->images[0] ||
         retexture(&models[i], given.texture, &gallery.images.items[given.texture]) ||
         fol_fail_memory(error);
    override_parts(material, &given, &models[i]);
  }
  fol_share_images(&gallery, models, lods->count);
  return ok;
}
