// Spacing on meshes. Candidates are darts, thrown in the order in which rising density brings them,
// and each stays unless one that stayed is too near. No other rule has a say, so the darts that
// stay are a pattern like any other. A cell throws those of a margin too, and widens it until none
// of its own can depend on one from outside.
#include "generate/generator.h"

#include "place/lanes.h"
#include "rules/conditions.h"

#define FIRST_MARGIN 4.0 // spacings

static bool add_darts(fol_generator *generator, const fol_planned_cell *planned,
                      const int64_t base[3]) {
  const fol_layer *layer = planned->layer;
  const fol_workbench *bench = &generator->bench;
  uint32_t count = 0;
  if (!fol_place_plants(generator, &generator->dart_plan, planned, &count) ||
      !fol_reserve_in(generator->memory, &generator->darts, generator->darts.count + count))
    return false;
  fol_program program = {.measure = planned->measure, .threshold = planned->threshold};
  for (uint32_t i = 0; i < count; i++) {
    words record = {bench->words[0][i], bench->words[1][i], 0, 0};
    uint32_t slot = bench->words[3][i] & FOL_SLOT_MASK;
    bool run = planned->cell.triangle_count > 1;
    candidate it = {.draw.rank = run ? bench->index[slot] : rank_in_cell(planned->cell, slot),
                    .triangle = run ? bench->triangle[slot] : 0};
    it = in_order(layer->ground, planned->cell, program, it);
    generator->darts.items[generator->darts.count++] =
        (fol_dart){generator->plants.items[i].id,
                   it.order / it.measure,
                   {(int32_t)(planned->base[0] - base[0]) + record_x(record),
                    (int32_t)(planned->base[1] - base[1]) + record_y(record),
                    (int32_t)(planned->base[2] - base[2]) + record_z(record)}};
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
      !fol_reserve_in(generator->memory, &generator->bins, count + 1))
    return false;
  uint32_t *starts = generator->bins.items;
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

// The darts that stay, or may, in a hashed grid of cubes two spacings wide. Boxes count from the
// cell's base.
typedef struct board {
  fol_generator *generator;
  double spacing; // lattice steps
  fol_box thrown, own;
  uint32_t mask;
  uint32_t *heads, *links; // each an index + 1, or 0
} board;

typedef enum fate { STAYS, UNKNOWN, FALLS } fate;

static uint32_t bin_at(const board *it, int32_t x, int32_t y, int32_t z) {
  return ((uint32_t)x + (uint32_t)y * 0x9e3779b1u + (uint32_t)z * 0x2545f491u) & it->mask;
}

static bool is_within(const fol_box *box, const fol_dart *dart, double inset) {
  return dart->at[0] >= (double)box->min[0] + inset && dart->at[0] < (double)box->max[0] - inset &&
         dart->at[2] >= (double)box->min[2] + inset && dart->at[2] < (double)box->max[2] - inset;
}

// A dart's order is no longer needed once it is on the board, and holds its fate.
static fate fate_of(const board *it, const fol_dart *dart, const int32_t low[3]) {
  const fol_dart *darts = it->generator->sorted_darts.items;
  fate result = is_within(&it->thrown, dart, it->spacing + 1) ? STAYS : UNKNOWN;
  for (int corner = 0; corner < 8; corner++)
    for (uint32_t next = it->heads[bin_at(it, low[0] + (corner & 1), low[1] + (corner >> 2),
                                          low[2] + (corner >> 1 & 1))];
         next; next = it->links[next - 1]) {
      const fol_dart *other = &darts[next - 1];
      double x = other->at[0] - dart->at[0], y = other->at[1] - dart->at[1],
             z = other->at[2] - dart->at[2];
      if (x * x + y * y + z * z >= it->spacing * it->spacing) continue;
      if (other->order == STAYS) return FALLS;
      result = UNKNOWN;
    }
  return result;
}

// False if the fate of one of the cell's own is unknown.
static bool settle(const board *it) {
  fol_generator *generator = it->generator;
  double per_bin = 0.5 / it->spacing;
  for (uint32_t i = 0; i < generator->darts.count; i++) {
    fol_dart *dart = &generator->sorted_darts.items[i];
    int32_t halves[3], low[3];
    for (int axis = 0; axis < 3; axis++) {
      halves[axis] = (int32_t)((dart->at[axis] + 0x1p30) * (2 * per_bin));
      low[axis] = (halves[axis] - 1) >> 1;
    }
    fate result = fate_of(it, dart, low);
    if (result == FALLS) continue;
    uint32_t *head = &it->heads[bin_at(it, halves[0] >> 1, halves[1] >> 1, halves[2] >> 1)];
    it->links[i] = *head;
    *head = i + 1;
    dart->order = (float)result;
    if (!is_within(&it->own, dart, 0)) continue;
    if (result == UNKNOWN) return false;
    fol_map_put(&generator->spaced, dart->id, 0);
  }
  return true;
}

static fol_box relative_to(fol_box box, const int64_t base[3], int64_t margin) {
  for (int axis = 0; axis < 3; axis++) {
    box.min[axis] -= base[axis] + margin;
    box.max[axis] -= base[axis] - margin;
  }
  return box;
}

static bool throw_around(fol_generator *generator, const fol_planned_cell *planned, fol_box box,
                         int64_t margin, bool *settled) {
  fol_claim claim = {relative_to(box, (int64_t[3]){0}, margin), -2, 2, .density = planned->density};
  claim.box.min[1] = INT32_MIN;
  claim.box.max[1] = INT32_MAX;
  fol_species_def unspaced = *planned->layer->name.species;
  unspaced.spacing = 0;
  const fol_layer *own = planned->layer;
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
    if (!add_darts(generator, &generator->dart_plan.cells.items[i], planned->base)) return false;

  size_t count = generator->darts.count, bins = 16;
  while (bins < count) bins *= 2;
  if (!sort_darts(generator, claim.density) ||
      !fol_reserve_in(generator->memory, &generator->bins, bins + count) ||
      !fol_fit_map(generator->memory, &generator->spaced, count + 1))
    return false;
  memset(generator->bins.items, 0, bins * sizeof(uint32_t));
  fol_clear_map(&generator->spaced);
  *settled =
      settle(&(board){generator, own->name.species->spacing * (FOL_STEPS_PER_METRE * (1 + 1e-6)),
                      relative_to(box, planned->base, margin), relative_to(box, planned->base, 0),
                      (uint32_t)bins - 1, generator->bins.items, generator->bins.items + bins});
  return true;
}

bool fol_throw_darts(fol_generator *generator, const fol_plan *plan,
                     const fol_planned_cell *planned) {
  int64_t margin =
      (int64_t)(FIRST_MARGIN * planned->layer->name.species->spacing * FOL_STEPS_PER_METRE);
  for (bool settled = false; !settled; margin += margin / 2)
    if (!throw_around(generator, planned, fol_claimed_box(plan, planned), margin, &settled))
      return false;
  return true;
}
