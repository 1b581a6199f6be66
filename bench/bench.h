// What the benchmarks share: timing, reporting, and the example world.
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "base/array.h"
#include "support/grounds.h"

typedef struct bench_run {
  bool json;
  const char *id; // of the benchmark in progress
  char processor[64];
} bench_run;

typedef struct bench_result {
  char name[64];
  double ours_ms, baseline_ms, target;
  double limit_ms;    // that the hardware needs just to write the result; 0 if that says nothing
  const char *device; // null for the processor
  char note[400];
} bench_result;

void report(const bench_run *run, const bench_result *result);

// Ends the program with a message if the condition fails.
#define require(condition) ((condition) ? (void)0 : give_up(#condition))
_Noreturn void give_up(const char *reason);

double now_ms(void);

// The least time that some threads take to set so many bytes: `fresh` from the system, or reused.
double time_filling(size_t size, uint32_t threads, bool fresh);

// Sorts the values.
double median(double *values, size_t count);

// How many plants a scatter delivered, and a hash of them in any order.
typedef struct digest {
  uint64_t count, hash;
} digest;

fol_scatter_def digesting_into(digest *sum);
digest digest_of(fol_world *world);

// 1025 × 1025 samples of hills, 1 m apart. Borrowed, as the baselines borrow them.
fol_heightfield_def example_hills(void);

// The grass and pines of SparkEngine's example, in across × across volumes of 200 m.
enum { EXAMPLE_SPECIES = 2, MOST_EXAMPLE_VOLUMES = 16 };

typedef struct example {
  const fol_heightfield_def *hills;
  fol_species_def species[EXAMPLE_SPECIES];
  fol_volume_def volumes[MOST_EXAMPLE_VOLUMES];
  size_t volume_count;
} example;

example example_of(const fol_heightfield_def *hills, size_t across);
fol_world *build_example(const example *rules, const fol_world_def *def);

// Grass under 30° on all of a mesh of hills, at the density that places about `count` plants.
float density_for(const fol_mesh_def *mesh, double count);
fol_world *build_mesh_world(const fol_mesh_def *mesh, float density, const fol_world_def *def);

void bench_cpu_scatter(const bench_run *run);
void bench_cpu_mesh(const bench_run *run);
void bench_cpu_frame(const bench_run *run);
void bench_cpu_cull(const bench_run *run);
void bench_cpu_spaced(const bench_run *run);
void bench_cpu_edit(const bench_run *run);
void bench_cpu_threads(const bench_run *run);
void bench_gpu_scatter(const bench_run *run);
void bench_gpu_frame(const bench_run *run);
void bench_gpu_world(const bench_run *run);
void bench_cli(const bench_run *run);
void bench_wide(const bench_run *run);

#endif
