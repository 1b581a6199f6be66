// Making and ending a world, and its settings.
#include "world/world.h"

#include "base/check.h"
#include "base/maths.h"

#include <float.h>
#include <stdlib.h>

fol_world_def fol_default_world(void) {
  return (fol_world_def){.max_threads = fol_processor_count(), .max_lanes = 16};
}

fol_world *fol_world_create(const fol_world_def *def) {
  fol_world_def settings = def ? *def : fol_default_world();
  fol_world *world = calloc(1, sizeof *world);
  if (!world) return NULL;
  uint32_t thread_count = FOL_CLAMP(settings.max_threads, 1, FOL_MAX_THREADS);
  world->density_scale = 1;
  world->crew.kernel = fol_choose_kernel(settings.max_lanes);
  world->crew.threads = fol_threads_create(thread_count);
  world->workers = calloc(thread_count, sizeof *world->workers);
  if (!world->crew.threads || !world->workers) {
    fol_world_destroy(world);
    return NULL;
  }
  world->crew.thread_count = thread_count;
  return world;
}

static void free_things(fol_registry *registry) {
  for (size_t i = 0; i < registry->entries.count; i++) free(registry->entries.items[i].thing);
  free(registry->entries.items);
}

void fol_world_destroy(fol_world *world) {
  if (!world) return;
  fol_threads_destroy(world->crew.threads);
  for (uint32_t i = 0; i < world->crew.thread_count; i++) {
    free(world->workers[i].bench);
    free(world->workers[i].plants);
    free(world->workers[i].bytes.items);
  }
  free(world->workers);
  for (size_t i = 0; i < world->surfaces.entries.count; i++)
    fol_free_surface(world->surfaces.entries.items[i].thing);
  free(world->surfaces.entries.items);
  free_things(&world->species);
  free_things(&world->volumes);
  fol_free_layers(&world->layers);
  fol_free_resident(&world->resident);
  free(world->tallies.items);
  free(world->read_plants.items);
  free(world);
}

const fol_error *fol_last_error(const fol_world *world) { return &world->error; }

bool fol_fail_unknown(fol_error *error, const char *kind, uint32_t id) {
  return fol_fail(error, FOL_NOT_FOUND, NULL, "this world has no %s with the id %u", kind, id);
}

bool fol_set_density_scale(fol_world *world, float scale) {
  if (!fol_check_range(&world->error, "density_scale", scale, 0, FLT_MAX)) return false;
  world->revision += scale != world->density_scale;
  world->density_scale = scale;
  return true;
}

float fol_get_density_scale(const fol_world *world) { return world->density_scale; }

bool fol_equip_worker(fol_worker *worker) {
  if (!worker->bench) worker->bench = malloc(sizeof *worker->bench);
  return worker->bench != NULL;
}
