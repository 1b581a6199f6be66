// A loaded scene with all that draws it, and loading one while the last stays up.
#ifndef FOLIAGE_VIEWER_STAGE_H
#define FOLIAGE_VIEWER_STAGE_H

#include "editor/palette.h"
#include "shell/gpu.h"
#include "view_call.h"

#include <pthread.h>

typedef struct stage {
  fol_scene *scene;
  palette palette;
  fol_gpu *gpu;
  fol_renderer *renderer;
  recorder uploads; // of the models; the main thread runs them
} stage;

void free_stage(const gpu *device, stage *it);

// Keeps a frame from stalling on placement, unless it must be `whole`.
bool budget_stage(const gpu *device, const stage *it, bool whole, fol_error *error);

// The scene's own, but for what the call gives.
bool find_home(const view_call *call, fol_scene *scene, fol_camera *camera, fol_error *error);

typedef struct loader {
  const view_call *call;
  const gpu *device;
  fol_scene *older; // gives up the levels of its unchanged models. May be null
  int64_t began;    // by the files' clock
  pthread_t thread;
  bool busy;
  atomic_bool done;

  bool ok;
  stage made;      // after a failure, its scene still lists the files that were tried
  fol_camera home; // if there is no older scene
  fol_error error;
} loader;

bool start_loading(loader *it, const view_call *call, const gpu *device, fol_scene *older,
                   fol_error *error);

// Waits for the thread. The caller then owns `made`.
void finish_loading(loader *it);

#endif
