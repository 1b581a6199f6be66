// Generating one cell.
#include "generate/generator.h"

#include "cells/by_hand.h"
#include "world/world.h"

fol_generator *fol_new_generator(fol_crew crew) {
  fol_generator *generator = fol_allocate(crew.memory, sizeof *generator);
  if (!generator) return NULL;
  memset(generator, 0, offsetof(fol_generator, bench));
  generator->memory = generator->need_plan.memory = generator->dart_plan.memory = crew.memory;
  generator->kernel = crew.kernel;
  return generator;
}

void fol_free_generator(fol_generator *generator) {
  if (!generator) return;
  fol_free_plan(&generator->need_plan);
  fol_free_plan(&generator->dart_plan);
  for (size_t i = 0; i < FOL_SPACED_KEPT; i++) fol_release(generator->spaced[i].ids.entries);
  const fol_script *script = &generator->script;
  void *owned[] = {script->ops.items,
                   script->segments.items,
                   script->rows.items,
                   script->shared.items,
                   generator->needs.items,
                   (void *)generator->shapes.items,

                   generator->neighbours.items,
                   generator->nearby.items,
                   generator->clearings.items,
                   generator->clearing_heads.items,
                   generator->plants.items,
                   generator->darts.items,
                   generator->sorted_darts.items,
                   generator->bins.items,
                   generator->buckets.items,
                   generator->fates.items,
                   generator};
  for (size_t i = 0; i < FOL_COUNT_OF(owned); i++) fol_release(owned[i]);
}

void fol_decode(fol_generator *generator, const fol_planned_cell *planned, fol_records records,
                fol_plant *plants) {
  const fol_layer *layer = planned->layer;
  if (layer->by_hand) {
    memcpy(plants, layer->by_hand + planned->first_claim, records.count * sizeof *plants);
    return;
  }
  fol_decoding how = {.ground = &layer->ground,
                      .cell = &planned->cell,
                      .habit = layer->habit,
                      .address = planned->address,
                      .tiling = planned->tiling,
                      .variant_count = layer->name.species->variant_count,
                      .id_key = layer->id_key,
                      .species = {layer->name.species_id}};
  fol_share_lots(layer->name.species, how.variant_lots);
  for (int axis = 0; axis < 3; axis++) {
    how.origin[axis] = layer->origin[axis];
    how.base[axis] = (double)planned->base[axis];
  }
  generator->kernel->decode(records, &how, &generator->bench, plants);
}

fol_cell_tally fol_run_kernel(fol_generator *generator, const fol_plan *plan,
                              const fol_planned_cell *planned) {
  const fol_layer *layer = planned->layer;
  fol_job job = {layer->kind,         &layer->ground,
                 layer->reader,       &planned->cell,
                 plan->filters.items, planned->ruled ? &generator->script.program : NULL};
  return generator->kernel->place(&job, &generator->bench);
}

bool fol_decode_bench(fol_generator *generator, const fol_planned_cell *planned, uint32_t count) {
  if (!fol_reserve_in(generator->memory, &generator->plants, count)) return false;
  fol_decode(generator, planned, fol_records_on(&generator->bench, count), generator->plants.items);
  return true;
}

bool fol_is_for_any_device(const fol_planned_cell *planned) {
  const fol_layer *layer = planned->layer;
  return !layer->reader && !layer->by_hand && !planned->struck && !fol_throws_darts(layer);
}

bool fol_is_crowded_out(const fol_generator *generator, const fol_layer *layer, uint64_t id) {
  return fol_throws_darts(layer) && fol_map_get(&generator->spaced->ids, id) == FOL_ABSENT;
}

static bool is_struck(const fol_edits *edits, uint64_t id) {
  uint32_t index = fol_map_get(&edits->hand_places, id);
  return index != FOL_ABSENT && edits->hand.items[index].home != FOL_ABSENT;
}

// Takes out the plants that spacing on a mesh, or a hand edit, leaves no place for.
static bool weed(fol_generator *generator, const fol_planned_cell *planned, fol_cell_tally *tally) {
  if (!fol_decode_bench(generator, planned, tally->placed)) return false;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < tally->placed; i++) {
    uint64_t id = generator->plants.items[i].id;
    bool stays = !fol_is_crowded_out(generator, planned->layer, id);
    if (planned->struck && stays && is_struck(&planned->layer->world->edits, id)) {
      tally->rejected[FOL_RULE_HAND]++;
      continue;
    }
    for (int word = 0; word < 4; word++)
      generator->bench.words[word][kept] = generator->bench.words[word][i];
    kept += stays;
  }
  tally->placed = kept;
  return true;
}

bool fol_generate(fol_generator *generator, const fol_plan *plan, const fol_planned_cell *planned,
                  fol_cell_tally *tally) {
  const fol_layer *layer = planned->layer;
  *tally = (fol_cell_tally){0};
  if (layer->by_hand) {
    fol_record_hand_cell(planned, &generator->bench);
    tally->placed = planned->cell.slot_count;
    return true;
  }
  if ((planned->ruled && !fol_prepare_program(generator, plan, planned)) ||
      (fol_throws_darts(layer) && !fol_throw_darts(generator, plan, planned)))
    return false;
  *tally = fol_run_kernel(generator, plan, planned);
  return !(planned->struck || fol_throws_darts(layer)) || weed(generator, planned, tally);
}
