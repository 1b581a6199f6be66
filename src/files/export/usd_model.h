// Models as USD meshes and materials.
#ifndef FOLIAGE_EXPORT_USD_MODEL_H
#define FOLIAGE_EXPORT_USD_MODEL_H

#include "export/palette.h"
#include "export/text.h"

// The children of the prim at `path`: a mesh, and a material for each part. False when memory runs
// out.
bool fol_print_usd_model(fol_text *text, const fol_palette *palette, const fol_model *model,
                         const char *path);

// Writes the images that those materials name, for the USD file at `path`.
bool fol_write_usd_textures(const fol_palette *palette, const char *path, fol_error *error);

#endif
