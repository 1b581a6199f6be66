// What a world holds.
#ifndef FOLIAGE_WORLD_WORLD_H
#define FOLIAGE_WORLD_WORLD_H

#include "base/error.h"
#include "base/locator.h"
#include "base/region.h"
#include "base/registry.h"
#include "cells/resident.h"
#include "edits/edits.h"
#include "frames/frame.h"
#include "generate/generator.h"
#include "world/conditions.h"
#include "world/entities.h"

// One allocation, with the def's strings after it.
typedef struct fol_species {
  fol_species_def def;
  uint64_t look; // a hash of what it is drawn with, or 0 if it shares no batches
  uint32_t first_family, shared_family; // as fol_first_family() gives them
} fol_species;

// What a world's species come to together.
typedef struct fol_census {
  fol_map looks; // the first family of each look that species may share
  uint32_t families;
  uint32_t clearing, following; // the species that have a clearance, and that grow near another
} fol_census;

// One allocation, with the def's names after it.
typedef struct fol_volume {
  fol_volume_def def;
  uint32_t id;
  fol_location location;
  fol_shape *shapes; // the first that acts on it alone
} fol_volume;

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

  // The rules.
  float density_scale;
  fol_registry surfaces, species, volumes, masks, shapes;
  fol_stamps shape_stamps;
  fol_shape *including_shapes; // the first that includes and is no volume's own
  fol_census census;
  fol_edits edits;
  fol_locator surface_locator, volume_locator, shape_locator;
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
