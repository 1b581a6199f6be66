// foliage init: writes a commented scene that suits a terrain.
#include "commands.h"
#include "json.h"
#include "raster_flags.h"
#include "starter.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail_writing(const char *path) {
  if (errno == EEXIST)
    fprintf(stderr, "foliage: %s exists, and init never overwrites; choose another with -o\n",
            path);
  else
    fprintf(stderr, "foliage: cannot write %s: %s\n", path, strerror(errno));
  return false;
}

// Of the folder that holds `path`, through any links, and ending in a slash.
static bool resolve_folder(const char *path, char folder[PATH_MAX + 1]) {
  char copy[PATH_MAX];
  snprintf(copy, sizeof copy, "%s", path);
  if (!realpath(dirname(copy), folder)) return false;
  if (folder[1]) memcpy(folder + strlen(folder), "/", 2);
  return true;
}

// The terrain's path as the scene must spell it: relative to the scene, unless they share no
// folder.
static bool spell_path(const char *terrain, const char *scene, char *spelt, size_t size) {
  char from[PATH_MAX + 1], to[PATH_MAX + 1];
  if (!resolve_folder(scene, from)) return false;
  if (strncmp(terrain, "builtin:", strlen("builtin:")) == 0 || !resolve_folder(terrain, to))
    return snprintf(spelt, size, "%s", terrain) > 0;
  size_t shared = 0, length = 0;
  for (size_t i = 0; from[i] && from[i] == to[i]; i++)
    if (from[i] == '/') shared = i + 1;
  if (shared == 1) shared = 0;
  for (const char *c = from + shared; shared && *c && length + 3 < size; c++)
    if (*c == '/') length += (size_t)snprintf(spelt + length, size - length, "../");
  const char *slash = strrchr(terrain, '/');
  snprintf(spelt + length, size - length, "%s%s", to + shared, slash ? slash + 1 : terrain);
  return true;
}

// Loading it proves that the other commands can.
static bool check_scene(const char *path) {
  fol_error error;
  fol_scene *scene = fol_scene_load(path, NULL, &error);
  bool ok = scene || complain(&error);
  fol_scene_destroy(scene);
  return ok;
}

static bool write_scene(const char *path, const char *terrain, const ground *land) {
  char spelt[3 * PATH_MAX];
  FILE *file = spell_path(terrain, path, spelt, sizeof spelt) ? fopen(path, "wxe") : NULL;
  if (!file) return fail_writing(path);
  write_starter(file, spelt, land);
  bool failed = ferror(file);
  bool ok = fclose(file) == 0 && !failed ? check_scene(path) : fail_writing(path);
  if (!ok) unlink(path);
  return ok;
}

static void report_init(const options *given, const ground *land) {
  if (given->json) {
    fputs("{\n  \"output\": ", stdout);
    print_string(given->output);
    fputs(",\n  \"terrain\": ", stdout);
    print_string(given->input);
    printf(",\n  \"guessed_height_range\": %s,\n  \"guessed_cell_size\": %s\n}\n",
           land->top != 0 ? "true" : "false", land->cell_size != 0 ? "true" : "false");
    return;
  }
  printf("Wrote %s, for %.0f × %.0f m of ground from %.0f to %.0f m high.\n", given->output,
         land->width, land->depth, land->low, land->high);
  if (land->top != 0) puts("The file does not say how high it is, so height_range is a guess.");
  if (land->cell_size != 0) puts("The file does not say how wide it is, so cell_size is a guess.");
  puts("foliage view opens it, foliage render draws it, and foliage map shows it from above.");
}

static status run(const command *self, int argc, char **argv) {
  raster_options given = {0};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  if (!given.all.input) given.all.input = "builtin:valley";
  if (!given.all.output) given.all.output = "scene.yaml";
  ground land;
  fol_error error;
  if (!measure_ground(given.all.input, &given.reading, &land, &error)) {
    complain(&error);
    return FAILED;
  }
  if (!write_scene(given.all.output, given.all.input, &land)) return FAILED;
  report_init(&given.all, &land);
  return DONE;
}

const command init_command = {
    .name = "init",
    .usage = "[TERRAIN] [-o SCENE]",
    .summary = "Writes a commented scene for a heightmap or a mesh; by default, scene.yaml.",
    .input = "terrain",
    .extensions = ".yaml|.yml",
    .input_optional = true,
    .flags = raster_flags,
    .run = run};
