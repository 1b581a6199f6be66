// Generating the plants that a cell depends on. Each of those layers must keep clear of all before
// it. Were that left to their programs, each would file all the earlier plants again, so they are
// filed once, here, in grids that all share.
#include "generate/generator.h"

#include "place/lanes.h"
#include "rules/conditions.h"
#include "world/conditions.h"

// Up to about so many plants, generating a need takes little longer than starting to.
#define CHEAP_PLANTS 512.0
#define SWEEP_CELLS 4 // a query of a small place has no more, and is not worth a block
#define SLACK 0.01    // metres

// ---- Clearance

// Squares are 2^size metres across.
static int64_t square_along(double coordinate, uint32_t size) {
  return (int64_t)(coordinate + 4 * FOL_MAX_COORDINATE) >> size;
}

static uint32_t hash_of_square(int64_t x, int64_t z, uint32_t size) {
  return (uint32_t)fol_hash(size, (uint64_t)x << 36 | (uint64_t)z << 8);
}

static uint32_t *head_of(const fol_generator *generator, uint32_t square) {
  return &generator->clearing_heads.items[square & (generator->clearing_heads.count - 1)];
}

// Links the clearings from `first` on, or all of them if they have outgrown their buckets.
static bool link_clearings(fol_generator *generator, uint32_t first) {
  if (generator->clearing_heads.count < 2 * generator->clearings.count) {
    size_t count = 64;
    while (count < 4 * generator->clearings.count) count *= 2;
    if (!fol_reserve_in(generator->memory, &generator->clearing_heads, count)) return false;
    memset(generator->clearing_heads.items, 0xff, count * sizeof(uint32_t));
    generator->clearing_heads.count = count;
    first = 0;
  }
  for (uint32_t i = first; i < generator->clearings.count; i++) {
    uint32_t *head = head_of(generator, generator->clearings.items[i].square);
    generator->clearings.items[i].next = *head;
    *head = i;
  }
  return true;
}

static bool file_clearings(fol_generator *generator, uint32_t index) {
  const fol_need *need = &generator->needs.items[index];
  double reach = need->layer->name.species->clearance + SLACK;
  if (reach == SLACK || !need->count) return true;
  uint32_t size = 0, first = (uint32_t)generator->clearings.count;
  while (1 << size < 2 * reach) size++;
  generator->clearing_sizes |= 1u << size;
  for (uint32_t i = (uint32_t)need->first; i < need->first + need->count; i++) {
    fol_vec3 foot = generator->neighbours.items[i];
    for (int64_t z = square_along(foot.z - reach, size); z <= square_along(foot.z + reach, size);
         z++)
      for (int64_t x = square_along(foot.x - reach, size); x <= square_along(foot.x + reach, size);
           x++)
        if (!fol_push_in(generator->memory, &generator->clearings,
                         (fol_clearing){i, index, .square = hash_of_square(x, z, size)}))
          return false;
  }
  return link_clearings(generator, first);
}

// To the last bit as the cell's program would have it.
static bool is_too_near(const fol_generator *generator, const fol_planned_cell *planned,
                        fol_vec3 foot, const fol_clearing *clearing) {
  const fol_layer *own = planned->layer, *other = generator->needs.items[clearing->need].layer;
  fol_vec3 neighbour = generator->neighbours.items[clearing->neighbour];
  double reach = other->name.species->clearance + SLACK;
  double x = neighbour.x - foot.x, z = neighbour.z - foot.z;
  if (x * x + z * z > reach * reach) return false;
  float clearance = fol_clearance_from(own->name.species, other->name.species);
  fol_row at = fol_row_of_foot(own, planned->base, foot),
          plant = fol_row_of_foot(own, planned->base, neighbour);
  float square = square_to_plant((words){plant.x, plant.y, plant.z, 0},
                                 (site){.x = (int32_t)at.x, (int32_t)at.y, (int32_t)at.z},
                                 fol_counts_height(own, other));
  return clearance > 0 && exact_root(square) < (float)fol_steps_kept(clearance);
}

static bool is_clear(const fol_generator *generator, const fol_planned_cell *planned,
                     fol_vec3 foot) {
  for (uint32_t sizes = generator->clearing_sizes; sizes; sizes &= sizes - 1) {
    uint32_t size = (uint32_t)__builtin_ctz(sizes);
    uint32_t square = hash_of_square(square_along(foot.x, size), square_along(foot.z, size), size);
    for (uint32_t i = *head_of(generator, square); i != FOL_ABSENT;
         i = generator->clearings.items[i].next)
      if (generator->clearings.items[i].square == square &&
          is_too_near(generator, planned, foot, &generator->clearings.items[i]))
        return false;
  }
  return true;
}

// ---- Needs

// Their feet, before any sinking.
static bool add_neighbours(fol_generator *generator, const fol_planned_cell *planned) {
  const fol_plan *plan = &generator->need_plan;
  if ((fol_throws_darts(planned->layer) && !fol_throw_darts(generator, plan, planned)) ||
      (planned->ruled && !fol_write_program(generator, plan, planned)))
    return false;
  generator->script.program.stance.leans = generator->script.program.stance.sinks = 0;
  uint32_t count = fol_run_kernel(generator, plan, planned).placed;
  if (!fol_decode_bench(generator, planned, count)) return false;
  for (const fol_plant *plant = generator->plants.items; plant < generator->plants.items + count;
       plant++) {
    fol_vec3 foot = fol_vec3_of(plant->position);
    if (!fol_is_crowded_out(generator, planned->layer, plant->id) &&
        is_clear(generator, planned, foot) &&
        !fol_push_in(generator->memory, &generator->neighbours, foot))
      return false;
  }
  return true;
}

static bool gather_needs(fol_generator *generator, const fol_layer *layer, fol_region region) {
  generator->neighbours.count = generator->clearings.count = generator->clearing_heads.count = 0;
  generator->clearing_sizes = 0;
  generator->need_density = 0;
  if (!fol_list_needs(generator->memory, layer, region, &generator->needs)) return false;
  for (uint32_t i = (uint32_t)generator->needs.count; i-- > 0;) {
    fol_need *need = &generator->needs.items[i];
    fol_query query = {fol_grow_region(region, need->margin), .trim = true};
    fol_error unused;
    size_t first = generator->neighbours.count;
    if (!fol_plan_layer(&generator->need_plan, need->layer, &query, generator->kernel, &unused))
      return false;
    for (size_t cell = 0; cell < generator->need_plan.cells.count; cell++)
      if (!add_neighbours(generator, &generator->need_plan.cells.items[cell])) return false;
    need->first = first;
    need->count = generator->neighbours.count - first;
    double area =
        (query.region.max_x - query.region.min_x) * (query.region.max_z - query.region.min_z);
    generator->need_density = FOL_MAX(generator->need_density, (double)need->count / area);
    if (i > 0 && !file_clearings(generator, i)) return false;
  }
  return true;
}

// Cells come in Z-order, so a square of the lattice around one holds the next few.
static fol_box block_around(fol_box box, double density) {
  int64_t width = FOL_MAX(box.max[0] - box.min[0], box.max[2] - box.min[2]), side = 1;
  while (side <= 4 * width &&
         4 * (double)(side * side) * FOL_STEP * FOL_STEP * density <= CHEAP_PLANTS)
    side *= 2;
  for (int axis = 0; axis < 3; axis += 2) {
    box.min[axis] &= -side;
    box.max[axis] = (box.max[axis] + side - 1) & -side;
  }
  return box;
}

// Needs point into their context, whose contents only the rules and its region decide.
static uint64_t key_of(const fol_layer *layer) {
  const fol_layers *context = layer->context;
  uint64_t key =
      fol_hash(fol_hash(layer->id_key, context->revision), (uintptr_t)context->layers.items);
  return fol_hash_bytes(key, &context->region, sizeof context->region) | 1;
}

void fol_forget_neighbours(fol_generator *generator) {
  generator->needs.count = generator->needs_key = 0;
}

bool fol_prepare_program(fol_generator *generator, const fol_plan *plan,
                         const fol_planned_cell *planned) {
  const fol_layer *layer = planned->layer;
  if (!layer->context) {
    fol_forget_neighbours(generator);
    return fol_write_program(generator, plan, planned);
  }
  fol_box box = fol_claimed_box(plan, planned);
  const fol_box reach = fol_join_boxes(box, &layer->bounds);
  uint64_t key = key_of(layer);
  bool same = generator->needs_key == key;
  generator->needs_streak = same ? generator->needs_streak + 1 : 0;
  if (!same || !fol_region_holds(generator->needs_region, fol_region_in_world(layer, &box))) {
    if (generator->needs_streak >= SWEEP_CELLS && generator->needs.count)
      box = fol_intersect(block_around(box, generator->need_density), &reach);
    generator->needs_region = fol_region_in_world(layer, &box);
    generator->gathering = true;
    generator->needs_key = gather_needs(generator, layer, generator->needs_region) ? key : 0;
    generator->gathering = false;
  }
  return generator->needs_key && fol_write_program(generator, plan, planned);
}
