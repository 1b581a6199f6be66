// What the cases of the `wide` benchmark share.
#ifndef BENCH_WIDE_H
#define BENCH_WIDE_H

#include "bench.h"

// The time that some calls took, and the size of their job in any unit.
typedef struct trial {
  double ms, job;
} trial;

// `run` sets up at a size, times the calls, and checks what they gave.
typedef struct wide_case {
  const char *name;
  trial (*run)(size_t size);
  size_t plain, wide;
  const char *unit; // of the job
} wide_case;

// Each list ends with a case that has no name.
extern const wide_case wide_placing_cases[], wide_living_cases[], wide_file_cases[];

static inline trial trial_since(double start, double job) { return (trial){now_ms() - start, job}; }

// The names "s0", "s1" and so on.
enum { MOST_NAMES = 10000 };
const char *const *numbered_names(void);

// A world with the example's hills, or with no surface if `ground` is false.
fol_world *bare_world(bool ground);

// The first `count` numbered species, like `def` but for their names.
void add_species_like(fol_world *world, fol_species_def def, size_t count);

// Of the first `species` numbered species, and `side` metres square about the origin.
fol_volume_def square_volume(size_t species, double side);

// One species, "s0", in such a volume.
void grow(fol_world *world, fol_species_def def, double side);

// The middle of square `index` of `count`, laid in rows about the origin and `pitch` metres apart.
void place_in_grid(size_t index, size_t count, double pitch, double center[3]);

// Counts every plant, and gives the sums over all species.
fol_tally count_all(fol_world *world);

bool is_near(double value, double expected, double share);

#endif
