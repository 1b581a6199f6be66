// What scatter prints on standard output, as text or as JSON.
#ifndef FOLIAGE_PROGRAM_REPORT_H
#define FOLIAGE_PROGRAM_REPORT_H

#include "options.h"

typedef struct scatter_result {
  fol_report report;
  fol_region region;
  const char *gpu_name; // null for the CPU
} scatter_result;

void report_scatter(const options *given, const fol_scene *scene, const scatter_result *result);

#endif
