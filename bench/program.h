// Running the program on files of a benchmark's own.
#ifndef BENCH_PROGRAM_H
#define BENCH_PROGRAM_H

#include "bench.h"

// In a new folder under TMPDIR, which is then removed.
void in_scratch_folder(const bench_run *run, void (*work)(const bench_run *run));

// The arguments start with PROGRAM and end with null. What it prints goes to the file "printed".
double time_program(char *const *arguments);

// free() the bytes, which end with a 0 that `size` leaves out.
typedef struct contents {
  char *bytes;
  size_t size;
} contents;

contents read_whole(const char *path);

#endif
