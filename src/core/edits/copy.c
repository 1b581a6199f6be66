// Carrying edits and their undo steps to another world. Every index stays as it is, since the steps
// refer to them.
#include "world/world.h"

static bool copy_canvas(fol_world *world, fol_edits *edits, const fol_canvas *from) {
  uint32_t index = fol_need_canvas(world, edits, from->species, from->surface);
  if (index == FOL_ABSENT) return false;
  fol_canvas *canvas = edits->canvases.items[index];
  for (size_t i = 1; i < from->bricks.count; i++)
    if (fol_need_brick(world->crew.memory, canvas, from->bricks.items[i].at) == FOL_ABSENT)
      return false;
  if (canvas->samples.count)
    memcpy(canvas->samples.items, from->samples.items,
           canvas->samples.count * sizeof(fol_paint_sample));
  return true;
}

static bool copy_change(fol_memory *memory, fol_edits *edits, fol_change change) {
  if (!fol_reserve_in(memory, &edits->changes, edits->changes.count + 1)) return false;
  if (change.samples) {
    size_t size = fol_brick_samples(edits->canvases.items[change.canvas]) * sizeof *change.samples;
    void *samples = fol_allocate(memory, size);
    if (!samples) return false;
    change.samples = memcpy(samples, change.samples, size);
  }
  edits->changes.items[edits->changes.count++] = change;
  return true;
}

static bool copy_all(fol_world *world, fol_edits *edits, const fol_edits *from) {
  fol_memory *memory = world->crew.memory;
  for (size_t i = 0; i < from->canvases.count; i++)
    if (!copy_canvas(world, edits, from->canvases.items[i])) return false;
  for (size_t i = 0; i < from->hand.count; i++) {
    if (fol_need_hand_edit(memory, edits, from->hand.items[i].id) == FOL_ABSENT) return false;
    edits->hand.items[i] = from->hand.items[i];
  }
  for (size_t i = 0; i < from->changes.count; i++)
    if (!copy_change(memory, edits, from->changes.items[i])) return false;
  return fol_mark_all(world, edits, NULL);
}

bool fol_copy_edits(fol_world *world, const fol_world *from) {
  fol_edits edits = {.done = from->edits.done,
                     .step = from->edits.step + 1,
                     .steps_taken = from->edits.steps_taken};
  world->revision++;
  bool done = copy_all(world, &edits, &from->edits);
  fol_free_edits(done ? &world->edits : &edits);
  if (done) world->edits = edits;
  return done || fol_fail_memory(&world->error);
}
