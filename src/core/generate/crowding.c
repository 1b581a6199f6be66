// Spacing on meshes. Candidates are darts, thrown in the order in which rising density brings them,
// and each stays unless one that stayed is too near. No other rule has a say, so the darts that
// stay are a pattern like any other. A cell throws those of a margin too, and widens it until none
// of its own can depend on one from outside.
#include "generate/generator.h"

#include "place/lanes.h"
#include "rules/conditions.h"

#define FIRST_MARGIN 4.0     // spacings
#define WIDEST_BLOCK 4000000 // lattice steps, well within those that a float can count

static bool add_darts(fol_generator *generator, const fol_planned_cell *planned,
                      const int64_t base[3]) {
  const fol_layer *layer = planned->layer;
  const fol_workbench *bench = &generator->bench;
  uint32_t count = fol_run_kernel(generator, &generator->dart_plan, planned).placed;
  if (!fol_reserve_in(generator->memory, &generator->darts, generator->darts.count + count))
    return false;
  fol_dart *darts = generator->darts.items + generator->darts.count;
  const int64_t *own = planned->base;
  const int32_t shift[3] = {(int32_t)(own[0] - base[0]), (int32_t)(own[1] - base[1]),
                            (int32_t)(own[2] - base[2])};
  bool run = planned->cell.triangle_count > 1;
  float threshold = planned->threshold, measure = planned->measure;
  generator->darts.count += count;
  for (uint32_t i = 0, triangle = UINT32_MAX; i < count; i++) {
    words record = {bench->words[0][i], bench->words[1][i], 0, 0};
    uint32_t slot = bench->words[3][i] & FOL_SLOT_MASK;
    if (run && bench->triangle[slot] != triangle) {
      triangle = bench->triangle[slot];
      float_pair next = measure_and_threshold(layer->ground, triangle);
      measure = next.first;
      threshold = next.second;
    }
    uint32_t rank = run ? bench->index[slot] : rank_in_cell(planned->cell, slot);
    uint64_t address = run ? fol_address_in_run(&layer->ground, bench, slot)
                           : fol_address_of_rank(planned->address, rank);
    darts[i] =
        (fol_dart){address ^ layer->id_key,
                   order_of(rank, threshold) / measure,
                   {(float)(shift[0] + record_x(record)), (float)(shift[1] + record_y(record)),
                    (float)(shift[2] + record_z(record))}};
  }
  return true;
}

static bool comes_before(const fol_dart *a, const fol_dart *b) {
  return a->order != b->order ? a->order < b->order : a->id < b->id;
}

static size_t bucket_of(const fol_dart *dart, float per_order, size_t count) {
  return FOL_MIN((size_t)(dart->order * per_order), count - 1);
}

// Orders are spread evenly, so buckets leave insertion all but nothing to do.
static bool sort_darts(fol_generator *generator, float density) {
  size_t count = generator->darts.count;
  if (!fol_reserve_in(generator->memory, &generator->sorted_darts, count) ||
      !fol_reserve_in(generator->memory, &generator->buckets, count + 1))
    return false;
  uint32_t *starts = generator->buckets.items;
  fol_dart *darts = generator->darts.items, *sorted = generator->sorted_darts.items;
  float per_order = (float)count / density;
  memset(starts, 0, (count + 1) * sizeof *starts);
  for (size_t i = 0; i < count; i++) starts[bucket_of(&darts[i], per_order, count) + 1]++;
  for (size_t i = 0; i < count; i++) starts[i + 1] += starts[i];
  for (size_t i = 0; i < count; i++)
    sorted[starts[bucket_of(&darts[i], per_order, count)]++] = darts[i];
  for (size_t i = 1; i < count; i++) {
    fol_dart dart = sorted[i];
    size_t place = i;
    for (; place > 0 && comes_before(&dart, &sorted[place - 1]); place--)
      sorted[place] = sorted[place - 1];
    sorted[place] = dart;
  }
  return true;
}

// The pattern's darts in a box, in order.
static bool gather_darts(fol_generator *generator, const fol_planned_cell *planned,
                         const fol_box *box) {
  const fol_layer *own = planned->layer;
  fol_claim claim = {*box, -2, 2, .density = planned->density};
  fol_species_def unspaced = *own->name.species;
  unspaced.spacing = 0;
  fol_layer layer = {own->name,
                     FOL_ON_MESH,
                     .pattern_key = own->pattern_key,
                     .id_key = own->id_key,
                     .ground = own->ground,
                     .claims = &claim,
                     .claim_count = 1};
  layer.name.species = &unspaced;
  fol_error unused;
  generator->darts.count = 0;
  if (!fol_plan_layer(&generator->dart_plan, &layer, &(fol_query){.region = fol_everywhere()},
                      generator->kernel, &unused))
    return false;
  for (size_t i = 0; i < generator->dart_plan.cells.count; i++)
    if (!add_darts(generator, &generator->dart_plan.cells.items[i], box->min)) return false;
  return sort_darts(generator, claim.density);
}

// The grid is on the two longest axes, with no more squares than a quarter of the darts.
static fol_board board_for(const fol_box *box, float spacing, size_t darts) {
  fol_board board = {.spacing = spacing * (float)(FOL_STEPS_PER_METRE * (1 + 1e-6))};
  int shortest = 0;
  for (int axis = 0; axis < 3; axis++) {
    board.size[axis] = (float)(box->max[axis] - box->min[axis]);
    if (board.size[axis] < board.size[shortest]) shortest = axis;
  }
  board.axes[0] = (shortest + 1) % 3;
  board.axes[1] = (shortest + 2) % 3;
  float width = board.size[board.axes[0]], height = board.size[board.axes[1]];
  board.per_square =
      1 / fmaxf(2.01f * board.spacing, sqrtf(4 * width * height / (float)(darts + 1)));
  board.columns = (uint32_t)(width * board.per_square) + 3;
  board.bin_count = board.columns * ((uint32_t)(height * board.per_square) + 3);
  return board;
}

static bool decide_fates(fol_generator *generator, fol_board board) {
  uint32_t count = (uint32_t)generator->darts.count;
  if (!fol_reserve_in(generator->memory, &generator->fates, count) ||
      !fol_reserve_in(generator->memory, &generator->bins, board.bin_count))
    return false;
  memset(generator->bins.items, 0, board.bin_count * sizeof(fol_dart_bin));
  for (uint32_t done = 0; done < count;) {
    generator->bins.count = board.bin_count;
    if (!fol_reserve_in(generator->memory, &generator->bins, board.bin_count + 64)) return false;
    board.bins = generator->bins.items;
    board.bin_capacity = (uint32_t)generator->bins.capacity;
    done += generator->kernel->settle_darts(&board, generator->sorted_darts.items + done,
                                            count - done, generator->fates.items + done);
  }
  return true;
}

// Moves the darts that are past the margin, and so the cell's own, and that stay, to the front.
// False if the fate of one is in doubt.
static bool keep_survivors(fol_generator *generator, const fol_board *board, float margin) {
  fol_dart *darts = generator->sorted_darts.items;
  const uint8_t *fates = generator->fates.items;
  size_t kept = 0;
  bool doubt = false;
  for (size_t i = 0; i < generator->darts.count; i++) {
    darts[kept] = darts[i];
    generator->fates.items[kept] = fates[i];
    kept += fates[i] != FOL_FALLS;
  }
  generator->sorted_darts.count = 0;
  for (size_t i = 0; i < kept; i++) {
    bool own = true;
    for (int axis = 0; axis < 3; axis++)
      own &= (darts[i].at[axis] >= margin) & (darts[i].at[axis] < board->size[axis] - margin);
    doubt |= own & (fates[i] == FOL_MAY_STAY);
    darts[generator->sorted_darts.count] = darts[i];
    generator->sorted_darts.count += own;
  }
  return !doubt;
}

static bool list_survivors(fol_generator *generator, fol_map *ids) {
  if (!fol_fit_map(generator->memory, ids, generator->sorted_darts.count + 1)) return false;
  fol_clear_map(ids);
  for (size_t i = 0; i < generator->sorted_darts.count; i++)
    fol_map_put(ids, generator->sorted_darts.items[i].id, 0);
  return true;
}

static fol_box grow_box(fol_box box, int64_t margin) {
  for (int axis = 0; axis < 3; axis++) {
    box.min[axis] -= margin;
    box.max[axis] += margin;
  }
  return box;
}

static bool holds(fol_box outer, const fol_box *inner) {
  bool held = true;
  for (int axis = 0; axis < 3; axis++)
    held &= outer.min[axis] <= inner->min[axis] && inner->max[axis] <= outer.max[axis];
  return held;
}

// Cells far narrower than their margins would each throw much the same darts, as would cells of
// slivers, whose boxes overlap. So one throws for the largest part of the mesh's tree that holds
// it, and is no wider than a few margins or little wider than itself.
static fol_box block_around(const fol_planned_cell *planned, fol_box box, int64_t margin) {
  const fol_mesh *mesh = &planned->layer->name.surface->mesh;
  const fol_box own = box;
  for (uint32_t node = mesh->first_leaf + planned->cell.first_triangle / FOL_LEAF_TRIANGLES; node;
       node /= 2) {
    fol_box wider = fol_join_boxes(fol_box_of_triangles(&mesh->nodes[node].bounds), &box);
    for (int axis = 0; axis < 3; axis++) {
      int64_t widest = FOL_MAX(3 * margin, (own.max[axis] - own.min[axis]) * 3 / 2);
      if (wider.max[axis] - wider.min[axis] > FOL_MIN(widest, WIDEST_BLOCK)) return box;
    }
    box = wider;
  }
  return box;
}

static fol_spaced *bring_to_front(fol_generator *generator, size_t index) {
  fol_spaced chosen = generator->spaced[index];
  memmove(generator->spaced + 1, generator->spaced, index * sizeof chosen);
  generator->spaced[0] = chosen;
  return generator->spaced;
}

bool fol_throw_darts(fol_generator *generator, const fol_plan *plan,
                     const fol_planned_cell *planned) {
  const fol_layer *layer = planned->layer;
  if (planned->cell.triangle_count > 1 &&
      !generator->kernel->lay_out_run(&layer->ground, &planned->cell, NULL))
    return true;
  float spacing = layer->name.species->spacing;
  const float terms[] = {spacing, planned->density, (float)layer->ground.per_triangle};
  uint64_t key =
      fol_hash_bytes(fol_hash(layer->id_key, layer->name.surface->edition), terms, sizeof terms) |
      1;
  int64_t margin = (int64_t)(FIRST_MARGIN * spacing * FOL_STEPS_PER_METRE);
  fol_box own = fol_claimed_box(plan, planned);
  bool sweeping = false; // a lone query is not worth a block
  for (size_t i = 0; i < FOL_SPACED_KEPT; i++) {
    if (generator->spaced[i].key != key) continue;
    if (holds(generator->spaced[i].box, &own)) return bring_to_front(generator, i);
    sweeping |= holds(grow_box(generator->spaced[i].box, 2 * margin), &own);
  }
  if (sweeping) own = block_around(planned, own, margin);
  for (bool certain = false; !certain; margin += margin / 2) {
    fol_box box = grow_box(own, margin);
    if (!gather_darts(generator, planned, &box)) return false;
    fol_board board = board_for(&box, spacing, generator->darts.count);
    if (!decide_fates(generator, board)) return false;
    certain = keep_survivors(generator, &board, (float)margin);
  }
  fol_spaced *spaced = bring_to_front(generator, FOL_SPACED_KEPT - 1);
  spaced->box = own;
  spaced->key = list_survivors(generator, &spaced->ids) ? key : 0;
  return spaced->key;
}
