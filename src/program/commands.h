// The commands, and the steps that they share. Each explains its own failure on standard error.
#ifndef FOLIAGE_PROGRAM_COMMANDS_H
#define FOLIAGE_PROGRAM_COMMANDS_H

#include "options.h"

bool run_scatter(const options *given, fol_scene *scene);
bool run_render(const options *given, fol_scene *scene);
bool run_map(const options *given, fol_scene *scene);
bool run_explain(const options *given, fol_scene *scene);

#define OUT_OF_MEMORY ((fol_error){.status = FOL_OUT_OF_MEMORY, .message = "out of memory"})

// Prints the error, and returns false.
bool complain(const fol_error *error);

// Applies --density-scale, and refuses an output that is one of the files read so far.
bool prepare_scene(const options *given, fol_scene *scene);

#endif
