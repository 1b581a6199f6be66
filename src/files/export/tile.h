// Where a world's plants may be, without placing them.
#ifndef FOLIAGE_EXPORT_TILE_H
#define FOLIAGE_EXPORT_TILE_H

#include "foliage/files.h"

// Holds every plant of a region. It is FOL_NOWHERE if there can be none.
bool fol_find_extent(const fol_world *world, fol_region region, fol_region *extent,
                     fol_error *error);

#endif
