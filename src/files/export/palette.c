// Listing an export's prototypes, and encoding their textures.
#include "export/palette.h"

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

static bool add_species(fol_palette *palette, const fol_entry *entry, const fol_scene *scene,
                        fol_error *error) {
  fol_prototype each = {.id = {entry->id}, .species = entry->thing};
  for (int i = 0; i < 3; i++)
    each.tinted |= each.species->tints[0][i] != 1 || each.species->tints[1][i] != 1;
  palette->tinted |= each.tinted;
  palette->varied |= each.species->variant_count > 1;
  for (; each.variant < FOL_MAX(each.species->variant_count, 1); each.variant++) {
    each.model = scene ? fol_scene_model(scene, each.id, each.variant) : NULL;
    if (scene && !each.model)
      return fol_fail(error, FOL_NOT_FOUND, "scene", "species '%s' has no model in the scene",
                      each.species->name);
    if (!fol_push(&palette->prototypes, each)) return fol_fail_memory(error);
  }
  return true;
}

bool fol_gather_palette(fol_palette *palette, const fol_world *world, fol_scene *scene,
                        fol_error *error) {
  if (scene && !fol_scene_load_models(scene, error)) return false;
  for (size_t i = 0; i < world->species.entries.count; i++)
    if (!add_species(palette, &world->species.entries.items[i], scene, error)) return false;
  if (palette->prototypes.count)
    qsort(palette->prototypes.items, palette->prototypes.count, sizeof(fol_prototype),
          compare_prototypes);
  return true;
}

void fol_free_palette(fol_palette *palette) {
  for (size_t i = 0; i < palette->textures.count; i++) free(palette->textures.items[i].png.bytes);
  free(palette->prototypes.items);
  free(palette->textures.items);
  free(palette->uses.items);
}

size_t fol_find_prototype(const fol_palette *palette, const fol_batch *batch) {
  const fol_prototype first = {.species = &(fol_species_def){.name = batch->name}};
  const fol_prototype *found = bsearch(&first, palette->prototypes.items, palette->prototypes.count,
                                       sizeof first, compare_prototypes);
  return (size_t)(found - palette->prototypes.items);
}

size_t fol_find_texture(const fol_palette *palette, const fol_image *image) {
  for (size_t i = 0; i < palette->uses.count; i++)
    if (palette->uses.items[i].image == image) return palette->uses.items[i].texture;
  return SIZE_MAX;
}

// Variants and sizes of one plant are separate models, with copies of the same images.
static bool use_image(fol_palette *palette, const fol_model *model, uint32_t index) {
  if (index == FOL_NO_IMAGE) return true;
  const fol_image *image = &model->images[index];
  if (fol_find_texture(palette, image) != SIZE_MAX) return true;
  uint64_t hash =
      XXH3_64bits_withSeed(image->pixels, (size_t)image->width * image->height * 4, image->width);
  size_t place = 0;
  while (place < palette->textures.count && palette->textures.items[place].hash != hash) place++;
  return (place < palette->textures.count ||
          fol_push(&palette->textures, (fol_texture){.image = image, .hash = hash})) &&
         fol_push(&palette->uses, (struct fol_texture_use){image, place});
}

static void encode_texture(void *context, size_t index, uint32_t worker) {
  (void)worker;
  fol_texture *texture = (fol_texture *)context + index;
  fol_encode_png(texture->image, &texture->png, &texture->error);
}

bool fol_make_textures(fol_palette *palette, const fol_world *world, fol_error *error) {
  for (size_t i = 0; i < palette->prototypes.count; i++) {
    const fol_model *model = palette->prototypes.items[i].model;
    for (uint32_t part = 0; palette->prototypes.items[i].wanted && part < model->part_count;
         part++) {
      const fol_material *material = &model->parts[part].material;
      if (!use_image(palette, model, material->texture) ||
          !use_image(palette, model, material->normal_map) ||
          !use_image(palette, model, material->roughness_map))
        return fol_fail_memory(error);
    }
  }
  size_t count = palette->textures.count;
  fol_run_tasks(world->crew.threads, count, count, encode_texture, palette->textures.items);
  for (size_t i = 0; i < count; i++) {
    if (palette->textures.items[i].png.bytes) continue;
    *error = palette->textures.items[i].error;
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
