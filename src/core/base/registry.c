// A list of the things of one kind that a world owns, found by id or by name.
#include "base/registry.h"

#include <stdlib.h>
#include <string.h>

uint32_t fol_register(fol_memory *memory, fol_registry *registry, const char *name, void *thing) {
  if (registry->last_id == UINT32_MAX ||
      !fol_push_in(memory, &registry->entries, (fol_entry){registry->last_id + 1, name, thing}))
    return 0;
  return ++registry->last_id;
}

static int compare_id(const void *id, const void *entry) {
  uint32_t a = *(const uint32_t *)id, b = ((const fol_entry *)entry)->id;
  return (a > b) - (a < b);
}

fol_entry *fol_entry_by_id(const fol_registry *registry, uint32_t id) {
  if (!registry->entries.count) return NULL;
  return bsearch(&id, registry->entries.items, registry->entries.count, sizeof(fol_entry),
                 compare_id);
}

fol_entry *fol_entry_by_name(const fol_registry *registry, const char *name) {
  for (size_t i = 0; name && i < registry->entries.count; i++)
    if (registry->entries.items[i].name[0] == name[0] &&
        strcmp(registry->entries.items[i].name, name) == 0)
      return &registry->entries.items[i];
  return NULL;
}

void *fol_look_up(const fol_registry *registry, uint32_t id) {
  const fol_entry *entry = fol_entry_by_id(registry, id);
  return entry ? entry->thing : NULL;
}

void *fol_unregister(fol_registry *registry, uint32_t id) {
  fol_entry *entry = fol_entry_by_id(registry, id);
  if (!entry) return NULL;
  void *thing = entry->thing;
  const fol_entry *last = &registry->entries.items[--registry->entries.count];
  memmove(entry, entry + 1, (size_t)(last - entry) * sizeof *entry);
  return thing;
}
