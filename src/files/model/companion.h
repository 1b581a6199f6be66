// Finding a file that a model names, which may have been saved on another machine.
#ifndef FOLIAGE_MODEL_COMPANION_H
#define FOLIAGE_MODEL_COMPANION_H

#include "disk/input.h"

// A path, which `inputs` owns, to the readable file that the model at `referrer` calls `name`.
// If none is just there, looks near the model and ignores case.
const char *fol_find_companion(fol_inputs *inputs, const char *referrer, const char *name,
                               fol_error *error);

#endif
