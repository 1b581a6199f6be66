// The wide cases of a running world: frames, changes, edits and queries.
#include "wide.h"

#include "base/maths.h"

#include <stdlib.h>

enum { CALLS = 200 };

static trial end(fol_world *world, trial done) {
  fol_world_destroy(world);
  return done;
}

static size_t draw_from(fol_world *world, double x, double z) {
  const double eye[3] = {x, 2, z};
  fol_view view = fol_default_view(eye);
  fol_draw_list list;
  require(fol_update(world, 0.1f, eye, 1) && fol_cull(world, &view, 1, &list) && list.complete);
  return list.instance_count;
}

// Volumes that meet edge to edge, each with its own seed.
static fol_world *world_of_volumes(size_t count) {
  fol_world *world = bare_world(false);
  add_species_like(world, fol_default_species(NULL), 1);
  for (size_t i = 0; i < count; i++) {
    fol_volume_def volume = square_volume(1, 50);
    place_in_grid(i, count, 50, volume.center);
    volume.seed = (uint32_t)i;
    require(fol_add_volume(world, &volume).value);
  }
  return world;
}

// ---- Frames

static trial species_in_view(size_t count) {
  fol_world *world = bare_world(false);
  fol_species_def def = fol_default_species(NULL);
  def.density = 0.05f;
  for (size_t i = 0; i < count; i++) {
    def.name = def.mesh = numbered_names()[i];
    require(fol_add_species(world, &def).value);
  }
  fol_volume_def volume = square_volume(count, INFINITY);
  require(fol_add_volume(world, &volume).value);
  double start = now_ms();
  for (int i = 0; i < 10; i++)
    require(fol_set_density_scale(world, 1 + 1e-4f * (float)i) &&
            is_near((double)draw_from(world, 0, 0), 500 * FOL_PI * (double)count, 0.05));
  return end(world, trial_since(start, (double)count));
}

// The job is the new ground that comes into range, which grows as the range does.
static trial fly_with_range(size_t range) {
  fol_world *world = bare_world(false);
  fol_heightfield_def field = sample_heightfield("hills", hills, 1025, 1025, 8);
  require(fol_add_heightfield(world, &field).value);
  fol_species_def def = fol_default_species(NULL);
  def.density = 0.1f;
  def.cull_distance = (float)range;
  def.noise.size = 400;
  grow(world, def, INFINITY);
  require(draw_from(world, 0, 1500));
  uint64_t generated = 0;
  double start = now_ms();
  for (int frame = 0; frame < 2000; frame++) {
    require(fol_update(world, 1.0f / 60, (double[]){0, 2, 1500 - 0.5 * frame}, 1));
    generated += fol_get_stats(world).generated_cells;
  }
  trial done = trial_since(start, (double)generated);
  require(generated && !fol_get_stats(world).missing_cells);
  free_heightfield(&field);
  return end(world, done);
}

// Even the smaller world reaches past all that streaming looks at.
static trial fly_over_volumes(size_t count) {
  fol_world *world = world_of_volumes(count);
  double start = now_ms();
  for (int i = 0; i < CALLS; i++)
    require(is_near((double)draw_from(world, i - 100, 0), 1e4 * FOL_PI, 0.02));
  return end(world, trial_since(start, CALLS));
}

static trial first_frame(size_t samples) {
  float *heights = allocate(samples * samples, sizeof *heights);
  for (size_t i = 0; i < samples * samples; i++) heights[i] = (float)(i % 7) / 100;
  fol_heightfield_def field = fol_default_heightfield("plain");
  field.heights = heights;
  field.borrow = true;
  field.columns = field.rows = (uint32_t)samples;
  fol_world *world = bare_world(false);
  double start = now_ms();
  require(fol_add_heightfield(world, &field).value);
  grow(world, fol_default_species(NULL), INFINITY);
  require(is_near((double)draw_from(world, 0, 0), 1e4 * FOL_PI, 0.02));
  trial done = trial_since(start, (double)(samples * samples));
  free(heights);
  return end(world, done);
}

// ---- Changes

typedef struct entity {
  uint32_t id;
  fol_volume_component component;
  double position[3];
} entity;

// They come, move, stay and go.
static trial sync_entities(size_t count) {
  fol_world *world = bare_world(false);
  add_species_like(world, fol_default_species(NULL), 1);
  entity *all = allocate(count, sizeof *all);
  for (uint32_t i = 0; i < count; i++) {
    all[i] = (entity){.id = i, fol_default_component()};
    memcpy(all[i].component.species[0], "s0", 3);
    place_in_grid(i, count, 100, all[i].position);
  }
  fol_entities columns = {count, FOL_COLUMN(all, id), FOL_COLUMN(all, component),
                          FOL_COLUMN(all, position)};
  double start = now_ms();
  require(fol_sync_entities(world, &columns));
  for (size_t i = 0; i < count; i++) all[i].position[0]++;
  require(fol_sync_entities(world, &columns) && fol_sync_entities(world, &columns) &&
          fol_list_volumes(world, NULL, 0) == count);
  require(fol_sync_entities(world, &(fol_entities){0}) && !fol_list_volumes(world, NULL, 0));
  free(all);
  return end(world, trial_since(start, (double)count));
}

// Oldest first, and each with a shape of its own.
static trial remove_volumes(size_t count) {
  fol_world *world = world_of_volumes(count);
  fol_volume_id *ids = allocate(count, sizeof *ids);
  fol_list_volumes(world, ids, count);
  for (size_t i = 0; i < count; i++) {
    const double *at = fol_get_volume(world, ids[i])->center;
    fol_shape_def pond = {FOL_CIRCLE, .points = (double[]){at[0], at[2]}, 1, 5, .volume = ids[i]};
    require(fol_add_shape(world, &pond).value);
  }
  double start = now_ms();
  for (size_t i = 0; i < count; i++) require(fol_remove_volume(world, ids[i]));
  require(!fol_list_volumes(world, NULL, 0));
  free(ids);
  return end(world, trial_since(start, (double)count));
}

// ---- Edits

// Saves the edits, loads them again and counts the plants.
static uint64_t count_after_saving(fol_world *world) {
  const void *bytes = NULL;
  size_t size = 0;
  require(fol_pack_edits(world, &bytes, &size));
  void *copy = memcpy(allocate(size, 1), bytes, size);
  require(fol_unpack_edits(world, copy, size));
  free(copy);
  return count_all(world).placed;
}

static trial many_dabs(size_t count) {
  fol_world *world = bare_world(false);
  add_species_like(world, fol_default_species(NULL), 1);
  fol_brush brush = fol_default_brush(fol_find_species(world, "s0"));
  brush.falloff = 0;
  double start = now_ms(), at[3];
  for (size_t i = 0; i < count; i++) {
    place_in_grid(i, count, 12, at);
    require(fol_dab(world, &brush, at) && fol_undo(world) && fol_redo(world));
  }
  require(is_near((double)count_after_saving(world), 25 * FOL_PI * (double)count, 0.1));
  return end(world, trial_since(start, (double)count));
}

static trial many_by_hand(size_t count) {
  fol_world *world = bare_world(false);
  add_species_like(world, fol_default_species(NULL), 1);
  double start = now_ms(), at[3];
  for (size_t i = 0; i < count; i++) {
    place_in_grid(i, count, 3, at);
    fol_pose pose = fol_default_pose(at);
    uint64_t id = 0;
    require(fol_plant_by_hand(world, fol_find_species(world, "s0"), &pose, &id) &&
            (i % 2 || fol_remove_plant(world, id)));
  }
  require(count_after_saving(world) == count / 2);
  return end(world, trial_since(start, (double)count));
}

// ---- Queries

static trial ask_among_volumes(size_t count) {
  fol_world *world = world_of_volumes(count);
  fol_finder *finder = fol_finder_create(world);
  const fol_species_id any = {0};
  double start = now_ms();
  for (int i = 0; i < CALLS; i++) {
    const double at[3] = {i - 99.5, 0.5, 10};
    fol_plant_list ball;
    fol_hit nearest, struck;
    const fol_explanation *reasons = NULL;
    size_t reason_count = 0;
    require(finder && fol_find_in_sphere(finder, at, 5, any, &ball) && ball.count > 60 &&
            fol_find_nearest(finder, at, 100, any, &nearest) && nearest.found &&
            fol_cast_ray(finder, at, (double[]){0, 0, 1}, 100, any, &struck) && struck.found &&
            fol_explain(world, at[0], at[2], &reasons, &reason_count) && reason_count == 1);
  }
  trial done = trial_since(start, CALLS);
  fol_finder_destroy(finder);
  return end(world, done);
}

// An id does not say which seed it is of, so the job grows with the seeds.
static trial find_among_seeds(size_t count) {
  fol_world *world = world_of_volumes(count);
  fol_volume_id middle = {(uint32_t)count / 2};
  fol_plant_list list;
  require(fol_read_volume(world, middle, &list) && list.count > CALLS);
  double start = now_ms();
  for (int i = 0; i < CALLS; i++) {
    fol_plant plant;
    require(fol_find_plant(world, list.plants[i].id, &plant) &&
            plant.position[0] == list.plants[i].position[0]);
  }
  return end(world, trial_since(start, (double)count));
}

static trial density_of_volumes(size_t count) {
  fol_world *world = world_of_volumes(count);
  uint32_t side = (uint32_t)(sqrt((double)count) * 50 / 4);
  fol_density_grid grid = {-(int32_t)side / 2, -(int32_t)side / 2, side, side, 4};
  size_t squares = (size_t)side * side;
  float *values = allocate(squares, sizeof *values);
  double start = now_ms(), sum = 0;
  require(fol_sample_density(world, fol_find_species(world, "s0"), &grid, 1, values));
  trial done = trial_since(start, (double)squares);
  for (size_t i = 0; i < squares; i++) sum += values[i];
  require(is_near(sum, (double)squares, 0.03));
  free(values);
  return end(world, done);
}

const wide_case wide_living_cases[] = {
    {"frames of 2,000 species", species_in_view, 20, 2000, "species"},
    {"flying with a range of 2,400 m", fly_with_range, 240, 2400, "new cells"},
    {"flying over 10,000 volumes", fly_over_volumes, 2500, 10000, "frames"},
    {"first frame on 16k × 16k", first_frame, 2048, 16384, "samples"},
    {"100,000 entities", sync_entities, 1000, 100000, "entities"},
    {"removing 10,000 volumes", remove_volumes, 100, 10000, "volumes"},
    {"10,000 dabs", many_dabs, 400, 10000, "dabs"},
    {"200,000 plants by hand", many_by_hand, 2000, 200000, "plants"},
    {"queries among 10,000 volumes", ask_among_volumes, 100, 10000, "of each"},
    {"ids among 10,000 seeds", find_among_seeds, 100, 10000, "seeds"},
    {"density of 10,000 volumes", density_of_volumes, 100, 10000, "squares"},
    {0}};
