// Giving a glTF's morphed and skinned meshes the shape that they have when nothing is playing.
#ifndef FOLIAGE_MODEL_POSE_H
#define FOLIAGE_MODEL_POSE_H

#include "model/import.h"

// Moves the meshes' vertices in place. A skinned one's nodes then no longer move it.
bool fol_pose_meshes(fol_import *import, fol_error *error);

#endif
