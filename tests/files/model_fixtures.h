// Small glTF files for the tests to read, and checks of the models that come of them.
#ifndef TESTS_FILES_MODEL_FIXTURES_H
#define TESTS_FILES_MODEL_FIXTURES_H

#include "files/fixtures.h"

#include <sys/stat.h>
#include <turbojpeg.h>

// A triangle in the plane z = 0 that faces +Z: positions, normals, texture coordinates, colours.
static const float triangle[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0,    0,   1, 0, 0, 1, 0, 0,
                                 1, 0, 1, 1, 1, 0, 0, 1, 1, 0.5f, 0.f, 1, 1, 1, 1, 1};

static inline void requote(char *text) {
  for (; *text; text++)
    if (*text == '\'') *text = '"';
}

// The text has single quotes for double ones.
static inline void write_json(const char *path, const char *text) {
  char *copy = strdup(text);
  assert_non_null(copy);
  requote(copy);
  write_text(path, copy);
  free(copy);
}

// Mesh 0 has material 0, and mesh 1 has material 1 and no normals. Node 0 is the root.
static inline void format_gltf(char json[4096], const char *accessors, const char *buffer,
                               const char *nodes, const char *rest) {
  snprintf(
      json, 4096,
      "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
      "\"accessors\":["
      "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
      "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
      "{\"bufferView\":0,\"byteOffset\":72,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"},"
      "{\"bufferView\":0,\"byteOffset\":96,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}%s]"
      ","
      "\"meshes\":[{\"primitives\":[{\"material\":0,\"attributes\":"
      "{\"POSITION\":0,\"NORMAL\":1,\"TEXCOORD_0\":2,\"COLOR_0\":3}}]},"
      "{\"primitives\":[{\"material\":1,\"attributes\":{\"POSITION\":0}}]}],"
      "%s%s,\"nodes\":[%s],%s}",
      accessors, strstr(rest, "'textures'") ? "" : "'textures':[{'source':0}],", buffer, nodes,
      rest);
  requote(json);
}

#define PLAIN "'materials':[{},{}]"

static inline void write_gltf_with(const char *accessors, const char *buffer, const char *nodes,
                                   const char *rest) {
  char json[4096];
  format_gltf(json, accessors, buffer, nodes, rest);
  write_text("plant.gltf", json);
}

// `nodes` and `rest` are JSON with single quotes.
static inline void write_gltf(const char *nodes, const char *rest) {
  write_gltf_with("",
                  "'buffers':[{'uri':'plant.bin','byteLength':132}],"
                  "'bufferViews':[{'buffer':0,'byteLength':132}],'images':[{'uri':'a%20leaf.png'}]",
                  nodes, rest);
  write_bytes("plant.bin", triangle, sizeof triangle);
  write_texture("a leaf.png", 0);
}

static inline void write_glb_with(const uint8_t *image, size_t size, const char *textures) {
  struct {
    uint32_t header[5];
    char json[1200];
    uint32_t chunk[2];
    uint8_t data[600];
  } glb = {{0x46546c67, 2, sizeof glb, 1200, 0x4e4f534a}, "", {600, 0x004e4942}, {0}};
  char json[4096], buffer[256], rest[256];
  snprintf(buffer, sizeof buffer,
           "'buffers':[{'byteLength':600}],'images':[{'bufferView':1,'mimeType':'image/jpeg'}],"
           "'bufferViews':[{'buffer':0,'byteLength':132},"
           "{'buffer':0,'byteOffset':132,'byteLength':%zu}]",
           size);
  snprintf(rest, sizeof rest,
           "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}},{}],%s",
           textures);
  format_gltf(json, "", buffer, "{'name':'12','mesh':0,'translation':[1e-2,-2.5E+1,0]}", rest);
  memset(glb.json, ' ', sizeof glb.json);
  memcpy(glb.json, json, strnlen(json, sizeof glb.json));
  memcpy(glb.data, triangle, sizeof triangle);
  memcpy(glb.data + sizeof triangle, image, size);
  write_bytes("plant.glb", &glb, sizeof glb);
}

// With a grey JPEG of 8 × 8 pixels inside.
static inline void write_glb(void) {
  uint8_t grey[64], *jpeg = NULL;
  unsigned long jpeg_size = 0;
  memset(grey, 100, sizeof grey);
  tjhandle encoder = tjInitCompress();
  tjCompress2(encoder, grey, 8, 0, 8, TJPF_GRAY, &jpeg, &jpeg_size, TJSAMP_GRAY, 100, 0);
  tjDestroy(encoder);
  write_glb_with(jpeg, jpeg_size, "'textures':[{'source':0}]");
  tjFree(jpeg);
}

static inline fol_model read_model(const char *path) {
  fol_model model;
  fol_error error;
  assert_ok(fol_read_model(path, &model, &error), error);
  return model;
}

static inline void assert_refused(const char *path, const char *words) {
  fol_model model;
  fol_error error;
  assert_false(fol_read_model(path, &model, &error));
  assert_contains(error.message, path);
  assert_contains(error.message, words);
}

static inline void assert_vector(const float v[3], double x, double y, double z) {
  assert_near(v[0], x, 1e-5);
  assert_near(v[1], y, 1e-5);
  assert_near(v[2], z, 1e-5);
}

static inline const fol_vertex *get_corner(const fol_model *model, uint32_t index) {
  return &model->vertices[model->indices[index]];
}

#endif
