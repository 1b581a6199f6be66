// A command's options: what each is called, and parsing a call by them.
#include "options.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
  MOST_FLAGS = 32,
  FIRST_FLAG = 256, // getopt_long()'s code for the first, clear of every letter
};

bool parse_numbers(const char *text, char separator, double *numbers, int count) {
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

bool parse_count(const char *text, uint32_t most, uint32_t *count) {
  double number;
  return parse_numbers(text, 0, &number, 1) && to_count(number, most, count);
}

bool parse_size(const char *text, uint32_t least, uint32_t most, uint32_t size[2]) {
  double numbers[2];
  return parse_numbers(text, 'x', numbers, 2) && to_count(numbers[0], most, &size[0]) &&
         to_count(numbers[1], most, &size[1]) && size[0] >= least && size[1] >= least;
}

bool parse_switch(const char *text, void *field) {
  (void)text;
  *(bool *)field = true;
  return true;
}

bool parse_text(const char *text, void *field) {
  *(const char **)field = text;
  return *text != 0;
}

bool parse_region(const char *text, void *field) {
  double edges[4];
  if (!parse_numbers(text, ',', edges, 4)) return false;
  *(fol_region *)field = (fol_region){edges[0], edges[1], edges[2], edges[3]};
  return edges[0] < edges[2] && edges[1] < edges[3];
}

bool parse_point(const char *text, void *field) {
  double *point = field;
  return parse_numbers(text, ',', point, 3) &&
         fmax(fabs(point[0]), fmax(fabs(point[1]), fabs(point[2]))) <= FOL_MAX_COORDINATE;
}

static bool parse_threads(const char *text, void *field) {
  return parse_count(text, FOL_MAX_THREADS, field);
}

static bool parse_density_scale(const char *text, void *field) {
  double scale;
  if (!parse_numbers(text, 0, &scale, 1)) return false;
  *(float *)field = (float)scale;
  return scale >= 0;
}

bool has_extension(const char *path, const char *extensions) {
  const char *dot = strrchr(path, '.');
  for (const char *next = extensions; dot && next; next = strchr(next + 1, '.'))
    if (strlen(dot) == strcspn(next, "|") && strncasecmp(dot, next, strlen(dot)) == 0) return true;
  return false;
}

_Static_assert(FOL_MAX_THREADS == 256, "the help states this limit");

static size_t list_flags(const command *self, flag flags[MOST_FLAGS]) {
  size_t count = 0;
  if (self->extensions)
    flags[count++] = (flag){"output", "FILE", "the file to write; also -o", parse_text,
                            offsetof(options, output)};
  for (const flag *own = self->flags; own && own->name; own++) flags[count++] = *own;
  if (!self->input) {
    flags[count++] = (flag){"density-scale", "S", "multiplies every density; 0 or more",
                            parse_density_scale, offsetof(options, density_scale)};
    flags[count++] = (flag){"threads", "N", "1 to 256; default one per processor", parse_threads,
                            offsetof(options, threads)};
  }
  flags[count++] = (flag){"json", NULL, "report as JSON", parse_switch, offsetof(options, json)};
  return count;
}

void print_command_help(const command *self) {
  flag flags[MOST_FLAGS];
  size_t count = list_flags(self, flags);
  printf("foliage %s %s [OPTION...]\n  %s\n", self->name, self->usage, self->summary);
  for (size_t i = 0; i < count; i++) {
    int width = printf("    --%s", flags[i].name);
    if (flags[i].value) width += printf("=%s", flags[i].value);
    printf("%*s%s\n", width < 27 ? 27 - width : 1, "", flags[i].help);
  }
}

status refuse(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("foliage: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\nSee foliage --help.\n", stderr);
  va_end(arguments);
  return WRONG_CALL;
}

static status parse_flags(const command *self, int argc, char **argv, options *given,
                          bool *helped) {
  flag flags[MOST_FLAGS];
  struct option known[MOST_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
  size_t count = list_flags(self, flags);
  for (size_t i = 0; i < count; i++)
    known[i + 1] = (struct option){flags[i].name, flags[i].value ? required_argument : no_argument,
                                   NULL, FIRST_FLAG + (int)i};
  const char *letters = self->extensions ? ":ho:" : ":h";
  for (int code; (code = getopt_long(argc, argv, letters, known, NULL)) != -1;) {
    *helped = code == 'h';
    if (*helped) {
      print_command_help(self);
      return DONE;
    }
    if (code == ':') return refuse("%s needs a value", argv[optind - 1]);
    if (code == '?' && optopt > 0 && optopt < FIRST_FLAG)
      return refuse("%s has no option -%c", argv[0], optopt);
    if (code == '?') return refuse("%s has no option %s", argv[0], argv[optind - 1]);
    const flag *found = &flags[code == 'o' ? 0 : code - FIRST_FLAG];
    if (!found->parse(optarg, (char *)given + found->offset))
      return refuse("--%s cannot be \"%s\": it takes %s (%s)", found->name, optarg, found->value,
                    found->help);
  }
  return DONE;
}

static status take_input(const command *self, int argc, char **argv, options *given) {
  const char *input = self->input ? self->input : "scene file";
  if (optind == argc && !self->input_optional) return refuse("%s needs a %s", argv[0], input);
  if (optind + 1 < argc)
    return refuse("%s takes one %s, not also \"%s\"", argv[0], input, argv[optind + 1]);
  if (self->needs_output && !given->output)
    return refuse("%s needs -o OUT%s", argv[0], self->extensions);
  if (given->output && !has_extension(given->output, self->extensions))
    return refuse("--output cannot be \"%s\": it takes OUT%s", given->output, self->extensions);
  given->input = argv[optind];
  return DONE;
}

bool parse_call(const command *self, int argc, char **argv, options *given, status *outcome) {
  bool helped = false;
  *given = (options){.density_scale = 1};
  *outcome = parse_flags(self, argc, argv, given, &helped);
  if (*outcome == DONE && !helped) *outcome = take_input(self, argc, argv, given);
  return *outcome == DONE && !helped;
}
