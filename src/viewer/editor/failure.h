// Filling in an error.
#ifndef FOLIAGE_VIEWER_FAILURE_H
#define FOLIAGE_VIEWER_FAILURE_H

#include "foliage/foliage.h"

#include <stdio.h>

// Evaluates to false.
#define fail(error, ...)                                                                           \
  (*(error) = (fol_error){.status = FOL_SYSTEM},                                                   \
   snprintf((error)->message, sizeof(error)->message, __VA_ARGS__), false)

static inline bool fail_as_world(const fol_world *world, fol_error *error) {
  *error = *fol_last_error(world);
  return false;
}

#endif
