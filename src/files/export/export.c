// Streaming a world's plants into a file, in the format that its name asks for.
#include "export/export.h"

#include "base/maths.h"
#include "disk/input.h"

#include <locale.h>

typedef struct format {
  const char *extension;
  bool (*write)(fol_exporter *job);
  bool has_models;
} format;

static const format formats[] = {{".csv", fol_export_csv, false},
                                 {".glb", fol_export_glb, true},
                                 {".usda", fol_export_usda, true}};

fol_export_def fol_default_export(const char *path) {
  return (fol_export_def){.path = path, .region = fol_everywhere()};
}

static bool tell_progress(const fol_exporter *job) {
  return !job->def->progress || job->def->progress(job->def->context, job->share);
}

bool fol_may_go_on(fol_exporter *job) {
  return tell_progress(job) ||
         fol_fail(job->error, FOL_STOPPED, NULL, "a callback stopped the export");
}

static bool follow_pass(void *context, double share) {
  fol_exporter *job = context;
  job->pass_share = share;
  job->share = job->pass_start + (job->pass_end - job->pass_start) * share;
  return tell_progress(job);
}

bool fol_run_pass(fol_exporter *job, fol_pass pass) {
  const fol_export_def *def = job->def;
  fol_scatter_def scatter = {.region = def->region,
                             .encode = pass.encode,
                             .bytes_per_plant = pass.bytes_per_plant,
                             .deliver = pass.deliver,
                             .context = job,
                             .progress = follow_pass,
                             .skim_width = pass.skim_width};
  job->pass_start = job->share;
  job->pass_end = pass.until;
  bool done = def->scatter ? def->scatter(def->context, &scatter, job->report, job->error)
                           : fol_scatter(job->world, &scatter, job->report);
  if (!done && !def->scatter) *job->error = *fol_last_error(job->world);
  job->share = pass.until;
  return done;
}

static bool check_export(const fol_world *world, const fol_export_def *def, const format *chosen,
                         fol_error *error) {
  if (!chosen)
    return fol_fail(error, FOL_INVALID, "path",
                    "%s: this kind of file cannot be written; use .csv, .glb or .usda", def->path);
  if ((unsigned)def->axes > FOL_AXES_BLENDER)
    return fol_fail(error, FOL_INVALID, "axes", "axes is %d, which is no preset", (int)def->axes);
  if (def->models_only && chosen->write != fol_export_glb)
    return fol_fail(error, FOL_INVALID, "models_only", "models_only needs .glb, not %s", def->path);
  if (!chosen->has_models)
    return !def->ground ||
           fol_fail(error, FOL_INVALID, "ground", "ground needs .glb or .usda, not %s", def->path);
  if (def->axes != FOL_AXES_GLTF)
    return fol_fail(error, FOL_INVALID, "axes",
                    "axes is for .csv only: %s states its own, which importers convert", def->path);
  return (def->scene && fol_scene_world(def->scene) == world) ||
         fol_fail(error, FOL_INVALID, "scene", "%s needs the world's scene, for its models",
                  def->path);
}

bool fol_export(fol_world *world, const fol_export_def *def, fol_report *report, fol_error *error) {
  const format *chosen = NULL;
  for (size_t i = 0; i < FOL_COUNT_OF(formats); i++)
    if (fol_has_extension(def->path, formats[i].extension)) chosen = &formats[i];
  if (!check_export(world, def, chosen, error)) return false;
  // The host may have asked for decimal commas.
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  if (!plain) return fol_fail_memory(error);
  locale_t hosts = uselocale(plain);
  fol_exporter job = {.world = world, .def = def, .report = report, .error = error};
  bool ok =
      fol_gather_palette(&job.palette, world, chosen->has_models ? def->scene : NULL, error) &&
      fol_may_go_on(&job) && chosen->write(&job);
  if (job.output.file) ok = fol_close_output(&job.output, ok, error);
  fol_free_palette(&job.palette);
  uselocale(hosts);
  freelocale(plain);
  return ok;
}
