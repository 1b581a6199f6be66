// Which other layers a layer's plants depend on, and over how much ground.
#include "cells/terms.h"
#include "world/world.h"

#define SLACK 0.01 // metres: covers rounding from one lattice to another

bool fol_affects_others(const fol_world *world, const fol_species_def *species) {
  bool affects = species->spacing > 0 || species->clearance > 0;
  for (size_t i = 0; !affects && i < world->species.entries.count; i++)
    affects = fol_grows_near(world->species.entries.items[i].thing, species);
  return affects;
}

// Planes and heightfields of one seed share their tiles, which are spaced already.
static bool share_tiles(const fol_layer *a, const fol_layer *b) {
  return a->tile_side && b->tile_side && a->name.seed == b->name.seed;
}

float fol_distance_kept(const fol_layer *layer, const fol_layer *other) {
  const fol_species_def *own = layer->name.species;
  if (own != other->name.species) return fol_clearance_from(own, other->name.species);
  return !share_tiles(layer, other) && fol_compare_patterns(&other->name, &layer->name) < 0
             ? own->spacing
             : 0;
}

double fol_reach_between(const fol_layer *layer, const fol_layer *other) {
  const fol_species_def *own = layer->name.species;
  double reach = fol_distance_kept(layer, other);
  if (fol_grows_near(own, other->name.species))
    reach = FOL_MAX(reach, (double)own->near_to.radius + own->near_to.falloff + SLACK);
  return reach > 0 ? reach + SLACK : 0;
}

double fol_longest_chain(const fol_world *world, const fol_layers *context) {
  double sum = SLACK;
  for (size_t i = 0; i < world->species.entries.count; i++) {
    const fol_species_def *species = world->species.entries.items[i].thing;
    sum += (double)species->clearance + species->near_to.radius + species->near_to.falloff +
           species->spacing + 3 * SLACK;
  }
  for (size_t i = 1; i < context->layers.count; i++) {
    const fol_layer *layer = &context->layers.items[i];
    if (layer->name.species == layer[-1].name.species) sum += fol_reach_between(layer, layer - 1);
  }
  return sum;
}

bool fol_list_needs(fol_memory *memory, const fol_layer *layer, fol_region region,
                    fol_needs *needs) {
  needs->count = 0;
  for (size_t i = layer->context ? layer->context->layers.count : 0; i-- > 0;) {
    const fol_layer *other = &layer->context->layers.items[i];
    double margin = fol_reach_between(layer, other);
    for (size_t j = 0; j < needs->count; j++) {
      double reach = fol_reach_between(needs->items[j].layer, other);
      if (reach > 0) margin = FOL_MAX(margin, needs->items[j].margin + reach);
    }
    if (margin > 0 && fol_regions_meet(other->span, fol_grow_region(region, margin)) &&
        !fol_push_in(memory, needs, (fol_need){.layer = other, .margin = margin}))
      return false;
  }
  return true;
}

static uint64_t sign_need(const fol_need *need, fol_region region) {
  const fol_layer *layer = need->layer;
  const fol_surface *surface = layer->name.surface;
  fol_box box = fol_box_of_region(layer->origin, region);
  uint64_t signature = 0;
  for (const fol_claim *claim = layer->claims; claim < layer->claims + layer->claim_count;
       claim++) {
    if (!fol_overlap_in_plan(&claim->box, &box) ||
        (claim->density == 0 && (!layer->canvas || fol_most_added(layer, &box) == 0)))
      continue;
    fol_box part = fol_intersect(claim->box, &box);
    const float numbers[] = {claim->min_level, claim->max_level, claim->density,
                             layer->name.species->clearance};
    signature +=
        fol_hash_bytes(fol_hash_bytes(claim->terms, &part, sizeof part), numbers, sizeof numbers);
  }
  if (!signature) return 0;
  signature = fol_hash(signature + layer->ground.per_triangle, layer->id_key);
  if (surface)
    signature = fol_hash_bytes(fol_hash(signature, surface->edition), surface->field.min,
                               sizeof surface->field.min);
  return fol_sign_conditions(signature, layer, fol_marks_on(layer, region));
}

bool fol_sign_needs(fol_memory *memory, const fol_layer *layer, fol_region region, fol_needs *needs,
                    uint64_t *signature) {
  if (!fol_list_needs(memory, layer, region, needs)) return false;
  for (size_t i = 0; i < needs->count; i++)
    *signature += sign_need(&needs->items[i], fol_grow_region(region, needs->items[i].margin));
  return true;
}
