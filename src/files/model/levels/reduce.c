// Choosing what a level keeps: each piece is simplified, and then the small ones are thinned.
#include "model/levels/reduce.h"

#include <meshoptimizer.h>
#include <stdlib.h>

// In pixels: how far a surface may move, and how large a leaf and how thick a twig may grow.
#define MOST_ERROR 1.25f
#define LONGEST_LEAF 26.0f
#define THICKEST_TWIG 2.0f

// No piece grows to more than this share of its part, so that a trunk stays however thin it is.
#define LARGEST_SHARE (1.0f / 24)

enum { SLOPPY_INDICES = 6000 }; // a piece of fewer is never worth a rough simplification

static uint32_t simplify(const fol_reduction *reduction, const fol_piece *piece, float share) {
  const fol_pieces *pieces = reduction->pieces;
  const uint32_t *indices = &pieces->indices[piece->first_index];
  const float *positions = pieces->vertices[piece->first_vertex].position;
  uint32_t *out = &reduction->indices[piece->first_index];
  size_t count = 0, stride = sizeof(fol_vertex);
  size_t wanted =
      FOL_MAX((size_t)((float)piece->index_count * share) / 3 * 3, piece->limb ? 12 : 6);
  if (wanted < piece->index_count) {
    float error = MOST_ERROR * reduction->pixel;
    // A leaf keeps its width, and a twig does not fold into a fin.
    error = fminf(error, 0.3f * piece->area / piece->length);
    error /= meshopt_simplifyScale(positions, piece->vertex_count, stride);
    count = meshopt_simplify(out, indices, piece->index_count, positions, piece->vertex_count,
                             stride, wanted, error, 0, NULL);
    // Seams and faults in a mesh hold its vertices in place. Merging those nearby heeds neither.
    // A bulky piece can bear it, where branches would vanish.
    bool bulky = piece->area > 0.4f * piece->length * piece->length;
    if (piece->limb && count > SLOPPY_INDICES && count > 4 * wanted)
      count =
          meshopt_simplifySloppy(out, indices, piece->index_count, positions, piece->vertex_count,
                                 stride, 2 * wanted, (bulky ? 10.0f : 2.0f) * error, NULL);
  }
  if (count) return (uint32_t)count;
  memcpy(out, indices, piece->index_count * sizeof *out);
  return piece->index_count;
}

// The chance that a piece stays, when the level would keep `share` of them all.
static float get_chance(const fol_reduction *reduction, const fol_piece *piece, float share) {
  float length = piece->length / (LONGEST_LEAF * reduction->pixel);
  float thickness =
      piece->area / ((float)FOL_PI * piece->length * THICKEST_TWIG * reduction->pixel);
  float least = fmaxf(piece->limb ? thickness : length * length, piece->share / LARGEST_SHARE);
  return fminf(fmaxf(share, least), 1);
}

static float choose_share(const fol_reduction *reduction, uint32_t triangles) {
  const fol_pieces *pieces = reduction->pieces;
  float low = 0, high = 1;
  for (int step = 0; step < 14; step++) {
    float share = (low + high) / 2;
    double indices = 0;
    for (size_t i = 0; i < pieces->list.count; i++)
      indices += (double)get_chance(reduction, &pieces->list.items[i], share) *
                 reduction->remnants[i].index_count;
    *(indices > 3.0 * triangles ? &high : &low) = share;
  }
  return high;
}

bool fol_reduce(const fol_pieces *pieces, uint32_t triangles, float pixel,
                fol_reduction *reduction) {
  *reduction = (fol_reduction){pieces, pixel, malloc((pieces->index_count + 1) * sizeof(uint32_t)),
                               calloc(pieces->list.count + 1, sizeof(fol_remnant)), 0};
  if (!reduction->indices || !reduction->remnants) return false;
  // Simplifying shows less than thinning does, so it is asked for more than its share.
  double kept = 3.0 * triangles / pieces->index_count;
  for (size_t i = 0; i < pieces->list.count; i++)
    reduction->remnants[i].index_count =
        simplify(reduction, &pieces->list.items[i], kept < 1 ? 0.6f * (float)kept : 2);
  float share = choose_share(reduction, triangles);
  for (size_t i = 0; i < pieces->list.count; i++) {
    const fol_piece *piece = &pieces->list.items[i];
    fol_remnant *remnant = &reduction->remnants[i];
    float chance = get_chance(reduction, piece, share);
    remnant->area = piece->area / chance;
    if (piece->rank >= chance) remnant->index_count = 0;
    reduction->index_count += remnant->index_count;
  }
  return true;
}

void fol_free_reduction(fol_reduction *reduction) {
  free(reduction->indices);
  free(reduction->remnants);
}
