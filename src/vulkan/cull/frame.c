// Recording a frame into an engine's own command buffer, for its own draws.
#include "base/check.h"
#include "frames/showing.h"
#include "gpu.h"

#include <string.h>

static bool add_subject(fol_gpu *gpu, const fol_gpu_draw *draw, uint32_t *first_batch) {
  const fol_registry *all = &gpu->world->species;
  const fol_entry *entry = fol_entry_by_id(all, draw->species.value);
  if (!entry) return fol_fail_unknown(gpu->device.error, "species", draw->species.value);
  uint32_t family =
      fol_first_family(gpu->world, (size_t)(entry - all->entries.items), true) + draw->variant;
  *first_batch = FOL_LEVELS * family;
  return fol_add_subjects(gpu, &gpu->culler, draw->species, entry->thing, draw->variant, family);
}

static bool take_draws(fol_gpu *gpu, const fol_gpu_frame *frame) {
  fol_culler *culler = &gpu->culler;
  fol_device *device = &gpu->device;
  size_t size = frame->draw_count * sizeof *frame->draws;
  if (gpu->draws_revision == gpu->world->revision && gpu->draws.count == frame->draw_count &&
      (!size || memcmp(gpu->draws.items, frame->draws, size) == 0))
    return true;
  gpu->draws_revision = culler->edition = culler->subjects.count = 0;
  if (!fol_reserve_in(device->host_memory, &gpu->draws, frame->draw_count) ||
      !fol_reserve_in(device->host_memory, &culler->draws, frame->draw_count))
    return fol_fail_memory(device->error);
  for (size_t i = 0; i < frame->draw_count; i++) {
    const fol_gpu_draw *given = &frame->draws[i];
    uint32_t first_batch = 0;
    if (!fol_check_range(device->error, "lod", given->lod, 0, FOL_IMPOSTOR) ||
        !add_subject(gpu, given, &first_batch))
      return false;
    fol_draw draw = {given->index_count, first_batch + given->lod, given->first_index,
                     given->vertex_offset, 0};
    for (size_t earlier = 0; earlier < i; earlier++)
      if (memcmp(&culler->draws.items[earlier], &draw, sizeof draw) == 0)
        draw.instance_count = FOL_NO_BATCH;
    culler->draws.items[i] = draw;
    gpu->draws.items[i] = *given;
  }
  culler->draws.count = gpu->draws.count = frame->draw_count;
  culler->family_count = fol_first_family(gpu->world, gpu->world->species.entries.count, false);
  gpu->draws_revision = gpu->world->revision;
  return true;
}

bool fol_gpu_record_frame(fol_gpu *gpu, const fol_gpu_frame *frame, fol_gpu_draw_list *lists,
                          fol_error *error) {
  fol_device *device = fol_enter(gpu, error);
  if (!fol_join_commands(device, frame->commands) || !take_draws(gpu, frame) ||
      !fol_record_streaming(gpu, &gpu->culler, frame->views, frame->view_count) ||
      !fol_record_views(gpu, &gpu->culler, frame->views, frame->view_count))
    return false;
  for (size_t i = 0; i < frame->view_count; i++) {
    const fol_view_lists *own = &gpu->culler.views[i];
    lists[i] = (fol_gpu_draw_list){own->instances.buffer, own->instances.address,
                                   own->commands.buffer, !gpu->cells.missing};
  }
  return true;
}
