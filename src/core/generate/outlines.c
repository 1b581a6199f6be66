// The operations that measure a distance: to shapes, and to other plants.
#include "generate/generator.h"
#include "world/world.h"

#include <stdlib.h>

#define NEARBY 32.0 // metres
#define HAIR 0.01   // lattice steps: more than the distance that the inside of a polygon has

static void split_steps(const fol_writer *writer, size_t axis, double metres, int32_t *whole,
                        float *part) {
  double steps = (metres - writer->layer->origin[axis]) * FOL_STEPS_PER_METRE,
         rounded = floor(steps);
  *whole = (int32_t)FOL_CLAMP(rounded - (double)writer->planned->base[axis], -2e9, 2e9);
  *part = (float)(steps - rounded);
}

static void write_segment(fol_writer *writer, const double from[2], const double to[2]) {
  double x = (to[0] - from[0]) * FOL_STEPS_PER_METRE, z = (to[1] - from[1]) * FOL_STEPS_PER_METRE;
  fol_segment line = {.along_x = fabs(x) < 1e-6 ? 0 : (float)x,
                      .along_z = fabs(z) < 1e-6 ? 0 : (float)z,
                      .per_square = (float)(1 / FOL_MAX(x * x + z * z, 1e-12))};
  split_steps(writer, 0, from[0], &line.from_x, &line.from_part_x);
  split_steps(writer, 2, from[1], &line.from_z, &line.from_part_z);
  split_steps(writer, 0, to[0], &line.to_x, &line.to_part_x);
  split_steps(writer, 2, to[1], &line.to_z, &line.to_part_z);
  fol_write(writer, segments, line);
}

// A polygon's edges to the east only tell inside from outside, so any run of them comes to one
// line from north to south. This is the run so far.
typedef struct eastern_run {
  fol_region near;
  double from, to; // z, held to the region's
} eastern_run;

static void end_run(fol_writer *writer, const eastern_run *run) {
  double x = run->near.max_x;
  if (run->from != run->to) write_segment(writer, (double[]){x, run->from}, (double[]){x, run->to});
}

static void extend_run(fol_writer *writer, eastern_run *run, const double from[2],
                       const double to[2]) {
  double start = FOL_CLAMP(from[1], run->near.min_z, run->near.max_z);
  if (start != run->to) {
    end_run(writer, run);
    run->from = start;
  }
  run->to = FOL_CLAMP(to[1], run->near.min_z, run->near.max_z);
}

static void write_edges(fol_writer *writer, const fol_shape *shape) {
  fol_region near = fol_grow_region(writer->region, (double)shape->radius + shape->falloff + 0.1);
  fol_region band = {near.min_x, near.min_z, shape->closed ? INFINITY : near.max_x, near.max_z};
  eastern_run run = {.near = near};
  uint32_t count = shape->closed ? shape->point_count : FOL_MAX(shape->point_count - 1, 1);
  for (uint32_t first = 0; first < count; first += FOL_STRETCH_EDGES) {
    const fol_region *stretch = &shape->stretches[first / FOL_STRETCH_EDGES];
    if (!fol_regions_meet(band, *stretch)) continue;
    uint32_t end = FOL_MIN(count, first + FOL_STRETCH_EDGES);
    if (stretch->min_x >= near.max_x) {
      extend_run(writer, &run, shape->points[first], fol_end_of_edge(shape, end - 1));
      continue;
    }
    for (uint32_t i = first; i < end; i++) {
      fol_region edge = fol_bounds_of_edge(shape, i);
      if (fol_regions_meet(near, edge))
        write_segment(writer, shape->points[i], fol_end_of_edge(shape, i));
      else if (fol_regions_meet(band, edge))
        extend_run(writer, &run, shape->points[i], fol_end_of_edge(shape, i));
    }
  }
  end_run(writer, &run);
}

static void write_shape(fol_writer *writer, const fol_shape *shape) {
  double radius = (double)shape->radius * FOL_STEPS_PER_METRE + HAIR,
         falloff = (double)shape->falloff * FOL_STEPS_PER_METRE;
  fol_op op = {.kind = shape->closed ? FOL_OP_POLYGON : FOL_OP_LINES,
               .verdict = FOL_SHAPED_OUT,
               .joins = shape->include,
               .first = (uint32_t)writer->script->segments.count,
               .ramp = shape->include ? fol_falling_ramp(radius, falloff)
                                      : fol_rising_ramp(radius + falloff, falloff)};
  write_edges(writer, shape);
  op.count = (uint32_t)writer->script->segments.count - op.first;
  if (op.count) fol_write(writer, ops, op);
}

static bool list_shape(void *context, void *shape) {
  fol_generator *generator = context;
  return fol_push_in(generator->memory, &generator->shapes, shape);
}

static int compare_shapes(const void *first, const void *second) {
  const fol_shape *a = *(const fol_shape *const *)first, *b = *(const fol_shape *const *)second;
  return (a->id > b->id) - (a->id < b->id);
}

// A thread's cells come close together, so it sifts the world's shapes once for many of them.
static void find_nearby_shapes(fol_writer *writer) {
  const fol_world *world = writer->layer->world;
  fol_generator *generator = writer->generator;
  if (generator->shapes_revision == world->revision &&
      fol_region_holds(generator->shapes_region, writer->region))
    return;
  generator->shapes_region = fol_grow_region(writer->region, NEARBY);
  generator->shapes.count = 0;
  writer->failed |=
      !fol_visit(&world->shape_locator, generator->shapes_region, list_shape, generator);
  // Weights are multiplied in the order of their shapes, which rounding would show.
  if (generator->shapes.count > 1)
    qsort((void *)generator->shapes.items, generator->shapes.count, sizeof(void *), compare_shapes);
  generator->shapes_revision = writer->failed ? 0 : world->revision;
}

void fol_write_shapes(fol_writer *writer, const fol_claim *claim) {
  const fol_generator *generator = writer->generator;
  find_nearby_shapes(writer);

  for (int including = claim->included; including >= 0; including--) {
    for (size_t i = 0; i < generator->shapes.count; i++) {
      const fol_shape *shape = generator->shapes.items[i];
      if (shape->include == including && fol_regions_meet(shape->reach, writer->region) &&
          fol_shape_acts_on(shape, claim->volume_id, writer->layer->name.species->name))
        write_shape(writer, shape);
    }
    if (including) fol_write(writer, ops, (fol_op){.kind = FOL_OP_ANY, .verdict = FOL_SHAPED_OUT});
  }
}

#define NO_PLANT 0x30000000u // as an x: further than any reach

static void file_plant(fol_writer *writer, size_t bin, fol_row plant) {
  fol_script *script = writer->script;
  fol_row old = script->rows.items[bin];
  if (old.x != NO_PLANT) {
    plant.w = (uint32_t)script->rows.count;
    fol_write(writer, rows, old);
  }
  script->rows.items[bin] = plant;
}

// Lists a need's plants that are within some lattice steps of the cell.
static void find_nearby_plants(fol_writer *writer, const fol_need *need, int64_t reach) {
  fol_generator *generator = writer->generator;
  fol_region near = fol_grow_region(writer->region, (double)(reach - 4) * FOL_STEP);
  generator->nearby.count = 0;
  writer->failed |= !fol_reserve_in(generator->memory, &generator->nearby, need->count);
  for (size_t i = 0; !writer->failed && i < need->count; i++) {
    fol_vec3 foot = generator->neighbours.items[need->first + i];
    if ((foot.x >= near.min_x) & (foot.x <= near.max_x) & (foot.z >= near.min_z) &
        (foot.z <= near.max_z))
      generator->nearby.items[generator->nearby.count++] =
          fol_row_of_foot(writer->layer, writer->planned->base, foot);
  }
}

// Files each plant in every bin that it reaches. Writes nothing if none reaches the cell.
static void write_plants(fol_writer *writer, const fol_need *need, fol_op op, double metres) {
  const fol_box *box = &writer->box;
  const int64_t *base = writer->planned->base, reach = (int64_t)(metres * FOL_STEPS_PER_METRE) + 8;
  const int64_t last[3] = {box->max[0] - box->min[0] - 1, 0, box->max[2] - box->min[2] - 1};
  find_nearby_plants(writer, need, reach);
  size_t count = writer->generator->nearby.count;
  if (!count) return;
  uint32_t bits = 0;
  while ((int64_t)2 << bits < reach ||
         (size_t)(((last[0] >> bits) + 1) * ((last[2] >> bits) + 1)) > 8 * count)
    bits++;
  op.kind = FOL_OP_PLANTS;
  op.first = (uint32_t)writer->script->rows.count;
  op.count = bits;
  op.values[0] = fol_counts_height(writer->layer, need->layer);
  for (int axis = 0; axis < 3; axis += 2) {
    op.grid.offset[axis] = (int32_t)(base[axis] - box->min[axis]);
    op.grid.size[axis] = (uint32_t)(last[axis] >> bits) + 1;
  }
  for (uint32_t i = 0; i < op.grid.size[0] * op.grid.size[2]; i++)
    fol_write(writer, rows, (fol_row){.x = NO_PLANT});
  for (size_t i = 0; !writer->failed && i < count; i++) {
    fol_row plant = writer->generator->nearby.items[i];
    int64_t x = (int64_t)(int32_t)plant.x + op.grid.offset[0],
            z = (int64_t)(int32_t)plant.z + op.grid.offset[2];
    for (int64_t row = FOL_MAX(z - reach, 0) >> bits; row <= FOL_MIN(z + reach, last[2]) >> bits;
         row++)
      for (int64_t column = FOL_MAX(x - reach, 0) >> bits;
           column <= FOL_MIN(x + reach, last[0]) >> bits; column++)
        file_plant(writer, op.first + (size_t)(row * op.grid.size[0] + column), plant);
  }
  fol_write(writer, shared, op);
}

void fol_write_neighbours(fol_writer *writer) {
  const fol_needs *needs = &writer->generator->needs;
  const fol_species_def *species = writer->layer->name.species;
  const fol_near_rule *near = &species->near_to;
  fol_op op = {.joins = 1,
               .ramp = fol_falling_ramp((double)near->radius * FOL_STEPS_PER_METRE,
                                        (double)near->falloff * FOL_STEPS_PER_METRE)};
  for (size_t i = 0; i < needs->count; i++)
    if (needs->items[i].count && fol_grows_near(species, needs->items[i].layer->name.species))
      write_plants(writer, &needs->items[i], op, (double)near->radius + near->falloff);
  if (near->species)
    fol_write(writer, shared, (fol_op){.kind = FOL_OP_ANY, .verdict = FOL_TOO_FAR});
  for (size_t i = 0; i < needs->count; i++) {
    const fol_need *need = &needs->items[i];
    bool own = need->layer->name.species == species;
    if (!need->count || (!own && writer->generator->gathering)) continue;
    double distance = fol_distance_kept(writer->layer, need->layer);
    op = (fol_op){.verdict = own ? FOL_CROWDED : FOL_NOT_CLEAR,
                  .ramp = fol_rising_ramp(fol_steps_kept(distance), 0)};
    if (distance > 0) write_plants(writer, need, op, distance);
  }
}
