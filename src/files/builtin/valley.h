// builtin:valley: a meadow between mountains.
#ifndef FOLIAGE_BUILTIN_VALLEY_H
#define FOLIAGE_BUILTIN_VALLEY_H

#include "foliage/foliage.h"

// False when memory runs out.
bool fol_build_valley(fol_heightfield_def *terrain);

#endif
