// Encoding a picture in memory.
#ifndef FOLIAGE_IMAGE_ENCODE_H
#define FOLIAGE_IMAGE_ENCODE_H

#include "foliage/foliage.h"

// free() the bytes.
typedef struct fol_png {
  void *bytes;
  size_t size;
} fol_png;

// Favours speed over size. On failure the bytes are null.
bool fol_encode_png(const fol_image *image, fol_png *encoded, fol_error *error);

#endif
