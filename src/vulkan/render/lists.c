// The lists that each lens draws from. They start with room for most pictures, and grow when the
// GPU reports that one needed more.
#include "render/renderer.h"

enum {
  FIRST_ROOM = 1 << 20,
  FIRST_SHADOW_ROOM = 1 << 17,
  FIRST_QUEUE_ROOM = 1 << 15,
  MOST_QUEUE_ROOM = 1 << 22
};

bool fol_fit_lens(fol_renderer *renderer, uint32_t index) {
  fol_device *device = &renderer->gpu->device;
  fol_lens_lists *lists = &renderer->lists[index];
  fol_lens *lens = &renderer->frame.lenses[index];
  const uint32_t *first_figure = renderer->frame.first_figure;
  uint32_t queued = 0;
  for (uint32_t kind = 0; kind < FOL_KINDS; kind++)
    for (uint32_t queue = 0; queue < FOL_QUEUES; queue++) {
      uint32_t *room = &lists->rooms[kind][queue];
      if (!*room && first_figure[kind] < first_figure[kind + 1]) *room = FIRST_QUEUE_ROOM;
      lens->queues[kind][queue] = (fol_queue){queued, *room};
      queued += *room;
    }
  VkDeviceSize tiles =
      (VkDeviceSize)fol_groups_for(lens->width, FOL_LARGEST_TILE) *
      fol_groups_for(lens->height, FOL_LARGEST_TILE) *
      (FOL_LARGEST_TILE * FOL_LARGEST_TILE / (FOL_SMALLEST_TILE * FOL_SMALLEST_TILE) * 4 / 3);
  VkDeviceSize figures = first_figure[FOL_KINDS],
               texels = index ? (VkDeviceSize)lens->width * lens->height : 0;
  if (!fol_fit_buffer(device, (figures + 1) * sizeof(uint32_t), FOL_ON_DEVICE, &lists->first_ids) ||
      !fol_fit_buffer(device, figures * sizeof(fol_draw), FOL_ON_DEVICE, &lists->draws) ||
      !fol_fit_buffer(device, queued * sizeof(uint32_t), FOL_ON_DEVICE, &lists->queued) ||
      !fol_fit_buffer(device, sizeof(uint32_t[FOL_NEED_TILES]), FOL_ON_DEVICE, &lists->needs) ||
      !fol_fit_buffer(device, tiles * sizeof(uint32_t), FOL_ON_DEVICE, &lists->pyramid) ||
      !fol_fit_buffer(device, texels * sizeof(uint32_t), FOL_ON_DEVICE, &lists->shadows))
    return false;
  lens->instances.address = renderer->culler.views[index].instances.address;
  lens->counters.address = renderer->culler.views[index].counters.address;
  lens->first_ids.address = lists->first_ids.address;
  lens->draws.address = lists->draws.address;
  lens->work.address = renderer->work.address + index * sizeof(fol_raster_work[FOL_KINDS]);
  lens->queued.address = lists->queued.address;
  lens->needs.address = lists->needs.address;
  lens->pyramid.address = lists->pyramid.address;
  lens->shadows.address = lists->shadows.address;
  return true;
}

bool fol_record_lists(fol_renderer *renderer, const fol_picture_def *def) {
  fol_gpu *gpu = renderer->gpu;
  fol_culler *culler = &renderer->culler;
  fol_view views[FOL_LENSES];
  if (!fol_update_cast(renderer)) return false;
  fol_aim_lenses(renderer, def, views);
  if (!fol_cast_shadows(renderer) || !fol_record_streaming(gpu, culler, views, 1) ||
      !fol_record_cover(renderer, def))
    return false;
  fol_end_pass(renderer, FOL_PASS_PLACE);
  renderer->receipts[gpu->device.submission].lenses = renderer->frame.drawing;
  uint32_t count = 1 + renderer->frame.cascade_count;
  renderer->frame.traced = (def->outputs & FOL_OUTPUT_IDS) != 0;
  culler->views[0].traced = renderer->frame.traced || def->guides.overlay == FOL_OVERLAY_CELLS;
  for (uint32_t i = 0; i < count; i++) {
    if (!culler->views[i].room) culler->views[i].room = i ? FIRST_SHADOW_ROOM : FIRST_ROOM;
    culler->views[i].resting = !(renderer->frame.drawing >> i & 1);
  }
  if (!fol_record_views(gpu, culler, views, count)) return false;
  renderer->frame.sources.address = culler->views[0].sources.address;
  for (uint32_t i = 0; i < count; i++)
    if (!fol_fit_lens(renderer, i)) return false;
  return true;
}

static uint32_t first_query(const fol_renderer *renderer) {
  return renderer->gpu->device.submission * (FOL_PASS_COUNT + 1);
}

void fol_start_receipt(fol_renderer *renderer) {
  const fol_device *device = &renderer->gpu->device;
  fol_receipt *receipt = &renderer->receipts[device->submission];
  receipt->lenses = receipt->passes = 0;
  receipt->split = 0;
  device->vk.CmdResetQueryPool(device->commands, renderer->clock, first_query(renderer),
                               FOL_PASS_COUNT + 1);
  device->vk.CmdWriteTimestamp2(device->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                renderer->clock, first_query(renderer));
}

// Of several samples in one submission, the first is timed.
void fol_end_pass(fol_renderer *renderer, fol_pass pass) {
  const fol_device *device = &renderer->gpu->device;
  fol_receipt *receipt = &renderer->receipts[device->submission];
  if (receipt->passes >> pass & 1) return;
  receipt->passes |= 1u << pass;
  device->vk.CmdWriteTimestamp2(device->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                renderer->clock, first_query(renderer) + 1 + pass);
}

bool fol_end_receipt(fol_renderer *renderer) {
  fol_device *device = &renderer->gpu->device;
  fol_receipt *receipt = &renderer->receipts[device->submission];
  if (!fol_fit_buffer(device, renderer->work.size, FOL_FOR_READBACK, &receipt->work)) return false;
  device->vk.CmdCopyBuffer(device->commands, renderer->work.buffer, receipt->work.buffer, 1,
                           &(VkBufferCopy){.size = renderer->work.size});
  fol_barrier(device);
  receipt->lenses |= renderer->frame.drawing;
  for (uint32_t i = 0; i < FOL_LENSES; i++) receipt->rooms[i] = renderer->culler.views[i].room;
  return true;
}

static void add_times(const fol_renderer *renderer, const fol_receipt *receipt,
                      fol_picture_stats *stats) {
  const fol_device *device = &renderer->gpu->device;
  uint64_t ticks[FOL_PASS_COUNT + 1] = {0}, last = 0;
  // Those of passes that did not run are not ready, and stay as they are.
  device->vk.GetQueryPoolResults(device->device, renderer->clock, first_query(renderer),
                                 FOL_PASS_COUNT + 1, sizeof ticks, ticks, sizeof *ticks,
                                 VK_QUERY_RESULT_64_BIT);
  last = ticks[0];
  for (int pass = 0; pass < FOL_PASS_COUNT; pass++) {
    if (!(receipt->passes >> pass & 1) || ticks[1 + pass] < last) continue;
    stats->pass_ms[pass] +=
        (double)(ticks[1 + pass] - last) * device->properties.limits.timestampPeriod / 1e6;
    last = ticks[1 + pass];
  }
}

// A picture that nobody waits for cannot be drawn again, so its lists keep twice what it used.
static uint64_t with_headroom(const fol_renderer *renderer, uint64_t room, uint64_t used) {
  uint64_t needed = renderer->gpu->device.frames_in_flight ? 2 * used : used;
  return needed > room ? needed + needed / 16 : room;
}

bool fol_read_receipt(fol_renderer *renderer, fol_picture_stats *stats) {
  const fol_receipt *receipt = &renderer->receipts[renderer->gpu->device.submission];
  const fol_raster_work *work = receipt->work.mapped;
  if (!(receipt->passes >> FOL_PASS_BLEND & 1) || !work) return true;
  add_times(renderer, receipt, stats);
  const double *times = stats->pass_ms;
  fol_time_split(&renderer->split, receipt->split,
                 times[FOL_PASS_SMALL_TRIANGLES] + times[FOL_PASS_LARGE_TRIANGLES] +
                     times[FOL_PASS_LATE_TRIANGLES]);
  stats->visible_plants = work->visible;
  stats->meshes = work[FOL_MESH].plants;
  stats->impostors = work[FOL_BILLBOARD].plants;
  stats->tufts = work[FOL_BLADES].plants;
  stats->blades = work[FOL_BLADES].blades;
  stats->draws = renderer->frame.first_figure[FOL_GROUND_MESH];
  stats->complete = !renderer->gpu->cells.missing;
  bool fitted = true;
  for (uint32_t i = 0; i < FOL_LENSES; i++) {
    if (!(receipt->lenses >> i & 1)) continue;
    work = (const fol_raster_work *)receipt->work.mapped + (size_t)i * FOL_KINDS;
    uint64_t wanted = 0, triangles = 0;
    for (uint32_t kind = 0; kind < FOL_KINDS; kind++, work++) {

      wanted += work->wanted;
      triangles += work->triangles;
      fitted &= 3 * work->queues[FOL_LARGE].count == work->queues[FOL_LARGE].command[0];
      // A triangle that finds any other queue full is drawn at once.
      uint32_t *rooms = renderer->lists[i].rooms[kind];
      for (uint32_t queue = 0; queue < FOL_QUEUES; queue++)
        rooms[queue] = (uint32_t)with_headroom(
            renderer, rooms[queue],
            queue == FOL_LARGE ? work->queues[queue].count
                               : FOL_MIN(work->queues[queue].count, MOST_QUEUE_ROOM));
    }
    fitted &= wanted <= receipt->rooms[i];
    renderer->culler.views[i].room =
        with_headroom(renderer, renderer->culler.views[i].room, wanted);
    if (i == 0) stats->triangles = triangles;
    stats->complete &=
        triangles + FOL_FIRST_FIELD + renderer->frame.field_count < FOL_MOST_TRIANGLES;
  }
  return fitted;
}
