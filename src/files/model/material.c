// Turning an imported material into ours.
#include "model/material.h"

#include "base/maths.h"
#include "image/image.h"
#include "image/srgb.h"
#include "model/wrap.h"

#include <assimp/GltfMaterial.h>

typedef enum aiTextureType slot;

static float get_float(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float fallback) {
  float value = fallback;
  aiGetMaterialFloatArray(material, key, type, index, &value, &(unsigned){1});
  return isfinite(value) ? value : fallback;
}

static int get_int(const struct aiMaterial *material, const char *key, unsigned type,
                   unsigned index) {
  int value = 0;
  aiGetMaterialIntegerArray(material, key, type, index, &value, &(unsigned){1});
  return value;
}

static struct aiString get_string(const struct aiMaterial *material, const char *key, unsigned type,
                                  unsigned index) {
  struct aiString text = {0};
  aiGetMaterialString(material, key, type, index, &text);
  return text;
}

static struct aiString get_image_name(const struct aiMaterial *from, slot type) {
  return get_string(from, AI_MATKEY_TEXTURE(type, 0));
}

// Of a list that ends with aiTextureType_NONE, which it gives if none has an image.
static slot find_slot(const struct aiMaterial *from, const slot *slots) {
  while (*slots != aiTextureType_NONE && !get_image_name(from, *slots).length) slots++;
  return *slots;
}

#define FIRST_SLOT(from, ...) find_slot(from, (slot[]){__VA_ARGS__, aiTextureType_NONE})

// assimp gives a specular-glossiness material's diffuse, and a base colour too, as the diffuse.
static slot find_color_slot(const struct aiMaterial *from) {
  return FIRST_SLOT(from, aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR);
}

// A vertex has one pair of coordinates. They are those of this slot.
static slot find_leading_slot(const struct aiMaterial *from) {
  return FIRST_SLOT(from, aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR, aiTextureType_OPACITY,
                    aiTextureType_NORMALS, aiTextureType_DIFFUSE_ROUGHNESS);
}

static fol_uv_map get_uv_map(const fol_import *import, const struct aiMaterial *from, slot type) {
  fol_uv_map map = {.matrix = {{1, 0, 0}, {0, 1, 0}}};
  int channel = get_int(from, AI_MATKEY_UVWSRC(type, 0));
  if (channel > 0 && channel < AI_MAX_NUMBER_OF_TEXTURECOORDS) map.channel = (unsigned)channel;
  float stored[5] = {0};           // an aiUVTransform
  if (import->format == FOL_OBJ) { // as fol_tidy_mtl() left them
    struct aiColor4D scale = {0}, offset = {0};
    aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &scale);
    aiGetMaterialColor(from, AI_MATKEY_COLOR_SPECULAR, &offset);
    memcpy(stored, (float[]){offset.r, offset.g, 1 + scale.r, 1 + scale.g, 0}, sizeof stored);
  } else if (aiGetMaterialFloatArray(from, AI_MATKEY_UVTRANSFORM(type, 0), stored,
                                     &(unsigned){5}) != aiReturn_SUCCESS) {
    return map;
  }
  float scale_u = stored[2], scale_v = stored[3], sine = sinf(-stored[4]), cosine = cosf(stored[4]);
  if (import->format != FOL_GLTF)
    return (fol_uv_map){map.channel,
                        {{scale_u, 0, stored[0]}, {0, scale_v, 1 - scale_v - stored[1]}}};
  // assimp restates KHR_texture_transform about the image's middle with v up, which is wrong for
  // an uneven scale. Undoing that gives the file's own offset.
  float offset_u = stored[0] - scale_u / 2 * (sine - cosine + 1);
  float offset_v = scale_v / 2 * (sine + cosine - 1) + 1 - scale_v - stored[1];
  return (fol_uv_map){map.channel,
                      {{cosine * scale_u, sine * scale_v, offset_u},
                       {-sine * scale_u, cosine * scale_v, offset_v}}};
}

fol_uv_map fol_get_uv_map(const fol_import *import, unsigned material) {
  const struct aiMaterial *from = import->scene->mMaterials[material];
  return get_uv_map(import, from, find_leading_slot(from));
}

// A map that lies otherwise than the colours do is left out, since it would be drawn askew.
static fol_image_recipe describe_map(const fol_import *import, const struct aiMaterial *from,
                                     slot type) {
  fol_uv_map own = get_uv_map(import, from, type);
  fol_uv_map leading = get_uv_map(import, from, find_leading_slot(from));
  bool alike = own.channel == leading.channel;
  for (int i = 0; i < 6; i++)
    alike = alike && fabsf(own.matrix[i / 3][i % 3] - leading.matrix[i / 3][i % 3]) < 1e-4f;
  fol_image_recipe recipe = {.name = get_image_name(from, alike ? type : aiTextureType_NONE)};
  if (type == aiTextureType_HEIGHT) recipe.role = FOL_BUMP_IMAGE;
  if (type == aiTextureType_SPECULAR) {
    recipe.role = FOL_GLOSS_IMAGE;
    recipe.gloss = get_float(from, AI_MATKEY_GLOSSINESS_FACTOR, 1);
  }
  return recipe;
}

static slot find_roughness_slot(const fol_import *import, const struct aiMaterial *from) {
  bool glossy = import->format == FOL_GLTF && get_float(from, AI_MATKEY_GLOSSINESS_FACTOR, -1) >= 0;
  return glossy ? FIRST_SLOT(from, aiTextureType_SPECULAR)
                : FIRST_SLOT(from, aiTextureType_DIFFUSE_ROUGHNESS);
}

static bool read_images(const fol_import *import, const struct aiMaterial *from,
                        fol_gallery *gallery, fol_material *material, fol_error *error) {
  // Blender writes an OBJ's normal map as its bump map.
  slot normals =
      FIRST_SLOT(from, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT);
  fol_image_recipe recipes[3] = {{.name = get_image_name(from, find_color_slot(from)),
                                  .opacity = get_image_name(from, aiTextureType_OPACITY)},
                                 describe_map(import, from, normals),
                                 describe_map(import, from, find_roughness_slot(import, from))};
  for (int i = 0; i < 3; i++)
    if (!fol_import_image(gallery, import, &recipes[i], FOL_IMAGES_OF(material)[i], error))
      return false;
  return true;
}

static void read_gltf_surface(const struct aiMaterial *from, float alpha, const fol_image *texture,
                              fol_material *material) {
  float gloss = get_float(from, AI_MATKEY_GLOSSINESS_FACTOR, -1);
  if (gloss < 0) material->roughness = get_float(from, AI_MATKEY_ROUGHNESS_FACTOR, 1);
  if (gloss >= 0 && material->roughness_map == FOL_NO_IMAGE) material->roughness = 1 - gloss;
  // What is unlit in the file is lit here as every plant is, with no shine.
  if (get_int(from, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit) material->roughness = 1;
  struct aiString mode = get_string(from, AI_MATKEY_GLTF_ALPHAMODE);
  // Exporters mark bark as blended too, if its image has an alpha channel.
  if (strcmp(mode.data, "BLEND") == 0 && texture && fol_has_cutouts(texture))
    material->alpha_cutoff = FOL_USUAL_ALPHA_CUTOFF;
  if (strcmp(mode.data, "MASK") == 0)
    material->alpha_cutoff =
        get_float(from, AI_MATKEY_GLTF_ALPHACUTOFF, FOL_USUAL_ALPHA_CUTOFF) / fmaxf(alpha, 1e-3f);
}

// OBJ and FBX. Their opacity as a number is passed over: exporters disagree on which way it runs.
static void read_phong_surface(const fol_import *import, const struct aiMaterial *from,
                               const fol_image *texture, fol_material *material) {
  // The inverse of how Blender writes the exponent.
  float exponent = fmaxf(get_float(from, AI_MATKEY_SHININESS, 0), 0);
  if (material->roughness_map == FOL_NO_IMAGE)
    material->roughness = 1 - sqrtf(exponent / (import->format == FOL_OBJ ? 1000.0f : 100.0f));
  if (import->format == FOL_OBJ && material->roughness_map == FOL_NO_IMAGE)
    material->roughness =
        fminf(material->roughness, get_float(from, AI_MATKEY_ROUGHNESS_FACTOR, 1));
  // Many exporters write the highest exponent for no reason, and no plant is a mirror.
  material->roughness = fmaxf(material->roughness, 0.3f);
  if (texture && fol_has_cutouts(texture)) material->alpha_cutoff = FOL_USUAL_ALPHA_CUTOFF;
  // Exporters leave any grey beside a texture, and mean the texture alone.
  if (find_color_slot(from) != aiTextureType_NONE)
    fol_store_floats(material->color, (fol_vec3){1, 1, 1});
}

// Outside glTF they are sRGB, and beside a texture they are data for an engine's wind.
static void convert_vertex_colors(fol_vertex *vertices, size_t count, bool textured) {
  for (size_t i = 0; i < 3 * count; i++) {
    float *value = &vertices[i / 3].color[i % 3];
    if (*value != 1) *value = textured ? 1 : fol_from_srgb(fol_to_byte(*value));
  }
}

bool fol_import_material(const fol_import *import, unsigned number, fol_gallery *gallery,
                         fol_vertex *vertices, size_t count, fol_material *material,
                         fol_error *error) {
  const struct aiMaterial *from = import->scene->mMaterials[number];
  *material = fol_default_material();
  if (gallery && !read_images(import, from, gallery, material, error)) return false;
  const fol_image *texture = gallery && material->texture != FOL_NO_IMAGE
                                 ? &gallery->images.items[material->texture]
                                 : NULL;
  struct aiColor4D color = {1, 1, 1, 1};
  aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
  fol_store_floats(material->color, (fol_vec3){color.r, color.g, color.b});
  if (import->format == FOL_GLTF) {
    read_gltf_surface(from, color.a, texture, material);
  } else {
    read_phong_surface(import, from, texture, material);
    convert_vertex_colors(vertices, count, find_color_slot(from) != aiTextureType_NONE);
  }
  material->roughness = FOL_CLAMP(material->roughness, 0.0f, 1.0f);
  material->alpha_cutoff = FOL_CLAMP(material->alpha_cutoff, 0.0f, 1.0f);
  slot leading = find_leading_slot(from);
  enum aiTextureMapMode modes[2] = {
      (enum aiTextureMapMode)get_int(from, AI_MATKEY_MAPPINGMODE_U(leading, 0)),
      (enum aiTextureMapMode)get_int(from, AI_MATKEY_MAPPINGMODE_V(leading, 0))};
  return !gallery || fol_unwrap(gallery, modes, vertices, count, material, error);
}
