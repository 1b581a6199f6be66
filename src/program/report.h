// What scatter prints on standard output, as text or as JSON.
#ifndef FOLIAGE_PROGRAM_REPORT_H
#define FOLIAGE_PROGRAM_REPORT_H

#include "options.h"

// `gpu_name` is null for the CPU.
void report_scatter(const options *given, const fol_scene *scene, const fol_report *report,
                    const char *gpu_name);

#endif
