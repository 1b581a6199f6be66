// Finding the things near a place, in time that does not grow with the number that are far away.
// Each is filed under the square that holds its center, in a grid at least as coarse as it is wide.
#ifndef FOLIAGE_BASE_LOCATOR_H
#define FOLIAGE_BASE_LOCATOR_H

#include "base/memory.h"

enum { FOL_LOCATOR_LEVELS = 21 };

// One thing's entry, which must not move while it is filed.
typedef struct fol_location {
  fol_region region;
  void *thing;
  uint64_t square;
  struct fol_location *next, **link; // in its bucket; `link` is what points to it
} fol_location;

// Starts zeroed; fol_release() its buckets.
typedef struct fol_locator {
  fol_location **buckets;
  size_t count, bucket_count; // the second is a power of two
  uint32_t level_counts[FOL_LOCATOR_LEVELS];
} fol_locator;

// Makes room for `count` things in all. False when memory runs out.
bool fol_fit_locator(fol_memory *memory, fol_locator *locator, size_t count);
void fol_file(fol_locator *locator, fol_location *location, fol_region region, void *thing);
void fol_unfile(fol_locator *locator, const fol_location *location);

// Visits each thing that meets the region, in no set order, until `visit` returns false.
typedef bool fol_visitor(void *context, void *thing);
bool fol_visit(const fol_locator *locator, fol_region region, fol_visitor *visit, void *context);

#endif
