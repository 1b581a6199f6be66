// cpu-scatter: from a new world until every plant is in memory, against the stream baseline.
#include "stream.h"

#include <math.h>
#include <stdio.h>

enum { MOST_REPEATS = 101 };

static void run_case(const bench_run *run, const example *rules, uint32_t threads) {
  fol_world_def def = fol_default_world();
  def.max_threads = threads;
  fol_world *scalar =
      build_example(rules, &(fol_world_def){.max_threads = threads, .max_lanes = 1});
  digest expected = digest_of(scalar);
  fol_world_destroy(scalar);

  bool large = rules->volume_count > 1;
  size_t repeats = large ? 11 : MOST_REPEATS;
  double ours[MOST_REPEATS], baseline[MOST_REPEATS];
  fol_stats stats = {0};
  for (size_t i = 0; i < repeats; i++) {
    stream_world stream;
    double start = now_ms();
    size_t streamed = stream_scatter(rules, &stream);
    baseline[i] = now_ms() - start;
    free_stream(&stream);

    start = now_ms();
    fol_world *world = build_example(rules, &def);
    require(fol_load_region(world, fol_everywhere()));
    ours[i] = now_ms() - start;
    stats = fol_get_stats(world);
    require(stats.resident_plants == expected.count &&
            fabs((double)streamed / (double)expected.count - 1) < 0.002);
    require(i > 0 || digest_of(world).hash == expected.hash);
    fol_world_destroy(world);
  }
  bench_result result = {.ours_ms = median(ours, repeats),
                         .baseline_ms = median(baseline, repeats),
                         .target = threads == 1 ? 20 : 30};
  double per_plant = 1e6 / (double)expected.count;
  result.limit_ms = time_filling(16 * expected.count, threads, true);
  snprintf(result.name, sizeof result.name, "%s, %s", large ? "large" : "example",
           threads == 1 ? "one thread" : "all threads");
  snprintf(result.note, sizeof result.note, "%.2f ns a plant against %.1f, %u lanes",
           result.ours_ms * per_plant, result.baseline_ms * per_plant, stats.lanes);
  report(run, &result);
}

void bench_cpu_scatter(const bench_run *run) {
  fol_heightfield_def field = example_hills();
  for (size_t across = 1; across <= 4; across *= 4) {
    example rules = example_of(&field, across);
    if (fol_default_world().max_threads > 1) run_case(run, &rules, fol_default_world().max_threads);
    run_case(run, &rules, 1);
  }
  free_heightfield(&field);
}
