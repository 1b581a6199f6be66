// Checking the species' models and joining them into one set of buffers.
#include "render/renderer.h"

#include "base/check.h"
#include "base/maths.h"

#include <string.h>

_Static_assert(sizeof(fol_vertex) == sizeof(fol_model_vertex), "vertices are uploaded as they are");

typedef struct joined {
  fol_memory *memory;
  FOL_ARRAY(fol_vertex) vertices;
  FOL_ARRAY(uint32_t) indices;
  FOL_ARRAY(uint32_t) paint_of_triangle;
  fol_texture_sources sources[FOL_TEXTURE_SIZES];
} joined;

static bool check_part(const fol_model *model, const fol_part *part, fol_error *error) {
  if (part->index_count % 3 || (uint64_t)part->first_index + part->index_count > model->index_count)
    return fol_fail(error, FOL_INVALID, "parts",
                    "one of a model's parts is not whole triangles "
                    "within its indices");
  for (uint32_t i = 0; i < part->index_count; i++)
    if (model->indices[part->first_index + i] >= model->vertex_count)
      return fol_fail(error, FOL_INVALID, "indices", "a model's indices go past its last vertex");
  const fol_material *material = &part->material;
  if (material->texture != FOL_NO_IMAGE) {
    const fol_image *image =
        material->texture < model->image_count ? &model->images[material->texture] : NULL;
    if (!image || !image->pixels || !image->width || !image->height)
      return fol_fail(error, FOL_INVALID, "texture", "a material's texture is missing or empty");
  }
  return fol_check_range(error, "roughness", material->roughness, 0, 1) &&
         fol_check_range(error, "alpha_cutoff", material->alpha_cutoff, 0, 1) &&
         fol_check_range(error, "translucency", material->translucency, 0, 1);
}

static bool find_texture(joined *all, fol_texture_source wanted, uint32_t *texture) {
  uint32_t size = fol_texture_size_of(wanted.image), layer = 0;
  fol_texture_sources *sources = &all->sources[size];
  while (layer < sources->count && (sources->items[layer].image != wanted.image ||
                                    sources->items[layer].alpha_cutoff != wanted.alpha_cutoff))
    layer++;
  *texture = layer * FOL_TEXTURE_SIZES + size;
  return layer < sources->count || fol_push_in(all->memory, sources, wanted);
}

static bool add_part(fol_renderer *renderer, joined *all, const fol_model *model,
                     const fol_part *part, const fol_species_def *species) {
  const fol_material *material = &part->material;
  fol_paint paint = {.texture = FOL_UNTEXTURED,
                     .roughness = material->roughness,
                     .translucency = material->translucency,
                     .ground_normal = material->ground_normal};
  memcpy(paint.tints, species->tints, sizeof paint.tints);
  memcpy(paint.color, material->color, sizeof paint.color);
  if (material->texture != FOL_NO_IMAGE) {
    paint.alpha_cutoff = material->alpha_cutoff;
    if (!find_texture(all,
                      (fol_texture_source){&model->images[material->texture], paint.alpha_cutoff},
                      &paint.texture))
      return false;
  }
  fol_draw draw = {.index_count = part->index_count,
                   .first_index = (uint32_t)all->indices.count,
                   .instance_count = renderer->culler.family_count * FOL_LEVELS};
  for (uint32_t i = 0; i < part->index_count; i++)
    if (!fol_push_in(all->memory, &all->indices,
                     (uint32_t)all->vertices.count + model->indices[part->first_index + i]) ||
        (i % 3 == 0 && !fol_push_in(all->memory, &all->paint_of_triangle,
                                    (uint32_t)renderer->models.paints.count)))
      return false;
  return fol_push_in(all->memory, &renderer->models.paints, paint) &&
         fol_push_in(all->memory, &renderer->culler.draws, draw);
}

static void bound_model(const fol_model *model, fol_wearer *wearer) {
  for (uint32_t i = 0; i < model->vertex_count; i++)
    for (int axis = 0; axis < 3; axis++) {
      float at = model->vertices[i].position[axis];
      wearer->min[axis] = i ? fminf(wearer->min[axis], at) : at;
      wearer->max[axis] = i ? fmaxf(wearer->max[axis], at) : at;
    }
}

static bool add_model(fol_renderer *renderer, joined *all, const fol_model *model,
                      fol_wearer *wearer) {
  fol_error *error = renderer->gpu->device.error;
  if (!model || !model->vertex_count || !model->part_count)
    return fol_fail(error, FOL_INVALID, "model", "a look's model is null or empty");
  for (uint32_t i = 0; i < model->part_count; i++) {
    if (!check_part(model, &model->parts[i], error)) return false;
    if (!add_part(renderer, all, model, &model->parts[i],
                  fol_get_species(renderer->gpu->world, wearer->species)))
      return fol_fail_memory(error);
  }
  if (!fol_reserve_in(all->memory, &all->vertices, all->vertices.count + model->vertex_count))
    return fol_fail_memory(error);
  memcpy(all->vertices.items + all->vertices.count, model->vertices,
         model->vertex_count * sizeof(fol_vertex));
  all->vertices.count += model->vertex_count;
  wearer->family = renderer->culler.family_count++;
  bound_model(model, wearer);
  return true;
}

static bool look_alike(const fol_world *world, const fol_look *a, const fol_look *b) {
  const fol_species_def *first = fol_get_species(world, a->species),
                        *second = fol_get_species(world, b->species);
  bool alike = a->model == b->model;
  for (int i = 0; i < 6; i++)
    alike = alike && first->tints[i / 3][i % 3] == second->tints[i / 3][i % 3];
  return alike;
}

static bool join_models(fol_renderer *renderer, joined *all, const fol_look *looks, size_t count) {
  fol_error *error = renderer->gpu->device.error;
  if (!fol_reserve_in(all->memory, &renderer->models.wearers, count)) return fol_fail_memory(error);
  fol_wearer *wearers = renderer->models.wearers.items;
  for (size_t i = 0; i < count; i++) {
    if (!fol_get_species(renderer->gpu->world, looks[i].species))
      return fol_fail_unknown(error, "species", looks[i].species.value);
    size_t twin = 0;
    while (!look_alike(renderer->gpu->world, &looks[twin], &looks[i])) twin++;
    wearers[i] = twin < i ? wearers[twin] : (fol_wearer){0};
    wearers[i].species = looks[i].species;
    wearers[i].variant = looks[i].variant;
    if (twin == i && !add_model(renderer, all, looks[i].model, &wearers[i])) return false;
  }
  renderer->models.wearers.count = count;
  return true;
}

#define UPLOAD(array, buffer)                                                                      \
  fol_upload_buffer(&renderer->gpu->device, (array).items, (array).count * sizeof *(array).items,  \
                    buffer)

bool fol_upload_models(fol_renderer *renderer, const fol_look *looks, size_t count) {
  fol_models *models = &renderer->models;
  joined all = {.memory = renderer->gpu->device.host_memory};
  bool done = join_models(renderer, &all, looks, count) &&
              UPLOAD(all.vertices, &models->vertices) && UPLOAD(all.indices, &models->indices) &&
              UPLOAD(all.paint_of_triangle, &models->paint_of_triangle) &&
              UPLOAD(models->paints, &models->paint_buffer);
  for (uint32_t size = 0; size < FOL_TEXTURE_SIZES; size++) {
    done = done &&
           fol_upload_textures(renderer->gpu, size, &all.sources[size], &models->textures[size]);
    fol_release(all.sources[size].items);
  }
  fol_release(all.vertices.items);
  fol_release(all.indices.items);
  fol_release(all.paint_of_triangle.items);
  return done;
}

void fol_free_models(fol_device *device, fol_models *models) {
  fol_destroy_buffer(device, &models->vertices);
  fol_destroy_buffer(device, &models->indices);
  fol_destroy_buffer(device, &models->paint_of_triangle);
  fol_destroy_buffer(device, &models->paint_buffer);
  for (uint32_t size = 0; size < FOL_TEXTURE_SIZES; size++)
    fol_destroy_texture(device, &models->textures[size]);
  fol_release(models->paints.items);
  fol_release(models->wearers.items);
}
