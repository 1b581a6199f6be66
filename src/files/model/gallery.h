// The images of a model and its levels, each held once.
#ifndef FOLIAGE_MODEL_GALLERY_H
#define FOLIAGE_MODEL_GALLERY_H

#include "model/import.h"

// Starts zeroed. The images go to a model; free() the items of the rest.
typedef struct fol_gallery {
  FOL_ARRAY(fol_image) images;
  FOL_ARRAY(struct fol_known_image {
    uint64_t key; // of what it was made from
    uint32_t index;
  })
  known;
} fol_gallery;

typedef enum fol_image_role {
  FOL_PLAIN_IMAGE,
  FOL_BUMP_IMAGE,  // a normal map or else heights, which give no image
  FOL_GLOSS_IMAGE, // its alpha times `gloss` becomes roughness, in green
} fol_image_role;

// The files or embedded images that make up one of ours. Either name may be empty.
typedef struct fol_image_recipe {
  struct aiString name, opacity;
  fol_image_role role;
  float gloss;
} fol_image_recipe;

// The index is FOL_NO_IMAGE if the recipe names nothing.
bool fol_import_image(fol_gallery *gallery, const fol_import *import,
                      const fol_image_recipe *recipe, uint32_t *index, fol_error *error);

// Takes the pixels, even if it fails. An image that is there already is not added again.
bool fol_hang_image(fol_gallery *gallery, fol_image image, uint32_t *index, fol_error *error);

// A material's three indices of images.
#define FOL_IMAGES_OF(material)                                                                    \
  ((uint32_t *const[]){&(material)->texture, &(material)->normal_map, &(material)->roughness_map})

// Gives the first model those of the images that any of them uses, and lends the others the same.
void fol_share_images(fol_gallery *gallery, fol_model *models, uint32_t count);

#endif
