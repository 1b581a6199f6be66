// foliage map: draws the scene from above to a PNG, and reports.
#include "commands.h"
#include "report.h"

bool run_map(const options *given, fol_scene *scene) {
  if (!prepare_scene(given, scene)) return false;
  fol_map_def def = fol_default_map();
  def.region = given->region;
  if (given->has_size) {
    def.width = given->picture.width;
    def.height = given->picture.height;
  }
  fol_error error;
  fol_plan_view view;
  if (!fol_draw_map(scene, &def, &view, &error)) return complain(&error);
  bool ok = fol_write_png(given->output, &view.image, &error);
  if (ok) report_map(given, scene, &view);
  fol_free_plan_view(&view);
  return ok || complain(&error);
}
