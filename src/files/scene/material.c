// A species' `material`, which overrides its model's own.
#include "scene/scene.h"

#include "base/maths.h"
#include "image/image.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

#define VALUE_KEY(member, reader)                                                                  \
  { .name = #member, .read = (reader), .offset = offsetof(fol_material_keys, values.member) }

static const fol_key keys[] = {
    VALUE_KEY(color, fol_read_color),
    FOL_KEY(fol_material_keys, texture, fol_read_name),
    VALUE_KEY(roughness, fol_read_fraction),
    VALUE_KEY(alpha_cutoff, fol_read_fraction),
    VALUE_KEY(translucency, fol_read_fraction),
    VALUE_KEY(ground_normal, fol_read_bool),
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
  if (!material->texture) return true;
  material->texture_path = fol_find_scene_file(scene, material->texture, error);
  return material->texture_path != NULL;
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

static bool replace_textures(const fol_material_keys *material, fol_model *model,
                             fol_error *error) {
  fol_image *image = malloc(sizeof *image);
  if (!image) return fol_fail_memory(error);
  if (!fol_read_image(material->texture_path, image, error)) {
    free(image);
    return fol_blame_entry(material->texture, error);
  }
  fol_free_model(&(fol_model){.images = model->images, .image_count = model->image_count});
  model->images = image;
  model->image_count = 1;
  float cutoff = fol_has_cutouts(image) ? FOL_USUAL_ALPHA_CUTOFF : 0;
  for (uint32_t i = 0; i < model->part_count; i++) {
    fol_material *own = &model->parts[i].material;
    own->texture = 0;
    own->alpha_cutoff = cutoff;
    fol_store_floats(own->color, (fol_vec3){1, 1, 1});
  }
  return true;
}

bool fol_apply_material(const fol_material_keys *material, fol_model *model, fol_error *error) {
  const fol_yaml_entry *mapping = &material->mapping;
  const fol_material *given = &material->values;
  if (material->texture && !replace_textures(material, model, error)) return false;
  if (material->texture || fol_find_entry(mapping, "color")) bleach_vertices(model);
  for (uint32_t i = 0; i < model->part_count; i++) {
    fol_material *own = &model->parts[i].material;
    if (fol_find_entry(mapping, "color")) memcpy(own->color, given->color, sizeof own->color);
    if (fol_find_entry(mapping, "roughness")) own->roughness = given->roughness;
    if (fol_find_entry(mapping, "alpha_cutoff")) own->alpha_cutoff = given->alpha_cutoff;
    if (fol_find_entry(mapping, "translucency")) own->translucency = given->translucency;
    if (fol_find_entry(mapping, "ground_normal")) own->ground_normal = given->ground_normal;
  }
  return true;
}
