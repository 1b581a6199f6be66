// Writing a file that takes its name only once it is complete.
#ifndef FOLIAGE_DISK_OUTPUT_H
#define FOLIAGE_DISK_OUTPUT_H

#include "foliage/foliage.h"

#include <stdio.h>

typedef struct fol_output {
  const char *path; // as the caller gave it
  char *target;     // where that leads, through any links
  char *partial;    // beside the target; null if that is a pipe or a device, written in place
  FILE *file;
  bool durable; // set it to have closing wait for the disk
  int failure;  // the errno of the first write that failed
} fol_output;

bool fol_open_output(fol_output *output, const char *path, fol_error *error);

// False once any write has failed; closing the output then says why.
bool fol_write_output(fol_output *output, const void *bytes, size_t size);

// Claims room on the disk for bytes that will all be written. Writing is then quicker, and a disk
// that is too small fails the output at once.
void fol_reserve_output(fol_output *output, uint64_t offset, uint64_t size);

// Leaves a gap of `size` bytes, and returns where it starts. A pipe cannot, which fails the output.
uint64_t fol_skip_output(fol_output *output, uint64_t size);

// Fills part of such a gap.
bool fol_write_output_at(fol_output *output, uint64_t offset, const void *bytes, size_t size);

// Keeps the file only if it is `complete` and every write succeeded, and returns whether it did.
// Sets the error only if the output itself is at fault.
bool fol_close_output(fol_output *output, bool complete, fol_error *error);

#endif
