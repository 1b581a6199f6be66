// A list of the things of one kind that a world owns, found by id or by name.
#ifndef FOLIAGE_BASE_REGISTRY_H
#define FOLIAGE_BASE_REGISTRY_H

#include "base/array.h"

#include "base/memory.h"

typedef struct fol_entry {
  uint32_t id;
  const char *name; // owned by the thing; may be null
  void *thing;
} fol_entry;

typedef struct fol_registry {
  FOL_ARRAY(fol_entry) entries; // oldest first, and so by id
  uint32_t last_id;
} fol_registry;

// The new id, or 0 when memory runs out.
uint32_t fol_register(fol_memory *memory, fol_registry *registry, const char *name, void *thing);

// Each returns null if there is no such thing.
fol_entry *fol_entry_by_id(const fol_registry *registry, uint32_t id);
fol_entry *fol_entry_by_name(const fol_registry *registry, const char *name);
void *fol_look_up(const fol_registry *registry, uint32_t id);
void *fol_unregister(fol_registry *registry, uint32_t id);

#endif
