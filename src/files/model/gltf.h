// What assimp passes over in a glTF file, read from its JSON.
#ifndef FOLIAGE_MODEL_GLTF_H
#define FOLIAGE_MODEL_GLTF_H

#include "model/import.h"

struct fy_node;

typedef FOL_ARRAY(struct fy_node *) fol_json_list;

// Starts zeroed.
typedef struct fol_gltf {
  const fol_import *import;
  struct fy_document *json;
  fol_json_list accessors, views, buffers;
  fol_bytes *buffer_bytes; // each read when it is first wanted
  fol_bytes chunk;         // a GLB's own buffer, within the file
  fol_bytes rewritten;     // what assimp should read in place of the file, if anything
} fol_gltf;

// Refuses what assimp would misread. The file must outlive `gltf`, which is to be closed either
// way.
bool fol_open_gltf(fol_gltf *gltf, const fol_import *import, const fol_bytes *file,
                   fol_error *error);
void fol_close_gltf(fol_gltf *gltf);

// Each takes null. The text is empty, and the number 0, if the object has no such member.
struct fy_node *fol_json_member(struct fy_node *object, const char *key);
const char *fol_json_text(struct fy_node *object, const char *key);
size_t fol_json_count(struct fy_node *object, const char *key);

// Null past its end.
static inline struct fy_node *fol_json_item(const fol_json_list *list, size_t index) {
  return index < list->count ? list->items[index] : NULL;
}

typedef struct fol_accessor {
  const char *first;
  size_t count, stride, component_type;
} fol_accessor;

// One of vectors with `width` components, which are floats or normalised signed integers.
bool fol_find_accessor(fol_gltf *gltf, size_t index, size_t width, fol_accessor *accessor,
                       fol_error *error);
float fol_read_accessor(const fol_accessor *accessor, size_t item, size_t component);

// In place: glTF names a file by a URI, in which a space is %20.
void fol_decode_uri(char *text);

#endif
