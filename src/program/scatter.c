// foliage scatter: places the plants, exports them if asked, and reports.
#include "commands.h"
#include "device.h"
#include "report.h"

static bool scatter_on_gpu(void *gpu, const fol_scatter_def *def, fol_report *report,
                           fol_error *error) {
  return fol_gpu_scatter(gpu, def, report, error);
}

// In these, a null `gpu` means the CPU.
static bool export_plants(const options *given, fol_world *world, fol_gpu *gpu,
                          fol_report *report) {
  fol_export_def def = fol_default_export(given->output);
  def.region = given->region;
  def.scatter = gpu ? scatter_on_gpu : NULL;
  def.context = gpu;
  fol_error error;
  return fol_export(world, &def, report, &error) || complain(&error);
}

static bool count_plants(const options *given, fol_world *world, fol_gpu *gpu, fol_report *report) {
  fol_scatter_def def = fol_default_scatter();
  def.region = given->region;
  fol_error error;
  if (gpu) return fol_gpu_scatter(gpu, &def, report, &error) || complain(&error);
  return fol_scatter(world, &def, report) || complain(fol_last_error(world));
}

static bool scatter(const options *given, fol_scene *scene, fol_gpu *gpu) {
  fol_world *world = fol_scene_world(scene);
  fol_report report;
  if (!(given->output ? export_plants : count_plants)(given, world, gpu, &report)) return false;
  report_scatter(given, scene, &report, gpu ? fol_gpu_name(gpu) : "cpu");
  return true;
}

bool run_scatter(const options *given, fol_scene *scene) {
  fol_world *world = fol_scene_world(scene);
  if (!prepare_scene(given, scene)) return false;
  if (!given->on_gpu) return scatter(given, scene, NULL);
  device opened;
  if (!open_device(&opened, world)) return false;
  bool ok = scatter(given, scene, opened.gpu);
  return close_device(&opened) && ok;
}
