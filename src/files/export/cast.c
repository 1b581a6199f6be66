// Listing an export's prototypes, and encoding their textures.
#include "export/cast.h"

#include "world/world.h"

#include <stdlib.h>
#include <xxhash.h>

struct fol_texture_use {
  const fol_image *image;
  size_t texture;
};

static int compare_prototypes(const void *first, const void *second) {
  const fol_prototype *a = first, *b = second;
  int order = strcmp(a->species->name, b->species->name);
  return order ? order : (int)a->variant - (int)b->variant;
}

static bool add_species(fol_cast *cast, const fol_entry *entry, const fol_scene *scene,
                        fol_error *error) {
  fol_prototype each = {.id = {entry->id}, .species = entry->thing};
  for (int i = 0; i < 3; i++)
    each.tinted |= each.species->tints[0][i] != 1 || each.species->tints[1][i] != 1;
  cast->tinted |= each.tinted;
  cast->varied |= each.species->variant_count > 1;
  for (; each.variant < FOL_MAX(each.species->variant_count, 1); each.variant++) {
    each.model = scene ? fol_scene_model(scene, each.id, each.variant) : NULL;
    if (scene && !each.model)
      return fol_fail(error, FOL_NOT_FOUND, "scene", "species '%s' has no model in the scene",
                      each.species->name);
    if (!fol_push(&cast->prototypes, each)) return fol_fail_memory(error);
  }
  return true;
}

bool fol_gather_cast(fol_cast *cast, const fol_world *world, fol_scene *scene, fol_error *error) {
  if (scene && !fol_scene_load_models(scene, error)) return false;
  for (size_t i = 0; i < world->species.entries.count; i++)
    if (!add_species(cast, &world->species.entries.items[i], scene, error)) return false;
  if (cast->prototypes.count)
    qsort(cast->prototypes.items, cast->prototypes.count, sizeof(fol_prototype),
          compare_prototypes);
  return true;
}

void fol_free_cast(fol_cast *cast) {
  for (size_t i = 0; i < cast->textures.count; i++) free(cast->textures.items[i].png.bytes);
  free(cast->prototypes.items);
  free(cast->textures.items);
  free(cast->uses.items);
}

size_t fol_find_prototype(const fol_cast *cast, const fol_batch *batch) {
  size_t place = 0;
  while (cast->prototypes.items[place].id.value != batch->plants[0].species.value) place++;
  return place;
}

size_t fol_find_texture(const fol_cast *cast, const fol_image *image) {
  for (size_t i = 0; i < cast->uses.count; i++)
    if (cast->uses.items[i].image == image) return cast->uses.items[i].texture;
  return SIZE_MAX;
}

// Variants and sizes of one plant are separate models, with copies of the same images.
static bool use_image(fol_cast *cast, const fol_model *model, uint32_t index) {
  if (index == FOL_NO_IMAGE) return true;
  const fol_image *image = &model->images[index];
  if (fol_find_texture(cast, image) != SIZE_MAX) return true;
  uint64_t hash =
      XXH3_64bits_withSeed(image->pixels, (size_t)image->width * image->height * 4, image->width);
  size_t place = 0;
  while (place < cast->textures.count && cast->textures.items[place].hash != hash) place++;
  return (place < cast->textures.count ||
          fol_push(&cast->textures, (fol_texture){.image = image, .hash = hash})) &&
         fol_push(&cast->uses, (struct fol_texture_use){image, place});
}

static void encode_texture(void *context, size_t index, uint32_t worker) {
  (void)worker;
  fol_texture *texture = (fol_texture *)context + index;
  fol_encode_png(texture->image, &texture->png, &texture->error);
}

bool fol_make_textures(fol_cast *cast, const fol_world *world, fol_error *error) {
  for (size_t i = 0; i < cast->prototypes.count; i++) {
    const fol_model *model = cast->prototypes.items[i].model;
    for (uint32_t part = 0; cast->prototypes.items[i].wanted && part < model->part_count; part++) {
      const fol_material *material = &model->parts[part].material;
      if (!use_image(cast, model, material->texture) ||
          !use_image(cast, model, material->normal_map) ||
          !use_image(cast, model, material->roughness_map))
        return fol_fail_memory(error);
    }
  }
  size_t count = cast->textures.count;
  fol_run_tasks(world->crew.threads, count, count, encode_texture, cast->textures.items);
  for (size_t i = 0; i < count; i++) {
    if (cast->textures.items[i].png.bytes) continue;
    *error = cast->textures.items[i].error;
    return false;
  }
  return true;
}

bool fol_has_colors(const fol_model *model) {
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    const float *color = model->vertices[i].color;
    if (color[0] != 1 || color[1] != 1 || color[2] != 1) return true;
  }
  return false;
}
