// What an export needs of the species, which a scatter's callbacks may not ask of the world.
#ifndef FOLIAGE_EXPORT_PALETTE_H
#define FOLIAGE_EXPORT_PALETTE_H

#include "base/array.h"
#include "foliage/files.h"
#include "image/encode.h"

// One variant of one species.
typedef struct fol_prototype {
  fol_species_id id;
  const fol_species_def *species;
  uint32_t variant;
  bool tinted;
  const fol_model *model; // null for CSV
  bool wanted;            // set it to have its textures made
} fol_prototype;

typedef struct fol_texture {
  const fol_image *image;
  uint64_t hash; // of its size and pixels
  fol_png png;
  fol_error error;
} fol_texture;

// Starts zeroed.
typedef struct fol_palette {
  FOL_ARRAY(fol_prototype) prototypes; // by the species' name, then by variant
  FOL_ARRAY(fol_texture) textures;     // no two alike
  FOL_ARRAY(struct fol_texture_use) uses;
  bool tinted, varied; // whether any species is
} fol_palette;

// Loads the models, unless `scene` is null.
bool fol_gather_palette(fol_palette *palette, const fol_world *world, fol_scene *scene,
                        fol_error *error);
void fol_free_palette(fol_palette *palette);

// The place of the first variant of a batch's species.
size_t fol_find_prototype(const fol_palette *palette, const fol_batch *batch);

// Encodes the images that the wanted prototypes' materials use, on the world's threads.
bool fol_make_textures(fol_palette *palette, const fol_world *world, fol_error *error);

// The place in `textures` of one of those images.
size_t fol_find_texture(const fol_palette *palette, const fol_image *image);

static inline double fol_tint_of(const fol_species_def *species, const fol_plant *plant,
                                 int channel) {
  double first = species->tints[0][channel];
  return first + (species->tints[1][channel] - first) * plant->variation;
}

// Whether any vertex is not white.
bool fol_has_colors(const fol_model *model);

#endif
