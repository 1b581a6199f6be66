// What a world holds.
#ifndef FOLIAGE_WORLD_WORLD_H
#define FOLIAGE_WORLD_WORLD_H

#include "base/error.h"
#include "base/region.h"
#include "base/registry.h"
#include "cells/resident.h"
#include "edits/edits.h"
#include "frames/frame.h"
#include "generate/generator.h"
#include "world/conditions.h"
#include "world/entities.h"
#include "world/volume_index.h"

// One thread's memory, allocated when it first works and kept for the next call.
typedef struct fol_worker {
  fol_generator *generator;
  fol_plant *plants;     // of a batch
  FOL_ARRAY(char) bytes; // likewise
  fol_range room;        // in the pool of resident plants, held during a load
  uint32_t *block;       // that the room is in
} fol_worker;

struct fol_world {
  fol_error error;
  fol_memory memory;
  fol_crew crew;
  fol_worker *workers; // crew.thread_count of them

  // The rules. Each species and volume is one allocation, its def first and its strings after.
  float density_scale;
  fol_registry surfaces, species, volumes, masks, shapes;
  fol_stamps shape_stamps;
  size_t including_shapes;
  fol_edits edits;
  fol_volume_index volume_index;
  fol_entity_list entities;
  uint64_t revision; // counts changes to the rules

  // All derived from the rules.
  fol_layers layers; // all of them, for finding a plant by its id
  fol_resident resident;
  fol_frame_state frame;
  FOL_ARRAY(fol_tally) tallies;
  FOL_ARRAY(fol_plant) read_plants;
  FOL_ARRAY(float) read_distances;
  FOL_ARRAY(bool) read_visible;
  FOL_ARRAY(fol_explanation) explanations;
};

// False when memory runs out. Workers may call it for themselves.
bool fol_equip_worker(const fol_world *world, fol_worker *worker);

// How many threads are worth waking for so many candidates.
static inline size_t fol_workers_for(uint64_t candidates) { return (size_t)(candidates >> 16) + 1; }

// Fails unless each of the names is in the registry.
bool fol_check_known(fol_error *error, const fol_registry *known, const char *field,
                     const char *kind, const char *const *names, uint32_t count);

// Sets an error that says that the world has no such "species", "volume" or "surface".
bool fol_fail_unknown(fol_error *error, const char *kind, uint32_t id);

#endif
