// cpu-spaced: plants packed as tightly as their spacing allows, against Blender's Poisson mode.
#include "base/maths.h"
#include "blender.h"

#include <stdio.h>

enum { REPEATS = 15 };

// Blender throws this many darts for each spacing², which leaves discs on a third of the ground.
#define BLENDER_DARTS 1.15f

// One of the two grounds is null.
static fol_world *build(const fol_heightfield_def *field, const fol_mesh_def *mesh, float spacing,
                        float density, const fol_world_def *def) {
  fol_world *world = fol_world_create(def);
  fol_species_def bush = fol_default_species("bush");
  bush.density = density;
  bush.spacing = spacing;
  bush.max_slope = 30;
  fol_volume_def volume = fol_default_volume();
  volume.species = &bush.name;
  volume.species_count = 1;
  volume.half_extents[0] = volume.half_extents[2] = INFINITY;
  require(world && (field ? fol_add_heightfield(world, field) : fol_add_mesh(world, mesh)).value &&
          fol_add_species(world, &bush).value && fol_add_volume(world, &volume).value);
  return world;
}

static digest digest_once(fol_world *world) {
  digest sum = digest_of(world);
  fol_world_destroy(world);
  return sum;
}

// Blender has only meshes, so it is always given `mesh`. Its time is scaled to our number of
// plants.
static void run_case(const bench_run *run, const fol_heightfield_def *field,
                     const fol_mesh_def *mesh, float spacing, double target) {
  digest expected = digest_once(
      build(field, mesh, spacing, 1000, &(fol_world_def){.max_threads = 1, .max_lanes = 1}));
  double disc = FOL_PI / 4 * spacing * spacing;
  double area = (double)digest_once(build(field, mesh, 0, 4, NULL)).count / 4,
         their_area = (double)digest_once(build(NULL, mesh, 0, 4, NULL)).count / 4;
  blender_result blender = run_blender(mesh, BLENDER_DARTS / (spacing * spacing), spacing);
  double ours[REPEATS];
  for (size_t i = 0; i < REPEATS; i++) {
    double start = now_ms();
    fol_world *world = build(field, mesh, spacing, 1000, NULL);
    require(fol_load_region(world, fol_everywhere()));
    ours[i] = now_ms() - start;
    require(fol_get_stats(world).resident_plants == expected.count &&
            (i > 0 || digest_of(world).hash == expected.hash));
    fol_world_destroy(world);
  }
  bench_result result = {.ours_ms = median(ours, REPEATS),
                         .baseline_ms =
                             blender.milliseconds * (double)expected.count / blender.points,
                         .target = target};
  result.limit_ms = time_filling(16 * expected.count, fol_default_world().max_threads, true);
  snprintf(result.name, sizeof result.name, "%.0fk plants on a %s", (double)expected.count / 1e3,
           field ? "heightfield" : "mesh");
  snprintf(result.note, sizeof result.note,
           "coverage %.3f against %.3f; Blender placed %.0fk in %.0f ms",
           (double)expected.count * disc / area, blender.points * disc / their_area,
           blender.points / 1e3, blender.milliseconds);
  report(run, &result);
}

void bench_cpu_spaced(const bench_run *run) {
  fol_heightfield_def field = example_hills();
  fol_mesh_def wide = sample_mesh("hills", hills, 200, 1024),
               small = sample_mesh("hills", hills, 200, 200);
  run_case(run, &field, &wide, 0.82f, 150);
  run_case(run, NULL, &small, 0.31f, 5);
  free_mesh(&wide);
  free_mesh(&small);
  free_heightfield(&field);
}
