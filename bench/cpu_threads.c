// cpu-threads: 33 million plants on more and more threads, against one. Counting them is bound by
// arithmetic, and keeping them by memory and page faults.
#include "bench.h"

#include <stdio.h>

enum { REPEATS = 5 };

static double time_placing(const fol_heightfield_def *hills, uint32_t threads, bool keep,
                           uint64_t *count) {
  fol_world_def def = fol_default_world();
  def.max_threads = threads;
  fol_species_def grass = fol_default_species("grass");
  grass.density = 32;
  fol_volume_def all = fol_default_volume();
  all.species = &grass.name;
  all.species_count = 1;
  all.half_extents[0] = all.half_extents[1] = all.half_extents[2] = 1000;
  double times[REPEATS];
  for (int i = 0; i < REPEATS; i++) {
    fol_scatter_def counting = fol_default_scatter();
    fol_report counted = {0};
    double start = now_ms();
    fol_world *world = fol_world_create(&def);
    require(world && fol_add_heightfield(world, hills).value &&
            fol_add_species(world, &grass).value && fol_add_volume(world, &all).value &&
            (keep ? fol_load_region(world, fol_everywhere())
                  : fol_scatter(world, &counting, &counted)));
    times[i] = now_ms() - start;
    uint64_t placed =
        counted.count ? counted.tallies[0].placed : fol_get_stats(world).resident_plants;
    require(placed > 30000000 && (!*count || placed == *count));
    *count = placed;
    fol_world_destroy(world);
  }
  return median(times, REPEATS);
}

void bench_cpu_threads(const bench_run *run) {
  fol_heightfield_def hills = example_hills();
  uint64_t count = 0;
  for (int keep = 0; keep < 2; keep++) {
    double alone = time_placing(&hills, 1, keep, &count);
    for (uint32_t threads = 2; threads <= fol_default_world().max_threads; threads *= 2) {
      bench_result result = {.ours_ms = time_placing(&hills, threads, keep, &count),
                             .baseline_ms = alone,
                             .target = 0.75 * threads};
      if (keep) result.limit_ms = time_filling(16 * count, threads, true);
      snprintf(result.name, sizeof result.name, "%s, %u threads", keep ? "kept" : "counted",
               threads);
      snprintf(result.note, sizeof result.note, "%.2f ns a plant",
               result.ours_ms * 1e6 / (double)count);
      report(run, &result);
    }
  }
  free_heightfield(&hills);
}
