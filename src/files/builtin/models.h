// The generator of each built-in model.
#ifndef FOLIAGE_BUILTIN_MODELS_H
#define FOLIAGE_BUILTIN_MODELS_H

#include "builtin/builder.h"

void fol_build_quad(fol_builder *builder);

#endif
