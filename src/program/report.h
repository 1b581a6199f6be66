// What each command prints on standard output, as text or as JSON.
#ifndef FOLIAGE_PROGRAM_REPORT_H
#define FOLIAGE_PROGRAM_REPORT_H

#include "options.h"

void report_scatter(const options *given, const fol_scene *scene, const fol_report *report,
                    const char *device_name);

void report_render(const options *given, const fol_scene *scene, const fol_picture_def *def,
                   const fol_picture *picture, const fol_gpu *gpu);

void report_map(const options *given, const fol_scene *scene, const fol_plan_view *view);

#endif
