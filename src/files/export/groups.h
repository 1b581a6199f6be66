// Splitting a batch into groups of plants that stand near one another.
#ifndef FOLIAGE_EXPORT_GROUPS_H
#define FOLIAGE_EXPORT_GROUPS_H

#include "foliage/foliage.h"

// A group is halved while it is wider than `widest`, or both wider than `wide` and more than
// `many`.
typedef struct fol_grouping {
  double widest, wide; // metres
  uint32_t many;
  uint32_t variant_count; // above 1, each group is of one variant
} fol_grouping;

typedef struct fol_group {
  uint32_t first, count; // in the order
  double min[3], max[3]; // of its plants' feet
} fol_group;

// These all lie in the batch's bytes, so that what `encode` finds reaches `deliver`.
typedef struct fol_groups {
  fol_group *items;
  uint64_t *count;
  uint32_t *order; // places in the batch, group by group
  char *rest;      // of the bytes, aligned to 4
} fol_groups;

// What they take of bytes_per_plant.
#define FOL_GROUP_BYTES (sizeof(fol_group) + sizeof(uint64_t) + sizeof(uint32_t))

// The result depends on the batch's plants alone, so every pass finds the same groups.
fol_groups fol_form_groups(const fol_batch *batch, fol_grouping rule);

// The whole batch. Its box is only the first plant's foot: no other is read.
fol_groups fol_form_one_group(const fol_batch *batch);

// Those that were formed.
fol_groups fol_groups_of(const fol_batch *batch);

static inline double fol_middle_of(const fol_group *group, int axis) {
  return (group->min[axis] + group->max[axis]) / 2;
}

#endif
