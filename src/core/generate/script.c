// Writing a cell's program. No number in it may depend on how the ground was cut into cells.
#include "cells/patch.h"
#include "generate/generator.h"
#include "world/world.h"

#define NOISE_DEVIATION 0.22 // of noise_at()
#define NOISE_GRID 0.7       // of a clump and its glade

static float rate_of(double width) { return width > 1e-20 ? (float)(1 / width) : 1e20f; }

fol_ramp fol_rising_ramp(double low, double width) {
  return fabs(low) < 1e15 ? (fol_ramp){.low = (float)low, .per_low = rate_of(width)}
                          : (fol_ramp){.low = 1e15f, .per_low = (float)(low > 0)};
}

fol_ramp fol_falling_ramp(double high, double width) {
  fol_ramp mirrored = fol_rising_ramp(-high, width);
  return (fol_ramp){.high = -mirrored.low, .per_high = mirrored.per_low};
}

static fol_ramp both_ramps(fol_ramp rising, fol_ramp falling) {
  return (fol_ramp){rising.low, rising.per_low, falling.high, falling.per_high};
}

// Positions count from the pattern square, or from a mesh's origin. Returns that point, in metres
// from the lattice's origin.
static fol_vec3 anchor_grid(const fol_writer *writer, fol_grid *grid) {
  const int64_t *base = writer->planned->base;
  bool mesh = writer->layer->kind == FOL_ON_MESH;
  for (int axis = 0; axis < 3; axis++)
    grid->offset[axis] = mesh || axis == 1 ? (int32_t)base[axis] : 0;
  return mesh ? (fol_vec3){0}
              : (fol_vec3){(double)base[0] * FOL_STEP, 0, (double)base[2] * FOL_STEP};
}

static void start_axis(fol_grid *grid, size_t axis, double sample) {
  grid->first[axis] = (int32_t)(uint32_t)(int64_t)floor(sample);
  grid->start[axis] = (float)(sample - floor(sample));
}

// A grid in plan, whose first sample is at `first` in the world.
static fol_grid grid_from(const fol_writer *writer, const double first[2], const double spacing[2],
                          uint32_t columns, uint32_t rows) {
  fol_grid grid = {.size = {columns, 0, rows}};
  fol_vec3 anchor = fol_add(anchor_grid(writer, &grid), fol_vec3_of(writer->layer->origin));
  for (size_t axis = 0; axis < 2; axis++) {
    start_axis(&grid, 2 * axis, ((axis ? anchor.z : anchor.x) - first[axis]) / spacing[axis]);
    grid.step[2 * axis] = (float)(FOL_STEP / spacing[axis]);
  }
  return grid;
}

static void write_paint(fol_writer *writer) {
  const fol_canvas *canvas = writer->layer->canvas;
  const fol_surface *mesh = writer->layer->kind == FOL_ON_MESH ? writer->layer->name.surface : NULL;
  fol_op op = {{canvas->samples.items},
               FOL_OP_PAINT,
               .first = (uint32_t)writer->script->rows.count,
               .count = mesh != NULL};
  fol_vec3 start = fol_sample_at(mesh, anchor_grid(writer, &op.grid));
  const fol_box *box = &writer->box;
  int32_t low[3];
  for (size_t axis = 0; axis < 3; axis++) {
    fol_vec3 along = mesh ? mesh->mesh.axes[axis] : (fol_vec3){axis == 0, 0, axis == 2};
    fol_store_floats(op.values + 3 * axis, fol_scale(along, FOL_STEP / FOL_PAINT_STEP));
    double least = INFINITY, most = -INFINITY;
    for (int corner = 0; corner < 8; corner++) {
      fol_vec3 steps = {(double)(corner & 1 ? box->max : box->min)[0],
                        (double)(corner & 2 ? box->max : box->min)[1],
                        (double)(corner & 4 ? box->max : box->min)[2]};
      fol_vec3 sample = fol_sample_at(mesh, fol_scale(steps, FOL_STEP));
      least = FOL_MIN(least, ((double[]){sample.x, sample.y, sample.z})[axis]);
      most = FOL_MAX(most, ((double[]){sample.x, sample.y, sample.z})[axis]);
    }
    double spare = mesh || axis != 1;
    low[axis] = (int32_t)floor((least - spare) / FOL_BRICK_SIDE);
    op.grid.size[axis] =
        (uint32_t)((int32_t)floor((most + 2 * spare) / FOL_BRICK_SIDE) - low[axis] + 1);
    start_axis(&op.grid, axis, ((double[]){start.x, start.y, start.z})[axis]);
    op.grid.first[axis] -= low[axis] * FOL_BRICK_SIDE;
  }
  const int32_t size[3] = {(int32_t)op.grid.size[0], (int32_t)op.grid.size[1],
                           (int32_t)op.grid.size[2]};
  for (int32_t i = 0; i < size[0] * size[1] * size[2]; i++) {
    uint32_t brick =
        fol_find_brick(canvas, (int32_t[]){low[0] + i % size[0], low[1] + i / size[0] / size[2],
                                           low[2] + i / size[0] % size[2]});
    fol_write(
        writer, rows,
        (fol_row){.x = brick == FOL_ABSENT ? 0 : 2 * brick * (uint32_t)fol_brick_samples(canvas)});
  }
  fol_write(writer, ops, op);
}

static double eighth_root(double value) { return sqrt(sqrt(sqrt(value))); }

static void write_noise(fol_writer *writer, bool for_scale) {
  const fol_noise_rule *noise = &writer->layer->name.species->noise;
  double side = noise->size * NOISE_GRID, width = 3 * NOISE_DEVIATION * noise->softness;
  // Tukey's lambda distribution stands in for the normal.
  double threshold =
      NOISE_DEVIATION * 5.4 * (eighth_root(1.0 - noise->coverage) - eighth_root(noise->coverage));
  fol_op op = {.kind = FOL_OP_NOISE,
               .verdict = FOL_IN_GLADE,
               .first = (uint32_t)fol_hash(0, noise->seed),
               .ramp = fol_rising_ramp(threshold + width / 2, width),
               .grid = grid_from(writer, (double[2]){0}, (double[]){side, side}, 0, 0)};
  if (writer->layer->kind == FOL_ON_MESH) op.grid.step[1] = op.grid.step[0];
  if (for_scale) {
    double bottom = FOL_MAX(threshold - width / 2, -2 * NOISE_DEVIATION),
           top = FOL_MAX(bottom + NOISE_DEVIATION, 2 * NOISE_DEVIATION);
    op.ramp = fol_rising_ramp(top, top - bottom);
  } else if (noise->coverage == 0) {
    op.kind = FOL_OP_ANY;
  }
  if (for_scale || noise->coverage < 1) fol_write(writer, ops, op);
}

static void write_soft_limits(fol_writer *writer, const fol_volume_def *volume) {
  const fol_species_def *species = writer->layer->name.species;
  double width = (double)species->altitude_falloff * FOL_STEPS_PER_METRE,
         origin = writer->layer->origin[1];
  double low = fol_steps_from(origin, FOL_MAX(species->min_altitude, volume->min_altitude));
  double high = fol_steps_from(origin, FOL_MIN(species->max_altitude, volume->max_altitude));
  fol_op op = {.kind = FOL_OP_ALTITUDE,
               .verdict = FOL_BAD_ALTITUDE,
               .ramp = both_ramps(fol_rising_ramp(low + width, width),
                                  fol_falling_ramp(high - width, width))};
  anchor_grid(writer, &op.grid);
  if (width > 0) fol_write(writer, ops, op);

  double gentlest = FOL_MAX(species->min_slope, volume->min_slope),
         steepest = FOL_MIN(species->max_slope, volume->max_slope);
  double steep = fol_cos_degrees(FOL_MAX(steepest - species->slope_falloff, 0)),
         gentle = fol_cos_degrees(FOL_MIN(gentlest + species->slope_falloff, 180));
  op = (fol_op){.kind = FOL_OP_SLOPE,
                .verdict = FOL_BAD_SLOPE,
                .ramp = both_ramps(fol_rising_ramp(steepest < 180 ? steep - 1e-6 : -INFINITY,
                                                   steep - fol_cos_degrees(steepest)),
                                   fol_falling_ramp(gentlest > 0 ? gentle : INFINITY,
                                                    fol_cos_degrees(gentlest) - gentle))};
  if (species->slope_falloff > 0) fol_write(writer, ops, op);
}

static void write_aspect(fol_writer *writer, const fol_aspect_rule *aspect) {
  double edge = fol_cos_degrees(aspect->spread);
  fol_write(
      writer, ops,
      (fol_op){.kind = FOL_OP_ASPECT,
               .verdict = FOL_BAD_ASPECT,
               .ramp = fol_rising_ramp(
                   edge, edge - fol_cos_degrees(FOL_MIN(aspect->spread + aspect->falloff, 180))),
               .values = {(float)fol_sin_degrees(aspect->direction),
                          (float)-fol_cos_degrees(aspect->direction)}});
}

static void write_curvature(fol_writer *writer, const fol_curvature_rule *rule) {
  const fol_layer *layer = writer->layer;
  // A plane's curvature is 0, as is its altitude from its own lattice.
  fol_op op = {.kind = FOL_OP_ALTITUDE,
               .verdict = FOL_BAD_CURVATURE,
               .ramp = both_ramps(fol_rising_ramp(rule->min, rule->falloff),
                                  fol_falling_ramp(rule->max, rule->falloff))};
  anchor_grid(writer, &op.grid);
  if (layer->kind == FOL_ON_MESH) {
    op.kind = FOL_OP_BEND;
    op.values[0] = rule->radius * rule->radius * (FOL_STEPS_PER_METRE / 6.0f);
  } else if (layer->kind == FOL_ON_HEIGHTFIELD) {
    const fol_heightfield *field = &layer->name.surface->field;
    op.kind = FOL_OP_HOLLOW;
    op.data = layer->ground.heights;
    op.grid =
        grid_from(writer, field->min, field->cell_size, layer->ground.columns, layer->ground.rows);
    for (int axis = 0; axis < 2; axis++)
      op.values[axis] = (float)(rule->radius / field->cell_size[axis]);
  }
  fol_write(writer, ops, op);
}

static fol_region extent_of(const fol_layer *layer, const fol_volume_def *volume,
                            const fol_mask *mask) {
  const fol_surface *surface = layer->name.surface;
  if (mask->extent.max_x > mask->extent.min_x && mask->extent.max_z > mask->extent.min_z)
    return mask->extent;
  if (!surface)
    return fol_region_around(volume->center, FOL_MIN(volume->half_extents[0], FOL_MAX_COORDINATE),
                             FOL_MIN(volume->half_extents[2], FOL_MAX_COORDINATE));
  if (surface->kind == FOL_ON_HEIGHTFIELD)
    return (fol_region){surface->field.min[0], surface->field.min[1], surface->field.max[0],
                        surface->field.max[1]};
  const fol_triangle_bounds *bounds = &surface->mesh.nodes[1].bounds;
  return fol_move_region((fol_region){bounds->min[0] * FOL_STEP, bounds->min[2] * FOL_STEP,
                                      bounds->max[0] * FOL_STEP, bounds->max[2] * FOL_STEP},
                         layer->origin[0], layer->origin[2]);
}

// False if the image does not reach the cell.
static bool lay_image(const fol_writer *writer, const fol_volume_def *volume, const fol_mask *mask,
                      fol_op *op) {
  fol_region extent = extent_of(writer->layer, volume, mask);
  const double spacing[2] = {FOL_MAX((extent.max_x - extent.min_x) / (mask->columns - 1), FOL_STEP),
                             FOL_MAX((extent.max_z - extent.min_z) / (mask->rows - 1), FOL_STEP)};
  op->kind = FOL_OP_IMAGE;
  op->grid =
      grid_from(writer, (double[]){extent.min_x, extent.min_z}, spacing, mask->columns, mask->rows);
  return fol_regions_meet(writer->region,
                          (fol_region){extent.min_x - spacing[0], extent.min_z - spacing[1],
                                       extent.min_x + spacing[0] * mask->columns,
                                       extent.min_z + spacing[1] * mask->rows});
}

static void write_mask(fol_writer *writer, const fol_volume_def *volume,
                       const fol_mask_rule *rule) {
  const fol_entry *entry = fol_entry_by_name(&writer->layer->world->masks, rule->name);
  const fol_mask *mask = entry ? entry->thing : NULL;
  if (mask && mask->mesh &&
      (writer->layer->kind != FOL_ON_MESH ||
       strcmp(mask->mesh, writer->layer->name.surface->name) != 0))
    return;
  double width = (double)rule->range[1] - rule->range[0];
  fol_op op = {.kind = FOL_OP_VERTICES,
               .verdict = FOL_MASKED,
               .invert = rule->invert,
               .first = (uint32_t)writer->script->rows.count,
               .count = rule->class_count,
               .ramp = width < 0 ? fol_falling_ramp(rule->range[1], -width)
                                 : fol_rising_ramp(rule->range[1], width)};
  if (!mask || (!mask->mesh && !lay_image(writer, volume, mask, &op)))
    op.kind = FOL_OP_ANY;
  else
    op.data.at = mask->values;
  for (uint32_t i = 0; i < rule->class_count; i++) {
    fol_row row = {0};
    memcpy(&row.x, &rule->classes[i], sizeof row.x);
    fol_write(writer, rows, row);
  }
  fol_write(writer, ops, op);
}

// In the order of fol_rule.
static void write_claim(fol_writer *writer, const fol_claim *claim) {
  const fol_species_def *species = writer->layer->name.species;
  fol_script *script = writer->script;
  if (species->slope_falloff > 0 || species->altitude_falloff > 0)
    write_soft_limits(writer, claim->volume);
  if (claim->density > 0) {
    if (species->aspect.spread < 180) write_aspect(writer, &species->aspect);
    if (species->curvature.radius > 0) write_curvature(writer, &species->curvature);
    for (uint32_t i = 0; i < species->mask_count; i++)
      write_mask(writer, claim->volume, &species->masks[i]);
    if (species->noise.size > 0) write_noise(writer, false);
  }
  size_t next = 0;
  for (; next < script->shared.count && script->shared.items[next].verdict <= (int32_t)FOL_TOO_FAR;
       next++)
    fol_write(writer, ops, script->shared.items[next]);
  fol_write_shapes(writer, claim);
  for (; next < script->shared.count; next++) fol_write(writer, ops, script->shared.items[next]);
  fol_write(writer, ops, (fol_op){.kind = FOL_OP_END});
}

bool fol_write_program(fol_generator *generator, const fol_plan *plan,
                       const fol_planned_cell *planned) {
  const fol_layer *layer = planned->layer;
  fol_script *script = &generator->script;
  fol_writer writer = {generator, script, layer, planned, .box = fol_claimed_box(plan, planned)};
  writer.region = fol_region_in_world(layer, &writer.box);
  script->ops.count = script->segments.count = script->rows.count = script->shared.count = 0;
  if (planned->painted) write_paint(&writer);
  if (layer->stance.noise_scale != 0) write_noise(&writer, true);
  fol_write_neighbours(&writer);
  for (uint32_t i = 0; i < planned->cell.filter_count; i++)
    write_claim(&writer, plan->cell_claims.items[planned->first_claim + i]);
  script->program =
      (fol_program){{script->ops.items},
                    {script->segments.items},
                    {script->rows.items},
                    {fol_tile_points},
                    planned->tiling,
                    layer->stance,
                    layer->tile_side ? (float)fol_tile_area(layer->tile_side) : planned->measure,
                    planned->threshold,
                    fol_disc_area(&layer->name),
                    layer->name.species->spacing > 0,
                    planned->painted,
                    layer->paint_scale};
  return !writer.failed;
}
