// Reading the glTF accessors that assimp does not: those of EXT_mesh_gpu_instancing.
#include "model/gltf.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>

enum { BYTE = 5120, SHORT = 5122, FLOAT = 5126 };

// In place. Passes over padding, as over anything that is no digit.
static size_t decode_base64(const char *text, char *out) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  size_t size = 0;
  for (uint32_t bits = 0, count = 0; *text; text++) {
    const char *digit = strchr(digits, *text);
    if (!digit) continue;
    bits = bits << 6 | (uint32_t)(digit - digits);
    count += 6;
    if (count >= 8) out[size++] = (char)(bits >> (count -= 8));
  }
  return size;
}

static bool load_buffer(const fol_import *import, const char *uri, fol_bytes *bytes,
                        fol_error *error) {
  char *text = strdup(uri);
  if (!text) return fol_fail_memory(error);
  if (strncmp(text, "data:", 5) == 0) {
    *bytes = (fol_bytes){text, decode_base64(strchrnul(text, ','), text)};
    return true;
  }
  fol_decode_uri(text);
  const char *path = fol_add_input(import->inputs, import->path, text, error);
  free(text);
  return path && fol_read_bytes(path, UINT32_MAX, bytes, error);
}

static bool find_buffer(fol_gltf *gltf, size_t index, fol_bytes *bytes, fol_error *error) {
  const char *uri = fol_json_text(fol_json_item(&gltf->buffers, index), "uri");
  *bytes = index ? (fol_bytes){0} : gltf->chunk;
  if (!*uri) return true;
  fol_bytes *loaded = &gltf->buffer_bytes[index];
  if (!loaded->data && !load_buffer(gltf->import, uri, loaded, error)) return false;
  *bytes = *loaded;
  return true;
}

static size_t size_of_component(size_t type) {
  if (type == FLOAT) return 4;
  return type == SHORT ? 2 : type == BYTE;
}

bool fol_find_accessor(fol_gltf *gltf, size_t index, size_t width, fol_accessor *accessor,
                       fol_error *error) {
  struct fy_node *json = fol_json_item(&gltf->accessors, index);
  struct fy_node *view = fol_json_item(&gltf->views, fol_json_count(json, "bufferView"));
  *accessor =
      (fol_accessor){NULL, fol_json_count(json, "count"), fol_json_count(view, "byteStride"),
                     fol_json_count(json, "componentType")};
  size_t size = width * size_of_component(accessor->component_type);
  if (!size || !fol_json_member(json, "bufferView") || fol_json_member(json, "sparse") ||
      strcmp(fol_json_text(json, "type"), width == 3 ? "VEC3" : "VEC4") != 0)
    return fol_fail(error, FOL_INVALID, NULL, "accessor %zu is sparse, or of the wrong type",
                    index);
  fol_bytes buffer;
  if (!find_buffer(gltf, fol_json_count(view, "buffer"), &buffer, error)) return false;
  if (!accessor->stride) accessor->stride = size;
  size_t start = fol_json_count(view, "byteOffset"), length = fol_json_count(view, "byteLength");
  size_t offset = fol_json_count(json, "byteOffset");
  if (start > buffer.size || length > buffer.size - start || offset > length ||
      size > length - offset || accessor->count - 1 > (length - offset - size) / accessor->stride)
    return fol_fail(error, FOL_INVALID, NULL, "accessor %zu lies outside its buffer", index);
  accessor->first = buffer.data + start + offset;
  return true;
}

float fol_read_accessor(const fol_accessor *accessor, size_t item, size_t component) {
  size_t size = size_of_component(accessor->component_type);
  union {
    float real;
    int16_t word;
    int8_t byte;
  } value = {0};
  memcpy(&value, accessor->first + item * accessor->stride + component * size, size);
  if (accessor->component_type == FLOAT) return value.real;
  return fmaxf(size == 2 ? (float)value.word / INT16_MAX : (float)value.byte / INT8_MAX, -1);
}
