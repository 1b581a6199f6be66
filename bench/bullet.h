// The baseline for culling: Bullet's dynamic tree of boxes, with a leaf for each plant.
#ifndef BENCH_BULLET_H
#define BENCH_BULLET_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bullet_tree bullet_tree;

// Each sphere is x, y, z and radius. The tree holds the box around it.
bullet_tree *bullet_build(const float (*spheres)[4], size_t count);

// Inside a plane, n·p + d >= 0. Writes the index of each box that no plane rejects, and returns how
// many there are. `visible` has room for all.
size_t bullet_cull(bullet_tree *tree, const float planes[6][4], uint32_t *visible);

void bullet_free(bullet_tree *tree);

#ifdef __cplusplus
}
#endif

#endif
