// Turning an imported material into ours.
#ifndef FOLIAGE_MODEL_MATERIAL_H
#define FOLIAGE_MODEL_MATERIAL_H

#include "model/gallery.h"
#include "model/geometry.h"

fol_uv_map fol_get_uv_map(const fol_import *import, unsigned material);

// Reads the file's material of that number and its images, and suits to it the vertices that have
// it. With a null gallery, no image is read.
bool fol_import_material(const fol_import *import, unsigned number, fol_gallery *gallery,
                         fol_vertex *vertices, size_t count, fol_material *material,
                         fol_error *error);

#endif
