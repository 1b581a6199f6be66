// Sampling a species' density. Squares are taken in blocks that are fixed to the world, and every
// number counts from a block's corner, so that no rounding depends on the grid that was asked for.
#include "base/check.h"
#include "cells/patch.h"
#include "surface/probe.h"
#include "world/world.h"

#include <stdatomic.h>

enum { BLOCK_SQUARES = 32 };

#define FOUR_POINTS_FROM 2.0 // metres across a square
#define STEEPEST_COSINE 0.05 // of a triangle, for its area per m² of map

typedef struct block {
  const fol_density_grid *grid;
  float *out;        // the grid's first square
  int64_t corner[2]; // in squares
} block;

typedef struct sampling {
  fol_world *world;
  fol_layers layers;
  FOL_ARRAY(block) blocks;
  float neighbour_density;
  atomic_bool failed;
  struct scratch *spare[FOL_MAX_THREADS]; // a list for each worker
} sampling;

// One block, on one thread.
typedef struct sampler {
  const sampling *job;
  fol_generator *generator;
  struct scratch **spare;
  double corner[2];          // in the world
  int32_t step;              // between points, on the lattice
  uint32_t first[2], end[2]; // the points that the grid wants
  bool with_neighbours;
} sampler;

// What reading one layer takes.
typedef struct scratch {
  float densities[FOL_BLOCK_POINTS], nearness[FOL_BLOCK_POINTS];
  fol_block_paint paint;
  fol_block_mesh mesh;
  struct scratch *next;
} scratch;

static void clear_rows(const sampler *it, void *values) {
  memset((float *)values + (size_t)it->first[1] * FOL_BLOCK_SIDE, 0,
         sizeof(float[FOL_BLOCK_SIDE]) * (it->end[1] - it->first[1]));
}

// Blends the samples about a point, as placement does by chance.
static fol_paint_sample paint_near(const fol_layer *layer, fol_vec3 point) {
  const fol_canvas *canvas = layer->canvas;
  bool solid = fol_is_solid_canvas(canvas);
  fol_vec3 sample = fol_sample_at(solid ? layer->name.surface : NULL, point);
  const double at[3] = {sample.x, solid ? sample.y : 0, sample.z};
  fol_paint_sample sum = {0, 1};
  for (int corner = 0; corner < 8; corner++) {
    int32_t brick[3], within[3];
    double weight = 1;
    for (int axis = 0; axis < 3; axis++) {
      int32_t far = corner >> axis & 1, index = (int32_t)floor(at[axis]) + far;
      weight *= 1 - fabs(at[axis] - index);
      brick[axis] = index >> FOL_BRICK_BITS;
      within[axis] = index & (FOL_BRICK_SIDE - 1);
    }
    uint32_t found = weight > 0 ? fol_find_brick(canvas, brick) : FOL_ABSENT;
    if (found == FOL_ABSENT) continue;
    int32_t offset = (within[1] * FOL_BRICK_SIDE + within[2]) * FOL_BRICK_SIDE + within[0];
    fol_paint_sample own =
        canvas->samples.items[found * fol_brick_samples(canvas) + (size_t)offset];
    sum.added += (float)weight * own.added * layer->paint_scale;
    sum.kept -= (float)weight * (1 - own.kept);
  }
  sum.kept = FOL_MAX(sum.kept, 0);
  return sum;
}

static float measure_in_plan(const fol_layer *layer, uint32_t triangle) {
  const fol_surface *surface = layer->name.surface;
  fol_vec3 a = fol_touch_triangle(surface, triangle, 0, 0).point;
  fol_vec3 face = fol_cross(fol_sub(fol_touch_triangle(surface, triangle, 1, 0).point, a),
                            fol_sub(fol_touch_triangle(surface, triangle, 0, 1).point, a));
  double twice = fol_length(face), in_plan = FOL_MAX(fabs(face.y), STEEPEST_COSINE * twice);
  return in_plan > 1e-14 ? (float)((layer->ground.per_triangle ? 2 : twice) / in_plan) : 0;
}

// Fills in what the kernel cannot look up for itself: the top of a mesh, and paint.
static void probe_points(const sampler *it, const fol_layer *layer, const int64_t base[3],
                         const fol_block_points *points, scratch *room) {
  fol_block_mesh *mesh = &room->mesh;
  void *arrays[] = {mesh->triangle, mesh->u,           mesh->v,
                    mesh->measure,  room->paint.added, room->paint.kept};
  for (size_t i = 0; i < FOL_COUNT_OF(arrays); i++) clear_rows(it, arrays[i]);
  for (uint32_t row = it->first[1]; row < it->end[1]; row++)
    for (uint32_t column = it->first[0]; column < it->end[0]; column++) {
      uint32_t index = row * FOL_BLOCK_SIDE + column;
      fol_touch touch = {.point = {((double)base[0] + (column + 0.5) * it->step) * FOL_STEP, 0,
                                   ((double)base[2] + (row + 0.5) * it->step) * FOL_STEP}};
      if (points->mesh) {
        if (!fol_highest_on_mesh(layer->name.surface, touch.point.x, touch.point.z, &touch))
          continue;
        mesh->triangle[index] = touch.triangle;
        mesh->u[index] = (float)touch.u;
        mesh->v[index] = (float)touch.v;
        mesh->measure[index] = measure_in_plan(layer, touch.triangle);
      }
      if (!points->paint) continue;
      fol_paint_sample paint = paint_near(layer, touch.point);
      room->paint.added[index] = paint.added;
      room->paint.kept[index] = paint.kept;
    }
}

// The whole block as one cell, whose box is the part that the grid wants.
static fol_planned_cell cell_of_block(const sampler *it, const fol_layer *layer) {
  const int64_t highest = 1000000000; // so that the span of heights fits 32 bits
  fol_planned_cell planned = {
      .cell.filter_count = 1, .layer = layer, .box = {{0, -highest, 0}, {0, highest, 0}}};
  for (size_t axis = 0; axis < 2; axis++) {
    int64_t base = llrint((it->corner[axis] - layer->origin[2 * axis]) * FOL_STEPS_PER_METRE);
    planned.base[2 * axis] = base;
    planned.box.min[2 * axis] = base + (int64_t)it->first[axis] * it->step;
    planned.box.max[2 * axis] = base + (int64_t)it->end[axis] * it->step;
  }
  return planned;
}

typedef struct weighing {
  const sampler *it;
  fol_planned_cell planned;
  fol_block_points points;
  float *densities;
} weighing;

static bool weigh_claim(void *context, void *thing) {
  const weighing *block_job = context;
  const sampler *it = block_job->it;
  const fol_claim *claim = thing;
  fol_planned_cell planned = block_job->planned;
  fol_block_points points = block_job->points;
  const fol_layer *layer = planned.layer;
  fol_generator *generator = it->generator;
  fol_box box = fol_intersect(claim->box, &planned.box);
  if (fol_plan_area(&box) == 0) return true;
  fol_filter *filter = &planned.cell.first_filter;
  *filter = fol_filter_of(claim, &box, planned.base);
  const int32_t low[2] = {filter->min_x, filter->min_z}, high[2] = {filter->max_x, filter->max_z};
  for (int axis = 0; axis < 2; axis++) {
    points.first[axis] = (uint32_t)(low[axis] / it->step);
    points.end[axis] = (uint32_t)((high[axis] - 1) / it->step + 1);
  }
  if (layer->kind == FOL_ON_HEIGHTFIELD) fol_map_to_samples(layer, planned.base, &planned.cell);
  const fol_plan plan = {.cell_claims.items = &claim};
  if (!it->with_neighbours) fol_forget_neighbours(generator);
  if (!(it->with_neighbours ? fol_prepare_program : fol_write_program)(generator, &plan, &planned))
    return false;
  fol_job job = {layer->kind,   &layer->ground, layer->reader,
                 &planned.cell, NULL,           &generator->script.program};
  generator->kernel->weigh_block(&job, &points, &generator->bench, block_job->densities);
  return true;
}

static bool add_layer(const sampler *it, const fol_layer *layer, float *sums);

// Adds up the layers in the block, in their order; with `follower`, only those that it grows near.
static bool add_layers(const sampler *it, const fol_layers *layers, const fol_species_def *follower,
                       float *sums) {
  double side = (double)it->step * FOL_BLOCK_SIDE * FOL_STEP;
  fol_region region = {it->corner[0], it->corner[1], it->corner[0] + side, it->corner[1] + side};
  fol_needs near = {0};
  bool done = fol_list_layers(it->generator->memory, layers, fol_grow_region(region, 1), &near);
  clear_rows(it, sums);
  for (size_t i = near.count; done && i-- > 0;)
    if (!follower || fol_grows_near(follower, near.items[i].layer->name.species))
      done = add_layer(it, near.items[i].layer, sums);
  fol_release(near.items);
  return done;
}

// The share of the ground within reach of the other species, were its plants strewn at random.
static bool average_nearness(const sampler *it, const fol_species_def *species, float *nearness) {
  if (!add_layers(it, it->job->layers.context, species, nearness)) return false;
  float reach = species->near_to.radius + species->near_to.falloff / 2;
  for (uint32_t i = it->first[1] * FOL_BLOCK_SIDE; i < it->end[1] * FOL_BLOCK_SIDE; i++)
    if (nearness[i] > 0) nearness[i] = 1 - expf((float)-FOL_PI * reach * reach * nearness[i]);
  return true;
}

static bool add_layer(const sampler *it, const fol_layer *layer, float *sums) {
  fol_planned_cell planned = cell_of_block(it, layer);
  fol_region region = fol_region_in_world(layer, &planned.box);
  if (!fol_regions_meet(region, layer->span)) return true;
  scratch *room = *it->spare;
  if (room)
    *it->spare = room->next;
  else
    room = fol_allocate(it->generator->memory, sizeof *room);
  if (!room) return false;
  fol_block_points points = {it->step, .capacity = fol_capacity_of(&layer->name)};
  if (layer->canvas && fol_marks_on(layer, region).paint) points.paint = &room->paint;
  if (layer->kind == FOL_ON_MESH) points.mesh = &room->mesh;
  if (points.paint || points.mesh) probe_points(it, layer, planned.base, &points, room);
  if (layer->name.species->near_to.species && !it->with_neighbours)
    points.nearness = room->nearness;
  bool done = !points.nearness || average_nearness(it, layer->name.species, room->nearness);
  clear_rows(it, room->densities);
  done = done && fol_visit_claims(layer, &planned.box, weigh_claim,
                                  &(weighing){it, planned, points, room->densities});
  for (uint32_t i = it->first[1] * FOL_BLOCK_SIDE; i < it->end[1] * FOL_BLOCK_SIDE; i++)
    sums[i] += room->densities[i];
  room->next = *it->spare;
  *it->spare = room;
  return done;
}

static void write_squares(const sampler *it, const block *part, uint32_t across,
                          const float *sums) {
  const fol_density_grid *grid = part->grid;
  for (uint32_t row = it->first[1]; row < it->end[1]; row += across) {
    float *out = part->out + (part->corner[1] + row / across - grid->row) * grid->columns +
                 (part->corner[0] + it->first[0] / across - grid->column);
    const float *north = sums + (size_t)row * FOL_BLOCK_SIDE, *south = north + FOL_BLOCK_SIDE;
    for (uint32_t i = it->first[0]; i < it->end[0]; i += across)
      *out++ = across == 1 ? north[i] : (north[i] + north[i + 1] + (south[i] + south[i + 1])) / 4;
  }
}

static void sample_block(void *context, size_t index, uint32_t worker) {
  sampling *job = context;
  const block *part = &job->blocks.items[index];
  const fol_density_grid *grid = part->grid;
  double size = grid->cell_size;
  uint32_t across = size < FOUR_POINTS_FROM ? 1 : 2; // points in a square
  bool done = fol_equip_worker(job->world, &job->world->workers[worker]);
  sampler it = {job, job->world->workers[worker].generator, &job->spare[worker],
                .step = (int32_t)(size * FOL_STEPS_PER_METRE / across),
                .with_neighbours = job->neighbour_density * size * size < 1};
  const int64_t first[2] = {grid->column, grid->row}, count[2] = {grid->columns, grid->rows};
  for (int axis = 0; axis < 2; axis++) {
    int64_t offset = first[axis] - part->corner[axis];
    it.corner[axis] = (double)part->corner[axis] * size;
    it.first[axis] = (uint32_t)FOL_MAX(offset, 0) * across;
    it.end[axis] = (uint32_t)FOL_MIN(offset + count[axis], BLOCK_SQUARES) * across;
  }
  float sums[FOL_BLOCK_POINTS];
  done = done && add_layers(&it, &job->layers, NULL, sums);
  if (done) write_squares(&it, part, across, sums);
  if (!done) job->failed = true;
}

static float density_that_fits(const fol_species_def *species) {
  return fminf(species->density, fol_capacity_of(&(fol_layer_name){.species = species}));
}

// Of the densest species whose plants sampling `own` may have to place.
static float densest_neighbour(const fol_world *world, const fol_species_def *own) {
  float densest = 0;
  for (size_t i = 0; i < world->species.entries.count; i++) {
    const fol_species_def *other = world->species.entries.items[i].thing;
    const fol_entry *near = fol_entry_by_name(&world->species, other->near_to.species);
    if (near) densest = fmaxf(densest, density_that_fits(near->thing));
    if (other->clearance > 0 || (other == own && own->spacing > 0))
      densest = fmaxf(densest, density_that_fits(other));
  }
  return densest;
}

static bool check_grid(fol_error *error, const fol_density_grid *grid) {
  int exponent = 0;
  if (!fol_check_range(error, "cell_size", grid->cell_size, 0.125, 512)) return false;
  if (frexp(grid->cell_size, &exponent) != 0.5)
    return fol_fail(error, FOL_INVALID, "cell_size", "cell_size is %g, which is not a power of two",
                    grid->cell_size);
  return fol_check_range(error, "columns", grid->columns, 0, FOL_MAX_GRID_SIDE) &&
         fol_check_range(error, "rows", grid->rows, 0, FOL_MAX_GRID_SIDE);
}

// Grows the region to hold the grid.
static bool list_blocks(sampling *job, block first, fol_region *region) {
  const fol_density_grid *grid = first.grid;
  if (!check_grid(&job->world->error, grid)) return false;
  if (!grid->columns || !grid->rows) return true;
  int64_t east = (int64_t)grid->column + grid->columns, south = (int64_t)grid->row + grid->rows;
  double size = grid->cell_size;
  *region = fol_join_regions(*region, (fol_region){grid->column * size, grid->row * size,
                                                   (double)east * size, (double)south * size});
  for (int64_t row = grid->row & -BLOCK_SQUARES; row < south; row += BLOCK_SQUARES)
    for (int64_t column = grid->column & -BLOCK_SQUARES; column < east; column += BLOCK_SQUARES)
      if (!fol_push_in(job->world->crew.memory, &job->blocks,
                       (block){grid, first.out, {column, row}}))
        return fol_fail_memory(&job->world->error);
  return true;
}

bool fol_sample_density(fol_world *world, fol_species_id species, const fol_density_grid *grids,
                        size_t grid_count, float *plants_per_m2) {
  const fol_species_def *def = fol_get_species(world, species);
  if (!def) return fol_fail_unknown(&world->error, "species", species.value);
  sampling job = {world, .neighbour_density = densest_neighbour(world, def)};
  fol_selection selection = {FOL_NOWHERE, .species = &species, .species_count = 1,
                             .rules_only = true};
  bool done = true;
  size_t squares = 0;
  for (size_t i = 0; done && i < grid_count; i++) {
    done = list_blocks(&job, (block){&grids[i], .out = plants_per_m2 + squares}, &selection.region);
    squares += (size_t)grids[i].columns * grids[i].rows;
  }
  if (done && squares) {
    done = fol_build_layers(world, &selection, &job.layers, &world->error) &&
           (fol_locate_layers(world->crew.memory, &job.layers) || fol_fail_memory(&world->error));
    if (done)
      fol_run_tasks(world->crew.threads, job.blocks.count, fol_workers_for(8 * squares),
                    sample_block, &job);
    if (job.failed) done = fol_fail_memory(&world->error);
  }
  for (uint32_t i = 0; i < world->crew.thread_count; i++)
    for (scratch *room = job.spare[i], *next = NULL; room; room = next) {
      next = room->next;
      fol_release(room);
    }
  fol_free_layers(&job.layers);
  fol_release(job.blocks.items);
  return done;
}
