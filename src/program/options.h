// A command's options: what each is called, and parsing a call by them.
#ifndef FOLIAGE_PROGRAM_OPTIONS_H
#define FOLIAGE_PROGRAM_OPTIONS_H

#include "foliage/files.h"

typedef enum status { DONE, FAILED, WRONG_CALL } status;

// What every command takes. A command's own struct of options starts with this.
typedef struct options {
  const char *input;
  const char *output; // may be null
  bool json;
  uint32_t threads; // 0 for the default
  float density_scale;
} options;

typedef struct flag {
  const char *name;
  const char *value; // its form; null if it takes none
  const char *help;  // also what a wrong value is told
  bool (*parse)(const char *text, void *field);
  size_t offset; // of the field, in the command's options
} flag;

typedef struct command {
  const char *name, *usage, *summary;
  const char *input;      // what its one argument is, if that is not a scene file
  const char *extensions; // that its output may have, as ".csv|.glb"; null if it writes none
  bool needs_output, input_optional;
  const flag *flags; // its own, up to one with no name
  status (*run)(const struct command *self, int argc, char **argv); // argv starts with its name
} command;

// False if the command is not to run: `outcome` is then that of its help, or of a wrong call.
bool parse_call(const command *self, int argc, char **argv, options *given, status *outcome);

void print_command_help(const command *self);

// Explains a wrong call.
__attribute__((format(printf, 1, 2))) status refuse(const char *format, ...);

// Exactly `count` finite numbers, with `separator` between them.
bool parse_numbers(const char *text, char separator, double *numbers, int count);
bool parse_count(const char *text, uint32_t most, uint32_t *count);

// Two counts, as WxH.
bool parse_size(const char *text, uint32_t least, uint32_t most, uint32_t size[2]);

// For a flag's `parse`: a bool, a string, a fol_region, and three doubles.
bool parse_switch(const char *text, void *field);
bool parse_text(const char *text, void *field);
bool parse_region(const char *text, void *field);
bool parse_point(const char *text, void *field);

#define REGION_FLAG(type)                                                                          \
  {                                                                                                \
    "region", "X0,Z0,X1,Z1", "only plants with X0 <= x < X1 and Z0 <= z < Z1", parse_region,       \
        offsetof(type, region)                                                                     \
  }

// In either case. `extensions` is as in a command.
bool has_extension(const char *path, const char *extensions);

#endif
