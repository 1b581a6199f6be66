// Finding the plant that a point in a picture belongs to.
#ifndef FOLIAGE_VIEWER_PICK_H
#define FOLIAGE_VIEWER_PICK_H

#include "editor/palette.h"
#include "editor/vector.h"

#define MOST_EASY_SCALE 10.0f // of a plant by hand; a larger one can be picked only near its foot

// From the axes of a plant's model to the world's.
vec place_on_plant(const fol_plant *plant, vec point);

// The plant whose triangles come nearest to the point, if any is within `slack` metres. A box would
// not do: a tree's holds all that grows under it. Species that are not drawn so far from the
// `eye` are passed over.
bool pick_plant(const palette *from, vec eye, vec point, double slack, fol_plant *picked);

#endif
