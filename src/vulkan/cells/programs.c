// Giving the device a cell's program, and copies of the masks and paint that programs read.
#include "cells/patch.h"
#include "gpu.h"

// Null when memory runs out.
static fol_gpu_copy *copy_with(fol_gpu *gpu, uint64_t serial) {
  for (size_t i = 0; i < gpu->copies.count; i++)
    if (gpu->copies.items[i].serial == serial) return &gpu->copies.items[i];
  if (fol_push_in(gpu->device.host_memory, &gpu->copies, (fol_gpu_copy){.serial = serial}))
    return &gpu->copies.items[gpu->copies.count - 1];
  (void)fol_fail_memory(gpu->device.error);
  return NULL;
}

static bool send_once(fol_gpu *gpu, uint64_t serial, size_t size, float_buffer *data) {
  fol_gpu_copy *copy = copy_with(gpu, serial);
  if (!copy ||
      (!copy->data.buffer && !fol_upload_buffer(&gpu->device, data->at, size, &copy->data)))
    return false;
  data->address = copy->data.address;
  return true;
}

static bool send_mask(fol_gpu *gpu, float_buffer *data) {
  const fol_mask *mask = (const fol_mask *)((const char *)data->at - offsetof(fol_mask, values));
  return send_once(gpu, mask->serial, ((size_t)mask->columns * mask->rows + 1) * sizeof(float),
                   data);
}

// Sends each run of bricks that has changed.
static bool send_paint(fol_gpu *gpu, const fol_canvas *canvas, float_buffer *data) {
  fol_device *device = &gpu->device;
  fol_gpu_copy *copy = copy_with(gpu, canvas->serial);
  if (!copy) return false;
  size_t brick_size = fol_brick_samples(canvas) * sizeof(fol_paint_sample),
         count = canvas->bricks.count;
  if (copy->data.size < count * brick_size) {
    copy->bricks = copy->revision = 0;
    if (!fol_fit_buffer(device, count * brick_size, FOL_ON_DEVICE, &copy->data)) return false;
  }
  for (size_t first = 0, end = 0; copy->revision != gpu->world->revision && first < count;
       first = ++end) {
    while (end < count && (end >= copy->bricks || canvas->brick_stamps.items[end] > copy->revision))
      end++;
    fol_scratch bricks;
    if (end == first) continue;
    if (!fol_take_scratch(device, (const char *)canvas->samples.items + first * brick_size,
                          (end - first) * brick_size, &bricks))
      return false;
    device->vk.CmdCopyBuffer(
        device->commands, bricks.buffer, copy->data.buffer, 1,
        &(VkBufferCopy){bricks.offset, first * brick_size, (end - first) * brick_size});
  }
  copy->revision = gpu->world->revision;
  copy->bricks = count;
  data->address = copy->data.address;
  return true;
}

static bool send_data(fol_gpu *gpu, const fol_layer *layer, fol_op *op) {
  if (op->kind == FOL_OP_PAINT) return send_paint(gpu, layer->canvas, &op->data);
  if (op->kind != FOL_OP_HOLLOW) return !op->data.at || send_mask(gpu, &op->data);
  const fol_gpu_surface *surface = fol_surface_on_device(gpu, layer->name.surface);
  if (surface) op->data.address = surface->data.address;
  return surface != NULL;
}

static bool send_list(fol_device *device, const void *items, size_t size, uint64_t *address) {
  fol_scratch sent = {0};
  bool done = !size || fol_take_scratch(device, items, size, &sent);
  *address = sent.address;
  return done;
}

bool fol_send_program(fol_gpu *gpu, const fol_plan *plan, const fol_planned_cell *planned,
                      uint64_t *address) {
  fol_device *device = &gpu->device;
  fol_worker *worker = &gpu->world->workers[0];
  if (!fol_equip_worker(gpu->world, worker) ||
      !fol_prepare_program(worker->generator, plan, planned))
    return fol_fail_memory(device->error);
  fol_script *script = &worker->generator->script;
  fol_program *program = &script->program;
  for (size_t i = 0; i < script->ops.count; i++)
    if (!send_data(gpu, planned->layer, &script->ops.items[i])) return false;
  return (!program->tiling.side || send_once(gpu, 0, fol_tile_bytes, &program->tiles)) &&
         send_list(device, script->ops.items, script->ops.count * sizeof(fol_op),
                   &program->ops.address) &&
         send_list(device, script->segments.items, script->segments.count * sizeof(fol_segment),
                   &program->segments.address) &&
         send_list(device, script->rows.items, script->rows.count * sizeof(fol_row),
                   &program->rows.address) &&
         send_list(device, program, sizeof *program, address);
}

static bool world_has(const fol_world *world, uint64_t serial) {
  bool has = serial == 0;
  for (size_t i = 0; i < world->masks.entries.count; i++)
    has |= ((const fol_mask *)world->masks.entries.items[i].thing)->serial == serial;
  for (size_t i = 0; i < world->edits.canvases.count; i++)
    has |= world->edits.canvases.items[i]->serial == serial;
  return has;
}

bool fol_forget_removed_copies(fol_gpu *gpu) {
  for (size_t i = gpu->copies.count; i-- > 0;) {
    fol_gpu_copy *copy = &gpu->copies.items[i];
    if (world_has(gpu->world, copy->serial)) continue;
    if (!fol_retire_buffer(&gpu->device, &copy->data)) return false;
    *copy = gpu->copies.items[--gpu->copies.count];
  }
  return true;
}
