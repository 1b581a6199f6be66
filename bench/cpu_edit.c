// cpu-edit: from a brush dab until the visible buffer shows it, against scattering the example
// again.
#include "stream.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { DABS = 101, REPEATS = 9, MOST_VISIBLE = 200000 };

static size_t fill_buffer(fol_world *world, const double eye[3], fol_matrix_instance *matrices) {
  fol_view view = fol_default_view(eye);
  fol_draw_list list;
  require(fol_update(world, 1.0f / 60, eye, 1) && fol_cull(world, &view, 1, &list) &&
          list.complete && list.instance_count <= MOST_VISIBLE &&
          fol_write_matrices(world, 0, matrices));
  return list.instance_count;
}

static double time_baseline(const example *rules) {
  double times[REPEATS];
  for (size_t i = 0; i < REPEATS; i++) {
    stream_world stream;
    double start = now_ms();
    stream_scatter(rules, &stream);
    times[i] = now_ms() - start;
    free_stream(&stream);
  }
  return median(times, REPEATS);
}

// The example's species on hills `side` metres across. The dabs add and erase in turn, round the
// eye.
static void run_case(const bench_run *run, double side, double baseline,
                     fol_matrix_instance *matrices) {
  fol_heightfield_def field =
      sample_heightfield("hills", hills, (uint32_t)(side / 4) + 1, (uint32_t)(side / 4) + 1, 4);
  example rules = example_of(&field, 1);
  rules.volumes[0].half_extents[0] = rules.volumes[0].half_extents[2] = side / 2;
  fol_world *world = build_example(&rules, NULL);
  fol_report report_of_all;
  fol_scatter_def all = fol_default_scatter();
  require(fol_scatter(world, &all, &report_of_all));
  double plants = (double)(report_of_all.tallies[0].placed + report_of_all.tallies[1].placed),
         times[DABS];
  const double eye[3] = {0, hills(0, 0) + 1.7, 0};
  fol_brush brush = fol_default_brush(fol_find_species(world, "grass"));
  brush.radius = 10;
  brush.density = 4;
  size_t count = fill_buffer(world, eye, matrices);
  for (size_t i = 0; i < DABS; i++) {
    brush.mode = i % 2 ? FOL_ERASE : FOL_ADD;
    double start = now_ms();
    require(fol_dab(world, &brush, (double[]){25 * cos((double)i), 0, 25 * sin((double)i)}));
    size_t now = fill_buffer(world, eye, matrices);
    times[i] = now_ms() - start;
    require(i % 2 ? now < count : now > count);
    count = now;
  }
  bench_result result = {.ours_ms = median(times, DABS), .baseline_ms = baseline, .target = 100};
  result.limit_ms = time_filling(count * sizeof *matrices, fol_default_world().max_threads, false);
  snprintf(result.name, sizeof result.name, "a world of %.0fM plants", plants / 1e6);
  snprintf(result.note, sizeof result.note, "10 m radius; %zu matrices", count);
  report(run, &result);
  fol_world_destroy(world);
  free_heightfield(&field);
}

void bench_cpu_edit(const bench_run *run) {
  fol_heightfield_def field = example_hills();
  example rules = example_of(&field, 1);
  double baseline = time_baseline(&rules);
  fol_matrix_instance *matrices = aligned_alloc(64, MOST_VISIBLE * sizeof *matrices);
  require(matrices);
  run_case(run, 360, baseline, matrices);
  run_case(run, 11400, baseline, matrices);
  free(matrices);
  free_heightfield(&field);
}
