// Turning an image into a square texture, with mipmaps that keep a cut-out's coverage.
#ifndef FOLIAGE_RENDER_MIPMAPS_H
#define FOLIAGE_RENDER_MIPMAPS_H

#include "foliage/foliage.h"
#include "render/frame.h"

typedef enum fol_texture_use {
  FOL_OPAQUE,
  FOL_CUT_OUT,
  FOL_COVERING, // alpha is the share that is covered, as in an impostor
  FOL_NUMBERS,  // no colour: each channel is averaged alone
} fol_texture_use;

typedef struct fol_texture_source {
  fol_image image;
  fol_texture_use use;
  float alpha_cutoff;
  uint32_t side;  // of the texture
  uint32_t place; // a FOL_TEXTURE(), once it is in the atlas
} fol_texture_source;

// Of all the levels, one after another, down to FOL_SMALLEST_MIP.
static inline size_t fol_mipmap_bytes(size_t side) {
  return 4 * (4 * side * side - (size_t)FOL_SMALLEST_MIP * FOL_SMALLEST_MIP) / 3;
}

void fol_make_mipmaps(const fol_texture_source *source, void *chain);

#endif
