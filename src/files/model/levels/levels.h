// Making a model's levels of detail and its impostor.
#ifndef FOLIAGE_LEVELS_LEVELS_H
#define FOLIAGE_LEVELS_LEVELS_H

#include "base/threads.h"
#include "foliage/files.h"

// As fol_make_levels(), on a pool that the caller has.
bool fol_make_levels_on(fol_threads *threads, const fol_model *models, uint32_t count,
                        fol_levels *levels, fol_error *error);

#endif
