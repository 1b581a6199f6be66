// The operations that measure a distance: to shapes, and to other plants.
#include "generate/generator.h"
#include "world/world.h"

#define NEARBY 128.0 // metres
#define HAIR 0.01    // lattice steps: more than the distance that the inside of a polygon has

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

static void write_shape(fol_writer *writer, const fol_shape *shape) {
  double radius = (double)shape->radius * FOL_STEPS_PER_METRE + HAIR,
         falloff = (double)shape->falloff * FOL_STEPS_PER_METRE;
  fol_op op = {.kind = shape->closed ? FOL_OP_POLYGON : FOL_OP_LINES,
               .verdict = FOL_SHAPED_OUT,
               .joins = shape->include,
               .first = (uint32_t)writer->script->segments.count,
               .ramp = shape->include ? fol_falling_ramp(radius, falloff)
                                      : fol_rising_ramp(radius + falloff, falloff)};
  fol_region near = fol_grow_region(writer->region, (double)shape->radius + shape->falloff + 0.1);
  if (shape->closed) near.max_x = INFINITY; // the edges to the east tell inside from outside
  uint32_t count = shape->closed ? shape->point_count : FOL_MAX(shape->point_count - 1, 1);
  for (uint32_t first = 0; first < count; first += FOL_STRETCH_EDGES) {
    if (!fol_regions_meet(near, shape->stretches[first / FOL_STRETCH_EDGES])) continue;
    for (uint32_t i = first; i < FOL_MIN(count, first + FOL_STRETCH_EDGES); i++)
      if (fol_regions_meet(near, fol_bounds_of_edge(shape, i)))
        write_segment(writer, shape->points[i], fol_end_of_edge(shape, i));
  }
  op.count = (uint32_t)writer->script->segments.count - op.first;
  if (op.count) fol_write(writer, ops, op);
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
  for (size_t i = 0; !writer->failed && i < world->shapes.entries.count; i++) {
    const fol_shape *shape = world->shapes.entries.items[i].thing;
    if (fol_regions_meet(shape->reach, generator->shapes_region))
      writer->failed = !fol_push_in(generator->memory, &generator->shapes, shape);
  }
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

// Files each plant in every bin that it reaches. Writes nothing if none reaches the cell.
static void write_plants(fol_writer *writer, const fol_need *need, fol_op op, double metres) {
  const fol_box *box = &writer->box;
  const int64_t *base = writer->planned->base, reach = (int64_t)(metres * FOL_STEPS_PER_METRE) + 8;
  const int64_t last[3] = {box->max[0] - box->min[0] - 1, 0, box->max[2] - box->min[2] - 1};
  uint32_t bits = 0;
  while ((int64_t)2 << bits < reach ||
         (size_t)(((last[0] >> bits) + 1) * ((last[2] >> bits) + 1)) > 8 * need->count)
    bits++;
  op.kind = FOL_OP_PLANTS;
  op.first = (uint32_t)writer->script->rows.count;
  op.count = bits;
  op.values[0] = (float)(writer->layer->kind == FOL_ON_MESH || need->layer->kind == FOL_ON_MESH);
  for (int axis = 0; axis < 3; axis += 2) {
    op.grid.offset[axis] = (int32_t)(base[axis] - box->min[axis]);
    op.grid.size[axis] = (uint32_t)(last[axis] >> bits) + 1;
  }
  for (uint32_t i = 0; i < op.grid.size[0] * op.grid.size[2]; i++)
    fol_write(writer, rows, (fol_row){.x = NO_PLANT});
  bool any = false;
  for (size_t i = 0; !writer->failed && i < need->count; i++) {
    fol_vec3 foot = fol_scale(fol_sub(writer->generator->neighbours.items[need->first + i],
                                      fol_vec3_of(writer->layer->origin)),
                              FOL_STEPS_PER_METRE);
    int64_t x = llrint(foot.x), z = llrint(foot.z), y = llrint(foot.y) - base[1];
    fol_row plant = {(uint32_t)(x - base[0]), (uint32_t)FOL_CLAMP(y, -1000000000, 1000000000),
                     (uint32_t)(z - base[2]), 0};
    x -= box->min[0];
    z -= box->min[2];
    if (x < -reach || z < -reach || x > last[0] + reach || z > last[2] + reach) continue;
    any = true;
    for (int64_t row = FOL_MAX(z - reach, 0) >> bits; row <= FOL_MIN(z + reach, last[2]) >> bits;
         row++)
      for (int64_t column = FOL_MAX(x - reach, 0) >> bits;
           column <= FOL_MIN(x + reach, last[0]) >> bits; column++)
        file_plant(writer, op.first + (size_t)(row * op.grid.size[0] + column), plant);
  }
  if (any) fol_write(writer, shared, op);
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
    double distance = need->count ? fol_distance_kept(writer->layer, need->layer) : 0;
    // A step more, for rounding from one lattice to another.
    op = (fol_op){.verdict = need->layer->name.species == species ? FOL_CROWDED : FOL_NOT_CLEAR,
                  .ramp = fol_rising_ramp(distance * FOL_STEPS_PER_METRE * (1 + 1e-6) + 1, 0)};
    if (distance > 0) write_plants(writer, need, op, distance);
  }
}
