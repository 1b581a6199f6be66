// Finding one plant by its id: the id says where it would stand, and that spot is generated.
#include "read/find.h"

#include "cells/by_hand.h"
#include "cells/patch.h"
#include "surface/probe.h"
#include "world/world.h"

#include <inttypes.h>

static double ground_under(const fol_layer *layer, const fol_plant *plant, int64_t mesh_steps) {
  fol_touch touch = {0};
  if (!layer->stance.sinks) return plant->position[1];
  if (layer->kind == FOL_ON_MESH) touch.point.y = (double)mesh_steps * FOL_STEP;
  if (layer->kind == FOL_ON_HEIGHTFIELD)
    fol_touch_heightfield(layer->name.surface, plant->position[0], plant->position[2], &touch);
  return layer->origin[1] + touch.point.y;
}

// Sets found->layer if the plant is there.
static bool search_layer(fol_world *world, const fol_layer *layer, uint64_t id, fol_plan *plan,
                         fol_found_plant *found) {
  fol_generator *generator = world->workers[0].generator;
  int64_t at[3] = {0};
  bool possible = false;
  if (!fol_find_address(plan->memory, layer, id ^ layer->id_key, &possible, at))
    return fol_fail_memory(&world->error);
  fol_box box = {{at[0] - 1, 0, at[2] - 1}, {at[0] + 2, 0, at[2] + 2}};
  fol_query query = {fol_region_in_world(layer, &box), .trim = true};
  if (!possible || !fol_regions_meet(query.region, layer->span)) return true;
  if (!fol_plan_layer(plan, layer, &query, generator->kernel, &world->error)) return false;
  for (size_t cell = 0; cell < plan->cells.count; cell++) {
    fol_cell_tally tally;
    if (!fol_generate(generator, plan, &plan->cells.items[cell], &tally) ||
        !fol_reserve_in(plan->memory, &generator->plants, tally.placed))
      return fol_fail_memory(&world->error);
    fol_decode(generator, &plan->cells.items[cell], fol_records_on(&generator->bench, tally.placed),
               generator->plants.items);
    for (const fol_plant *plant = generator->plants.items;
         plant < generator->plants.items + tally.placed; plant++)
      if (plant->id == id)
        *found = (fol_found_plant){*plant, layer->name, ground_under(layer, plant, at[1])};
  }
  return true;
}

static bool search_rules(fol_world *world, uint64_t id, fol_found_plant *found) {
  if (world->layers.revision != world->revision &&
      !fol_build_layers(world, &(fol_selection){.region = fol_everywhere(), .rules_only = true},
                        &world->layers, &world->error))
    return false;
  if (!fol_equip_worker(world, &world->workers[0])) return fol_fail_memory(&world->error);
  fol_plan plan = {.memory = world->crew.memory};
  bool searched = true;
  for (size_t i = 0; searched && !found->layer.species && i < world->layers.layers.count; i++)
    searched = search_layer(world, &world->layers.layers.items[i], id, &plan, found);
  fol_free_plan(&plan);
  return searched;
}

bool fol_locate_plant(fol_world *world, uint64_t id, fol_found_plant *found) {
  *found = (fol_found_plant){0};
  uint32_t edit = fol_map_get(&world->edits.hand_places, id);
  if (edit != FOL_ABSENT &&
      fol_resolve_hand_edit(world, &world->edits.hand.items[edit], &found->plant))
    found->layer.species = fol_get_species(world, found->plant.species);
  else if (!search_rules(world, id, found))
    return false;
  return found->layer.species ||
         fol_fail(&world->error, FOL_NOT_FOUND, NULL, "no plant has the id %" PRIu64, id);
}

bool fol_find_plant(fol_world *world, uint64_t id, fol_plant *plant) {
  fol_found_plant found;
  if (!fol_locate_plant(world, id, &found)) return false;
  *plant = found.plant;
  return true;
}
