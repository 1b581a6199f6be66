// Handing the levels of unchanged models from one load of a scene to the next.
#include "scene/scene.h"

#include <string.h>

static bool are_same(const void *a, const void *b, size_t count, size_t size) {
  return count == 0 || memcmp(a, b, count * size) == 0;
}

static bool is_same_part(const fol_part *a, const fol_part *b) {
  const fol_material *x = &a->material, *y = &b->material;
  return a->first_index == b->first_index && a->index_count == b->index_count &&
         are_same(x->color, y->color, 3, sizeof *x->color) && x->texture == y->texture &&
         x->roughness == y->roughness && x->alpha_cutoff == y->alpha_cutoff &&
         x->translucency == y->translucency && x->ground_normal == y->ground_normal &&
         x->rounded == y->rounded && x->normal_map == y->normal_map &&
         x->roughness_map == y->roughness_map;
}

static bool is_same_model(const fol_model *a, const fol_model *b) {
  bool same = a->vertex_count == b->vertex_count && a->index_count == b->index_count &&
              a->part_count == b->part_count && a->image_count == b->image_count &&
              a->blades == b->blades && a->rigid == b->rigid &&
              are_same(a->vertices, b->vertices, a->vertex_count, sizeof *a->vertices) &&
              are_same(a->indices, b->indices, a->index_count, sizeof *a->indices);
  for (uint32_t i = 0; same && i < a->part_count; i++)
    same = is_same_part(&a->parts[i], &b->parts[i]);
  for (uint32_t i = 0; same && i < a->image_count; i++) {
    const fol_image *x = &a->images[i], *y = &b->images[i];
    same = x->width == y->width && x->height == y->height &&
           are_same(x->pixels, y->pixels, (size_t)x->width * x->height, 4);
  }
  return same;
}

static bool are_same_lods(const fol_lods *a, const fol_lods *b) {
  bool same = a->count == b->count;
  for (uint32_t i = 0; same && i < a->count; i++)
    same = is_same_model(&a->models[i], &b->models[i]);
  return same;
}

static void hand_over(fol_scene *older, fol_species_look *from, fol_species_look *to) {
  to->own_levels = from->own_levels;
  to->levels = &to->own_levels;
  for (uint32_t i = 0; i < to->own_levels.count; i++)
    to->own_levels.models[i].images = to->lods->models->images;
  from->own_levels = (fol_levels){0};
  for (size_t i = 0; i < older->looks.count; i++)
    if (older->looks.items[i].levels == &from->own_levels) older->looks.items[i].levels = NULL;
}

size_t fol_scene_take_levels(fol_scene *scene, fol_scene *older) {
  size_t taken = 0;
  for (size_t i = 0; i < scene->looks.count; i++) {
    fol_species_look *to = &scene->looks.items[i];
    for (size_t j = 0; j < older->looks.count && to->lods == &to->own_lods && !to->levels; j++) {
      fol_species_look *from = &older->looks.items[j];
      if (from->levels != &from->own_levels || !are_same_lods(from->lods, to->lods)) continue;
      hand_over(older, from, to);
      taken++;
    }
  }
  return taken;
}
