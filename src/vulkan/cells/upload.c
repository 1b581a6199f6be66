// Placing on the host the cells that a shader cannot, and copying them to their slots.
#include "gpu.h"

#include <string.h>

typedef struct uploading {
  fol_gpu *gpu;
  const fol_plan *plan;
  char *staging;
  atomic_bool out_of_memory;
} uploading;

// In the shader's form, though with the rejected candidates last.
static void place_order(void *context, size_t index, uint32_t worker_index) {
  uploading *job = context;
  fol_world *world = job->gpu->world;
  const fol_order *order = &job->gpu->orders.items[index];
  const fol_planned_cell *planned = &job->plan->cells.items[order->cell];
  fol_worker *worker = &world->workers[worker_index];
  if (fol_is_for_any_device(planned)) return;
  fol_cell_tally tally;
  if (!fol_equip_worker(world, worker) ||
      !fol_generate(worker->generator, job->plan, planned, &tally)) {
    job->out_of_memory = true;
    return;
  }

  uint32_t rule = 0;
  for (uint32_t slot = 0; slot < planned->cell.slot_count; slot++) {
    uint32_t words[4] = {0, 0, 0, FOL_REJECTED | FOL_UNCLAIMED};
    while (rule < FOL_RULE_COUNT && !tally.rejected[rule]) rule++;
    if (slot < tally.placed) {
      for (int word = 0; word < 4; word++) words[word] = worker->generator->bench.words[word][slot];
    } else if (rule < FOL_RULE_COUNT) {
      words[3] = FOL_REJECTED | (FOL_IN_HOLE + rule);
      tally.rejected[rule]--;
    }
    memcpy(job->staging + order->staged + slot * sizeof words, words, sizeof words);
  }
}

bool fol_record_uploads(fol_gpu *gpu, const fol_plan *plan) {
  fol_device *device = &gpu->device;
  size_t size = 0;
  for (size_t i = 0; i < gpu->orders.count; i++) {
    const fol_planned_cell *planned = &plan->cells.items[gpu->orders.items[i].cell];
    gpu->orders.items[i].staged = size;
    if (!fol_is_for_any_device(planned)) size += 16 * (size_t)planned->cell.slot_count;
  }
  fol_scratch staging;
  if (size == 0) return true;
  if (!fol_take_scratch(device, NULL, size, &staging)) return false;
  uploading job = {gpu, plan, staging.mapped, false};
  fol_run_tasks(gpu->world->crew.threads, gpu->orders.count, fol_workers_for(size / 16),
                place_order, &job);
  if (job.out_of_memory) return fol_fail_memory(device->error);
  for (size_t i = 0; i < gpu->orders.count; i++) {
    const fol_order *order = &gpu->orders.items[i];
    const fol_planned_cell *planned = &plan->cells.items[order->cell];
    VkBufferCopy copy = {staging.offset + order->staged, order->offset,
                         16 * (VkDeviceSize)planned->cell.slot_count};
    if (!fol_is_for_any_device(planned) && copy.size)
      device->vk.CmdCopyBuffer(device->commands, staging.buffer, order->buffer, 1, &copy);
  }
  return true;
}
