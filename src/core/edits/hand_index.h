// Finding the plants by hand near a place. Each is filed under every square that it has stood in,
// so that undoing needs no memory.
#ifndef FOLIAGE_EDITS_HAND_INDEX_H
#define FOLIAGE_EDITS_HAND_INDEX_H

#include "base/array.h"
#include "base/map.h"

struct fol_edits;
struct fol_hand_edit;

typedef struct fol_filed_edit {
  uint32_t edit, next; // the next in its square, or FOL_ABSENT
} fol_filed_edit;

typedef struct fol_hand_index {
  FOL_ARRAY(fol_filed_edit) entries;
  fol_map heads; // by square
  fol_map filed; // a hash of the square and the id of each entry
} fol_hand_index;

// The edit's id must have a place already. False when memory runs out.
bool fol_file_hand_edit(fol_memory *memory, struct fol_edits *edits,
                        const struct fol_hand_edit *edit);

// Visits once each edit that may put a plant in the region, until `visit` returns false.
bool fol_visit_hand_edits(const struct fol_edits *edits, fol_region region,
                          bool (*visit)(void *context, const struct fol_hand_edit *edit),
                          void *context);

#endif
