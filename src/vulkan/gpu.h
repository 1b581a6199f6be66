// What a fol_gpu holds: a device, and a world's surfaces and cells on it.
#ifndef FOLIAGE_GPU_H
#define FOLIAGE_GPU_H

#include "device/device.h"
#include "place/job.h"
#include "world/world.h"

// A surface's arrays on the device.
typedef struct fol_gpu_surface {
  uint32_t id;
  fol_buffer data;
  fol_buffer pyramid; // only once it is drawn
} fol_gpu_surface;

// A cell of a plan, and where its slots are to go.
typedef struct fol_order {
  uint32_t cell;
  VkDeviceAddress slots;
} fol_order;

struct fol_gpu {
  fol_device device;
  fol_world *world;
  FOL_ARRAY(fol_gpu_surface) surfaces;
  VkPipeline place[FOL_PLAIN_RUNS + 1]; // by variant, compiled when first needed
  FOL_ARRAY(fol_order) orders;

  fol_store store;
  FOL_ARRAY(fol_buffer) blocks; // zeroed where one was given back
  fol_plan plan;                // of the resident cells
  uint64_t generated_cells;
};

// Starts a public call.
static inline fol_device *fol_enter(fol_gpu *gpu, fol_error *error) {
  gpu->device.error = error;
  gpu->device.busy_ms = 0;
  return &gpu->device;
}

// The rest record commands.

// Copies the surface to the device if it is not there. Null on failure.
fol_gpu_surface *fol_surface_on_device(fol_gpu *gpu, const fol_surface *surface);

// Swaps the host's pointers in a ground for the device's addresses.
fol_ground fol_ground_on_device(fol_ground ground, const fol_gpu_surface *surface);

// Frees the copies of surfaces that the world no longer has.
bool fol_forget_removed_surfaces(fol_gpu *gpu);

// Makes slot_count exact in each cell of gpu->orders, which must be in the plan's order.
void fol_count_slots(const fol_gpu *gpu, fol_plan *plan);

// Generates each cell of gpu->orders.
bool fol_record_placement(fol_gpu *gpu, const fol_plan *plan);

// Makes gpu->plan that of the query, and its cells, and no others, resident.
bool fol_record_load(fol_gpu *gpu, fol_query query);

static inline VkDeviceAddress fol_address_of_slots(const fol_gpu *gpu, fol_range range) {
  return range.count ? gpu->blocks.items[range.block].address + 16 * (VkDeviceSize)range.first : 0;
}

#endif
