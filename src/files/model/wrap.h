// Our textures repeat. One that a file clamps or mirrors is drawn out so that it looks the same.
#ifndef FOLIAGE_MODEL_WRAP_H
#define FOLIAGE_MODEL_WRAP_H

#include "model/gallery.h"

// `modes` are for u and v. The vertices are all those that have the material, and no others.
bool fol_unwrap(fol_gallery *gallery, const enum aiTextureMapMode modes[2], fol_vertex *vertices,
                size_t count, fol_material *material, fol_error *error);

#endif
