// Which other layers a layer's plants depend on, and over how much ground.
#include "cells/terms.h"
#include "world/world.h"

#include <stdlib.h>

#define SLACK 0.01 // metres: covers rounding from one lattice to another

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

double fol_longest_reach(const fol_world *world) {
  double longest = 0;
  for (size_t i = 0; i < world->species.entries.count; i++) {
    const fol_species_def *species = world->species.entries.items[i].thing;
    longest = FOL_MAX(longest, FOL_MAX(species->clearance, species->spacing));
    longest = FOL_MAX(longest, (double)species->near_to.radius + species->near_to.falloff);
  }
  return longest + 3 * SLACK;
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

typedef struct listing {
  fol_memory *memory;
  fol_needs *needs;
} listing;

static bool list_layer(void *context, void *layer) {
  const listing *job = context;
  return fol_push_in(job->memory, job->needs, (fol_need){.layer = layer});
}

static int compare_needs(const void *first, const void *second) {
  const fol_need *a = first, *b = second;
  return (a->layer < b->layer) - (a->layer > b->layer);
}

bool fol_list_layers(fol_memory *memory, const fol_layers *layers, fol_region region,
                     fol_needs *list) {
  list->count = 0;
  if (!fol_visit(layers->locators.items, region, list_layer, &(listing){memory, list}))
    return false;
  if (list->count > 1) qsort(list->items, list->count, sizeof(fol_need), compare_needs);
  return true;
}

// Of some layers, keeps those that are needed. Returns the widest margin.
static double sift_needs(const fol_layer *layer, fol_region region, fol_needs *needs) {
  size_t listed = needs->count;
  double widest = 0;
  needs->count = 0;
  for (size_t i = 0; i < listed; i++) {
    const fol_layer *other = needs->items[i].layer;
    double margin = fol_reach_between(layer, other);
    for (size_t j = 0; j < needs->count; j++) {
      const fol_need *need = &needs->items[j];
      double reach = fol_reach_between(need->layer, other);
      if (reach > 0) margin = FOL_MAX(margin, need->margin + reach);
    }
    if (margin == 0 || !fol_regions_meet(other->span, fol_grow_region(region, margin))) continue;
    needs->items[needs->count++] = (fol_need){.layer = other, .margin = margin};
    widest = FOL_MAX(widest, margin);
  }
  return widest;
}

// Looks further afield until no layer beyond could be within reach of a need.
bool fol_list_needs(fol_memory *memory, const fol_layer *layer, fol_region region,
                    fol_needs *needs) {
  const fol_layers *context = layer->context;
  needs->count = 0;
  for (double around = 0, widest = 0; context && around < widest + context->longest_reach;) {
    around = 2 * (widest + context->longest_reach);
    if (!fol_list_layers(memory, context, fol_grow_region(region, around), needs)) return false;
    bool all = needs->count == context->layers.count;
    widest = sift_needs(layer, region, needs);
    if (all) break;
  }
  return true;
}

typedef struct signing {
  const fol_layer *layer;
  fol_box box;
  uint64_t sum;
} signing;

static bool sign_claim(void *context, void *thing) {
  signing *job = context;
  const fol_claim *claim = thing;
  const fol_layer *layer = job->layer;
  if (!fol_overlap_in_plan(&claim->box, &job->box) ||
      (claim->density == 0 && (!layer->canvas || fol_most_added(layer, &job->box) == 0)))
    return true;
  fol_box part = fol_intersect(claim->box, &job->box);
  const float numbers[] = {claim->min_level, claim->max_level, claim->density,
                           layer->name.species->clearance};
  job->sum +=
      fol_hash_bytes(fol_hash_bytes(claim->terms, &part, sizeof part), numbers, sizeof numbers);
  return true;
}

static uint64_t sign_need(const fol_need *need, fol_region region) {
  const fol_layer *layer = need->layer;
  const fol_surface *surface = layer->name.surface;
  signing claims = {layer, .box = fol_box_of_region(layer->origin, region)};
  fol_visit_claims(layer, &claims.box, sign_claim, &claims);
  uint64_t signature = claims.sum;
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
