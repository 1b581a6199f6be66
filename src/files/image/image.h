// Images that are already in memory.
#ifndef FOLIAGE_IMAGE_IMAGE_H
#define FOLIAGE_IMAGE_IMAGE_H

#include "foliage/files.h"

// Turns one of libspng's codes into an error, unless it is success.
bool fol_check_png(int code, fol_error *error);

// PNG, JPEG or WebP, by the first bytes.
bool fol_decode_image(const void *bytes, size_t size, fol_image *image, fol_error *error);

// Whether any pixel is transparent enough to be cut out at the usual cutoff.
bool fol_has_cutouts(const fol_image *image);

#define FOL_USUAL_ALPHA_CUTOFF 0.5f

#endif
