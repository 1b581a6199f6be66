// The foliage program: loads the scene, runs one command on it, and sets the exit status.
#include "commands.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { DONE, FAILED, WRONG_CALL };

bool complain(const fol_error *error) {
  fprintf(stderr, "foliage: %s\n", error->message);
  return false;
}

bool prepare_scene(const options *given, fol_scene *scene) {
  if (given->output && fol_scene_reads(scene, given->output)) {
    fprintf(stderr, "foliage: %s is one of the scene's inputs; choose another output\n",
            given->output);
    return false;
  }
  fol_world *world = fol_scene_world(scene);
  return fol_set_density_scale(world, given->density_scale) || complain(fol_last_error(world));
}

static bool run(const options *given) {
  static bool (*const runners[COMMAND_COUNT])(const options *, fol_scene *) = {
      [SCATTER] = run_scatter, [RENDER] = run_render, [MAP] = run_map, [EXPLAIN] = run_explain};
  fol_error error;
  fol_scene *scene = fol_scene_load(given->scene, &given->world, &error);
  if (!scene) return complain(&error);
  bool ok = runners[given->command](given, scene);
  fol_edit_file edits = fol_scene_edit_file(scene);
  if (ok && !given->json && edits.path && !edits.found)
    printf("The edit file %s does not exist yet, so there are no edits.\n", edits.path);
  fol_scene_destroy(scene);
  return ok;
}

int main(int argc, char **argv) {
  // A limit on file size then fails the write, so that the partial file is removed.
  signal(SIGXFSZ, SIG_IGN);
  options given;
  call outcome = parse_options(argc, argv, &given);
  if (outcome == CALL_WRONG) return WRONG_CALL;
  if (outcome == CALL_RUN && !run(&given)) return FAILED;
  if (fflush(stdout) == 0 && !ferror(stdout)) return DONE;
  fprintf(stderr, "foliage: cannot write to standard output: %s\n", strerror(errno));
  return FAILED;
}
