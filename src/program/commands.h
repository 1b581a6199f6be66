// The steps that commands share. Each explains its own failure on standard error.
#ifndef FOLIAGE_PROGRAM_COMMANDS_H
#define FOLIAGE_PROGRAM_COMMANDS_H

#include "options.h"

#define OUT_OF_MEMORY ((fol_error){.status = FOL_OUT_OF_MEMORY, .message = "out of memory"})

// Prints the error, and returns false.
bool complain(const fol_error *error);

// Loads the scene, and calls `act` with the command's own options, which start with `given`.
status run_on_scene(const options *given, bool (*act)(const void *own, fol_scene *scene));

// False for a file that has been read for the scene so far. Null passes.
bool check_output(const fol_scene *scene, const char *path);

// Applies --density-scale, and checks the output.
bool prepare_scene(const options *given, fol_scene *scene);

// Starts a JSON report, and leaves the object open for the command's own members.
void begin_json(const options *given, const fol_scene *scene, const char *device_name);

#endif
