// cpu-mesh: from a mesh's arrays until every plant is in memory, against Blender on the same mesh.
#include "blender.h"

#include <math.h>
#include <stdio.h>

enum { REPEATS = 15 };

static void run_case(const bench_run *run, const fol_mesh_def *mesh, double count) {
  float density = density_for(mesh, count);
  fol_world *scalar =
      build_mesh_world(mesh, density, &(fol_world_def){.max_threads = 1, .max_lanes = 1});
  digest expected = digest_of(scalar);
  fol_world_destroy(scalar);
  blender_result blender = run_blender(mesh, density, 0);
  require(fabs(blender.points / (double)expected.count - 1) < 0.01);

  double ours[REPEATS], set_up[REPEATS];
  for (size_t i = 0; i < REPEATS; i++) {
    double start = now_ms();
    fol_world *world = build_mesh_world(mesh, density, NULL);
    set_up[i] = now_ms() - start;
    require(fol_load_region(world, fol_everywhere()));
    ours[i] = now_ms() - start;
    require(fol_get_stats(world).resident_plants == expected.count);
    require(i > 0 || digest_of(world).hash == expected.hash);
    fol_world_destroy(world);
  }
  bench_result result = {
      .ours_ms = median(ours, REPEATS), .baseline_ms = blender.milliseconds, .target = 10};
  result.limit_ms = time_filling(16 * expected.count, fol_default_world().max_threads, true);
  snprintf(result.name, sizeof result.name, "%gM plants, %.0fk triangles", count / 1e6,
           mesh->triangle_count / 1e3);
  snprintf(result.note, sizeof result.note, "%.2f ms of it is mesh set-up",
           median(set_up, REPEATS));
  report(run, &result);
}

void bench_cpu_mesh(const bench_run *run) {
  static const uint32_t quads[] = {200, 707};
  for (size_t i = 0; i < FOL_COUNT_OF(quads); i++) {
    fol_mesh_def mesh = sample_mesh("hills", hills, quads[i], 200);
    run_case(run, &mesh, 1e6);
    run_case(run, &mesh, 5e6);
    free_mesh(&mesh);
  }
}
