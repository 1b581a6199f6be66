// A progress bar on standard error, for work that turns out to take a while.
#ifndef FOLIAGE_PROGRAM_PROGRESS_H
#define FOLIAGE_PROGRAM_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
  const char *label;
  double started, drawn; // seconds
  bool terminal, shown;
} progress;

progress start_progress(const char *label);

// `share` is from 0 to 1. A terminal's bar is redrawn in place; a log gets a line now and then.
void show_progress(progress *bar, double share);
void end_progress(const progress *bar);

#endif
