// Undo and redo. A step is a run of changes, each of which swaps its contents with the world's.
#include "world/world.h"

#include <string.h>

enum { TRIM_EVERY = 32 }; // steps, since trimming moves all that are kept

void fol_begin_stroke(fol_world *world) {
  world->edits.in_stroke = true;
  world->edits.step++;
}

void fol_end_stroke(fol_world *world) { world->edits.in_stroke = false; }

void fol_start_edit(fol_world *world) {
  world->edits.step += !world->edits.in_stroke;
  world->revision++;
}

// Makes room for one more change, forgetting those that were undone and those that are too old.
static bool open_change(fol_world *world) {
  fol_edits *edits = &world->edits;
  fol_change *changes = edits->changes.items;
  while (edits->changes.count > edits->done) fol_release(changes[--edits->changes.count].samples);
  if (edits->done && changes[edits->done - 1].step != edits->step &&
      ++edits->steps_taken % TRIM_EVERY == 0) {
    size_t first = edits->done;
    for (uint32_t steps = 1; first > 0 && steps < FOL_UNDO_STEPS; steps++)
      for (uint64_t step = changes[first - 1].step; first > 0 && changes[first - 1].step == step;)
        first--;
    for (size_t i = 0; i < first; i++) fol_release(changes[i].samples);
    edits->done = edits->changes.count -= first;
    memmove(changes, changes + first, edits->done * sizeof *changes);
  }
  return fol_reserve_in(world->crew.memory, &edits->changes, edits->done + 1);
}

static void close_change(fol_edits *edits, fol_change change) {
  change.step = edits->step;
  edits->changes.items[edits->done++] = change;
  edits->changes.count = edits->done;
}

bool fol_remember_brick(fol_world *world, uint32_t canvas, uint32_t brick) {
  fol_canvas *own = world->edits.canvases.items[canvas];
  if (own->bricks.items[brick].saved == world->edits.step) return true;
  size_t count = fol_brick_samples(own);
  fol_paint_sample *samples =
      open_change(world) ? fol_allocate(world->crew.memory, count * sizeof *samples) : NULL;
  if (!samples) return false;
  memcpy(samples, own->samples.items + brick * count, count * sizeof *samples);
  close_change(&world->edits, (fol_change){.canvas = canvas, .index = brick, .samples = samples});
  own->bricks.items[brick].saved = world->edits.step;
  return true;
}

bool fol_remember_hand_edit(fol_world *world, uint32_t index) {
  if (!open_change(world)) return false;
  close_change(&world->edits, (fol_change){.index = index, .edit = world->edits.hand.items[index]});
  return true;
}

static bool swap(fol_world *world, fol_change *change) {
  fol_edits *edits = &world->edits;
  if (!change->samples) {
    fol_hand_edit other = edits->hand.items[change->index];
    edits->hand.items[change->index] = change->edit;
    change->edit = other;
    return fol_mark_hand_edit(world, edits, &other) &&
           fol_mark_hand_edit(world, edits, &edits->hand.items[change->index]);
  }
  fol_canvas *canvas = edits->canvases.items[change->canvas];
  fol_paint_sample *samples = canvas->samples.items + change->index * fol_brick_samples(canvas);
  for (size_t i = 0; i < fol_brick_samples(canvas); i++) {
    fol_paint_sample other = samples[i];
    samples[i] = change->samples[i];
    change->samples[i] = other;
  }
  return fol_mark_whole_brick(world, canvas, change->index);
}

static bool take_step(fol_world *world, bool back) {
  fol_edits *edits = &world->edits;
  size_t end = back ? 0 : edits->changes.count;
  if (edits->done == end)
    return fol_fail(&world->error, FOL_NOT_FOUND, NULL, "there is nothing to %s",
                    back ? "undo" : "redo");
  edits->in_stroke = false;
  world->revision++;
  bool marked = true;
  uint64_t step = edits->changes.items[edits->done - back].step;
  while (edits->done != end && edits->changes.items[edits->done - back].step == step)
    marked = swap(world, &edits->changes.items[back ? --edits->done : edits->done++]) && marked;
  return marked || fol_fail_memory(&world->error);
}

bool fol_undo(fol_world *world) { return take_step(world, true); }
bool fol_redo(fol_world *world) { return take_step(world, false); }
