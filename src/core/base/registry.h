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
  size_t gaps; // removing an entry that has no name leaves it for a while, with a null thing
  uint32_t last_id;
  // A hash table of the ids of those with names. One that is removed or renamed stays in it until
  // it is next rebuilt, so `count` is of the slots that are taken.
  FOL_ARRAY(uint32_t) by_name;
} fol_registry;

// The new id, or 0 when memory runs out.
uint32_t fol_register(fol_memory *memory, fol_registry *registry, const char *name, void *thing);

// Gives an entry another name and thing. False when memory runs out, with nothing changed.
bool fol_reregister(fol_memory *memory, fol_registry *registry, fol_entry *entry, const char *name,
                    void *thing);

// Each returns null if there is no such thing.
fol_entry *fol_entry_by_id(const fol_registry *registry, uint32_t id);
fol_entry *fol_entry_by_name(const fol_registry *registry, const char *name);
void *fol_look_up(const fol_registry *registry, uint32_t id);
void *fol_unregister(fol_registry *registry, uint32_t id);

// But not its things.
void fol_free_registry(fol_registry *registry);

#endif
