// Grows a tree's wood towards the buds of its crown.
//
// Each bud pulls on the nearest node, which grows a step towards all that pull on it (Runions, Lane
// and Prusinkiewicz, "Modeling trees with a space colonization algorithm", 2007).
#include "builtin/branches.h"

#include <stdlib.h>

enum { MOST_NODES = 2048, MOST_SEASONS = 64, MOST_SHOOTS = 3, ROOT_RINGS = 5 };

#define REACHED 1.6 // steps from a bud

typedef struct node {
  fol_vec3 at, way, pull;
  int parent, heir; // the heir is the child that carries the limb on, or 0
  int shoots, load; // its children; the nodes that it carries, itself included
} node;

typedef struct tree {
  const fol_wood *wood;
  int count;
  node nodes[MOST_NODES];
  fol_ring rings[MOST_NODES + ROOT_RINGS];
  int nearest[]; // to each bud
} tree;

static void add_node(tree *it, int parent, fol_vec3 way) {
  way = fol_normalize(way);
  it->nodes[parent].shoots++;
  it->nodes[it->count++] =
      (node){fol_move(it->nodes[parent].at, way, it->wood->step), way, .parent = parent};
}

static void grow_trunk(tree *it, fol_dice *dice) {
  it->nodes[it->count++] = (node){.way = FOL_UPWARD};
  for (const node *top = it->nodes; top->at.y < it->wood->trunk_height; top++)
    add_node(it, it->count - 1,
             fol_add(fol_move(top->way, FOL_UPWARD, 0.45), fol_roll_offset(dice, 0.16)));
}

static double square_to(const tree *it, int index, fol_vec3 point) {
  fol_vec3 offset = fol_sub(point, it->nodes[index].at);
  return fol_dot(offset, offset);
}

// Nodes from `first_new` on have not yet been seen by the buds.
static void grow_season(tree *it, const fol_bud *buds, int count, int first_new, fol_dice *dice) {
  const fol_wood *wood = it->wood;
  for (int i = 0; i < count; i++) {
    double least = first_new ? square_to(it, it->nearest[i], buds[i].at) : INFINITY;
    for (int j = first_new; j < it->count; j++) {
      double square = square_to(it, j, buds[i].at);
      if (square >= least || it->nodes[j].at.y < wood->bare_height) continue;
      least = square;
      it->nearest[i] = j;
    }
    node *from = &it->nodes[it->nearest[i]];
    if (sqrt(least) > REACHED * wood->step)
      from->pull = fol_add(from->pull, fol_normalize(fol_sub(buds[i].at, from->at)));
  }
  for (int i = 0, old = it->count; i < old && it->count < MOST_NODES; i++) {
    node *from = &it->nodes[i];
    if (fol_length(from->pull) == 0 || from->shoots == MOST_SHOOTS) continue;
    fol_vec3 way = fol_move(fol_normalize(from->pull), from->way, 0.55);
    add_node(
        it, i,
        fol_add(fol_move(way, FOL_UPWARD, wood->rising), fol_roll_offset(dice, wood->crooked)));
    from->pull = (fol_vec3){0, 0, 0};
  }
}

static void weigh_nodes(tree *it) {
  for (int i = it->count - 1; i > 0; i--) {
    node *own = &it->nodes[i], *parent = &it->nodes[own->parent];
    parent->load += ++own->load;
    if (!parent->heir || own->load > it->nodes[parent->heir].load) parent->heir = i;
  }
}

// The cross-sections of a fork's branches add up to about that of its stem.
static double radius_of(const tree *it, int index) {
  double share = (double)it->nodes[index].load / it->nodes[0].load;
  return fmax(it->wood->trunk_radius * sqrt(share) * (0.75 + 0.25 * sqrt(sqrt(share))),
              it->wood->twig_radius);
}

// The trunk's lowest rings, which crowd together where the roots spread.
static int add_root_rings(tree *it) {
  static const double heights[ROOT_RINGS] = {-1.4, -0.1, 0.3, 0.8, 1.6}; // in radii
  double radius = it->wood->trunk_radius;
  for (int i = 0; i < ROOT_RINGS; i++) {
    double height = heights[i] * radius;
    it->rings[i] =
        (fol_ring){fol_scale(it->nodes[1].way, height), radius, fol_root_flare(radius, height)};
  }
  return ROOT_RINGS;
}

// From a node through all its heirs. The thinner the wood, the fewer nodes get a ring.
static void add_limb(fol_builder *builder, tree *it, int first) {
  const fol_wood *wood = it->wood;
  double thickness = radius_of(it, first) / wood->trunk_radius;
  int count = 1, stride = thickness > 0.16 ? 1 : 2;
  // It starts a little way down inside its stem, which hides the joint.
  const node *fork = &it->nodes[it->nodes[first].parent];
  it->rings[0] = (fol_ring){fol_move(fork->at, fork->way, -2 * radius_of(it, first)),
                            .radius = radius_of(it, first)};
  if (first == 1) count = add_root_rings(it);
  for (int at = first, passed = 1; at; at = it->nodes[at].heir, passed++) {
    const node *own = &it->nodes[at];
    if ((own->heir && passed % stride) ||
        (first == 1 && passed * wood->step < 2 * wood->trunk_radius))
      continue;
    double radius = radius_of(it, at);
    it->rings[count++] =
        (fol_ring){own->at, own->heir ? (radius + radius_of(it, own->heir)) / 2 : radius / 2,
                   first == 1 ? fol_root_flare(radius, own->at.y) : 0};
  }
  double girth = it->rings[0].radius;
  fol_add_tube(builder, it->rings, count, FOL_CLAMP((int)(2.2 + 44 * girth), 3, 20));
}

void fol_grow_branches(fol_builder *builder, const fol_wood *wood, fol_bud *buds, int count,
                       fol_dice *dice) {
  tree *it = calloc(1, sizeof *it + (size_t)count * sizeof(int));
  if (!it) {
    builder->out_of_memory = true;
    return;
  }
  it->wood = wood;
  grow_trunk(it, dice);
  for (int season = 0, seen = 0; season < MOST_SEASONS && seen < it->count; season++) {
    int before = it->count;
    grow_season(it, buds, count, seen, dice);
    seen = before;
  }
  weigh_nodes(it);
  // A short twig is left to the sprays, which have their own painted on.
  for (int i = 1; i < it->count; i++)
    if (i == 1 || (it->nodes[it->nodes[i].parent].heir != i && it->nodes[i].load > 2))
      add_limb(builder, it, i);
  for (int i = 0; i < count; i++) buds[i].twig = it->nodes[it->nearest[i]].at;
  free(it);
}
