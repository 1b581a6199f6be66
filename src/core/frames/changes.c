// The cells in range, for an engine that keeps colliders: which came and went, and their plants.
#include "world/world.h"

#include <inttypes.h>

static const fol_eyes no_eyes;

static fol_cell_info info_of(const fol_shown_cell *shown) {
  const fol_planned_cell *planned = shown->planned;
  fol_cell_info info = {.id = shown->id,
                        .species = {planned->layer->name.species_id},
                        .plant_count = shown->records.count};
  for (int axis = 0; axis < 3; axis++) {
    double origin = planned->layer->origin[axis];
    info.min[axis] = origin + (double)(planned->base[axis] + shown->placing.min[axis]) * FOL_STEP;
    info.max[axis] =
        origin + (double)(planned->base[axis] + shown->placing.max[axis] + 1) * FOL_STEP;
  }
  return info;
}

static void compare_with_known(fol_frame_state *frame) {
  // The added list starts as every cell; those that are known are then struck out.
  for (size_t i = 0; i < frame->cells.count; i++)
    frame->added.items[i] = info_of(&frame->cells.items[i]);
  for (size_t i = 0; i < frame->known.count; i++) {
    uint32_t place = fol_map_get(&frame->places, frame->known.items[i].id);
    if (place == FOL_ABSENT)
      frame->removed.items[frame->removed.count++] = frame->known.items[i];
    else
      frame->added.items[place].plant_count = 0;
  }
  frame->known.count = frame->cells.count;
  for (size_t i = 0; i < frame->cells.count; i++) {
    frame->known.items[i] = info_of(&frame->cells.items[i]);
    if (frame->added.items[i].plant_count)
      frame->added.items[frame->added.count++] = frame->added.items[i];
  }
  frame->known_edition = frame->edition;
}

bool fol_get_cell_changes(fol_world *world, fol_cell_changes *changes) {
  fol_frame_state *frame = &world->frame;
  fol_memory *memory = world->crew.memory;
  *changes = (fol_cell_changes){0};
  if (!fol_refresh_frame(world, &no_eyes)) return false;
  frame->added.count = frame->removed.count = 0;
  if (frame->known_edition != frame->edition) {
    if (!fol_reserve_in(memory, &frame->added, frame->cells.count) ||
        !fol_reserve_in(memory, &frame->removed, frame->known.count) ||
        !fol_reserve_in(memory, &frame->known, frame->cells.count))
      return fol_fail_memory(&world->error);
    compare_with_known(frame);
  }
  *changes = (fol_cell_changes){frame->added.items, frame->removed.items, frame->added.count,
                                frame->removed.count};
  return true;
}

bool fol_read_cell(fol_world *world, uint64_t cell, fol_plant_list *list) {
  *list = (fol_plant_list){0};
  if (!fol_refresh_frame(world, &no_eyes)) return false;
  uint32_t place = fol_map_get(&world->frame.places, cell);
  if (place == FOL_ABSENT)
    return fol_fail(&world->error, FOL_NOT_FOUND, NULL, "no cell in range has the id %" PRIu64,
                    cell);
  const fol_shown_cell *shown = &world->frame.cells.items[place];
  if (!fol_equip_worker(world, &world->workers[0]) ||
      !fol_reserve_in(world->crew.memory, &world->read_plants, shown->records.count))
    return fol_fail_memory(&world->error);
  fol_decode(world->workers[0].generator, shown->planned, shown->records, world->read_plants.items);
  *list = (fol_plant_list){.plants = world->read_plants.items, .count = shown->records.count};
  return true;
}
