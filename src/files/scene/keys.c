// Reading a mapping into a struct, by a table of its keys.
#include "scene/keys.h"

#include "base/maths.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define MAX_COMPARED 64 // characters of a key

// Levenshtein's distance, ignoring case.
static size_t count_edits(const char *typed, const char *known) {
  size_t length = strnlen(typed, MAX_COMPARED), costs[MAX_COMPARED + 1];
  for (size_t i = 0; i <= length; i++) costs[i] = i;
  for (; *known; known++) {
    size_t diagonal = costs[0]++;
    for (size_t i = 1; i <= length; i++) {
      size_t replaced = diagonal + (tolower((unsigned char)typed[i - 1]) != *known);
      diagonal = costs[i];
      costs[i] = FOL_MIN(replaced, FOL_MIN(costs[i], costs[i - 1]) + 1);
    }
  }
  return costs[length];
}

// The share of the longer name that must change. Plain counts would favour every short key.
static double measure_difference(const char *typed, const char *known) {
  size_t longer = FOL_MAX(strnlen(typed, MAX_COMPARED), strlen(known));
  return (double)count_edits(typed, known) / (double)longer;
}

static const fol_key *find_nearest(const fol_key *keys, const char *name) {
  const fol_key *nearest = keys;
  for (const fol_key *key = keys; key->name; key++)
    if (measure_difference(name, key->name) < measure_difference(name, nearest->name))
      nearest = key;
  return nearest;
}

static const fol_key *find_key(const fol_key *keys, const char *name) {
  for (; keys->name; keys++)
    if (strcmp(keys->name, name) == 0) return keys;
  return NULL;
}

bool fol_read_keys(const fol_yaml_entry *mapping, const fol_key *keys, void *out,
                   fol_error *error) {
  const fol_node *node = mapping->value;
  if (node->kind != FOL_NODE_MAPPING && node->kind != FOL_NODE_EMPTY)
    return fol_refuse_value(mapping, "a mapping of keys to values", error);
  for (size_t i = 0; i < node->entries.count; i++) {
    const fol_yaml_entry *entry = &node->entries.items[i];
    const fol_key *key = find_key(keys, entry->key);
    if (!key)
      return fol_fail_at(error, entry, "unknown key \"%.80s\" in %.80s; the nearest is \"%s\"",
                         entry->key, mapping->key, find_nearest(keys, entry->key)->name);
    if (!key->read(entry, (char *)out + key->offset, error)) return false;
  }
  for (const fol_key *key = keys; key->name; key++) {
    const fol_yaml_entry *entry = fol_find_entry(mapping, key->name);
    if (!entry && key->required) {
      fol_set_error(error, FOL_INVALID, key->name, "%.80s needs %s", mapping->key, key->name);
      fol_locate_error(error, mapping);
      return false;
    }
    if (entry && key->needs && !fol_find_entry(mapping, key->needs))
      return fol_fail_at(error, entry, "%s goes with %s, which %s does not have", key->name,
                         key->needs, mapping->key);
  }
  return true;
}

bool fol_refuse_value(const fol_yaml_entry *entry, const char *wanted, fol_error *error) {
  const fol_node *node = entry->value;
  char found[96] = "empty";
  if (node->kind == FOL_NODE_TEXT) snprintf(found, sizeof found, "\"%.80s\"", node->text);
  if (node->kind == FOL_NODE_MAPPING) snprintf(found, sizeof found, "a mapping");
  if (node->kind == FOL_NODE_LIST)
    snprintf(found, sizeof found, "a list of %zu", node->entries.count);
  return fol_fail_at(error, entry, "%.80s must be %s, not %s", entry->key, wanted, found);
}

bool fol_blame_key(const fol_yaml_entry *mapping, const fol_error *cause, fol_error *error) {
  const fol_yaml_entry *entry = fol_find_entry(mapping, cause->field);
  if (!entry && strncmp(cause->field, "min_", 4) == 0) {
    // A minimum that was left at its default can only be wrong beside the maximum.
    char maximum[sizeof cause->field];
    snprintf(maximum, sizeof maximum, "max_%s", cause->field + 4);
    entry = fol_find_entry(mapping, maximum);
  }
  fol_set_error(error, cause->status, cause->field, "%.80s: %s", mapping->key, cause->message);
  fol_locate_error(error, entry ? entry : mapping);
  return false;
}

bool fol_blame_entry(const fol_yaml_entry *entry, fol_error *error) {
  fol_set_error(error, error->status, entry->key, "%s: %s", entry->key, error->message);
  fol_locate_error(error, entry);
  return false;
}
