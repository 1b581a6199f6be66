// Prints src/core/place/tiles.inc: the corner tiles of spaced points, each in order of rank.
//
// Points near a corner depend only on its colour, and those along an edge only on the colours of
// its ends, so any two tiles that agree there fit together. Each part is cut from a larger field of
// darts, so that no border gathers a row of points. Changing this moves every spaced plant.
#include "base/maths.h"
#include "place/lanes.h"
#include "rules/pattern.h"
#include "rules/program.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  SIDE = 1 << 16,
  EDGE = FOL_TILE_SPACING / 2 + 1,   // half the width of an edge's strip
  CORNER = FOL_TILE_SPACING * 5 / 4, // and of a corner's square, which keeps two strips apart
  MARGIN = 4 * FOL_TILE_SPACING,
  COLORS = FOL_TILE_COLORS,
  DARTS = 200000,
};

typedef struct point {
  int x, z;
} point;

typedef struct points {
  point at[512];
  int count;
} points;

static int64_t square_between(point a, point b) {
  return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.z - b.z) * (a.z - b.z);
}

static int from_border(int coordinate) { return FOL_MIN(abs(coordinate), abs(coordinate - SIDE)); }
static bool in_corner(point p) { return from_border(p.x) < CORNER && from_border(p.z) < CORNER; }
static bool in_edge(point p) { return !in_corner(p) && abs(p.z) < EDGE; }
static bool off_corners(point p) { return !in_corner(p); }
static bool inside(point p) {
  return !in_corner(p) && FOL_MIN(from_border(p.x), from_border(p.z)) >= EDGE;
}

// Throws darts between `low` and `high` at the spots that are `open`, among the points that are
// there, and returns the new ones that are `kept`.
static points throw_darts(points all, point low, point high, bool (*open)(point),
                          bool (*kept)(point), uint64_t *random) {
  points made = {0};
  for (int dart = 0; dart < DARTS; dart++) {
    *random = fol_hash(*random, 1);
    point p = {low.x + (int)((*random >> 32) % (unsigned)(high.x - low.x)),
               low.z + (int)((*random & UINT32_MAX) % (unsigned)(high.z - low.z))};
    bool fits = !open || open(p);
    for (int i = 0; fits && i < all.count; i++)
      fits = square_between(p, all.at[i]) >= (int64_t)FOL_TILE_SPACING * FOL_TILE_SPACING;
    if (fits) all.at[all.count++] = p;
    if (fits && kept(p)) made.at[made.count++] = p;
  }
  return made;
}

static void add_moved(points *to, const points *from, bool turned, int x, int z) {
  for (const point *p = from->at; p < from->at + from->count; p++)
    to->at[to->count++] = turned ? (point){p->z + x, p->x + z} : (point){p->x + x, p->z + z};
}

// Each rank takes the free point nearest to that of a Sobol sequence, so every prefix is even.
static void print_ranked(points own, uint32_t key) {
  for (uint32_t rank = 0; rank < FOL_TILE_POINTS; rank++) {
    point wanted = {pattern_coordinate(rank, key) >> 3,
                    pattern_coordinate(pascal_bits(rank), second_key(key)) >> 3};
    int best = 0;
    for (int i = 1; i < own.count; i++)
      if (square_between(own.at[i], wanted) < square_between(own.at[best], wanted)) best = i;
    printf("0x%04x%04x,%s", (unsigned)own.at[best].z, (unsigned)own.at[best].x,
           rank % 8 == 7 ? "\n" : " ");
    own.at[best] = own.at[--own.count];
  }
}

typedef struct parts {
  points corners[COLORS];
  points edges[2][COLORS][COLORS]; // along x, and along z with its axes swapped
} parts;

static void print_tile(const parts *made, int variant, uint64_t *random) {
  int colors[4];
  points fixed = {0}, own = {0};
  for (int i = 0; i < 4; i++, variant /= COLORS) {
    colors[i] = variant % COLORS;
    add_moved(&fixed, &made->corners[colors[i]], false, i % 2 * SIDE, i / 2 * SIDE);
  }
  for (int i = 0; i < 2; i++) {
    add_moved(&fixed, &made->edges[0][colors[i + i]][colors[i + i + 1]], false, 0, i * SIDE);
    add_moved(&fixed, &made->edges[1][colors[i]][colors[i + 2]], true, i * SIDE, 0);
  }
  while (own.count < (int)FOL_TILE_POINTS) {
    own = throw_darts(fixed, (point){0, 0}, (point){SIDE, SIDE}, inside, inside, random);
    for (const point *p = fixed.at; p < fixed.at + fixed.count; p++)
      if (p->x >= 0 && p->z >= 0 && p->x < SIDE && p->z < SIDE) own.at[own.count++] = *p;
  }
  print_ranked(own, (uint32_t)*random);
}

int main(void) {
  static parts made;
  uint64_t random = 1;
  for (int color = 0; color < COLORS; color++)
    made.corners[color] = throw_darts((points){0}, (point){-MARGIN, -MARGIN},
                                      (point){MARGIN, MARGIN}, NULL, in_corner, &random);
  for (int i = 0; i < 2 * COLORS * COLORS; i++) {
    int turned = i % 2, from = i / 2 % COLORS, to = i / 2 / COLORS;
    points ends = {0};
    add_moved(&ends, &made.corners[from], turned, 0, 0);
    add_moved(&ends, &made.corners[to], turned, SIDE, 0);
    made.edges[turned][from][to] = throw_darts(ends, (point){0, -MARGIN}, (point){SIDE, MARGIN},
                                               off_corners, in_edge, &random);
  }
  puts("// Printed by tools/make_tiles.c. Each word is a point's z and x, in 65,536ths of its "
       "tile.");
  for (int variant = 0; variant < COLORS * COLORS * COLORS * COLORS; variant++)
    print_tile(&made, variant, &random);
  return 0;
}
