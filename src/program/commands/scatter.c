// foliage scatter: places the plants, exports them if asked, and reports.
#include "commands.h"
#include "device.h"
#include "progress.h"
#include "report.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/stat.h>

typedef struct scatter_options {
  options all;
  bool on_gpu, ground, models_only;
  fol_region region;
  uint32_t tile[2]; // which, and of how many
  fol_axes axes;
} scatter_options;

// ---- Options

static bool parse_device(const char *text, void *on_gpu) {
  *(bool *)on_gpu = strcmp(text, "gpu") == 0;
  return *(bool *)on_gpu || strcmp(text, "cpu") == 0;
}

static bool parse_axes(const char *text, void *axes) {
  static const char *const names[] = {[FOL_AXES_GLTF] = "gltf",
                                      [FOL_AXES_UNREAL] = "unreal",
                                      [FOL_AXES_UNITY] = "unity",
                                      [FOL_AXES_BLENDER] = "blender"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    *(fol_axes *)axes = (fol_axes)i;
    if (strcmp(text, names[i]) == 0) return true;
  }
  return false;
}

static bool parse_tile(const char *text, void *field) {
  double numbers[2];
  if (!parse_numbers(text, '/', numbers, 2) || numbers[0] < 0 || numbers[0] >= numbers[1] ||
      numbers[1] > FOL_MAX_TILES)
    return false;
  uint32_t *tile = field;
  for (int i = 0; i < 2; i++) tile[i] = (uint32_t)numbers[i];
  return tile[0] == numbers[0] && tile[1] == numbers[1];
}

static bool writes_models(const scatter_options *given) {
  return given->all.output && !has_extension(given->all.output, ".csv");
}

// ---- Being stopped

static atomic_int caught; // the signal that asked the program to end

static void note_signal(int number) { caught = number; }

// Those that were ignored, as under nohup, stay so.
static void handle_signals(void (*handler)(int)) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
    if (signal(numbers[i], handler) == SIG_IGN) signal(numbers[i], SIG_IGN);
}

// So that the export can remove its partial file first. A pipe has none, and may block for ever.
static void put_off_signals(const char *output) {
  struct stat file;
  if (stat(output, &file) != 0 || S_ISREG(file.st_mode)) handle_signals(note_signal);
}

// By the signal itself, which is how a shell or a scheduler knows why.
static void end_if_signalled(void) {
  handle_signals(SIG_DFL);
  if (caught) raise(caught);
}

// ---- Scattering

typedef struct scattering {
  fol_gpu *gpu; // null for the CPU
  progress bar;
} scattering;

static bool follow(void *context, double share) {
  show_progress(&((scattering *)context)->bar, share);
  return !caught;
}

static bool scatter_on_gpu(void *context, const fol_scatter_def *def, fol_report *report,
                           fol_error *error) {
  return fol_gpu_scatter(((scattering *)context)->gpu, def, report, error);
}

static bool export_plants(const scatter_options *given, fol_scene *scene, scattering *job,
                          scatter_result *result, fol_error *error) {
  fol_export_def def = fol_default_export(given->all.output);
  def.region = result->region;
  def.axes = given->axes;
  def.scene = scene;
  def.ground = given->ground;
  def.models_only = given->models_only;
  def.scatter = job->gpu ? scatter_on_gpu : NULL;
  def.progress = follow;
  def.context = job;
  put_off_signals(def.path);
  return fol_export(fol_scene_world(scene), &def, &result->report, error);
}

static bool count_plants(fol_world *world, scattering *job, scatter_result *result,
                         fol_error *error) {
  fol_scatter_def def = fol_default_scatter();
  def.region = result->region;
  def.progress = follow;
  def.context = job;
  if (job->gpu) return scatter_on_gpu(job, &def, &result->report, error);
  if (fol_scatter(world, &def, &result->report)) return true;
  *error = *fol_last_error(world);
  return false;
}

static bool scatter(const scatter_options *given, fol_scene *scene, fol_gpu *gpu) {
  fol_world *world = fol_scene_world(scene);
  scatter_result result = {.gpu_name = gpu ? fol_gpu_name(gpu) : NULL};
  fol_error error;
  if (!fol_find_tile(world, given->region, given->tile[0], given->tile[1], &result.region, &error))
    return complain(&error);
  scattering job = {gpu, start_progress(given->all.output ? "Exporting" : "Placing")};
  bool ok = given->all.output ? export_plants(given, scene, &job, &result, &error)
                              : count_plants(world, &job, &result, &error);
  end_progress(&job.bar);
  end_if_signalled();
  if (ok) report_scatter(&given->all, scene, &result);
  return ok || complain(&error);
}

static bool act(const void *own, fol_scene *scene) {
  const scatter_options *given = own;
  fol_error error;
  // First, so that the output is checked against the files that the models read too.
  if (writes_models(given) && !fol_scene_load_models(scene, &error)) return complain(&error);
  if (!prepare_scene(&given->all, scene)) return false;
  if (!given->on_gpu) return scatter(given, scene, NULL);
  device opened;
  if (!open_device(&opened, fol_scene_world(scene))) return false;
  bool ok = scatter(given, scene, opened.gpu);
  return close_device(&opened) && ok;
}

static status run(const command *self, int argc, char **argv) {
  scatter_options given = {.region = fol_everywhere(), .tile = {0, 1}};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  if (given.axes != FOL_AXES_GLTF && writes_models(&given))
    return refuse("--axes is for .csv only: %s states its own axes and units, and every importer "
                  "converts them",
                  given.all.output);
  if (given.ground && !writes_models(&given)) return refuse("--ground needs -o OUT.glb|.usda");
  if (given.models_only && !(given.all.output && has_extension(given.all.output, ".glb")))
    return refuse("--models-only needs -o OUT.glb");
  return run_on_scene(&given.all, act);
}

_Static_assert(FOL_MAX_TILES == 1000000, "the help states this limit");

static const flag flags[] = {
    {"device", "cpu|gpu", "where to place the plants; default cpu", parse_device,
     offsetof(scatter_options, on_gpu)},
    REGION_FLAG(scatter_options),
    {"tile", "I/N", "only part I of N, from 0 to N - 1; N is at most 1000000", parse_tile,
     offsetof(scatter_options, tile)},
    {"axes", "gltf|unreal|unity|blender", "the axes and units of a CSV; default gltf", parse_axes,
     offsetof(scatter_options, axes)},
    {"ground", NULL, "add the ground to a GLB or USDA", parse_switch,
     offsetof(scatter_options, ground)},
    {"models-only", NULL, "a GLB of each model once, to go with a CSV", parse_switch,
     offsetof(scatter_options, models_only)},
    {0},
};

const command scatter_command = {
    .name = "scatter",
    .usage = "SCENE [-o OUT.csv|.glb|.usda]",
    .summary = "Places the plants, reports how many each rule rejected, and may export them.",
    .extensions = ".csv|.glb|.usda",
    .flags = flags,
    .run = run};
