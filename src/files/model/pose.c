// Giving a glTF's morphed and skinned meshes the shape that they have when nothing is playing.
#include "model/pose.h"

#include "base/error.h"

#include <assimp/cimport.h>
#include <stdlib.h>
#include <string.h>

typedef struct posed {
  struct aiVector3D position, normal;
  float weight;
} posed;

static void add_scaled(struct aiVector3D *sum, struct aiVector3D v, float weight) {
  *sum = (struct aiVector3D){sum->x + v.x * weight, sum->y + v.y * weight, sum->z + v.z * weight};
}

// assimp gives each target whole, and not as a difference.
static void morph(const struct aiMesh *mesh) {
  for (unsigned i = 0; mesh->mNumAnimMeshes && i < mesh->mNumVertices; i++) {
    struct aiVector3D rest = mesh->mVertices[i];
    for (unsigned k = 0; k < mesh->mNumAnimMeshes; k++) {
      const struct aiAnimMesh *target = mesh->mAnimMeshes[k];
      if (!target->mVertices || i >= target->mNumVertices) continue;
      add_scaled(&mesh->mVertices[i], target->mVertices[i], target->mWeight);
      add_scaled(&mesh->mVertices[i], rest, -target->mWeight);
    }
  }
}

// Counts the nodes of that name, and gives one's transform.
static unsigned find_joint(const struct aiNode *node, const char *name, struct aiMatrix4x4 *found) {
  unsigned count = strcmp(node->mName.data, name) == 0 && !node->mNumMeshes;
  if (count) aiIdentityMatrix4(found);
  for (const struct aiNode *above = count ? node : NULL; above; above = above->mParent) {
    struct aiMatrix4x4 whole = above->mTransformation;
    aiMultiplyMatrix4(&whole, found);
    *found = whole;
  }
  for (unsigned i = 0; i < node->mNumChildren; i++)
    count += find_joint(node->mChildren[i], name, found);
  return count;
}

static bool add_bone(const struct aiScene *scene, const struct aiMesh *mesh,
                     const struct aiBone *bone, posed *sums, fol_error *error) {
  struct aiMatrix4x4 transform;
  if (find_joint(scene->mRootNode, bone->mName.data, &transform) != 1)
    return fol_fail(error, FOL_INVALID, NULL,
                    "a skin's joint \"%.80s\" is not the one node of that name; export the model "
                    "without its skin",
                    bone->mName.data);
  aiMultiplyMatrix4(&transform, &bone->mOffsetMatrix);
  struct aiMatrix3x3 turn;
  aiMatrix3FromMatrix4(&turn, &transform);
  for (unsigned i = 0; i < bone->mNumWeights; i++) {
    struct aiVertexWeight pull = bone->mWeights[i];
    if (pull.mVertexId >= mesh->mNumVertices) continue;
    posed own = {.position = mesh->mVertices[pull.mVertexId]};
    if (mesh->mNormals) own.normal = mesh->mNormals[pull.mVertexId];
    aiTransformVecByMatrix4(&own.position, &transform);
    aiTransformVecByMatrix3(&own.normal, &turn);
    add_scaled(&sums[pull.mVertexId].position, own.position, pull.mWeight);
    add_scaled(&sums[pull.mVertexId].normal, own.normal, pull.mWeight);
    sums[pull.mVertexId].weight += pull.mWeight;
  }
  return true;
}

static bool skin(const struct aiScene *scene, const struct aiMesh *mesh, fol_error *error) {
  posed *sums = calloc(mesh->mNumVertices, sizeof *sums);
  bool ok = sums || fol_fail_memory(error);
  for (unsigned i = 0; ok && i < mesh->mNumBones; i++)
    ok = add_bone(scene, mesh, mesh->mBones[i], sums, error);
  for (unsigned i = 0; ok && i < mesh->mNumVertices; i++) {
    if (!(sums[i].weight > 0)) continue;
    mesh->mVertices[i] = sums[i].position;
    aiVector3Scale(&mesh->mVertices[i], 1 / sums[i].weight);
    if (mesh->mNormals) mesh->mNormals[i] = sums[i].normal;
  }
  free(sums);
  return ok;
}

bool fol_pose_meshes(fol_import *import, fol_error *error) {
  for (unsigned i = 0; i < import->scene->mNumMeshes; i++) {
    const struct aiMesh *mesh = import->scene->mMeshes[i];
    if (!mesh->mVertices || !mesh->mNumVertices) continue;
    morph(mesh);
    if (mesh->mNumBones && !skin(import->scene, mesh, error)) return false;
  }
  for (size_t i = 0; i < import->instances.count; i++)
    if (import->instances.items[i].mesh->mNumBones)
      aiIdentityMatrix4(&import->instances.items[i].transform);
  return true;
}
