// A YAML file as a tree in which every value knows its key, file and line.
#ifndef FOLIAGE_SCENE_YAML_H
#define FOLIAGE_SCENE_YAML_H

#include "base/array.h"
#include "base/error.h"

typedef enum fol_node_kind {
  FOL_NODE_EMPTY, // nothing written, or null
  FOL_NODE_TEXT,
  FOL_NODE_LIST,
  FOL_NODE_MAPPING,
} fol_node_kind;

// A value and where it was given. An item of a list has the list's key.
typedef struct fol_yaml_entry {
  const char *file;
  int line;
  const char *key;
  const struct fol_node *value;
} fol_yaml_entry;

// Aliases share nodes, and a mapping includes the entries that it merges in with "<<".
typedef struct fol_node {
  fol_node_kind kind;
  char *text;
  FOL_ARRAY(fol_yaml_entry) entries;
} fol_node;

#define FOL_BACKSLASH_ADVICE                                                                       \
  "In double quotes a backslash starts an escape: put a path in single quotes, or use /"

// Owns the nodes of any number of files. Starts zeroed.
typedef FOL_ARRAY(fol_node *) fol_nodes;

// `path` must outlive the nodes. The root takes the key `key`, for messages.
bool fol_read_yaml(fol_nodes *nodes, const char *path, const char *key, fol_yaml_entry *root,
                   fol_error *error);
void fol_free_nodes(fol_nodes *nodes);

// Null unless the entry's value is a mapping with this key.
const fol_yaml_entry *fol_find_entry(const fol_yaml_entry *mapping, const char *key);

// Puts "FILE:LINE: " before the error's message.
void fol_locate_error(fol_error *error, const fol_yaml_entry *at);

// Sets an error whose field is the entry's key, at its line. Evaluates to false.
#define fol_fail_at(error, entry, ...)                                                             \
  (fol_set_error(error, FOL_INVALID, (entry)->key, __VA_ARGS__), fol_locate_error(error, entry),   \
   false)

#endif
