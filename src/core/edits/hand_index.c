// Finding the plants by hand near a place.
#include "edits/edits.h"

#define SQUARE 64.0          // metres
#define ON_A_MESH UINT64_MAX // as a square: such plants go wherever their mesh does

static uint64_t square_along(double coordinate) {
  return (uint64_t)((FOL_CLAMP(coordinate, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE) +
                     FOL_MAX_COORDINATE) /
                    SQUARE);
}

static uint64_t square_of(const fol_edits *edits, const fol_hand_edit *edit) {
  if (fol_is_solid_canvas(edits->canvases.items[edit->canvas])) return ON_A_MESH;
  return square_along(edit->at[0]) << 32 | square_along(edit->at[2]);
}

bool fol_file_hand_edit(fol_memory *memory, fol_edits *edits, const fol_hand_edit *edit) {
  fol_hand_index *index = &edits->hand_index;
  uint64_t square = square_of(edits, edit), key = fol_hash(fol_hash(0, square), edit->id);
  size_t count = index->entries.count;
  if (fol_map_get(&index->filed, key) != FOL_ABSENT) return true;
  if (!fol_fit_map(memory, &index->heads, count + 1) ||
      !fol_fit_map(memory, &index->filed, count + 1) ||
      !fol_push_in(memory, &index->entries,
                   (fol_filed_edit){fol_map_get(&edits->hand_places, edit->id),
                                    fol_map_get(&index->heads, square)}))
    return false;
  fol_map_put(&index->heads, square, (uint32_t)count);
  fol_map_put(&index->filed, key, 0);
  return true;
}

typedef bool visitor(void *context, const fol_hand_edit *edit);

static bool visit_square(const fol_edits *edits, uint64_t square, visitor *visit, void *context) {
  const fol_hand_index *index = &edits->hand_index;
  for (uint32_t next = fol_map_get(&index->heads, square); next != FOL_ABSENT;
       next = index->entries.items[next].next) {
    const fol_hand_edit *edit = &edits->hand.items[index->entries.items[next].edit];
    if (edit->canvas != FOL_ABSENT && square_of(edits, edit) == square && !visit(context, edit))
      return false;
  }
  return true;
}

bool fol_visit_hand_edits(const fol_edits *edits, fol_region region, visitor *visit,
                          void *context) {
  uint64_t west = square_along(region.min_x), north = square_along(region.min_z),
           east = square_along(region.max_x), south = square_along(region.max_z);
  bool going = true;
  if (!edits->hand_index.entries.count) return true;
  if ((east - west + 1) * (south - north + 1) > edits->hand.count) {
    for (size_t i = 0; going && i < edits->hand.count; i++)
      going = edits->hand.items[i].canvas == FOL_ABSENT || visit(context, &edits->hand.items[i]);
    return going;
  }
  for (uint64_t x = west; x <= east; x++)
    for (uint64_t z = north; going && z <= south; z++)
      going = visit_square(edits, x << 32 | z, visit, context);
  return going && visit_square(edits, ON_A_MESH, visit, context);
}
