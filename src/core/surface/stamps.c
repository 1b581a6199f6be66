// When each part of the world was last touched.
#include "surface/stamps.h"

#include "base/maths.h"

enum { WORLD_BITS = 25 };

// In whole metres from the world's corner. Inclusive.
typedef struct patch {
  uint32_t low[2], high[2];
} patch;

static uint32_t metre_of(double coordinate) {
  return (uint32_t)FOL_CLAMP(coordinate + (1 << (WORLD_BITS - 1)), 0, (1 << WORLD_BITS) - 1);
}

static patch patch_of(fol_region region) {
  const double hair = 0x1p-20; // a region does not hold its far edges
  return (patch){{metre_of(region.min_x), metre_of(region.min_z)},
                 {metre_of(region.max_x - hair), metre_of(region.max_z - hair)}};
}

// These take a patch within one node, which is 2^bits across.

static bool fills_node(patch part, uint32_t bits) {
  return (part.high[0] - part.low[0] + 1) >> bits && (part.high[1] - part.low[1] + 1) >> bits;
}

static uint32_t child_at(const uint32_t point[2], uint32_t bits) {
  return (point[0] >> (bits - 1) & 1) | (point[1] >> (bits - 1) & 1) << 1;
}

// False if none of it is in that child.
static bool cut_to_child(patch *part, uint32_t bits, uint32_t child) {
  for (int axis = 0; axis < 2; axis++) {
    uint32_t low = (part->low[axis] >> bits << 1 | (child >> axis & 1)) << (bits - 1),
             high = low + (1u << (bits - 1)) - 1;
    part->low[axis] = FOL_MAX(part->low[axis], low);
    part->high[axis] = FOL_MIN(part->high[axis], high);
  }
  return part->low[0] <= part->high[0] && part->low[1] <= part->high[1];
}

typedef struct stamping {
  fol_memory *memory;
  fol_stamps *stamps;
  double finest;
  uint64_t stamp;
} stamping;

static bool stamp_node(const stamping *job, uint32_t node, uint32_t bits, patch part) {
  fol_stamps *stamps = job->stamps;
  // Most of the way down, it lies in one child that is there already.
  for (; bits > 0 && 1u << bits > job->finest &&
         child_at(part.low, bits) == child_at(part.high, bits);
       bits--) {
    fol_stamp_node *own = &stamps->items[node];
    own->any = FOL_MAX(own->any, job->stamp);
    if (!own->children[child_at(part.low, bits)]) break;
    node = own->children[child_at(part.low, bits)];
  }

  stamps->items[node].any = FOL_MAX(stamps->items[node].any, job->stamp);
  if (bits == 0 || 1u << bits <= job->finest || fills_node(part, bits)) {
    stamps->items[node].all = FOL_MAX(stamps->items[node].all, job->stamp);
    return true;
  }
  for (uint32_t child = child_at(part.low, bits); child <= child_at(part.high, bits); child++) {
    patch inner = part;
    if (!cut_to_child(&inner, bits, child)) continue;
    if (!stamps->items[node].children[child]) {
      if (!fol_push_in(job->memory, stamps, (fol_stamp_node){0})) return false;
      stamps->items[node].children[child] = (uint32_t)stamps->count - 1;
    }
    if (!stamp_node(job, stamps->items[node].children[child], bits - 1, inner)) return false;
  }
  return true;
}

bool fol_stamp_region(fol_memory *memory, fol_stamps *stamps, fol_region region, double finest,
                      uint64_t stamp) {
  double size = FOL_MAX(region.max_x - region.min_x, region.max_z - region.min_z);
  return (stamps->count || fol_push_in(memory, stamps, (fol_stamp_node){0})) &&
         stamp_node(&(stamping){memory, stamps, FOL_MAX(finest, size / 32), stamp}, 0, WORLD_BITS,
                    patch_of(region));
}

static uint64_t latest_in(const fol_stamp_node *nodes, const fol_stamp_node *node, uint32_t bits,
                          patch part, uint64_t latest) {
  for (; bits > 0 && child_at(part.low, bits) == child_at(part.high, bits); bits--) {
    latest = FOL_MAX(latest, node->all);
    uint32_t child = node->children[child_at(part.low, bits)];
    if (!child) return latest;
    node = &nodes[child];
  }
  if (node->any <= latest || bits == 0 || fills_node(part, bits)) return FOL_MAX(latest, node->any);
  latest = FOL_MAX(latest, node->all);
  for (uint32_t child = 0; child < 4; child++) {
    patch inner = part;
    if (node->children[child] && cut_to_child(&inner, bits, child))
      latest = latest_in(nodes, &nodes[node->children[child]], bits - 1, inner, latest);
  }
  return latest;
}

uint64_t fol_latest_stamp(const fol_stamps *stamps, fol_region region) {
  return stamps->count ? latest_in(stamps->items, stamps->items, WORLD_BITS, patch_of(region), 0)
                       : 0;
}
