// Rewriting the text of an OBJ and its MTL in the one spelling that assimp reads rightly.
#ifndef FOLIAGE_MODEL_OBJ_TEXT_H
#define FOLIAGE_MODEL_OBJ_TEXT_H

#include "disk/input.h"

// Each format allows blanks where the mark stands, and assimp does not expect one.
void fol_blank_byte_order_mark(fol_bytes *file);

bool fol_check_plain_text(const fol_bytes *text, fol_error *error);

// Replaces the text with a tidy copy. Fails, with the line, at a vertex that lacks its numbers.
bool fol_tidy_obj(fol_bytes *text, fol_error *error);

// Likewise. A colour map's scale less 1 becomes the emissive colour, and its offset the specular.
bool fol_tidy_mtl(fol_bytes *text, fol_error *error);

#endif
