// Reading a mapping into a struct, by a table of its keys.
#ifndef FOLIAGE_SCENE_KEYS_H
#define FOLIAGE_SCENE_KEYS_H

#include "scene/yaml.h"

// Checks the form of an entry's value and stores it in `out`. The core checks most ranges.
typedef bool fol_value_reader(const fol_yaml_entry *entry, void *out, fol_error *error);

// A table of these ends with a zeroed row.
typedef struct fol_key {
  const char *name;
  fol_value_reader *read;
  size_t offset;     // of `out` in the struct
  const char *needs; // another key without which this one means nothing; may be null
  bool required;
} fol_key;

// A row for the member that is spelt as its key is.
#define FOL_KEY(type, member, reader)                                                              \
  { .name = #member, .read = (reader), .offset = offsetof(type, member) }

#define FOL_REQUIRED_KEY(type, member, reader)                                                     \
  { .name = #member, .read = (reader), .offset = offsetof(type, member), .required = true }

// Members whose keys are missing keep their values. An empty value is an empty mapping.
bool fol_read_keys(const fol_yaml_entry *mapping, const fol_key *keys, void *out, fol_error *error);

// Fails with "KEY must be WANTED, not …", at the entry's line.
bool fol_refuse_value(const fol_yaml_entry *entry, const char *wanted, fol_error *error);

// Sets `error` to `cause`, at the line of the key in `mapping` that the cause's field names.
// Returns false.
bool fol_blame_key(const fol_yaml_entry *mapping, const fol_error *cause, fol_error *error);

// Sets the entry's key as the error's field and its line as the place. Returns false.
bool fol_blame_entry(const fol_yaml_entry *entry, fol_error *error);

#endif
