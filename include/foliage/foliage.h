// The core of Foliage: a world of surfaces, species and volumes, and the plants that they yield.
//
// Units are metres, and degrees in rules. Axes are right-handed with Y up and north at -Z.
// A call that fails returns false or a null id, changes no rule, and sets fol_last_error().
//
// Separate worlds share nothing. Within one, calls that take a const world or a finder only read
// the rules: they may run on any number of threads at once, and beside one thread that streams,
// culls or reads plants (fol_get_stats() and fol_last_error() belong to that thread). A call that
// changes a rule, a surface, an edit or a setting must run alone.
#ifndef FOLIAGE_FOLIAGE_H
#define FOLIAGE_FOLIAGE_H

#include "foliage/core/conditions.h"
#include "foliage/core/cover.h"
#include "foliage/core/edits.h"
#include "foliage/core/frames.h"
#include "foliage/core/models.h"
#include "foliage/core/plants.h"
#include "foliage/core/rules.h"
#include "foliage/core/surfaces.h"
#include "foliage/core/wind.h"
#include "foliage/core/world.h"

#endif
