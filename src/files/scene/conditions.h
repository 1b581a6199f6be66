// The readers of a species' aspect, curvature, noise and nearness.
#ifndef FOLIAGE_SCENE_CONDITIONS_H
#define FOLIAGE_SCENE_CONDITIONS_H

#include "scene/keys.h"

// Each fills the rule of its name, which holds the core's defaults.
fol_value_reader fol_read_aspect;
fol_value_reader fol_read_curvature;
fol_value_reader fol_read_noise;
fol_value_reader fol_read_near;

#endif
