// A list of the things of one kind that a world owns, found by id or by name.
#include "base/registry.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

// The slot of the entry with this name, or else the empty one where it would go.
static uint32_t *slot_for(const fol_registry *registry, const char *name) {
  for (size_t at = (size_t)fol_hash_bytes(0, name, strlen(name));; at++) {
    uint32_t *slot = &registry->by_name.items[at & (registry->by_name.capacity - 1)];
    const fol_entry *entry = *slot ? fol_entry_by_id(registry, *slot) : NULL;
    if (!*slot || (entry && strcmp(entry->name, name) == 0)) return slot;
  }
}

static void file_name(fol_registry *registry, const char *name, uint32_t id) {
  uint32_t *slot = slot_for(registry, name);
  registry->by_name.count += !*slot;
  *slot = id;
}

static bool make_room_for_name(fol_memory *memory, fol_registry *registry) {
  if (2 * registry->by_name.count < registry->by_name.capacity) return true;
  size_t capacity = 16;
  while (capacity < 4 * registry->entries.count) capacity *= 2;
  uint32_t *slots = fol_allocate_zeroed(memory, capacity * sizeof *slots);
  if (!slots) return false;
  fol_release(registry->by_name.items);
  registry->by_name.items = slots;
  registry->by_name.capacity = capacity;
  registry->by_name.count = 0;
  for (size_t i = 0; i < registry->entries.count; i++)
    file_name(registry, registry->entries.items[i].name, registry->entries.items[i].id);
  return true;
}

uint32_t fol_register(fol_memory *memory, fol_registry *registry, const char *name, void *thing) {
  if (registry->last_id == UINT32_MAX || (name && !make_room_for_name(memory, registry)) ||
      !fol_push_in(memory, &registry->entries, (fol_entry){registry->last_id + 1, name, thing}))
    return 0;
  if (name) file_name(registry, name, registry->last_id + 1);
  return ++registry->last_id;
}

bool fol_reregister(fol_memory *memory, fol_registry *registry, fol_entry *entry, const char *name,
                    void *thing) {
  if (!make_room_for_name(memory, registry)) return false;
  *entry = (fol_entry){entry->id, name, thing};
  file_name(registry, name, entry->id);
  return true;
}

static int compare_id(const void *id, const void *entry) {
  uint32_t a = *(const uint32_t *)id, b = ((const fol_entry *)entry)->id;
  return (a > b) - (a < b);
}

fol_entry *fol_entry_by_id(const fol_registry *registry, uint32_t id) {
  if (!registry->entries.count) return NULL;
  uint32_t guess = id - registry->entries.items->id; // right unless one between was removed
  fol_entry *entry = guess < registry->entries.count && registry->entries.items[guess].id == id
                         ? &registry->entries.items[guess]
                         : bsearch(&id, registry->entries.items, registry->entries.count,
                                   sizeof *entry, compare_id);
  return entry && entry->thing ? entry : NULL;
}

fol_entry *fol_entry_by_name(const fol_registry *registry, const char *name) {
  return name && registry->entries.count ? fol_entry_by_id(registry, *slot_for(registry, name))
                                         : NULL;
}

void *fol_look_up(const fol_registry *registry, uint32_t id) {
  const fol_entry *entry = fol_entry_by_id(registry, id);
  return entry ? entry->thing : NULL;
}

void *fol_unregister(fol_registry *registry, uint32_t id) {
  fol_entry *entry = fol_entry_by_id(registry, id);
  if (!entry) return NULL;
  void *thing = entry->thing;
  entry->thing = NULL;
  if (!entry->name && 2 * ++registry->gaps < registry->entries.count) return thing;
  fol_entry *end = registry->entries.items + registry->entries.count;
  fol_entry *kept = entry->name ? entry : registry->entries.items;
  for (const fol_entry *each = kept; each < end; each++)
    if (each->thing) *kept++ = *each;
  registry->entries.count = (size_t)(kept - registry->entries.items);
  registry->gaps = 0;
  return thing;
}

void fol_free_registry(fol_registry *registry) {
  fol_release(registry->entries.items);
  fol_release(registry->by_name.items);
}
