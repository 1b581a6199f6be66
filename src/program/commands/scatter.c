// foliage scatter: places the plants, exports them if asked, and reports.
#include "commands.h"
#include "device.h"
#include "report.h"

#include <string.h>

typedef struct scatter_options {
  options all;
  bool on_gpu;
  fol_region region;
} scatter_options;

static bool parse_device(const char *text, void *on_gpu) {
  *(bool *)on_gpu = strcmp(text, "gpu") == 0;
  return *(bool *)on_gpu || strcmp(text, "cpu") == 0;
}

static bool scatter_on_gpu(void *gpu, const fol_scatter_def *def, fol_report *report,
                           fol_error *error) {
  return fol_gpu_scatter(gpu, def, report, error);
}

// In these, a null `gpu` means the CPU.
static bool export_plants(const scatter_options *given, fol_world *world, fol_gpu *gpu,
                          fol_report *report) {
  fol_export_def def = fol_default_export(given->all.output);
  def.region = given->region;
  def.scatter = gpu ? scatter_on_gpu : NULL;
  def.context = gpu;
  fol_error error;
  return fol_export(world, &def, report, &error) || complain(&error);
}

static bool count_plants(const scatter_options *given, fol_world *world, fol_gpu *gpu,
                         fol_report *report) {
  fol_scatter_def def = fol_default_scatter();
  def.region = given->region;
  fol_error error;
  if (gpu) return fol_gpu_scatter(gpu, &def, report, &error) || complain(&error);
  return fol_scatter(world, &def, report) || complain(fol_last_error(world));
}

static bool scatter(const scatter_options *given, fol_scene *scene, fol_gpu *gpu) {
  fol_world *world = fol_scene_world(scene);
  fol_report report;
  if (!(given->all.output ? export_plants : count_plants)(given, world, gpu, &report)) return false;
  report_scatter(&given->all, scene, &report, gpu ? fol_gpu_name(gpu) : NULL);
  return true;
}

static bool act(const void *own, fol_scene *scene) {
  const scatter_options *given = own;
  fol_world *world = fol_scene_world(scene);
  if (!prepare_scene(&given->all, scene)) return false;
  if (!given->on_gpu) return scatter(given, scene, NULL);
  device opened;
  if (!open_device(&opened, world)) return false;
  bool ok = scatter(given, scene, opened.gpu);
  return close_device(&opened) && ok;
}

static status run(const command *self, int argc, char **argv) {
  scatter_options given = {.region = fol_everywhere()};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  return run_on_scene(&given.all, act);
}

static const flag flags[] = {
    {"device", "cpu|gpu", "where to place the plants; default cpu", parse_device,
     offsetof(scatter_options, on_gpu)},
    REGION_FLAG(scatter_options),
    {0},
};

const command scatter_command = {
    .name = "scatter",
    .usage = "SCENE [-o OUT.csv]",
    .summary = "Places the plants, reports how many each rule rejected, and may export them.",
    .extensions = ".csv",
    .flags = flags,
    .run = run};
