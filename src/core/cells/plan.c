// Planning: walking down the world's quadtree, or a mesh's tree, until each part is a cell.
#include "cells/plan.h"

#include "base/error.h"
#include "base/region.h"
#include "cells/by_hand.h"
#include "cells/patch.h"

#include <stdlib.h>
#include <string.h>

enum {
  FEWEST_TO_SPLIT = 512, // candidates; below this, planning a cell costs more than it can save
  MOST_EDGES = 6,        // volumes that may end inside a cell before it is split
};

typedef struct walker {
  fol_plan *plan;
  const fol_query *query;
  const fol_layer *layer;
  const fol_kernel *kernel;
  fol_box reach; // of the query, in the layer's lattice
  fol_error *error;
  size_t next_earlier; // the first cell of the precedent that the walk has not passed
} walker;

// The claims that touch one part of a layer, on the plan's stack.
typedef struct claims {
  size_t first, count;
  float densest;  // in candidates
  float added;    // the most, by paint
  fol_box bounds; // of what they claim

  double coverage; // their shares of the part, added up
  size_t edges;    // how many do not cover all of it
} claims;

static const fol_claim *claim_at(const walker *walk, claims some, size_t index) {
  return walk->plan->claims.items[some.first + index];
}

static fol_box claimed_box(const walker *walk, const fol_claim *claim, const fol_box *box) {
  fol_box part = fol_intersect(claim->box, box);
  if (!walk->query->trim) return part;
  fol_box trimmed = fol_intersect(part, &walk->reach);
  trimmed.min[1] = part.min[1]; // heights only pass over cells
  trimmed.max[1] = part.max[1];
  return trimmed;
}

static bool stack_claim(void *context, void *claim) {
  fol_plan *plan = context;
  return fol_push_in(plan->memory, &plan->claims, claim);
}

static int compare_claims(const void *first, const void *second) {
  const fol_claim *a = *(const fol_claim *const *)first, *b = *(const fol_claim *const *)second;
  return (a > b) - (a < b);
}

static bool start_claims(walker *walk, claims *all) {
  const fol_layer *layer = walk->layer;
  fol_plan *plan = walk->plan;
  fol_box box =
      walk->query->trim ? walk->reach : fol_box_of_region(layer->origin, fol_everywhere());
  plan->claims.count = 0;
  if (!fol_visit_claims(layer, &box, stack_claim, plan)) return fol_fail_memory(walk->error);
  if (layer->claim_locator && plan->claims.count > 1)
    qsort((void *)plan->claims.items, plan->claims.count, sizeof(void *), compare_claims);
  *all = (claims){.count = plan->claims.count, .added = layer->canvas ? INFINITY : 0};
  return true;
}

static fol_box with_sinking(const walker *walk, fol_box box) {
  box.min[1] -= walk->layer->sink_margin;
  box.max[1] += walk->layer->sink_margin;
  return box;
}

static bool narrow(walker *walk, claims outer, const fol_box *box, claims *inner) {
  *inner = (claims){.first = outer.first + outer.count};
  if (!fol_overlap_in_plan(box, &walk->reach)) return true;
  if (!fol_reserve_in(walk->plan->memory, &walk->plan->claims, inner->first + outer.count))
    return fol_fail_memory(walk->error);
  float added = inner->added = outer.added > 0 ? fol_most_added(walk->layer, box) : 0;
  for (size_t i = 0; i < outer.count; i++) {
    const fol_claim *claim = claim_at(walk, outer, i);
    if (!fol_overlap_in_plan(&claim->box, box) || claim->density + added == 0) continue;
    fol_box part = claimed_box(walk, claim, box);
    double share = fol_plan_area(&part) / fol_plan_area(box);
    if (share == 0) continue;
    inner->bounds = inner->count ? fol_join_boxes(inner->bounds, &part) : part;
    walk->plan->claims.items[inner->first + inner->count++] = claim;
    inner->densest = FOL_MAX(inner->densest, claim->density);
    inner->coverage += share;
    inner->edges += share < 1;
  }
  if (added == 0 && walk->layer->name.species->spacing == 0) return true;
  double limit = walk->layer->ground.per_triangle ? FOL_MAX_PER_TRIANGLE : FOL_MAX_DENSITY;
  if (inner->densest + added > limit)
    return fol_fail(walk->error, FOL_OVER_LIMIT, "density",
                    "species '%s': with paint, its density comes to %g, and the limit is %g",
                    walk->layer->name.species->name, inner->densest + added, limit);
  inner->densest = fol_candidate_density(&walk->layer->name, inner->densest + added);
  return true;
}

static bool worth_splitting(const walker *walk, claims some, double candidates) {
  double neighbours =
      fol_plan_area(&some.bounds) * FOL_STEP * FOL_STEP * walk->layer->neighbour_density;
  return candidates * (walk->query->fine ? 4 : 1) > FOL_CELL_CANDIDATES ||
         neighbours > 4 * FOL_CELL_CANDIDATES ||
         (candidates > FEWEST_TO_SPLIT && (some.coverage < 0.3 || some.edges > MOST_EDGES));
}

static bool is_wanted(const walker *walk, const fol_box *box) {
  const fol_query *query = walk->query;
  if (box->max[1] < walk->reach.min[1] || box->min[1] > walk->reach.max[1]) return false;
  double range = walk->layer->name.species->cull_distance + query->margin;
  return !query->eye_count || fol_square_distance_to_box(walk->layer, box, query->eyes,
                                                         query->eye_count) <= range * range;
}

// Narrows a box of the world sheet to the heights of the ground. False if it is all holes.
static bool fit_to_ground(const walker *walk, fol_box *box) {
  const fol_layer *layer = walk->layer;
  if (layer->kind == FOL_ON_PLANE) {
    box->min[1] = 0;
    box->max[1] = 1;
  } else if (layer->kind == FOL_ON_HEIGHTFIELD &&
             (walk->query->eye_count || walk->query->heights)) {
    fol_height_range heights = fol_heights_in(layer->name.surface, fol_region_of_box(box));
    if (heights.min > heights.max) return false;
    box->min[1] = (int64_t)(heights.min * FOL_STEPS_PER_METRE) - 16;
    box->max[1] = (int64_t)(heights.max * FOL_STEPS_PER_METRE) + 16;
  } else if (layer->kind == FOL_ON_HEIGHTFIELD) {
    return true;
  }
  *box = with_sinking(walk, *box);
  return true;
}

static void clear_cells(fol_plan *plan) {
  plan->cells.count = plan->filters.count = plan->cell_claims.count = plan->slot_count = 0;
}

static bool push_cell(const walker *walk, const fol_planned_cell *planned) {
  fol_plan *plan = walk->plan;
  if (!fol_push_in(plan->memory, &plan->cells, *planned)) return fol_fail_memory(walk->error);
  plan->slot_count += planned->cell.slot_count;
  if (!plan->spill || plan->slot_count + FOL_CELL_COST * plan->cells.count < plan->spill_slots)
    return true;
  bool spilled = plan->spill(plan->spill_context, plan);
  clear_cells(plan);
  return spilled;
}

// The places of the cells in one part of a layer. Inclusive.
typedef struct places {
  uint64_t first, last;
} places;

static bool copy_cell(fol_plan *plan, const fol_plan *earlier, const fol_planned_cell *old) {
  if (!fol_push_in(plan->memory, &plan->cells, *old)) return false;
  fol_planned_cell *copy = &plan->cells.items[plan->cells.count - 1];
  plan->slot_count += old->cell.slot_count;
  copy->cell.second_filter = (uint32_t)plan->filters.count;
  if (old->ruled) copy->first_claim = (uint32_t)plan->cell_claims.count;
  for (uint32_t i = 0; i < old->cell.filter_count; i++)
    if ((i && !fol_push_in(plan->memory, &plan->filters,
                           earlier->filters.items[old->cell.second_filter + i - 1])) ||
        (old->ruled && !fol_push_in(plan->memory, &plan->cell_claims,
                                    earlier->cell_claims.items[old->first_claim + i])))
      return false;
  return true;
}

// The precedent's next cell, if it is in this part of the layer.
static const fol_planned_cell *earlier_cell(walker *walk, places part) {
  const fol_precedent *precedent = walk->query->precedent;
  for (; precedent && walk->next_earlier < precedent->plan->cells.count; walk->next_earlier++) {
    const fol_planned_cell *old = &precedent->plan->cells.items[walk->next_earlier];
    if (old->layer > walk->layer) break;
    if (old->layer == walk->layer && old->place >= part.first)
      return old->place <= part.last ? old : NULL;
  }
  return NULL;
}

static bool copy_earlier(walker *walk, places part) {
  for (const fol_planned_cell *old; (old = earlier_cell(walk, part)); walk->next_earlier++)
    if (!copy_cell(walk->plan, walk->query->precedent->plan, old))
      return fol_fail_memory(walk->error);
  return true;
}

// Whether every cell in a box was wanted by the precedent, and still is.
static bool stays_in_range(const walker *walk, const fol_box *box) {
  const fol_query *query = walk->query;
  const fol_precedent *precedent = query->precedent;
  // By rounding, a part of a vast triangle may lie just outside the box of the whole.
  double range = walk->layer->name.species->cull_distance + query->margin - 1;
  return precedent && fol_box_is_within(walk->layer, box, range, query->eyes, query->eye_count) &&
         fol_box_is_within(walk->layer, box, range, precedent->eyes, precedent->eye_count);
}

// Decides whether the cell needs a program and, if so, signs it with all that the program reads.
static bool note_conditions(const walker *walk, claims some, fol_planned_cell *planned) {
  fol_plan *plan = walk->plan;
  const fol_layer *layer = walk->layer;
  fol_marks marks = fol_marks_on(layer, fol_region_in_world(layer, &some.bounds));
  planned->painted = marks.paint != 0;
  planned->struck = marks.struck != 0;
  planned->ruled = layer->ruled || marks.paint || marks.shapes;
  for (size_t i = 0; i < some.count; i++) planned->ruled |= claim_at(walk, some, i)->included;
  if (marks.struck) planned->signature = fol_hash(planned->signature, marks.struck);
  if (!planned->ruled) return true;
  planned->signature = fol_sign_conditions(planned->signature, layer, marks);
  planned->first_claim = (uint32_t)plan->cell_claims.count;
  for (size_t i = 0; i < some.count; i++) {
    const fol_claim *claim = claim_at(walk, some, i);
    if (!fol_push_in(plan->memory, &plan->cell_claims, claim)) return false;
    planned->signature = fol_hash(planned->signature, claim->terms);
    if (claim->density > 0)
      planned->excess = FOL_MAX(planned->excess, claim->asked / claim->density - 1);
  }
  return fol_sign_needs(plan->memory, layer, fol_region_in_world(layer, &some.bounds), &plan->needs,
                        &planned->signature);
}

fol_filter fol_filter_of(const fol_claim *claim, const fol_box *box, const int64_t base[3]) {
  return (fol_filter){.min_x = (int32_t)(box->min[0] - base[0]),
                      .max_x = (int32_t)(box->max[0] - base[0]),
                      .min_y = (int32_t)(box->min[1] - base[1]),
                      .max_y = (int32_t)(box->max[1] - base[1]),
                      .min_z = (int32_t)(box->min[2] - base[2]),
                      .max_z = (int32_t)(box->max[2] - base[2]),
                      .min_level = claim->min_level,
                      .max_level = claim->max_level,
                      .rank_limit = UINT32_MAX,
                      .density = claim->density};
}

// `extent` holds all the candidates, as planned->box need not. `sheet` is null for a run.
static bool add_cell(walker *walk, fol_planned_cell *planned, const fol_box *extent, claims some,
                     const fol_sheet *sheet, fol_quad quad) {
  fol_plan *plan = walk->plan;
  const fol_layer *layer = walk->layer;
  const int64_t *base = planned->base;
  size_t second_filter = plan->filters.count;
  const fol_surface *surface = layer->name.surface;
  uint64_t signature = fol_hash(layer->id_key, planned->address.first);
  if (surface)
    signature = fol_hash(fol_hash(signature, surface->edition),
                         fol_latest_stamp(&surface->field.stamps, fol_region_of_box(extent)));
  for (size_t i = 0; i < some.count; i++) {
    const fol_claim *claim = claim_at(walk, some, i);
    fol_box box = claimed_box(walk, claim, extent);
    fol_filter filter = fol_filter_of(claim, &box, base);
    if (sheet) filter.rank_limit = fol_patch_candidates(sheet, quad, claim->density);
    if (i == 0) {
      planned->cell.first_filter = filter;
    } else {
      if (!fol_push_in(plan->memory, &plan->filters, filter)) return fol_fail_memory(walk->error);
      signature = fol_hash_bytes(signature, &filter, sizeof filter);
    }
  }
  planned->layer = layer;
  planned->cell.filter_count = (uint32_t)some.count;
  planned->signature =
      fol_hash_bytes(signature + layer->ground.per_triangle, &planned->cell, sizeof planned->cell);
  planned->cell.second_filter = (uint32_t)second_filter;
  if (fol_may_have_conditions(layer) && !note_conditions(walk, some, planned))
    return fol_fail_memory(walk->error);
  planned->density = some.densest;
  if (sheet && (planned->ruled || layer->kind == FOL_ON_MESH))
    fol_measure_patch(sheet, quad, &planned->measure, &planned->threshold);
  return push_cell(walk, planned);
}

static uint64_t slots_in_tiles(const fol_layer *layer, claims some) {
  double ranks = floor(fol_tile_area(layer->tile_side) * some.densest) + 1;
  return (uint64_t)fol_tiles_over(layer, &some.bounds).count *
         (uint64_t)FOL_MIN(ranks, FOL_TILE_POINTS);
}

static places places_of(const fol_sheet *sheet, fol_quad quad) {
  if (sheet->layer->kind == FOL_ON_MESH) return (places){sheet->triangle, sheet->triangle};
  uint64_t first = fol_place_of_quad(quad);
  return (places){first, first | UINT64_MAX >> quad.depth >> quad.depth};
}

static bool walk_quad(walker *walk, const fol_sheet *sheet, fol_quad quad, claims outer) {
  fol_box extent = fol_quad_box(sheet, quad), box = extent;
  // A triangle's parts share one place, and so cannot be told apart.
  bool copies = walk->query->precedent && walk->layer->kind != FOL_ON_MESH;
  places part = copies ? places_of(sheet, quad) : (places){0};
  const fol_planned_cell *old = copies ? earlier_cell(walk, part) : NULL;
  if (old && old->box.max[0] - old->box.min[0] == extent.max[0] - extent.min[0])
    return !is_wanted(walk, &old->box) || copy_earlier(walk, part);
  claims some;
  if (!narrow(walk, outer, &extent, &some)) return false;
  if (!some.count || !fit_to_ground(walk, &box) || !is_wanted(walk, &box)) return true;
  if (copies && stays_in_range(walk, &box)) return copy_earlier(walk, part);
  if (quad.depth >= sheet->patch_depth) {
    uint64_t ranks = fol_patch_candidates(sheet, quad, some.densest);
    if (ranks == 0 && !walk->layer->tile_side) return true;
    uint64_t slots = walk->layer->tile_side
                         ? slots_in_tiles(walk->layer, some)
                         : ((ranks - 1) >> 2 * (quad.depth - sheet->patch_depth)) + 1;
    if (!worth_splitting(walk, some, (double)slots)) {
      fol_planned_cell planned = {
          .cell.slot_count = (uint32_t)slots, .place = places_of(sheet, quad).first, .box = box};
      planned.address = fol_patch_address(sheet, quad);
      if (ranks << planned.address.rank_shift > (uint64_t)1 << FOL_TRIANGLE_SHIFT)
        return fol_fail(walk->error, FOL_OVER_LIMIT, "density",
                        "species '%s': at this density one triangle has more than 2^%d plants",
                        walk->layer->name.species->name, FOL_TRIANGLE_SHIFT);
      fol_shape_cell(sheet, quad, &box, &planned.cell, planned.base);
      if (walk->layer->tile_side) {
        planned.tiling = fol_tiles_over(walk->layer, &some.bounds);
        planned.cell.level = planned.cell.first_rank = 0;
      }
      return add_cell(walk, &planned, &extent, some, sheet, quad);
    }
  }
  for (uint32_t child = 0; child < 4; child++) {
    fol_quad quarter = {quad.depth + 1, 2 * quad.u + (child & 1), 2 * quad.v + (child >> 1)};
    if (!walk_quad(walk, sheet, quarter, some)) return false;
  }
  return true;
}

// Starts from the smallest quads of which two by two hold all that is claimed and asked for.
static bool walk_world(walker *walk, claims all) {
  // Whole cells reach past the query, but never past the squares that it touches.
  fol_sheet sheet = fol_world_sheet(walk->layer);
  const int64_t square = 1 << FOL_PLAN_BITS;
  fol_box wide = walk->reach;
  for (int axis = 0; axis < 3; axis += 2) {
    wide.min[axis] &= -square;
    wide.max[axis] = (wide.max[axis] + square - 1) & -square;
  }
  fol_box span = fol_intersect(walk->layer->bounds, &wide);
  if (fol_plan_area(&span) == 0) return true;
  fol_quad first, last;
  uint32_t depth = sheet.patch_depth;
  do {
    first = fol_quad_at(depth, span.min[0], span.min[2]);
    last = fol_quad_at(depth--, span.max[0] - 1, span.max[2] - 1);
  } while (last.u - first.u > 1 || last.v - first.v > 1);
  fol_quad roots[4];
  size_t count = 0;
  for (uint32_t v = first.v; v <= last.v; v++)
    for (uint32_t u = first.u; u <= last.u; u++) {
      fol_quad root = {first.depth, u, v}, *at = roots + count++;
      for (; at > roots && fol_place_of_quad(at[-1]) > fol_place_of_quad(root); at--) *at = at[-1];
      *at = root;
    }
  for (size_t i = 0; i < count; i++)
    if (!walk_quad(walk, &sheet, roots[i], all)) return false;
  return true;
}

// Below the leaves of the mesh's tree, nodes are measured as they are needed.
static fol_mesh_node node_of(const walker *walk, uint32_t index, uint32_t first, uint32_t count) {
  const fol_mesh *mesh = &walk->layer->name.surface->mesh;
  if (index < 2 * mesh->first_leaf) return mesh->nodes[index];
  return fol_measure_triangles(walk->kernel, &walk->layer->ground, first, count, NULL);
}

static bool fits_one_run(const fol_box *box, uint32_t count) {
  fol_vec3 diagonal = {(double)(box->max[0] - box->min[0]), (double)(box->max[1] - box->min[1]),
                       (double)(box->max[2] - box->min[2])};
  return count <= FOL_CELL_TRIANGLES && fol_length(diagonal) <= FOL_LONGEST_EDGE;
}

static bool walk_triangles(walker *walk, uint32_t index, uint32_t first, uint32_t span,
                           claims outer) {
  uint32_t total = walk->layer->name.surface->mesh.triangle_count;
  if (first >= total) return true;
  uint32_t count = FOL_MIN(span, total - first);
  if (count == 1) {
    if (((const float *)walk->layer->ground.areas.at)[first] == 0) return true;
    fol_sheet sheet = fol_triangle_sheet(walk->layer, first);
    return walk_quad(walk, &sheet, (fol_quad){0}, outer);
  }
  fol_mesh_node node = node_of(walk, index, first, count);
  fol_box box = with_sinking(walk, fol_box_of_triangles(&node.bounds));
  claims some;
  if (!narrow(walk, outer, &box, &some)) return false;
  if (!some.count || !node.real || !is_wanted(walk, &box)) return true;
  places part = {first, first + count - 1};
  if (stays_in_range(walk, &box)) return copy_earlier(walk, part);
  double expected =
      (walk->layer->ground.per_triangle ? node.real : (double)node.area) * some.densest;
  // Spacing throws darts all over a cell's box, so a run must not be scattered about it.
  double in_box = fol_plan_area(&box) * FOL_STEP * FOL_STEP / node.area * expected;
  bool scattered = walk->layer->name.species->spacing > 0 && in_box > 3 * expected &&
                   in_box > FOL_CELL_CANDIDATES;
  if (scattered || !fits_one_run(&box, count) || worth_splitting(walk, some, expected))
    return walk_triangles(walk, 2 * index, first, span / 2, some) &&
           walk_triangles(walk, 2 * index + 1, first + span / 2, span / 2, some);
  if (earlier_cell(walk, part)) return copy_earlier(walk, part);

  // A run is shaped as the whole of its first triangle is, but for these fields.
  fol_planned_cell planned = {.place = first, .box = box};
  fol_sheet sheet = {.layer = walk->layer, .triangle = first};
  fol_shape_cell(&sheet, (fol_quad){0}, &box, &planned.cell, planned.base);
  planned.cell.triangle_count = count;
  planned.cell.density = some.densest;
  planned.cell.slot_count = (uint32_t)expected + 1 + node.real;
  return add_cell(walk, &planned, &box, some, NULL, (fol_quad){0});
}

static bool walk_hand_plants(const walker *walk) {
  for (size_t first = 0; first < walk->layer->hand_count;) {
    fol_planned_cell planned = fol_hand_cell(walk->layer, first);
    first += planned.cell.slot_count;
    if (fol_overlap_in_plan(&planned.box, &walk->reach) && is_wanted(walk, &planned.box) &&
        !push_cell(walk, &planned))
      return false;
  }
  return true;
}

static bool walk_layer(walker *walk, const fol_layer *layer) {
  walk->layer = layer;
  walk->reach = fol_reach_of(layer, walk->query);
  claims all;
  if (fol_plan_area(&walk->reach) == 0) return true;
  if (layer->kind == FOL_BY_HAND) return walk_hand_plants(walk);
  if (!start_claims(walk, &all)) return false;
  if (layer->kind != FOL_ON_MESH) return walk_world(walk, all);
  return walk_triangles(walk, 1, 0, layer->name.surface->mesh.first_leaf * FOL_LEAF_TRIANGLES, all);
}

bool fol_plan_layer(fol_plan *plan, const fol_layer *layer, const fol_query *query,
                    const fol_kernel *kernel, fol_error *error) {
  clear_cells(plan);
  return walk_layer(&(walker){plan, query, .kernel = kernel, .error = error}, layer);
}

bool fol_plan_cells(fol_plan *plan, const fol_layers *layers, const fol_query *query,
                    const fol_kernel *kernel, fol_error *error) {
  clear_cells(plan);
  walker walk = {plan, query, .kernel = kernel, .error = error};
  bool planned = fol_check_query(layers, query, error);
  for (size_t i = 0; planned && i < layers->layers.count; i++)
    planned = walk_layer(&walk, &layers->layers.items[i]);
  return planned;
}

fol_box fol_claimed_box(const fol_plan *plan, const fol_planned_cell *planned) {
  const fol_cell *cell = &planned->cell;
  const int64_t *base = planned->base;
  fol_box all = planned->box;
  for (uint32_t i = 0; i < cell->filter_count; i++) {
    const fol_filter *filter =
        i ? &plan->filters.items[cell->second_filter + i - 1] : &cell->first_filter;
    fol_box box = {{base[0] + filter->min_x, all.min[1], base[2] + filter->min_z},
                   {base[0] + filter->max_x, all.max[1], base[2] + filter->max_z}};
    all = i ? fol_join_boxes(all, &box) : box;
  }
  return all;
}

void fol_free_plan(fol_plan *plan) {
  fol_release(plan->cells.items);
  fol_release(plan->filters.items);
  fol_release((void *)plan->cell_claims.items);
  fol_release((void *)plan->claims.items);
  fol_release(plan->needs.items);
}
