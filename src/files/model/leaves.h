// What no format says of a plant's leaves, judged from their shape.
#ifndef FOLIAGE_MODEL_LEAVES_H
#define FOLIAGE_MODEL_LEAVES_H

#include "foliage/files.h"

// Sets each part's translucency, and whether it is rounded. False when memory runs out.
bool fol_recognize_leaves(fol_model *model);

// Whitens vertex colours that are weights for an engine's wind, as trees from games often have.
void fol_drop_wind_colors(fol_model *model);

#endif
