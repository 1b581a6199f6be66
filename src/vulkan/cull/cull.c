// Culling the resident cells into indirect instanced draws.
#include "cull/cull.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t cull_code[] =
#include "cull.comp.inc"
    ;

static fol_view_cell view_of_cell(const fol_gpu *gpu, const fol_planned_cell *planned,
                                  const double eye[3]) {
  const fol_stored_cell *stored = fol_find_cell(&gpu->store, planned->signature);
  fol_view_cell cell = {.slots.address = fol_address_of_slots(gpu, stored->range),
                        .slot_count = stored->count};
  for (int axis = 0; axis < 3; axis++) {
    const double step = 1.0 / FOL_STEPS_PER_METRE;
    double steps = (eye[axis] - planned->layer->origin[axis]) / step;
    double in_cell = steps - (double)planned->base[axis];
    cell.origin_steps[axis] = (int32_t)FOL_CLAMP(in_cell, -0x1p30, 0x1p30);
    cell.remainder[axis] = (float)((cell.origin_steps[axis] - in_cell) * step);
    cell.min[axis] = (float)(((double)planned->box.min[axis] - steps) * step);
    cell.max[axis] = (float)(((double)planned->box.max[axis] - steps) * step);
  }
  return cell;
}

static uint32_t subject_of(const fol_culler *culler, const fol_layer *layer) {
  uint32_t index = 0;
  while (index < culler->subjects.count &&
         culler->subjects.items[index].species.value != layer->name.species_id)
    index++;
  return index;
}

static bool list_cells(fol_gpu *gpu, fol_culler *culler, const double eye[3], fol_cull_pass *pass) {
  fol_scratch cells;
  if (!fol_take_scratch(&gpu->device, NULL, gpu->plan.cells.count * sizeof(fol_view_cell), &cells))
    return false;
  if (!fol_reserve(&culler->batch_ends, culler->batch_count + 1))
    return fol_fail_memory(gpu->device.error);
  uint64_t *ends = culler->batch_ends.items;
  memset(ends, 0, (culler->batch_count + 1) * sizeof *ends);
  pass->cells.address = cells.address;
  uint32_t subject = 0;
  for (size_t i = 0; i < gpu->plan.cells.count; i++) {
    const fol_planned_cell *planned = &gpu->plan.cells.items[i];
    if (i == 0 || planned->layer != planned[-1].layer) subject = subject_of(culler, planned->layer);
    if (subject == culler->subjects.count) continue;
    fol_view_cell cell = view_of_cell(gpu, planned, eye);
    cell.species = subject;
    if (cell.slot_count) ((fol_view_cell *)cells.mapped)[pass->cell_count++] = cell;
    ends[culler->subjects.items[subject].batch + 1] += cell.slot_count;
  }
  for (uint32_t batch = 0; batch < culler->batch_count; batch++) ends[batch + 1] += ends[batch];
  return true;
}

static bool list_species(fol_gpu *gpu, const fol_culler *culler, fol_cull_pass *pass) {
  fol_scratch all;
  if (!fol_take_scratch(&gpu->device, NULL, culler->subjects.count * sizeof(fol_view_species),
                        &all))
    return false;
  pass->species.address = all.address;
  for (size_t i = 0; i < culler->subjects.count; i++) {
    const fol_subject *subject = &culler->subjects.items[i];
    const fol_species_def *def = fol_get_species(gpu->world, subject->species);
    if (def)
      ((fol_view_species *)all.mapped)[i] =
          (fol_view_species){fol_habit_of(def), subject->center_height,
                             subject->radius,   FOL_MIN(def->cull_distance, 1e18f),
                             subject->batch,    (uint32_t)culler->batch_ends.items[subject->batch]};
  }
  return true;
}

static bool prepare_lists(fol_device *device, fol_culler *culler, fol_cull_pass *pass) {
  uint64_t capacity = culler->batch_ends.items[culler->batch_count];
  if (capacity * sizeof(fol_instance) > FOL_MAX_BUFFER)
    return fol_fail(device->error, FOL_OVER_LIMIT, "cull_distance",
                    "%.3g candidates lie within their cull_distance, and the limit for one view is "
                    "%.3g: lower a cull_distance or a density",
                    (double)capacity, (double)FOL_MAX_BUFFER / sizeof(fol_instance));
  size_t draws_size = culler->draws.count * sizeof(fol_draw);
  for (size_t i = 0; i < culler->draws.count; i++) {
    fol_draw *draw = &culler->draws.items[i];
    draw->first_instance = (uint32_t)culler->batch_ends.items[draw->batch];
  }
  fol_scratch draws;
  if (!fol_fit_buffer(device, (FOL_FIRST_BATCH_COUNT + culler->batch_count) * sizeof(uint32_t),
                      FOL_ON_DEVICE, &culler->counters) ||
      !fol_fit_buffer(device, pass->cell_count * sizeof(uint32_t), FOL_ON_DEVICE,
                      &culler->visible_cells) ||
      !fol_fit_buffer(device, capacity * sizeof(fol_instance), FOL_ON_DEVICE, &culler->instances) ||
      !fol_fit_buffer(device, draws_size, FOL_ON_DEVICE, &culler->commands) ||
      !fol_take_scratch(device, culler->draws.items, draws_size, &draws))
    return false;
  device->vk.CmdFillBuffer(device->commands, culler->counters.buffer, 0, VK_WHOLE_SIZE, 0);
  if (draws_size)
    device->vk.CmdCopyBuffer(device->commands, draws.buffer, culler->commands.buffer, 1,
                             &(VkBufferCopy){draws.offset, 0, draws_size});
  pass->counters.address = culler->counters.address;
  pass->visible_cells.address = culler->visible_cells.address;
  pass->instances.address = culler->instances.address;
  pass->draws.address = culler->commands.address;
  pass->draw_count = (uint32_t)culler->draws.count;
  return true;
}

bool fol_record_cull(fol_gpu *gpu, fol_culler *culler, const double eye[3],
                     const fol_float4 planes[4]) {
  fol_device *device = &gpu->device;
  fol_cull_pass pass = {0};
  memcpy(pass.planes, planes, sizeof pass.planes);
  if (!list_cells(gpu, culler, eye, &pass) || !list_species(gpu, culler, &pass) ||
      !prepare_lists(device, culler, &pass))
    return false;
  fol_push_constants(device, device->plain_layout, &pass, sizeof pass);
  for (uint32_t step = FOL_CULL_CELLS; step <= FOL_FILL_DRAWS; step++) {
    if (!culler->steps[step])
      culler->steps[step] =
          fol_create_compute(device, device->plain_layout, FOL_SHADER(cull_code), step);
    if (!culler->steps[step]) return false;
    fol_barrier(device);
    device->vk.CmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                               culler->steps[step]);
    uint32_t threads = step == FOL_CULL_CELLS ? pass.cell_count : pass.draw_count;
    if (step == FOL_CULL_PLANTS)
      device->vk.CmdDispatchIndirect(device->commands, culler->counters.buffer, 0);
    else
      device->vk.CmdDispatch(device->commands, fol_groups_for(threads, FOL_CULL_GROUP), 1, 1);
  }
  fol_barrier(device);
  return true;
}

void fol_free_culler(fol_device *device, fol_culler *culler) {
  for (size_t step = 0; step < FOL_COUNT_OF(culler->steps); step++)
    device->vk.DestroyPipeline(device->device, culler->steps[step], NULL);
  fol_destroy_buffer(device, &culler->counters);
  fol_destroy_buffer(device, &culler->visible_cells);
  fol_destroy_buffer(device, &culler->instances);
  fol_destroy_buffer(device, &culler->commands);
  free(culler->subjects.items);
  free(culler->draws.items);
  free(culler->batch_ends.items);
}
