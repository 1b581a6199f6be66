// The command line, parsed and checked.
#ifndef FOLIAGE_PROGRAM_OPTIONS_H
#define FOLIAGE_PROGRAM_OPTIONS_H

#include "foliage/files.h"
#include "foliage/vulkan.h"

typedef enum command_id { SCATTER, RENDER, MAP, EXPLAIN, COMMAND_COUNT } command_id;

typedef struct options {
  command_id command;
  const char *scene;
  const char *output; // may be null
  bool json;
  bool on_gpu;
  fol_world_def world;
  float density_scale;
  fol_region region;
  fol_picture_def picture; // its camera's points count only if they were given
  double at[2];            // x and z
  bool has_size, has_eye, has_look_at, has_at;
} options;

typedef enum call { CALL_RUN, CALL_ANSWERED, CALL_WRONG } call;

// Answers --help and --version, and explains a wrong call, itself.
call parse_options(int argc, char **argv, options *parsed);

#endif
