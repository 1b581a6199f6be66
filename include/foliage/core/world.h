// Worlds, their limits and errors, and what they borrow from an engine.
#ifndef FOLIAGE_CORE_WORLD_H
#define FOLIAGE_CORE_WORLD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_VERSION "0.1.0"

// ---- Limits ------------------------------------------------------------------------------------

#define FOL_MAX_COORDINATE 16.0e6    // metres from the origin, along any axis
#define FOL_MAX_DENSITY 16000.0      // plants per m², after every density scale
#define FOL_MAX_PER_TRIANGLE 1.0e8   // plants on one triangle, likewise
#define FOL_MAX_HEIGHT 32000.0f      // metres; a height sample beyond this is a hole
#define FOL_MAX_SAMPLES (1u << 29)   // in one heightfield
#define FOL_MAX_TRIANGLES (1u << 26) // in one mesh surface; also its most vertices
#define FOL_MAX_MESH_EXTENT 200.0e3  // metres across one mesh surface, after its scale
#define FOL_MAX_CANDIDATES 2.0e11    // that one call may visit
#define FOL_MAX_THREADS 256u

// ---- Errors ------------------------------------------------------------------------------------

typedef enum fol_status {
  FOL_OK,
  FOL_INVALID,       // a value, name or file that makes no sense
  FOL_NOT_FOUND,     // an id, name or file that does not exist
  FOL_OVER_LIMIT,    // more than a stated limit
  FOL_OUT_OF_MEMORY, // on the host or the GPU
  FOL_STOPPED,       // a callback asked to stop
  FOL_SYSTEM,        // the operating system or the graphics driver failed
} fol_status;

typedef struct fol_error {
  fol_status status;
  char field[32];     // the field at fault, as its struct spells it; empty if there is none
  char message[1024]; // for people; names the field and the value
} fol_error;

// ---- Worlds ------------------------------------------------------------------------------------

typedef struct fol_world fol_world;

// Ids are never reused within a world. The null id has the value 0.
typedef struct fol_surface_id {
  uint32_t value;
} fol_surface_id;
typedef struct fol_species_id {
  uint32_t value;
} fol_species_id;
typedef struct fol_volume_id {
  uint32_t value;
} fol_volume_id;

// Half-open: holds min and not max, so regions that share an edge share no plant.
typedef struct fol_region {
  double min_x, min_z, max_x, max_z;
} fol_region;

fol_region fol_everywhere(void);

// Both or neither. They are called from any of the world's threads, at the same time.
typedef struct fol_allocator {
  void *(*allocate)(void *context, size_t size, size_t alignment); // null if it cannot
  void (*release)(void *context, void *memory, size_t size);
  void *context;
} fol_allocator;

// An engine's job system, in place of our threads. Both or neither. `start` may run the job at
// once, later or on any thread; `finish` takes what it returned, and waits until the job has run.
typedef struct fol_jobs {
  void *(*start)(void *context, void (*job)(void *data), void *data);
  void (*finish)(void *context, void *started);
  void *context;
} fol_jobs;

// No field changes any plant.
typedef struct fol_world_def {
  uint32_t max_threads; // the caller's included; no more are used than there is work for
  uint32_t max_lanes;   // the widest of 1, 4, 8 and 16 that this and the processor allow is used
  fol_allocator allocator;
  size_t memory_limit; // bytes, past which calls fail with FOL_OUT_OF_MEMORY. 0 sets none
  fol_jobs jobs;
} fol_world_def;

// A thread of our own for each processor, 16 lanes, and the C library's memory.
fol_world_def fol_default_world(void);

// `def` may be null, for the defaults. Returns null when memory runs out, or if a pair of
// callbacks is half set.
fol_world *fol_world_create(const fol_world_def *def);
void fol_world_destroy(fol_world *world);

// Why the latest failed call on this world failed.
const fol_error *fol_last_error(const fol_world *world);

// Multiplies every density: a quality setting. Lowering it only removes plants. Starts at 1.
bool fol_set_density_scale(fol_world *world, float scale);
float fol_get_density_scale(const fol_world *world);

#ifdef __cplusplus
}
#endif

#endif
