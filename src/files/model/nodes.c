// Flattening an imported tree of nodes into a list of meshes and where they stand.
#include "model/nodes.h"

#include "base/error.h"
#include "model/pose.h"

#include <assimp/cimport.h>
#include <string.h>

typedef struct walk {
  fol_import *import;
  fol_gltf *gltf;
  size_t faces;
  fol_error *error;
} walk;

static const struct aiMetadataEntry *find_entry(const struct aiMetadata *metadata,
                                                const char *key) {
  for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++)
    if (strcmp(metadata->mKeys[i].data, key) == 0) return &metadata->mValues[i];
  return NULL;
}

static const struct aiMetadata *find_group(const struct aiMetadata *metadata, const char *key) {
  const struct aiMetadataEntry *entry = find_entry(metadata, key);
  return entry && entry->mType == AI_AIMETADATA ? entry->mData : NULL;
}

static double find_number(const struct aiMetadata *metadata, const char *key, double fallback) {
  const struct aiMetadataEntry *entry = find_entry(metadata, key);
  switch (entry ? entry->mType : AI_BOOL) {
  case AI_INT32: return *(const int32_t *)entry->mData;
  case AI_UINT64: return (double)*(const uint64_t *)entry->mData;
  case AI_FLOAT: return *(const float *)entry->mData;
  case AI_DOUBLE: return *(const double *)entry->mData;
  default: return fallback;
  }
}

// An FBX states its unit in centimetres, and which of its axes are to the right, up and to the
// front.
static bool get_fbx_transform(const struct aiMetadata *settings, struct aiMatrix4x4 *transform,
                              fol_error *error) {
  static const char *const keys[3][2] = {
      {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
  float rows[4][4] = {[3][3] = 1};
  double unit = find_number(settings, "UnitScaleFactor", 1) / 100;
  unsigned taken = 0;
  for (int row = 0; row < 3; row++)
    for (unsigned axis = 0; axis < 3; axis++) {
      if (find_number(settings, keys[row][0], row) != axis) continue;
      rows[row][axis] = (float)(find_number(settings, keys[row][1], 1) < 0 ? -unit : unit);
      taken |= 1u << axis;
    }
  memcpy(transform, rows, sizeof rows);
  return (taken == 7 && unit > 0) ||
         fol_fail(error, FOL_INVALID, NULL, "its GlobalSettings give no usable unit or axes");
}

static bool add_uses(walk *state, const struct aiNode *node, const struct aiMatrix4x4 *transform) {
  for (unsigned i = 0; i < node->mNumMeshes; i++) {
    const struct aiMesh *mesh = state->import->scene->mMeshes[node->mMeshes[i]];
    state->faces += mesh->mNumFaces;
    if (state->faces > FOL_MAX_TRIANGLES)
      return fol_fail(state->error, FOL_OVER_LIMIT, NULL, "it is over the limit of %u triangles",
                      FOL_MAX_TRIANGLES);
    if (mesh->mNumFaces &&
        !fol_push(&state->import->instances, (fol_mesh_use){mesh, node, *transform}))
      return fol_fail_memory(state->error);
  }
  return true;
}

enum { TRANSLATION, ROTATION, SCALE, ATTRIBUTES };

static struct aiMatrix4x4 get_instance(const fol_accessor accessors[ATTRIBUTES], size_t index) {
  float v[ATTRIBUTES][4] = {[ROTATION] = {0, 0, 0, 1}, [SCALE] = {1, 1, 1}};
  for (int i = 0; i < ATTRIBUTES; i++)
    for (size_t component = 0; accessors[i].first && component < 3u + (i == ROTATION); component++)
      v[i][component] = fol_read_accessor(&accessors[i], index, component);
  struct aiQuaternion turn = {v[ROTATION][3], v[ROTATION][0], v[ROTATION][1], v[ROTATION][2]};
  aiQuaternionNormalize(&turn);
  struct aiMatrix4x4 transform;
  aiMatrix4FromScalingQuaternionPosition(
      &transform, &(struct aiVector3D){1, 1, 1}, &turn,
      &(struct aiVector3D){v[TRANSLATION][0], v[TRANSLATION][1], v[TRANSLATION][2]});
  // That function would scale after turning.
  aiMultiplyMatrix4(
      &transform,
      &(struct aiMatrix4x4){.a1 = v[SCALE][0], .b2 = v[SCALE][1], .c3 = v[SCALE][2], .d4 = 1});
  return transform;
}

static bool find_instances(walk *state, const struct aiMetadata *attributes,
                           fol_accessor accessors[ATTRIBUTES], size_t *count) {
  static const char *const names[ATTRIBUTES] = {"TRANSLATION", "ROTATION", "SCALE"};
  for (int i = 0; i < ATTRIBUTES; i++) {
    double index = find_number(attributes, names[i], -1);
    if (!(index >= 0 && index < UINT32_MAX)) continue;
    if (!fol_find_accessor(state->gltf, (size_t)index, 3u + (i == ROTATION), &accessors[i],
                           state->error))
      return false;
    if (*count && *count != accessors[i].count)
      return fol_fail(state->error, FOL_INVALID, NULL, "a node's attributes differ in count");
    *count = accessors[i].count;
  }
  return *count ||
         fol_fail(state->error, FOL_INVALID, NULL, "a node's instances have no transforms");
}

static bool add_instances(walk *state, const struct aiNode *node,
                          const struct aiMetadata *extension, const struct aiMatrix4x4 *transform) {
  fol_accessor accessors[ATTRIBUTES] = {0};
  size_t count = 0;
  bool ok = find_instances(state, find_group(extension, "attributes"), accessors, &count);
  for (size_t i = 0; ok && i < count; i++) {
    struct aiMatrix4x4 whole = *transform, own = get_instance(accessors, i);
    aiMultiplyMatrix4(&whole, &own);
    ok = add_uses(state, node, &whole);
  }
  return ok || fol_blame_file(state->error, "EXT_mesh_gpu_instancing");
}

// `transform` includes the node's own.
static bool visit(walk *state, const struct aiNode *node, const struct aiMatrix4x4 *transform) {
  const struct aiMetadata *extension =
      find_group(find_group(node->mMetaData, "extensions"), "EXT_mesh_gpu_instancing");
  if (!(extension ? add_instances(state, node, extension, transform)
                  : add_uses(state, node, transform)))
    return false;
  for (unsigned i = 0; i < node->mNumChildren; i++) {
    struct aiMatrix4x4 whole = *transform;
    aiMultiplyMatrix4(&whole, &node->mChildren[i]->mTransformation);
    if (!visit(state, node->mChildren[i], &whole)) return false;
  }
  return true;
}

bool fol_list_mesh_uses(fol_import *import, fol_gltf *gltf, fol_error *error) {
  const struct aiNode *root = import->scene->mRootNode;
  if (!root) return true;
  // An FBX's root has no transform of its own, though later versions of assimp give it one.
  struct aiMatrix4x4 transform = root->mTransformation;
  return (import->format != FOL_FBX ||
          get_fbx_transform(import->scene->mMetaData, &transform, error)) &&
         visit(&(walk){import, gltf, 0, error}, root, &transform) &&
         (import->format != FOL_GLTF || fol_pose_meshes(import, error));
}
