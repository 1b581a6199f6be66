// Making and ending a world, and its settings.
#include "world/world.h"

#include "base/check.h"
#include "base/maths.h"

#include <float.h>

fol_world_def fol_default_world(void) {
  return (fol_world_def){.max_threads = fol_processor_count(), .max_lanes = 16};
}

// The world holds the books that other allocations are entered in, so it is not in them itself.
#define WORLD_BYTES                                                                                \
  ((sizeof(fol_world) + FOL_ALLOCATION_HEADER - 1) / FOL_ALLOCATION_HEADER * FOL_ALLOCATION_HEADER)

fol_world *fol_world_create(const fol_world_def *def) {
  fol_world_def settings = def ? *def : fol_default_world();
  fol_allocator allocator = settings.allocator;
  if (!allocator.allocate != !allocator.release || !settings.jobs.start != !settings.jobs.finish)
    return NULL;
  if (!allocator.allocate) allocator = fol_system_allocator();
  if (settings.memory_limit && settings.memory_limit < WORLD_BYTES) return NULL;
  fol_world *world = allocator.allocate(allocator.context, WORLD_BYTES, FOL_ALLOCATION_HEADER);
  if (!world) return NULL;
  *world = (fol_world){
      .memory = {allocator, settings.memory_limit, WORLD_BYTES}, .density_scale = 1, .revision = 1};
  fol_memory *memory = &world->memory;
  uint32_t thread_count = FOL_CLAMP(settings.max_threads, 1, FOL_MAX_THREADS);
  world->crew = (fol_crew){.memory = memory,
                           .threads = fol_threads_create(memory, thread_count, settings.jobs),
                           .kernel = fol_choose_kernel(settings.max_lanes)};
  world->resident.cells = fol_new_residency(memory, true);
  world->workers = fol_allocate_zeroed(memory, thread_count * sizeof *world->workers);
  if (!world->crew.threads || !world->workers) {
    fol_world_destroy(world);
    return NULL;
  }
  world->crew.thread_count = thread_count;
  return world;
}

static void free_things(fol_registry *registry) {
  for (size_t i = 0; i < registry->entries.count; i++)
    fol_release(registry->entries.items[i].thing);
  fol_free_registry(registry);
}

void fol_world_destroy(fol_world *world) {
  if (!world) return;
  fol_threads_destroy(world->crew.threads);
  for (uint32_t i = 0; world->workers && i < world->crew.thread_count; i++) {
    fol_free_generator(world->workers[i].generator);
    fol_release(world->workers[i].plants);
    fol_release(world->workers[i].bytes.items);
  }
  fol_release(world->workers);
  for (size_t i = 0; i < world->surfaces.entries.count; i++)
    fol_free_surface(world->surfaces.entries.items[i].thing);
  fol_free_registry(&world->surfaces);
  free_things(&world->species);
  free_things(&world->volumes);
  free_things(&world->masks);
  free_things(&world->shapes);
  fol_release(world->shape_stamps.items);
  fol_free_edits(&world->edits);
  fol_release(world->explanations.items);
  fol_release(world->census.looks.entries);
  fol_release(world->surface_locator.buckets);
  fol_release(world->volume_locator.buckets);
  fol_release(world->shape_locator.buckets);
  fol_release(world->entities.all.items);
  fol_release(world->entities.places.entries);
  fol_free_layers(&world->layers);
  fol_free_resident(&world->resident);
  fol_free_frame_state(&world->frame);
  fol_release(world->tallies.items);
  fol_release(world->read_plants.items);
  fol_release(world->read_distances.items);
  fol_release(world->read_visible.items);
  fol_allocator allocator = world->memory.allocator;
  allocator.release(allocator.context, world, WORLD_BYTES);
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

bool fol_equip_worker(const fol_world *world, fol_worker *worker) {
  if (!worker->generator) worker->generator = fol_new_generator(world->crew);
  return worker->generator != NULL;
}
