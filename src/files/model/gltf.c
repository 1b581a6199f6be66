// Checking a glTF file's JSON for what assimp would misread, and rewriting what can be mended.
#include "model/gltf.h"

#include "base/error.h"
#include "base/maths.h"

#include <ctype.h>
#include <libfyaml.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER = 20, CHUNK_HEADER = 8, FLOAT_COMPONENT = 5126 };

struct fy_node *fol_json_member(struct fy_node *object, const char *key) {
  return fy_node_mapping_lookup_value_by_simple_key(object, key, strlen(key));
}

static const char *text_of(struct fy_node *node) {
  const char *text = node ? fy_node_get_scalar0(node) : NULL;
  return text ? text : "";
}

const char *fol_json_text(struct fy_node *object, const char *key) {
  return text_of(fol_json_member(object, key));
}

size_t fol_json_count(struct fy_node *object, const char *key) {
  return strtoull(fol_json_text(object, key), NULL, 10);
}

#define FOR_EACH_ITEM(item, object, key)                                                           \
  for (struct fy_node *list_ = fol_json_member(object, key), *(item), *place_ = NULL;              \
       ((item) = fy_node_sequence_iterate(list_, (void **)&place_));)

void fol_decode_uri(char *text) {
  char *out = text;
  for (; *text; text++) {
    if (text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
      *out++ = (char)strtol((char[]){text[1], text[2], 0}, NULL, 16);
      text += 2;
    } else {
      *out++ = *text;
    }
  }
  *out = 0;
}

static bool is_glb(const fol_bytes *file) {
  return file->size >= GLB_HEADER && memcmp(file->data, "glTF", 4) == 0;
}

// A GLB starts with five little-endian words, the fourth of which is the length of its JSON.
static fol_bytes split_file(const fol_bytes *file, fol_bytes *chunk) {
  if (!is_glb(file)) return *file;
  uint32_t header[5];
  memcpy(header, file->data, sizeof header);
  size_t end = FOL_MIN(file->size, sizeof header + header[3]);
  if (end + CHUNK_HEADER <= file->size)
    *chunk = (fol_bytes){file->data + end + CHUNK_HEADER, file->size - end - CHUNK_HEADER};
  return (fol_bytes){file->data + GLB_HEADER, strnlen(file->data + GLB_HEADER, end - GLB_HEADER)};
}

static bool parse(fol_gltf *gltf, fol_bytes text, fol_error *error) {
  struct fy_diag_cfg silent;
  fy_diag_cfg_default(&silent);
  silent.fp = NULL;
  struct fy_diag *complaints = fy_diag_create(&silent);
  if (!complaints) return fol_fail_memory(error);
  fy_diag_set_collect_errors(complaints, true);
  gltf->json = fy_document_build_from_string(
      &(struct fy_parse_cfg){.flags = FYPCF_QUIET | FYPCF_JSON_FORCE, .diag = complaints},
      text.data, text.size);
  const struct fy_diag_error *first = fy_diag_errors_iterate(complaints, &(void *){NULL});
  if (!gltf->json)
    fol_set_error(error, FOL_INVALID, NULL, "cannot be read as glTF: line %d of its JSON: %s",
                  first ? first->line : 1, first ? first->msg : "it is empty or not UTF-8");
  fy_diag_destroy(complaints);
  return gltf->json != NULL;
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// What these add is either read, or does not change a shape or its base colour. A file that only
// uses any other extension must be right without it.
static bool can_read(const char *extension, fol_import_purpose purpose) {
  static const char *const known[] = {
      "EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_lights_",
      "KHR_materials_",          "KHR_xmp",          "KHR_texture_transform"};
  for (size_t i = 0; i < FOL_COUNT_OF(known); i++)
    if (starts_with(extension, known[i])) return true;
  return purpose == FOL_IMPORT_GROUND && strstr(extension, "_texture_");
}

static bool check_extensions(const fol_gltf *gltf, struct fy_node *root, fol_error *error) {
  FOR_EACH_ITEM(name, root, "extensionsRequired") {
    if (!can_read(text_of(name), gltf->import->purpose))
      return fol_fail(error, FOL_INVALID, NULL,
                      "the extension %.80s cannot be read; export the model without it",
                      text_of(name));
  }
  return true;
}

// assimp takes the bytes of any of these for floats.
static bool check_attributes(const fol_gltf *gltf, struct fy_node *primitive, fol_error *error) {
  static const char *const names[] = {"POSITION", "NORMAL", "TEXCOORD_0", "TEXCOORD_1"};
  struct fy_node *attributes = fol_json_member(primitive, "attributes");
  for (size_t i = 0; i < (gltf->import->purpose == FOL_IMPORT_PLANT ? 4 : 2); i++) {
    struct fy_node *accessor =
        fol_json_item(&gltf->accessors, fol_json_count(attributes, names[i]));
    if (fol_json_member(attributes, names[i]) && accessor &&
        fol_json_count(accessor, "componentType") != FLOAT_COMPONENT)
      return fol_fail(error, FOL_INVALID, NULL,
                      "its %s is quantized to integers, which cannot be read; export the model "
                      "without quantization",
                      names[i]);
  }
  return true;
}

static bool check_meshes(const fol_gltf *gltf, struct fy_node *root, fol_error *error) {
  void *place = NULL;
  struct fy_node *meshes = fol_json_member(root, "meshes");
  for (struct fy_node *mesh; (mesh = fy_node_sequence_iterate(meshes, &place));)
    FOR_EACH_ITEM(primitive, mesh, "primitives") {
      if (!check_attributes(gltf, primitive, error)) return false;
    }
  return true;
}

// assimp reads these matrices whether or not the file has them.
static bool check_skins(struct fy_node *root, fol_error *error) {
  FOR_EACH_ITEM(skin, root, "skins") {
    if (!fol_json_member(skin, "inverseBindMatrices"))
      return fol_fail(
          error, FOL_INVALID, NULL,
          "a skin with no inverseBindMatrices cannot be read; export the model without its skin");
  }
  return true;
}

// The rest of a GLB follows its new JSON as it was.
static bool rewrite(fol_gltf *gltf, const fol_bytes *file) {
  char *json = fy_emit_document_to_string(gltf->json, FYECF_MODE_JSON_ONELINE | FYECF_WIDTH_INF);
  if (!json) return false;
  size_t length = strlen(json), padded = (length + 3) / 4 * 4;
  if (!is_glb(file)) {
    gltf->rewritten = (fol_bytes){json, length};
    return true;
  }
  size_t rest = gltf->chunk.data ? gltf->chunk.size + CHUNK_HEADER : 0;
  size_t size = GLB_HEADER + padded + rest;
  char *glb = malloc(size);
  if (glb) {
    uint32_t header[5];
    memcpy(header, file->data, sizeof header);
    header[2] = (uint32_t)size;
    header[3] = (uint32_t)padded;
    memset(mempcpy(mempcpy(glb, header, sizeof header), json, length), ' ', padded - length);
    memcpy(glb + size - rest, file->data + file->size - rest, rest);
    gltf->rewritten = (fol_bytes){glb, size};
  }
  free(json);
  return glb != NULL;
}

// assimp finds a texture's image only as its plain `source`, and hands it over undecoded.
static bool expose_webp(fol_gltf *gltf, struct fy_node *root, const fol_bytes *file) {
  bool changed = false;
  FOR_EACH_ITEM(texture, root, "textures") {
    struct fy_node *webp =
        fol_json_member(fol_json_member(texture, "extensions"), "EXT_texture_webp");
    if (fol_json_member(texture, "source") || !fol_json_member(webp, "source")) continue;
    if (fy_node_mapping_append(texture, fy_node_build_from_string(gltf->json, "\"source\"", FY_NT),
                               fy_node_copy(gltf->json, fol_json_member(webp, "source"))))
      return false;
    changed = true;
  }
  return !changed || rewrite(gltf, file);
}

static bool list_items(struct fy_node *root, const char *key, fol_json_list *list) {
  FOR_EACH_ITEM(item, root, key) {
    if (!fol_push(list, item)) return false;
  }
  return true;
}

bool fol_open_gltf(fol_gltf *gltf, const fol_import *import, const fol_bytes *file,
                   fol_error *error) {
  gltf->import = import;
  if (!parse(gltf, split_file(file, &gltf->chunk), error)) return false;
  struct fy_node *root = fy_document_root(gltf->json);
  if (!starts_with(fol_json_text(fol_json_member(root, "asset"), "version"), "2."))
    return fol_fail(error, FOL_INVALID, NULL, "it is not glTF 2.0; export the model as that");
  if (!list_items(root, "accessors", &gltf->accessors) ||
      !list_items(root, "bufferViews", &gltf->views) ||
      !list_items(root, "buffers", &gltf->buffers) || !expose_webp(gltf, root, file))
    return fol_fail_memory(error);
  gltf->buffer_bytes = calloc(gltf->buffers.count + 1, sizeof *gltf->buffer_bytes);
  return (gltf->buffer_bytes || fol_fail_memory(error)) && check_extensions(gltf, root, error) &&
         check_meshes(gltf, root, error) && check_skins(root, error);
}

void fol_close_gltf(fol_gltf *gltf) {
  for (size_t i = 0; gltf->buffer_bytes && i < gltf->buffers.count; i++)
    free(gltf->buffer_bytes[i].data);
  free(gltf->buffer_bytes);
  free(gltf->accessors.items);
  free(gltf->views.items);
  free(gltf->buffers.items);
  free(gltf->rewritten.data);
  fy_document_destroy(gltf->json);
}
