// Rewriting an OBJ's text in the one spelling that assimp reads rightly.
#ifndef FOLIAGE_MODEL_OBJ_TEXT_H
#define FOLIAGE_MODEL_OBJ_TEXT_H

#include "disk/input.h"

// Replaces the text with a tidy copy. Fails, with the line, at a vertex that lacks its numbers.
bool fol_tidy_obj(fol_bytes *text, fol_error *error);

#endif
