// The command line, parsed and checked.
#include "options.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
  const char *name, *usage, *summary;
  const char *extension; // of its output, if it has one
  bool needs_output;
} commands[COMMAND_COUNT] = {
    [SCATTER] = {"scatter", "SCENE [-o OUT.csv]",
                 "Places the plants, reports how many each rule rejected, and may export them.",
                 ".csv", false},
    [RENDER] = {"render", "SCENE -o OUT.png", "Draws the scene with Vulkan; needs no window.",
                ".png", true},
    [MAP] = {"map", "SCENE -o OUT.png", "Draws the ground and the plants from above; needs no GPU.",
             ".png", true},
    [EXPLAIN] = {"explain", "SCENE --at=X,Z",
                 "Says what lets each species grow at a point, or stops it.", NULL, false},
};

// Exactly `count` finite numbers, with `separator` between them.
static bool parse_numbers(const char *text, char separator, double *numbers, int count) {
  for (int i = 0; i < count; i++) {
    char *end = NULL;
    numbers[i] = strtod(text, &end);
    if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? separator : 0))
      return false;
    text = end + 1;
  }
  return true;
}

static bool to_count(double number, uint32_t most, uint32_t *count) {
  if (number < 1 || number > most || number != floor(number)) return false;
  *count = (uint32_t)number;
  return true;
}

static bool parse_count(const char *text, uint32_t most, uint32_t *count) {
  double number;
  return parse_numbers(text, 0, &number, 1) && to_count(number, most, count);
}

static bool parse_point(const char *text, double point[3]) {
  return parse_numbers(text, ',', point, 3) &&
         fmax(fabs(point[0]), fmax(fabs(point[1]), fabs(point[2]))) <= FOL_MAX_COORDINATE;
}

static bool set_output(const char *text, options *parsed) {
  const char *dot = strrchr(text, '.');
  parsed->output = text;
  return dot && strcasecmp(dot, commands[parsed->command].extension) == 0;
}

static bool set_threads(const char *text, options *parsed) {
  return parse_count(text, FOL_MAX_THREADS, &parsed->world.max_threads);
}

static bool set_device(const char *text, options *parsed) {
  parsed->on_gpu = strcmp(text, "gpu") == 0;
  return parsed->on_gpu || strcmp(text, "cpu") == 0;
}

static bool set_density_scale(const char *text, options *parsed) {
  double scale;
  if (!parse_numbers(text, 0, &scale, 1)) return false;
  parsed->density_scale = (float)scale;
  return scale >= 0;
}

static bool set_region(const char *text, options *parsed) {
  double edges[4];
  if (!parse_numbers(text, ',', edges, 4)) return false;
  parsed->region = (fol_region){edges[0], edges[1], edges[2], edges[3]};
  return edges[0] < edges[2] && edges[1] < edges[3];
}

static bool set_size(const char *text, options *parsed) {
  double size[2];
  parsed->has_size = true;
  return parse_numbers(text, 'x', size, 2) &&
         to_count(size[0], FOL_MAX_PICTURE_SIZE, &parsed->picture.width) &&
         to_count(size[1], FOL_MAX_PICTURE_SIZE, &parsed->picture.height);
}

static bool set_map_size(const char *text, options *parsed) {
  return set_size(text, parsed) && parsed->picture.width >= FOL_MIN_MAP_SIZE &&
         parsed->picture.height >= FOL_MIN_MAP_SIZE;
}

static bool set_at(const char *text, options *parsed) {
  parsed->has_at = true;
  return parse_numbers(text, ',', parsed->at, 2) &&
         fmax(fabs(parsed->at[0]), fabs(parsed->at[1])) <= FOL_MAX_COORDINATE;
}

static bool set_eye(const char *text, options *parsed) {
  parsed->has_eye = true;
  return parse_point(text, parsed->picture.camera.eye);
}

static bool set_look_at(const char *text, options *parsed) {
  parsed->has_look_at = true;
  return parse_point(text, parsed->picture.camera.look_at);
}

static bool set_samples(const char *text, options *parsed) {
  return parse_count(text, FOL_MAX_SAMPLES_PER_PIXEL, &parsed->picture.samples);
}

static bool set_json(const char *text, options *parsed) {
  (void)text;
  parsed->json = true;
  return true;
}

enum {
  FOR_SCATTER = 1 << SCATTER,
  FOR_RENDER = 1 << RENDER,
  FOR_MAP = 1 << MAP,
  FOR_EXPLAIN = 1 << EXPLAIN,
  FOR_ALL = (1 << COMMAND_COUNT) - 1,
};

typedef struct flag {
  const char *name;
  const char *value; // its form; null if it takes none
  const char *help;  // also what a wrong value is told
  bool (*set)(const char *text, options *parsed);
  unsigned commands;
} flag;

_Static_assert(FOL_MAX_THREADS == 256, "the help states this limit");
_Static_assert(FOL_MAX_PICTURE_SIZE == 8192, "the help states this limit");
_Static_assert(FOL_MIN_MAP_SIZE == 64 && FOL_MAX_MAP_SIZE == 8192, "the help states these limits");
_Static_assert(FOL_MAX_SAMPLES_PER_PIXEL == 256, "the help states this limit");

static const flag flags[] = {
    {"output", "OUT.csv", "the .csv file to write; also -o", set_output, FOR_SCATTER},
    {"output", "OUT.png", "the .png file to write; also -o", set_output, FOR_RENDER | FOR_MAP},
    {"device", "cpu|gpu", "where to place the plants; default cpu", set_device, FOR_SCATTER},
    {"region", "X0,Z0,X1,Z1", "only plants with X0 <= x < X1 and Z0 <= z < Z1", set_region,
     FOR_SCATTER | FOR_MAP},
    {"size", "WxH", "pixels, 64 to 8192 each way; default 1200 wide", set_map_size, FOR_MAP},
    {"at", "X,Z", "the point, in metres", set_at, FOR_EXPLAIN},
    {"size", "WxH", "pixels, 1 to 8192 each way; default 1280x720", set_size, FOR_RENDER},
    {"eye", "X,Y,Z", "where the camera stands, in metres", set_eye, FOR_RENDER},
    {"look-at", "X,Y,Z", "the point that it faces, in metres", set_look_at, FOR_RENDER},
    {"samples", "N", "per pixel, 1 to 256; default 4", set_samples, FOR_RENDER},
    {"density-scale", "S", "multiplies every density; 0 or more", set_density_scale, FOR_ALL},
    {"threads", "N", "1 to 256; default one per processor", set_threads, FOR_ALL},
    {"json", NULL, "report as JSON", set_json, FOR_ALL},
};

#define FLAG_COUNT (sizeof flags / sizeof *flags)
#define FIRST_FLAG 256 // getopt_long()'s code for flags[0], clear of every letter

static bool applies(const flag *candidate, command_id command) {
  return candidate->commands >> command & 1;
}

static void print_command_help(command_id command) {
  printf("foliage %s %s [OPTION...]\n  %s\n", commands[command].name, commands[command].usage,
         commands[command].summary);
  for (size_t i = 0; i < FLAG_COUNT; i++) {
    if (!applies(&flags[i], command)) continue;
    int width = printf("    --%s", flags[i].name);
    if (flags[i].value) width += printf("=%s", flags[i].value);
    printf("%*s%s\n", 27 - width, "", flags[i].help);
  }
}

static void print_help(void) {
  puts("Foliage scatters plants over terrain and draws them. A SCENE is a YAML file.\n");
  for (int command = 0; command < COMMAND_COUNT; command++) {
    print_command_help((command_id)command);
    putchar('\n');
  }
  puts("foliage --help | --version\n\n"
       "Exit status: 0 done, 1 bad input or a failure, 2 a wrong call.");
}

__attribute__((format(printf, 1, 2))) static call refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("foliage: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\nSee foliage --help.\n", stderr);
  va_end(arguments);
  return CALL_WRONG;
}

static call parse_flags(int argc, char **argv, options *parsed) {
  struct option known[FLAG_COUNT + 2] = {{"help", no_argument, NULL, 'h'}};
  for (size_t i = 0, count = 1; i < FLAG_COUNT; i++)
    if (applies(&flags[i], parsed->command))
      known[count++] =
          (struct option){flags[i].name, flags[i].value ? required_argument : no_argument, NULL,
                          FIRST_FLAG + (int)i};
  const char *letters = commands[parsed->command].extension ? ":ho:" : ":h";
  for (int code; (code = getopt_long(argc, argv, letters, known, NULL)) != -1;) {
    if (code == 'h') {
      print_command_help(parsed->command);
      return CALL_ANSWERED;
    }
    if (code == ':') return refuse("%s needs a value", argv[optind - 1]);
    if (code == '?' && optopt > 0 && optopt < FIRST_FLAG)
      return refuse("%s has no option -%c", argv[0], optopt);
    if (code == '?') return refuse("%s has no option %s", argv[0], argv[optind - 1]);
    if (code == 'o') code = known[1].val; // a command's output is its first flag
    const flag *given = &flags[code - FIRST_FLAG];
    if (!given->set(optarg, parsed))
      return refuse("--%s cannot be \"%s\": it takes %s (%s)", given->name, optarg, given->value,
                    given->help);
  }
  return CALL_RUN;
}

// `argv` starts with the command's name.
static call parse_command(int argc, char **argv, options *parsed) {
  call outcome = parse_flags(argc, argv, parsed);
  if (outcome != CALL_RUN) return outcome;
  if (optind == argc) return refuse("%s needs a scene file", argv[0]);
  if (optind + 1 < argc)
    return refuse("%s takes one scene file, not also \"%s\"", argv[0], argv[optind + 1]);
  if (commands[parsed->command].needs_output && !parsed->output)
    return refuse("%s needs -o OUT%s", argv[0], commands[parsed->command].extension);
  if (parsed->command == EXPLAIN && !parsed->has_at) return refuse("explain needs --at=X,Z");
  parsed->scene = argv[optind];
  return CALL_RUN;
}

call parse_options(int argc, char **argv, options *parsed) {
  *parsed = (options){.world = fol_default_world(),
                      .density_scale = 1,
                      .region = fol_everywhere(),
                      .picture = fol_default_picture()};
  if (argc < 2) return refuse("a command is needed: scatter, render, map or explain");
  if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
    print_help();
    return CALL_ANSWERED;
  }
  if (strcmp(argv[1], "--version") == 0) {
    puts("foliage " FOL_VERSION);
    return CALL_ANSWERED;
  }
  for (int command = 0; command < COMMAND_COUNT; command++)
    if (strcmp(argv[1], commands[command].name) == 0) {
      parsed->command = (command_id)command;
      return parse_command(argc - 1, argv + 1, parsed);
    }
  return refuse("\"%s\" is not a command; there are scatter, render, map and explain", argv[1]);
}
