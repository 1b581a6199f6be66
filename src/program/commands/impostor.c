// foliage impostor: bakes a model's impostor to three PNGs and a JSON, for another engine.
#include "commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct impostor_options {
  options all;
  uint32_t frames, size;
  float height;
  const char *node;
} impostor_options;

_Static_assert(FOL_IMPOSTOR_FRAMES == 8 && FOL_MAX_IMPOSTOR_FRAMES == 32 &&
                   FOL_IMPOSTOR_SIZE == 1024 && FOL_MAX_IMPOSTOR_SIZE == 4096,
               "the help states these");

static bool parse_frames(const char *text, void *field) {
  return parse_count(text, FOL_MAX_IMPOSTOR_FRAMES, field) && *(uint32_t *)field >= 2;
}

static bool parse_atlas_size(const char *text, void *field) {
  return parse_count(text, FOL_MAX_IMPOSTOR_SIZE, field);
}

static bool parse_height(const char *text, void *field) {
  double height;
  if (!parse_numbers(text, 0, &height, 1) || height < 0.001 || height > 10000) return false;
  *(float *)field = (float)height;
  return true;
}

static status run(const command *self, int argc, char **argv) {
  impostor_options given = {.frames = FOL_IMPOSTOR_FRAMES};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  if (!given.size) given.size = FOL_IMPOSTOR_SIZE / given.frames * given.frames;
  if (given.size % given.frames || given.size < FOL_MIN_FRAME_SIZE * given.frames)
    return refuse("--size cannot be %u: it takes a multiple of --frames (%u), of at least %u",
                  given.size, given.frames, FOL_MIN_FRAME_SIZE * given.frames);
  fol_impostor_job job = {given.all.input, given.node, given.height, given.frames, given.size};
  fol_error error;
  char *description = fol_export_impostor(&job, given.all.output, &error);
  if (!description) {
    complain(&error);
    return FAILED;
  }
  int stem = (int)(strrchr(given.all.output, '.') - given.all.output);
  if (given.all.json)
    fputs(description, stdout);
  else
    printf(
        "Wrote %s, %.*s_normal.png, %.*s_surface.png and %.*s.json: %u x %u frames in %u pixels\n",
        given.all.output, stem, given.all.output, stem, given.all.output, stem, given.all.output,
        given.frames, given.frames, given.size);
  free(description);
  return DONE;
}

static const flag flags[] = {
    {"frames", "N", "views each way, 2 to 32; default 8", parse_frames,
     offsetof(impostor_options, frames)},
    {"size", "N", "pixels each way, up to 4096; default 1024", parse_atlas_size,
     offsetof(impostor_options, size)},
    {"height", "H", "rescales the model to this many metres, 0.001 to 10000", parse_height,
     offsetof(impostor_options, height)},
    {"node", "NAME", "only this node of the file", parse_text, offsetof(impostor_options, node)},
    {0},
};

const command impostor_command = {.name = "impostor",
                                  .usage = "MODEL -o OUT.png",
                                  .summary =
                                      "Bakes a model's impostor for another engine; needs no GPU.",
                                  .input = "model",
                                  .extensions = ".png",
                                  .needs_output = true,
                                  .flags = flags,
                                  .run = run};
