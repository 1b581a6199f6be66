// The steps that commands share.
#include "commands.h"

#include "json.h"

#include <stdio.h>

bool complain(const fol_error *error) {
  fprintf(stderr, "foliage: %s\n", error->message);
  return false;
}

status run_on_scene(const options *given, bool (*act)(const void *own, fol_scene *scene)) {
  fol_world_def def = fol_default_world();
  if (given->threads) def.max_threads = given->threads;
  fol_error error;
  fol_scene *scene = fol_scene_load(given->input, &def, &error);
  bool ok = scene ? act(given, scene) : complain(&error);
  if (ok && !given->json && fol_scene_edit_file(scene).path && !fol_scene_edit_file(scene).found)
    printf("The edit file %s does not exist yet, so there are no edits.\n",
           fol_scene_edit_file(scene).path);
  fol_scene_destroy(scene);
  return ok ? DONE : FAILED;
}

bool check_output(const fol_scene *scene, const char *path) {
  if (!path || !fol_scene_reads(scene, path)) return true;
  fprintf(stderr, "foliage: %s is one of the scene's inputs; choose another output\n", path);
  return false;
}

bool prepare_scene(const options *given, fol_scene *scene) {
  fol_world *world = fol_scene_world(scene);
  return check_output(scene, given->output) &&
         (fol_set_density_scale(world, given->density_scale) || complain(fol_last_error(world)));
}

void begin_json(const options *given, const fol_scene *scene, const char *device_name) {
  fputs("{\n  \"device\": ", stdout);
  print_string(device_name);
  fputs(",\n  \"output\": ", stdout);
  print_string(given->output);
  fol_edit_file edits = fol_scene_edit_file(scene);
  fputs(",\n  \"edits\": ", stdout);
  print_string(edits.path);
  printf(",\n  \"edits_found\": %s,\n", edits.found ? "true" : "false");
}
