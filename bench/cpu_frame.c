// cpu-frame: an update and a buffer of matrices for a moving camera, against the stream baseline.
#include "stream.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { REPEATS = 11, FLIGHT_FRAMES = 500, BASELINE_FRAMES = 10, MOST_VISIBLE = 100000 };

// At eye height and 30 m/s, round a circle of 45 m that the flight goes most of the way round.
static void camera_in(size_t frame, double eye[3]) {
  double angle = (double)frame * 0.5 / 45;
  eye[0] = 45 * cos(angle);
  eye[2] = 45 * sin(angle);
  eye[1] = hills(eye[0], eye[2]) + 1.7;
}

static size_t our_frame(fol_world *world, const double eye[3], fol_matrix_instance *matrices) {
  fol_view view = fol_default_view(eye);
  fol_draw_list list;
  require(fol_update(world, 1.0f / 60, eye, 1) && fol_cull(world, &view, 1, &list) &&
          list.instance_count <= MOST_VISIBLE && fol_write_matrices(world, 0, matrices));
  return list.instance_count;
}

static double reach_of(const fol_matrix_instance *matrix) {
  return hypot(hypot((double)matrix->rows[0][3], (double)matrix->rows[1][3]),
               (double)matrix->rows[2][3]);
}

static void run_case(const bench_run *run, const example *rules, fol_matrix_instance *matrices) {
  fol_world *world = build_example(rules, NULL);
  stream_world stream;
  stream_scatter(rules, &stream);
  stream_matrix *theirs = allocate(MOST_VISIBLE, sizeof *theirs);
  double eyes[FLIGHT_FRAMES][3], ours[REPEATS], baseline[REPEATS], farthest = 0;
  for (size_t frame = 0; frame < FLIGHT_FRAMES; frame++) camera_in(frame, eyes[frame]);
  size_t count = 0, their_count = 0;
  for (size_t i = 0; i < REPEATS; i++) {
    double start = now_ms();
    for (size_t frame = FLIGHT_FRAMES - BASELINE_FRAMES; frame < FLIGHT_FRAMES; frame++)
      their_count = stream_frame(rules, &stream, eyes[frame], theirs);
    baseline[i] = (now_ms() - start) / BASELINE_FRAMES;

    // Each flight starts with only the first frame's cells, and generates the rest as it goes.
    require(fol_load_region(world, (fol_region){0}));
    our_frame(world, eyes[0], matrices);
    start = now_ms();
    for (size_t frame = 0; frame < FLIGHT_FRAMES; frame++)
      count = our_frame(world, eyes[frame], matrices);
    ours[i] = (now_ms() - start) / FLIGHT_FRAMES;
  }
  for (size_t i = 0; i < count; i++) farthest = fmax(farthest, reach_of(&matrices[i]));
  require(fabs((double)count / (double)their_count - 1) < 0.02 && farthest > 140 &&
          farthest <= 200.001);
  bool large = rules->volume_count > 1;
  bench_result result = {.ours_ms = median(ours, REPEATS),
                         .baseline_ms = median(baseline, REPEATS),
                         .target = large ? 200 : 20};
  result.limit_ms = time_filling(count * sizeof *matrices, fol_default_world().max_threads, false);
  snprintf(result.name, sizeof result.name, "%s", large ? "large" : "example");
  snprintf(result.note, sizeof result.note, "%zu matrices a frame", count);
  report(run, &result);
  free(theirs);
  free_stream(&stream);
  fol_world_destroy(world);
}

void bench_cpu_frame(const bench_run *run) {
  fol_heightfield_def field = example_hills();
  // Aligned as a mapped buffer is.
  fol_matrix_instance *matrices = aligned_alloc(64, MOST_VISIBLE * sizeof *matrices);
  require(matrices);
  for (size_t across = 1; across <= 4; across *= 4) {
    example rules = example_of(&field, across);
    run_case(run, &rules, matrices);
  }
  free(matrices);
  free_heightfield(&field);
}
