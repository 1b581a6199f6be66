// The baseline for culling: Bullet's dynamic tree of boxes, with a leaf for each plant.
#include "bullet.h"

// GCC cannot see that a switch in Bullet's header covers every case.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <BulletCollision/BroadphaseCollision/btDbvt.h>

struct bullet_tree {
  btDbvt boxes;
};

namespace {

class collector final : public btDbvt::ICollide {
public:
  explicit collector(uint32_t *visible) : next(visible) {}
  using ICollide::Process;
  void Process(const btDbvtNode *leaf) override {
    *next++ = static_cast<uint32_t>(leaf->dataAsInt);
  }
  const uint32_t *end() const { return next; }

private:
  uint32_t *next;
};

btVector3 vector_of(const float *values) { return {values[0], values[1], values[2]}; }

} // namespace

bullet_tree *bullet_build(const float (*spheres)[4], size_t count) {
  auto *tree = new bullet_tree;
  for (size_t i = 0; i < count; i++) {
    btDbvtVolume box = btDbvtVolume::FromCR(vector_of(spheres[i]), spheres[i][3]);
    tree->boxes.insert(box, nullptr)->dataAsInt = static_cast<int>(i);
  }
  tree->boxes.optimizeTopDown();
  return tree;
}

size_t bullet_cull(bullet_tree *tree, const float planes[6][4], uint32_t *visible) {
  btVector3 normals[6];
  btScalar offsets[6];
  for (int i = 0; i < 6; i++) {
    normals[i] = vector_of(planes[i]);
    offsets[i] = planes[i][3];
  }
  collector leaves(visible);
  btDbvt::collideKDOP(tree->boxes.m_root, normals, offsets, 6, leaves);
  return static_cast<size_t>(leaves.end() - visible);
}

void bullet_free(bullet_tree *tree) { delete tree; }
