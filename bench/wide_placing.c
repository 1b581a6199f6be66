// The wide cases that set up a world and place all its plants.
#include "wide.h"

#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>

static fol_species_def species_at(float density) {
  fol_species_def def = fol_default_species(NULL);
  def.density = density;
  def.max_slope = 90;
  return def;
}

// Counts the plants, which must be within a share of those expected, and ends the world.
static trial finish(fol_world *world, double start, double expected, double share, double job) {
  double placed = (double)count_all(world).placed;
  trial done = trial_since(start, job);
  if (!is_near(placed, expected, share))
    fprintf(stderr, "%.0f plants, not %.0f\n", placed, expected);
  require(is_near(placed, expected, share));
  fol_world_destroy(world);
  return done;
}

// ---- Plants and species

static trial many_plants(size_t count) {
  fol_world *world = bare_world(true);
  double start = now_ms(), side = FOL_MIN(sqrt((double)count), 1000);
  grow(world, species_at((float)((double)count / side / side)), side);
  return finish(world, start, (double)count, 0.02, (double)count);
}

static trial many_species(size_t count) {
  fol_world *world = bare_world(true);
  double start = now_ms();
  add_species_like(world, species_at(1), count);
  fol_volume_def volume = square_volume(count, 100);
  require(fol_add_volume(world, &volume).value);
  return finish(world, start, 1e4 * (double)count, 0.01, (double)count);
}

// The same number of plants in all, each keeping clear of every other species.
static trial species_with_clearance(size_t count) {
  fol_world *world = bare_world(true);
  double start = now_ms();
  fol_species_def def = species_at(0.2f / (float)count);
  def.clearance = 0.5f;
  add_species_like(world, def, count);
  fol_volume_def volume = square_volume(count, 1000);
  require(fol_add_volume(world, &volume).value);
  return finish(world, start, 1.87e5, 0.05, (double)count);
}

// In pairs, of which the second grows near the first.
static trial species_in_pairs(size_t count) {
  fol_world *world = bare_world(true);
  double start = now_ms();
  for (size_t i = 0; i < count; i++) {
    fol_species_def def = species_at(0.1f);
    def.name = numbered_names()[i];
    if (i % 2) def.near_to = (fol_near_rule){numbered_names()[i - 1], .radius = 6};
    require(fol_add_species(world, &def).value);
  }
  fol_volume_def volume = square_volume(count, 300);
  require(fol_add_volume(world, &volume).value);
  return finish(world, start, 9e3 * (double)count, 0.02, (double)count);
}

// Grass that keeps clear of as many kinds of tree, which keep clear of one another.
static trial grass_among_trees(size_t kinds) {
  fol_world *world = bare_world(true);
  double start = now_ms();
  for (size_t i = 0; i <= kinds; i++) {
    fol_species_def def = species_at(i ? 0.01f / (float)kinds : 8);
    def.name = numbered_names()[i];
    def.clearance = i ? 1 + (float)i / (float)kinds : 0;
    require(fol_add_species(world, &def).value);
  }
  fol_volume_def volume = square_volume(kinds + 1, 500);
  require(fol_add_volume(world, &volume).value);
  return finish(world, start, 1.85e6, 0.03, (double)kinds);
}

// ---- Volumes, surfaces and shapes

static trial volumes_in_grid(size_t count, bool own_seeds, float spacing) {
  fol_world *world = bare_world(false);
  double start = now_ms();
  fol_species_def def = species_at(1);
  def.spacing = spacing;
  add_species_like(world, def, 1);
  for (size_t i = 0; i < count; i++) {
    fol_volume_def volume = square_volume(1, 20);
    place_in_grid(i, count, 25, volume.center);
    volume.seed = own_seeds ? (uint32_t)i : 0;
    require(fol_add_volume(world, &volume).value);
  }
  return finish(world, start, 400 * (double)count, 0.03, (double)count);
}

static trial many_volumes(size_t count) { return volumes_in_grid(count, false, 0); }
static trial many_seeds(size_t count) { return volumes_in_grid(count, true, 0); }
static trial spaced_volumes(size_t count) { return volumes_in_grid(count, false, 0.5f); }
static trial spaced_seeds(size_t count) { return volumes_in_grid(count, true, 0.5f); }

// Trees in each volume, and grass that keeps clear of them.
static trial wooded_volumes(size_t count) {
  fol_world *world = bare_world(false);
  double start = now_ms();
  fol_species_def tree = species_at(0.01f);
  tree.name = "s1";
  tree.clearance = 1;
  add_species_like(world, species_at(1), 1);
  require(fol_add_species(world, &tree).value);
  for (size_t i = 0; i < count; i++) {
    fol_volume_def volume = square_volume(2, 20);
    place_in_grid(i, count, 25, volume.center);
    require(fol_add_volume(world, &volume).value);
  }
  return finish(world, start, 392 * (double)count, 0.02, (double)count);
}

static trial piled_volumes(size_t count) {
  fol_world *world = bare_world(true);
  double start = now_ms();
  add_species_like(world, species_at(1), 1);
  for (size_t i = 0; i < count; i++) {
    fol_volume_def volume = square_volume(1, 200 - 100 * (double)i / (double)count);
    require(fol_add_volume(world, &volume).value);
  }
  return finish(world, start, 4e4, 0.01, (double)count);
}

// Each tile of terrain has a volume, and every other volume names its tile.
static trial many_tiles(size_t count) {
  fol_heightfield_def tile = sample_heightfield("", hills, 33, 33, 1);
  fol_world *world = bare_world(false);
  double start = now_ms();
  add_species_like(world, species_at(1), 1);
  for (size_t i = 0; i < count; i++) {
    tile.name = numbered_names()[i];
    place_in_grid(i, count, 32, tile.position);
    fol_volume_def volume = square_volume(1, 32);
    place_in_grid(i, count, 32, volume.center);
    volume.surfaces = &tile.name;
    volume.surface_count = i % 2;
    require(fol_add_heightfield(world, &tile).value && fol_add_volume(world, &volume).value);
  }
  free_heightfield(&tile);
  return finish(world, start, 1024 * (double)count, 0.02, (double)count);
}

// Each volume grows only in a circle of its own.
static trial many_shapes(size_t count) {
  fol_world *world = bare_world(false);
  double start = now_ms();
  add_species_like(world, species_at(1), 1);
  for (size_t i = 0; i < count; i++) {
    fol_volume_def volume = square_volume(1, 20);
    place_in_grid(i, count, 25, volume.center);
    fol_shape_def circle = {
        FOL_CIRCLE, true,         (double[]){volume.center[0], volume.center[2]},
        1,          .radius = 10, .volume = fol_add_volume(world, &volume)};
    require(circle.volume.value && fol_add_shape(world, &circle).value);
  }
  return finish(world, start, 100 * FOL_PI * (double)count, 0.03, (double)count);
}

// A lake with a point for each metre of its shore, in a square that just holds it.
static trial long_shore(size_t count) {
  double radius = (double)count / (2 * FOL_PI), *points = allocate(2 * count, sizeof *points);
  for (size_t i = 0; i < count; i++) {
    points[2 * i] = radius * cos((double)i / radius);
    points[2 * i + 1] = radius * sin((double)i / radius);
  }
  fol_world *world = bare_world(false);
  double start = now_ms(), candidates = 200 * (double)count;
  grow(world, species_at((float)(candidates / (4 * radius * radius))), 2 * radius);
  fol_shape_def lake = {FOL_POLYGON, .points = points, .point_count = (uint32_t)count};
  require(fol_add_shape(world, &lake).value);
  free(points);
  return finish(world, start, candidates * (1 - FOL_PI / 4), 0.02, (double)count);
}

// ---- Rules

// One tree to 10 hectares, on samples 30 m apart.
static trial sparse_trees(size_t samples) {
  fol_heightfield_def field =
      sample_heightfield("dem", hills, (uint32_t)samples, (uint32_t)samples, 30);
  field.borrow = true;
  fol_world *world = bare_world(false);
  double start = now_ms(), side = 30 * (double)(samples - 1), trees = side * side * 1e-5;
  require(fol_add_heightfield(world, &field).value);
  grow(world, species_at(1e-5f), INFINITY);
  trial done = finish(world, start, trees, 0.05, trees);
  free_heightfield(&field);
  return done;
}

// With `empty`, only the tops of the hills are high enough.
static trial almost_empty(size_t empty) {
  fol_world *world = bare_world(true);
  fol_species_def def = species_at(20);
  if (empty) def.min_altitude = 24;
  double start = now_ms();
  grow(world, def, 1000);
  fol_tally all = count_all(world);
  trial done = trial_since(start, 2e7);
  require(is_near((double)(all.placed + all.rejected[FOL_RULE_ALTITUDE]), 2e7, 0.001) &&
          all.placed > 0 && (!empty || all.placed < 200000));
  fol_world_destroy(world);
  return done;
}

static fol_species_def with_every_rule(fol_species_def def) {
  def.max_slope = 30;
  def.max_altitude = 20;
  def.slope_falloff = def.altitude_falloff = 5;
  def.spacing = 0.2f;
  def.masks[def.mask_count++] = fol_default_mask_rule("soil");
  def.aspect = (fol_aspect_rule){90, 120, 30};
  def.curvature = (fol_curvature_rule){5, -0.1f, 1, 0.1f};
  def.noise = (fol_noise_rule){30, 0.7f, 0.3f, 0.5f, 1};
  def.near_to = (fol_near_rule){"tree", 4, 2};
  def.tilt = 10;
  def.base_radius = def.sink[1] = 0.1f;
  return def;
}

static trial every_rule(size_t side) {
  fol_world *world = bare_world(true);
  double start = now_ms(), half = (double)side / 2;
  fol_species_def tree = species_at(0.01f);
  tree.name = "tree";
  tree.spacing = 4;
  tree.clearance = 1;
  fol_volume_def wood = square_volume(1, (double)side);
  wood.species = &tree.name;
  fol_mask_def soil = {"soil", (float[]){1, 0.8f, 0.6f, 1}, 2, .rows = 2};
  fol_shape_def road = {FOL_PATH, .points = (double[]){-half, -half, half, half}, 2, .width = 6};
  require(fol_add_species(world, &tree).value && fol_add_volume(world, &wood).value &&
          fol_add_mask(world, &soil).value && fol_add_shape(world, &road).value);
  grow(world, with_every_rule(species_at(8)), (double)side);
  fol_brush brush = fol_default_brush(fol_find_species(world, "s0"));
  brush.mode = FOL_ERASE;
  require(fol_dab(world, &brush, (double[]){20, 0, -20}));
  fol_tally all = count_all(world);
  trial done = trial_since(start, (double)(side * side));
  for (int rule = FOL_RULE_ALTITUDE; rule <= FOL_RULE_CLEARANCE; rule++)
    require(all.placed && all.rejected[rule]);
  fol_world_destroy(world);
  return done;
}

// ---- Meshes

// A level square of 200 m and 131,072 triangles, each `stretch`² times as long as it is wide.
static fol_mesh_def stretched_mesh(size_t stretch) {
  uint32_t columns = 256 * (uint32_t)stretch, rows = 256 / (uint32_t)stretch;
  fol_mesh_def mesh = fol_default_mesh("slivers");
  mesh.vertex_count = (columns + 1) * (rows + 1);
  mesh.triangle_count = 2 * columns * rows;
  float(*positions)[3] = allocate(mesh.vertex_count, sizeof *positions);
  uint32_t(*quads)[6] = allocate(mesh.triangle_count / 2, sizeof *quads);
  for (uint32_t i = 0; i < mesh.vertex_count; i++) {
    uint32_t column = i % (columns + 1), row = i / (columns + 1), below = i + columns + 1;
    memcpy(positions[i],
           (float[]){200.0f * (float)column / (float)columns, 0, 200.0f * (float)row / (float)rows},
           sizeof *positions);
    if (column < columns && row < rows)
      memcpy(quads[row * columns + column], (uint32_t[]){i, below, i + 1, i + 1, below, below + 1},
             sizeof *quads);
  }
  mesh.positions = *positions;
  mesh.indices = *quads;
  mesh.rotation[1] = 30;
  return mesh;
}

static trial on_mesh(fol_mesh_def mesh, fol_species_def def, double expected, double share) {
  fol_world *world = bare_world(false);
  double start = now_ms();
  require(fol_add_mesh(world, &mesh).value);
  grow(world, def, INFINITY);
  trial done = finish(world, start, expected, share, mesh.triangle_count);
  free_mesh(&mesh);
  return done;
}

static trial slivers(size_t stretch) {
  return on_mesh(stretched_mesh(stretch), species_at(25), 1e6, 0.01);
}

static trial spaced_slivers(size_t stretch) {
  fol_species_def def = species_at(1);
  def.spacing = 0.5f;
  return on_mesh(stretched_mesh(stretch), def, 3.5e4, 0.2);
}

static trial many_triangles(size_t quads) {
  return on_mesh(sample_mesh("flat", flat, (uint32_t)quads, (double)quads), species_at(2),
                 2 * (double)(quads * quads), 0.01);
}

// A dart for each of a million triangles of 0.5 m². At most 0.55 of the ground can be covered.
static trial spaced_per_triangle(size_t metres) {
  fol_species_def def = species_at(1);
  def.per_triangle = 1;
  def.spacing = (float)metres;
  double side = 707 + def.spacing / 2;
  return on_mesh(sample_mesh("flat", flat, 707, 707), def,
                 0.5 * side * side / (FOL_PI / 4 * def.spacing * def.spacing), 0.2);
}

const wide_case wide_placing_cases[] = {
    {"a million plants", many_plants, 1000, 1000000, "plants"},
    {"a billion plants", many_plants, 1000000, 1000000000, "plants"},
    {"200 species", many_species, 1, 200, "species"},
    {"2,000 species", many_species, 200, 2000, "species"},
    {"200 species with clearance", species_with_clearance, 10, 200, "species"},
    {"grass among 50 kinds of tree", grass_among_trees, 5, 50, "kinds"},
    {"200 species near others", species_in_pairs, 10, 200, "species"},
    {"10,000 volumes", many_volumes, 100, 10000, "volumes"},
    {"10,000 volumes, spaced", spaced_volumes, 100, 10000, "volumes"},
    {"10,000 volumes, with clearance", wooded_volumes, 100, 10000, "volumes"},
    {"10,000 seeds", many_seeds, 100, 10000, "volumes"},
    {"10,000 seeds, spaced", spaced_seeds, 100, 10000, "volumes"},
    {"10,000 volumes in a pile", piled_volumes, 100, 10000, "volumes"},
    {"10,000 tiles of terrain", many_tiles, 100, 10000, "tiles"},
    {"10,000 shapes", many_shapes, 100, 10000, "shapes"},
    {"a polygon of 100,000 points", long_shore, 2000, 100000, "points"},
    {"sparse trees over a DEM", sparse_trees, 361, 3601, "trees"},
    {"a volume left almost empty", almost_empty, false, true, "candidates"},
    {"every rule at once", every_rule, 300, 1000, "m²"},
    {"sliver triangles", slivers, 1, 128, "triangles"},
    {"sliver triangles, spaced", spaced_slivers, 1, 128, "triangles"},
    {"10M triangles", many_triangles, 707, 2236, "triangles"},
    {"per_triangle, spaced by 60 m", spaced_per_triangle, 4, 60, "triangles"},
    {0}};
