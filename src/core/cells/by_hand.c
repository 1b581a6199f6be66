// Plants that are placed by hand, as layers and cells.
#include "cells/by_hand.h"

#include "place/lanes.h"
#include "rules/conditions.h"
#include "world/world.h"

#include <stdlib.h>

enum { CELL_BITS = 16 };
_Static_assert(1 << CELL_BITS == FOL_HAND_CELL * FOL_STEPS_PER_METRE, "");

fol_habit fol_hand_habit(const fol_world *world, const fol_species_def *species) {
  fol_habit habit = {FOL_MAX_HAND_SCALE, 0, fol_habit_of(species).align_to_surface, true};
  for (size_t i = 0; i < world->edits.canvases.count; i++) {
    const fol_canvas *canvas = world->edits.canvases.items[i];
    if (strcmp(canvas->species, species->name) != 0) continue;
    habit.min_scale = FOL_MIN(habit.min_scale, canvas->least_scale);
    habit.max_scale = FOL_MAX(habit.max_scale, canvas->largest_scale);
  }
  return habit;
}

static uint32_t yaw_bits(const fol_plant *plant) {
  return (uint32_t)lrint(plant->yaw / (2 * FOL_PI) * 65536) << 16;
}

bool fol_resolve_hand_edit(const fol_world *world, const fol_hand_edit *edit, fol_plant *plant) {
  if (!fol_stand_hand_edit(world, edit, plant)) return false;
  const fol_entry *entry =
      fol_entry_by_name(&world->species, world->edits.canvases.items[edit->canvas]->species);
  if (!entry) return false;
  triple up = up_of(fol_stance_of(entry->thing), (triple){plant->up[0], plant->up[1], plant->up[2]},
                    stance_chance(yaw_bits(plant)));
  memcpy(plant->up, &up, sizeof plant->up);
  plant->species.value = entry->id;
  plant->variant = FOL_MIN(plant->variant, fol_variants_of(entry->thing) - 1);
  plant->variation = (float)variation_of((words){.w = yaw_bits(plant)}) / (FOL_VARIATION_MASK + 1);
  return true;
}

static int64_t steps_of(const fol_plant *plant, int axis) {
  return (int64_t)floor(plant->position[axis] * FOL_STEPS_PER_METRE);
}

static int compare_cells(const fol_plant *a, const fol_plant *b) {
  int64_t apart = a->species.value != b->species.value
                      ? (int64_t)a->species.value - b->species.value
                      : (int64_t)a->variant - b->variant;
  for (int axis = 0; !apart && axis < 3; axis++)
    apart = (steps_of(a, axis) >> CELL_BITS) - (steps_of(b, axis) >> CELL_BITS);
  return (apart > 0) - (apart < 0);
}

static int compare_plants(const void *first, const void *second) {
  const fol_plant *a = first, *b = second;
  int order = compare_cells(a, b);
  return order ? order : (a->id > b->id) - (a->id < b->id);
}

static bool is_in(fol_region region, const double position[3]) {
  return position[0] >= region.min_x && position[0] < region.max_x && position[2] >= region.min_z &&
         position[2] < region.max_z;
}

// After the species' other layers.
static bool insert_layer(const fol_world *world, fol_layers *layers, const fol_plant *plants,
                         size_t count) {
  const fol_species_def *species = fol_get_species(world, plants->species);
  if (!fol_reserve_in(world->crew.memory, &layers->layers, layers->layers.count + 1)) return false;
  fol_layer *place = layers->layers.items + layers->layers.count++;
  for (; place > layers->layers.items && strcmp(place[-1].name.species->name, species->name) > 0;
       place--)
    *place = place[-1];
  *place = (fol_layer){{species, .species_id = plants->species.value},
                       FOL_BY_HAND,
                       .habit = fol_hand_habit(world, species),
                       .by_hand = plants,
                       .hand_count = count};
  return true;
}

typedef struct gathering {
  const fol_world *world;
  const fol_selection *selection;
  fol_region region;
  fol_layers *layers;
} gathering;

static bool gather_plant(void *context, const fol_hand_edit *edit) {
  const gathering *job = context;
  fol_plant plant;
  return !fol_resolve_hand_edit(job->world, edit, &plant) || !is_in(job->region, plant.position) ||
         !fol_is_selected(job->selection, plant.species.value) ||
         fol_push_in(job->world->crew.memory, &job->layers->by_hand, plant);
}

bool fol_add_hand_layers(const fol_world *world, const fol_selection *selection,
                         fol_layers *layers) {
  gathering job = {world, selection, fol_grow_region(selection->region, -selection->hand_inset),
                   layers};
  layers->by_hand.count = 0;
  if (!fol_visit_hand_edits(&world->edits, job.region, gather_plant, &job)) return false;
  fol_plant *plants = layers->by_hand.items;
  if (plants) qsort(plants, layers->by_hand.count, sizeof *plants, compare_plants);
  for (size_t first = 0, end = 0; plants && first < layers->by_hand.count; first = end) {
    while (end < layers->by_hand.count && plants[end].species.value == plants[first].species.value)
      end++;
    if (!insert_layer(world, layers, plants + first, end - first)) return false;
  }
  return true;
}

fol_planned_cell fol_hand_cell(const fol_layer *layer, size_t first) {
  const fol_plant *plants = layer->by_hand + first;
  fol_planned_cell planned = {.layer = layer,
                              .signature =
                                  fol_hash_bytes(FOL_BY_HAND, &layer->habit, sizeof layer->habit),
                              .first_claim = (uint32_t)first};
  for (int axis = 0; axis < 3; axis++) {
    planned.base[axis] = planned.box.min[axis] = steps_of(plants, axis) & -(1 << CELL_BITS);
    planned.box.max[axis] = planned.base[axis] + (1 << CELL_BITS);
  }
  uint32_t count = 0;
  _Static_assert(sizeof *plants == 64, "a plant has no padding");
  for (; count < FOL_MIN(layer->hand_count - first, FOL_CELL_CANDIDATES) &&
         compare_cells(plants, plants + count) == 0;
       count++)
    planned.signature = fol_hash_bytes(planned.signature, plants + count, sizeof *plants);
  planned.cell.slot_count = count;
  return planned;
}

void fol_record_hand_cell(const fol_planned_cell *planned, fol_workbench *bench) {
  const fol_habit *habit = &planned->layer->habit;
  for (uint32_t slot = 0; slot < planned->cell.slot_count; slot++) {
    const fol_plant *plant = planned->layer->by_hand + planned->first_claim + slot;
    float share =
        (plant->scale - habit->min_scale) / FOL_MAX(habit->max_scale - habit->min_scale, 1e-9f);
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
      at[axis] = (int32_t)(steps_of(plant, axis) - planned->base[axis]);
    words record =
        pack_record(at[0], at[1], at[2], pack_normal(plant->up[0], plant->up[1], plant->up[2]),
                    slot, yaw_bits(plant) | (uint32_t)FOL_CLAMP(share * 1024, 0, 1023));
    const uint32_t each[4] = {record.x, record.y, record.z, record.w};
    for (int word = 0; word < 4; word++) bench->words[word][slot] = each[word];
  }
}
