// What a fol_gpu holds: a device, and a world's surfaces and cells on it.
#ifndef FOLIAGE_GPU_H
#define FOLIAGE_GPU_H

#include "cull/cull.h"
#include "world/world.h"

// A surface's arrays on the device.
typedef struct fol_gpu_surface {
  uint64_t edition, sculpt_count; // of the surface, as copied
  fol_buffer data;
  fol_buffer pyramid; // only once it is drawn
} fol_gpu_surface;

// A cell of a plan, and where its slots are to go.
typedef struct fol_order {
  uint32_t cell;
  VkBuffer buffer;
  VkDeviceSize offset;
  VkDeviceAddress slots;
  size_t staged; // if the host places it, where in the upload
} fol_order;

static inline fol_order fol_order_into(uint32_t cell, const fol_buffer *buffer,
                                       VkDeviceSize offset) {
  return (fol_order){cell, buffer->buffer, offset, buffer->address + offset, 0};
}

// A mask, a canvas or, with the serial 0, the tiles of spaced points.
typedef struct fol_gpu_copy {
  uint64_t serial;
  fol_buffer data;
  uint64_t revision, bricks; // of the world and a canvas, as copied
} fol_gpu_copy;

struct fol_gpu {
  fol_device device;
  fol_world *world;
  FOL_ARRAY(fol_gpu_surface) surfaces;
  FOL_ARRAY(fol_gpu_copy) copies;
  uint64_t surfaces_revision; // of the world, when removed ones were last looked for
  VkPipeline place[FOL_WITH_PROGRAM + FOL_ON_MESH + 1]; // by variant, compiled when first needed
  FOL_ARRAY(fol_order) orders;

  fol_residency cells;
  FOL_ARRAY(fol_buffer) blocks; // zeroed where one was given back
  uint64_t pool_slots;
  uint64_t generated_cells;

  // For an engine's frames.
  fol_culler culler;
  FOL_ARRAY(fol_gpu_draw) draws; // that the culler was set up for
  uint64_t draws_revision;       // of the world, likewise
};

// Starts a public call.
static inline fol_device *fol_enter(fol_gpu *gpu, fol_error *error) {
  gpu->device.error = error;
  gpu->device.busy_ms = 0;
  gpu->generated_cells = 0;
  return &gpu->device;
}

// The rest record commands.

// Brings the device's copy of a surface up to date. Null on failure.
fol_gpu_surface *fol_surface_on_device(fol_gpu *gpu, const fol_surface *surface);

// Swaps the host's pointers in a ground for the device's addresses.
fol_ground fol_ground_on_device(fol_ground ground, const fol_gpu_surface *surface);

// Frees the copies of what the world no longer has. The first calls the second.
bool fol_forget_removed_surfaces(fol_gpu *gpu);
bool fol_forget_removed_copies(fol_gpu *gpu);

// Writes the program of a ruled cell, and gives its address on the device.
bool fol_send_program(fol_gpu *gpu, const fol_plan *plan, const fol_planned_cell *planned,
                      uint64_t *address);

// Makes slot_count exact in each cell of gpu->orders, which must be in the plan's order.
void fol_count_slots(const fol_gpu *gpu, fol_plan *plan);

// Generates each cell of gpu->orders.
bool fol_record_placement(fol_gpu *gpu, const fol_plan *plan);

// The part of that for the cells that the host must place.
bool fol_record_uploads(fol_gpu *gpu, const fol_plan *plan);

// Generates the planned cells that are not there, as far as the budget allows.
bool fol_record_fill(fol_gpu *gpu);

// Plans around the eyes or, with none, the region, and then fills.
bool fol_record_load(fol_gpu *gpu, const fol_eyes *eyes, fol_region region);

static inline VkDeviceAddress fol_address_of_slots(const fol_gpu *gpu, fol_range range) {
  return range.count ? gpu->blocks.items[range.block].address + 16 * (VkDeviceSize)range.first : 0;
}

#endif
