// The generator of each built-in model.
#ifndef FOLIAGE_BUILTIN_MODELS_H
#define FOLIAGE_BUILTIN_MODELS_H

#include "builtin/builder.h"

void fol_build_grass(fol_builder *builder);
void fol_build_flower(fol_builder *builder);
void fol_build_lupin(fol_builder *builder);
void fol_build_fern(fol_builder *builder);
void fol_build_bush(fol_builder *builder);
void fol_build_conifer(fol_builder *builder);
void fol_build_broadleaf(fol_builder *builder);
void fol_build_birch(fol_builder *builder);
void fol_build_rock(fol_builder *builder);
void fol_build_quad(fol_builder *builder);

#endif
