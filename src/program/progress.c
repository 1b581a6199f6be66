// A progress bar on standard error.
#include "progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

progress start_progress(const char *label) {
  double time = now();
  return (progress){label, time, time, isatty(STDERR_FILENO), false};
}

void show_progress(progress *bar, double share) {
  static const char full[] = "##############################";
  const int width = sizeof full - 1;
  double time = now();
  if (share <= 0 || time - bar->drawn < (bar->terminal ? 0.2 : 10)) return;
  bar->drawn = time;
  bar->shown = true;
  fprintf(stderr, "%s [%-*.*s] %3.0f%%, %.0f s left%s", bar->label, width, (int)(share * width),
          full, 100 * share, (time - bar->started) * (1 - share) / share,
          bar->terminal ? "\033[K\r" : "\n");
}

void end_progress(const progress *bar) {
  if (bar->terminal && bar->shown) fputs("\033[K", stderr);
}
