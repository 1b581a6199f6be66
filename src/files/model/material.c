// Turning an imported material into ours, and loading its texture.
#include "model/material.h"

#include "base/error.h"
#include "base/maths.h"
#include "image/image.h"

#include <assimp/GltfMaterial.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// No format says how much light a leaf lets through, but what is cut out is nearly always a leaf.
#define LEAF_TRANSLUCENCY 0.4f

// The files or embedded images that make up a material's texture. Either may be empty.
typedef struct texture_names {
  struct aiString color, opacity;
} texture_names;

static float get_float(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float fallback) {
  float value = fallback;
  aiGetMaterialFloatArray(material, key, type, index, &value, &(unsigned){1});
  return isfinite(value) ? value : fallback;
}

static struct aiString get_string(const struct aiMaterial *material, const char *key, unsigned type,
                                  unsigned index) {
  struct aiString text = {0};
  aiGetMaterialString(material, key, type, index, &text);
  return text;
}

fol_uv_map fol_get_uv_map(const fol_import *import, unsigned material) {
  const struct aiMaterial *from = import->scene->mMaterials[material];
  fol_uv_map map = {.matrix = {{1, 0, 0}, {0, 1, 0}}};
  float channel = get_float(from, AI_MATKEY_UVWSRC_DIFFUSE(0), 0);
  if (channel > 0 && channel < AI_MAX_NUMBER_OF_TEXTURECOORDS) map.channel = (unsigned)channel;
  float stored[5]; // an aiUVTransform
  if (aiGetMaterialFloatArray(from, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), stored, &(unsigned){5}) !=
      aiReturn_SUCCESS)
    return map;
  // assimp restates KHR_texture_transform about the image's middle with v up, which is wrong for
  // an uneven scale. Undoing that gives the file's own offset.
  float scale_u = stored[2], scale_v = stored[3], sine = sinf(-stored[4]), cosine = cosf(stored[4]);
  float offset_u = stored[0] - scale_u / 2 * (sine - cosine + 1);
  float offset_v = scale_v / 2 * (sine + cosine - 1) + 1 - scale_v - stored[1];
  return (fol_uv_map){map.channel,
                      {{cosine * scale_u, sine * scale_v, offset_u},
                       {-sine * scale_u, cosine * scale_v, offset_v}}};
}

static texture_names get_texture_names(const fol_import *import, unsigned material) {
  const struct aiMaterial *from = import->scene->mMaterials[material];
  return (texture_names){get_string(from, AI_MATKEY_TEXTURE_DIFFUSE(0)),
                         get_string(from, AI_MATKEY_TEXTURE_OPACITY(0))};
}

// glTF names a file by a URI, in which a space is %20.
static void decode_uri(char *text) {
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

static bool load_image(const fol_import *import, struct aiString name, fol_image *image,
                       fol_error *error) {
  // assimp calls an embedded image "*" and its index, and leaves it encoded, `mWidth` bytes long.
  unsigned long index = name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) : UINT32_MAX;
  if (index < import->scene->mNumTextures) {
    const struct aiTexture *embedded = import->scene->mTextures[index];
    return fol_decode_image(embedded->pcData, embedded->mWidth, image, error) ||
           fol_blame_file(error, "an embedded image");
  }
  if (!import->is_obj) decode_uri(name.data);
  const char *path = fol_add_input(import->inputs, import->path, name.data, error);
  return path && fol_read_image(path, image, error);
}

// An opacity map is either an image with alpha of its own, or shades of grey.
static void copy_opacity(const fol_image *opacity, fol_image *image) {
  size_t channel = fol_has_cutouts(opacity) ? 3 : 0;
  for (size_t y = 0; y < image->height; y++)
    for (size_t x = 0; x < image->width; x++) {
      size_t nearest =
          y * opacity->height / image->height * opacity->width + x * opacity->width / image->width;
      image->pixels[(y * image->width + x) * 4 + 3] = opacity->pixels[nearest * 4 + channel];
    }
}

static bool load_texture(const fol_import *import, const texture_names *names, fol_image *image,
                         fol_error *error) {
  if (!load_image(import, names->color.length ? names->color : names->opacity, image, error))
    return false;
  if (!names->opacity.length || strcmp(names->color.data, names->opacity.data) == 0) return true;
  if (!names->color.length) memset(image->pixels, 255, (size_t)image->width * image->height * 4);
  fol_image opacity;
  if (!load_image(import, names->opacity, &opacity, error)) return false;
  copy_opacity(&opacity, image);
  free(opacity.pixels);
  return true;
}

static bool find_texture(const fol_import *import, const unsigned *materials, uint32_t part,
                         fol_model *model, fol_error *error) {
  uint32_t *texture = &model->parts[part].material.texture;
  texture_names names = get_texture_names(import, materials[part]);
  *texture = FOL_NO_IMAGE;
  if (!names.color.length && !names.opacity.length) return true;
  for (uint32_t earlier = 0; earlier < part; earlier++) {
    texture_names other = get_texture_names(import, materials[earlier]);
    if (strcmp(names.color.data, other.color.data) == 0 &&
        strcmp(names.opacity.data, other.opacity.data) == 0) {
      *texture = model->parts[earlier].material.texture;
      return true;
    }
  }
  *texture = model->image_count++;
  return load_texture(import, &names, &model->images[*texture], error);
}

// assimp gives specular-glossiness materials' diffuse under the same keys as the base colour.
static void read_gltf_surface(const struct aiMaterial *from, fol_material *material) {
  float roughness = get_float(from, AI_MATKEY_ROUGHNESS_FACTOR, 1);
  material->roughness = 1 - get_float(from, AI_MATKEY_GLOSSINESS_FACTOR, 1 - roughness);
  struct aiString mode = get_string(from, AI_MATKEY_GLTF_ALPHAMODE);
  if (strcmp(mode.data, "BLEND") == 0) material->alpha_cutoff = FOL_USUAL_ALPHA_CUTOFF;
  if (strcmp(mode.data, "MASK") == 0)
    material->alpha_cutoff = get_float(from, AI_MATKEY_GLTF_ALPHACUTOFF, FOL_USUAL_ALPHA_CUTOFF);
}

static void read_obj_surface(const struct aiMaterial *from, const fol_model *model,
                             fol_material *material) {
  // The inverse of how Blender writes Ns.
  material->roughness = 1 - sqrtf(fmaxf(get_float(from, AI_MATKEY_SHININESS, 0), 0) / 1000);
  if (material->texture != FOL_NO_IMAGE && fol_has_cutouts(&model->images[material->texture]))
    material->alpha_cutoff = FOL_USUAL_ALPHA_CUTOFF;
  // Exporters leave any grey in Kd beside a texture, and mean the texture alone.
  if (aiGetMaterialTextureCount(from, aiTextureType_DIFFUSE))
    fol_store_floats(material->color, (fol_vec3){1, 1, 1});
}

static void read_surface(const fol_import *import, const struct aiMaterial *from,
                         const fol_model *model, fol_material *material) {
  struct aiColor4D color = {1, 1, 1, 1};
  material->normal_map = material->roughness_map = FOL_NO_IMAGE;
  aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
  fol_store_floats(material->color, (fol_vec3){color.r, color.g, color.b});
  if (import->is_obj)
    read_obj_surface(from, model, material);
  else
    read_gltf_surface(from, material);
  material->roughness = FOL_CLAMP(material->roughness, 0.0f, 1.0f);
  material->alpha_cutoff = FOL_CLAMP(material->alpha_cutoff, 0.0f, 1.0f);
  material->translucency = material->alpha_cutoff > 0 ? LEAF_TRANSLUCENCY : 0;
}

bool fol_import_materials(const fol_import *import, const unsigned *materials, fol_model *model,
                          fol_error *error) {
  model->images = calloc(model->part_count, sizeof *model->images);
  if (!model->images) return fol_fail_memory(error);
  for (uint32_t i = 0; i < model->part_count; i++) {
    if (!find_texture(import, materials, i, model, error)) return false;
    read_surface(import, import->scene->mMaterials[materials[i]], model, &model->parts[i].material);
  }
  return true;
}
