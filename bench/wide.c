// wide: calls on inputs that nobody tuned for. A case's baseline is the same calls on a small or
// plain input, scaled by the size of the job, so a ratio near 1 or above means that the time grows
// no faster than the job. FOLIAGE_WIDE=NAME runs only the case of that name.
#include "wide.h"

#include "program.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REPEATS = 9 };

#define ENOUGH_MS 200.0 // of repeats, set-up included
#define TARGET 0.5      // a larger job also leaves the caches

const char *const *numbered_names(void) {
  static char text[MOST_NAMES][8];
  static const char *names[MOST_NAMES];
  for (int i = 0; !names[MOST_NAMES - 1]; i++) {
    snprintf(text[i], sizeof *text, "s%d", i % MOST_NAMES);
    names[i] = text[i];
  }
  return names;
}

fol_world *bare_world(bool ground) {
  static fol_heightfield_def field;
  if (!field.heights) field = example_hills();
  fol_world *world = fol_world_create(NULL);
  require(world && (!ground || fol_add_heightfield(world, &field).value));
  return world;
}

void add_species_like(fol_world *world, fol_species_def def, size_t count) {
  for (size_t i = 0; i < count; i++) {
    def.name = numbered_names()[i];
    require(fol_add_species(world, &def).value);
  }
}

fol_volume_def square_volume(size_t species, double side) {
  fol_volume_def volume = fol_default_volume();
  volume.species = numbered_names();
  volume.species_count = (uint32_t)species;
  volume.half_extents[0] = volume.half_extents[2] = side / 2;
  volume.half_extents[1] = INFINITY;
  return volume;
}

void grow(fol_world *world, fol_species_def def, double side) {
  add_species_like(world, def, 1);
  fol_volume_def volume = square_volume(1, side);
  require(fol_add_volume(world, &volume).value);
}

void place_in_grid(size_t index, size_t count, double pitch, double center[3]) {
  size_t across = (size_t)ceil(sqrt((double)count)), row = index / across;
  center[0] = ((double)(index % across) - (double)(across - 1) / 2) * pitch;
  center[1] = 0;
  center[2] = ((double)row - (double)(across - 1) / 2) * pitch;
}

fol_tally count_all(fol_world *world) {
  fol_scatter_def all = fol_default_scatter();
  fol_report counts;
  if (!fol_scatter(world, &all, &counts)) give_up(fol_last_error(world)->message);
  fol_tally sum = {0};
  for (const fol_tally *each = counts.tallies; each < counts.tallies + counts.count; each++) {
    sum.placed += each->placed;
    for (int rule = 0; rule < FOL_RULE_COUNT; rule++) sum.rejected[rule] += each->rejected[rule];
  }
  return sum;
}

bool is_near(double value, double expected, double share) {
  return fabs(value - expected) <= share * expected;
}

static trial repeat(const wide_case *it, size_t size) {
  double times[MOST_REPEATS], start = now_ms();
  size_t count = 0;
  trial last;
  do {
    last = it->run(size);
    times[count++] = last.ms;
  } while (count < MOST_REPEATS && now_ms() - start < ENOUGH_MS);
  return (trial){median(times, count), last.job};
}

static void run_cases(const bench_run *run, const wide_case *cases) {
  const char *only = getenv("FOLIAGE_WIDE");
  for (const wide_case *it = cases; it->name; it++) {
    if (only && strcmp(it->name, only) != 0) continue;
    trial plain = repeat(it, it->plain), wide = repeat(it, it->wide);
    bench_result result = {
        .ours_ms = wide.ms, .baseline_ms = plain.ms * wide.job / plain.job, .target = TARGET};
    snprintf(result.name, sizeof result.name, "%s", it->name);
    snprintf(result.note, sizeof result.note, "%.3g %s, and %.3f ms for %.3g", wide.job, it->unit,
             plain.ms, plain.job);
    report(run, &result);
  }
}

static void run_file_cases(const bench_run *run) { run_cases(run, wide_file_cases); }

void bench_wide(const bench_run *run) {
  run_cases(run, wide_placing_cases);
  run_cases(run, wide_living_cases);
  in_scratch_folder(run, run_file_cases);
}
