// Streaming cells around some views, and culling them into indirect draws.
#include "base/check.h"
#include "frames/showing.h"
#include "gpu.h"

#include <string.h>

static const uint32_t cull_code[] =
#include "cull.comp.inc"
    ;

_Static_assert(sizeof(fol_instance_words) == sizeof(fol_instance), "one layout on both devices");
_Static_assert(sizeof(fol_draw) == sizeof(VkDrawIndexedIndirectCommand), "likewise");

bool fol_add_subjects(fol_gpu *gpu, fol_culler *culler, fol_species_id species,
                      const fol_species_def *def, uint32_t variant, uint32_t family) {
  for (size_t i = 0; i < culler->subjects.count; i++)
    if (culler->subjects.items[i].species.value == species.value &&
        culler->subjects.items[i].variant == variant)
      return true;
  if (!fol_check_range(gpu->device.error, "variant", variant, 0, fol_variants_of(def) - 1))
    return false;
  for (int by_hand = 0; by_hand < 2; by_hand++)
    if (!fol_push_in(
            gpu->device.host_memory, &culler->subjects,
            (fol_subject){species, variant, by_hand,
                          fol_showing_of(gpu->world, def, variant, by_hand, family * FOL_LEVELS),
                          0}))
      return fol_fail_memory(gpu->device.error);
  return true;
}

static bool choose_species(fol_gpu *gpu, const fol_culler *culler) {
  fol_residency *cells = &gpu->cells;
  size_t count = culler->subjects.count;
  if (!fol_reserve_in(gpu->device.host_memory, &cells->species, count))
    return fol_fail_memory(gpu->device.error);
  bool same = cells->choosy && cells->species.count == count;
  for (size_t i = 0; i < count; i++) {
    same = same && cells->species.items[i].value == culler->subjects.items[i].species.value;
    cells->species.items[i] = culler->subjects.items[i].species;
  }
  cells->species.count = count;
  cells->choosy = true;
  if (!same) cells->revision = cells->layers.revision = 0;
  return true;
}

static bool stream_around(fol_gpu *gpu, const fol_culler *culler, const fol_view *views,
                          size_t view_count) {
  fol_eyes eyes;
  eyes.count = 0;
  if (!choose_species(gpu, culler)) return false;
  bool served = true;
  for (size_t i = 0; i < view_count; i++) {
    if (!fol_add_eye(&eyes, views[i].eye, "eye", gpu->device.error)) return false;
    served = served && fol_plan_serves(&gpu->cells, gpu->world, views[i].eye);
  }
  if (!served || eyes.count < gpu->cells.eyes.count)
    return fol_record_load(gpu, &eyes, fol_everywhere());
  return !gpu->cells.missing || fol_record_fill(gpu);
}

// Holds all of a species' subjects, and usually no others.
typedef struct subject_run {
  uint32_t first, end;
} subject_run;

static subject_run subjects_of(const fol_culler *culler, uint32_t species) {
  subject_run found = {0};
  for (uint32_t i = 0; i < culler->subjects.count; i++)
    if (culler->subjects.items[i].species.value == species)
      found = (subject_run){found.end ? found.first : i, i + 1};
  return found;
}

// Once for each variant that it may hold.
static void list_cell(const fol_gpu *gpu, fol_culler *culler, uint32_t index, subject_run own,
                      fol_listed_cell *table) {
  const fol_planned_cell *planned = &gpu->cells.plan.cells.items[index];
  const fol_stored_cell *stored = fol_find_cell(&gpu->cells.store, planned->signature);
  if (!stored || !stored->filled || !stored->count) return;
  fol_listed_cell cell = {{.address = fol_address_of_slots(gpu, stored->range)},
                          stored->count,
                          fol_placing_of(planned),
                          0};
  uint32_t first = 0, count = 0;
  fol_variants_in(planned, &first, &count);
  for (cell.placing.showing = own.first; cell.placing.showing < own.end; cell.placing.showing++) {
    fol_subject *subject = &culler->subjects.items[cell.placing.showing];
    if (subject->species.value != planned->layer->name.species_id ||
        subject->variant - first >= count ||
        subject->by_hand != (planned->layer->kind == FOL_BY_HAND))
      continue;
    table[culler->listed.count] = cell;
    culler->listed.items[culler->listed.count++] = index;
    subject->slots += stored->count;
    culler->part_count += fol_groups_for(stored->count, FOL_CULL_PART);
  }
}

// The table changes only when the resident cells do, so most frames upload nothing for a cell.
static bool list_cells(fol_gpu *gpu, fol_culler *culler) {
  fol_device *device = &gpu->device;
  const fol_plan *plan = &gpu->cells.plan;
  if (culler->edition == gpu->cells.edition) return true;
  fol_scratch listed;
  size_t size = 0;
  for (size_t i = 0; i < plan->cells.count; i++)
    size += fol_variants_of(plan->cells.items[i].layer->name.species) * sizeof(fol_listed_cell);
  if (!fol_reserve_in(device->host_memory, &culler->listed, size / sizeof(fol_listed_cell)))
    return fol_fail_memory(device->error);
  if (!fol_take_scratch(device, NULL, size, &listed) ||
      !fol_fit_buffer(device, size, FOL_ON_DEVICE, &culler->table))
    return false;
  for (size_t i = 0; i < culler->subjects.count; i++) culler->subjects.items[i].slots = 0;
  culler->listed.count = culler->part_count = 0;
  subject_run own = {0};
  for (uint32_t i = 0; i < plan->cells.count; i++) {
    const fol_layer *layer = plan->cells.items[i].layer;
    if (i == 0 || layer != plan->cells.items[i - 1].layer)
      own = subjects_of(culler, layer->name.species_id);
    list_cell(gpu, culler, i, own, listed.mapped);
  }
  if (size)
    device->vk.CmdCopyBuffer(device->commands, listed.buffer, culler->table.buffer, 1,
                             &(VkBufferCopy){listed.offset, 0, size});
  culler->edition = gpu->cells.edition;
  return true;
}

bool fol_record_streaming(fol_gpu *gpu, fol_culler *culler, const fol_view *views,
                          size_t view_count) {
  return fol_check_range(gpu->device.error, "view_count", (double)view_count, 1, FOL_MAX_VIEWS) &&
         stream_around(gpu, culler, views, view_count) && list_cells(gpu, culler);
}

// Also returns how many instances the view could have at most.
static uint64_t write_showings(const fol_culler *culler, const fol_view_lists *lists, bool shadow,
                               fol_showing *out) {
  uint64_t most = 0;
  for (size_t i = 0; i < culler->subjects.count; i++) {
    const fol_subject *subject = &culler->subjects.items[i];
    const fol_showing *showing = lists->showings ? &lists->showings[i] : &subject->showing;
    out[i] = *showing;
    // A plant is in two levels while one fades into the other.
    if (!shadow || showing->cast_shadows) most += subject->slots * FOL_MIN(showing->level_count, 2);
  }
  return most;
}

static bool prepare_view(fol_device *device, const fol_culler *culler, const fol_view *view,
                         fol_view_lists *lists, fol_cull_pass *pass) {
  fol_viewpoint viewpoint;
  fol_scratch uploaded, showings;
  if (!fol_viewpoint_of(view, &viewpoint, device->error) ||
      !fol_take_scratch(device, &viewpoint, sizeof viewpoint, &uploaded) ||
      !fol_take_scratch(device, NULL, culler->subjects.count * sizeof(fol_showing), &showings))
    return false;
  uint64_t room = write_showings(culler, lists, view->shadow, showings.mapped);
  if (lists->room) room = FOL_MIN(room, lists->room);
  if (room * sizeof(fol_instance) > FOL_MAX_BUFFER)
    return fol_fail(device->error, FOL_OVER_LIMIT, "cull_distance",
                    "%.3g candidates lie within their cull_distance, and the limit for one view is "
                    "%.3g: lower a cull_distance or a density",
                    (double)room, (double)FOL_MAX_BUFFER / sizeof(fol_instance));
  size_t counters = FOL_COUNTED((size_t)pass->batch_count) * sizeof(uint32_t);
  if (!fol_fit_buffer(device, counters, FOL_ON_DEVICE, &lists->counters) ||
      !fol_fit_buffer(device, culler->part_count * sizeof(fol_visible_cell), FOL_ON_DEVICE,
                      &lists->visible_cells) ||
      !fol_fit_buffer(device, room * sizeof(fol_instance), FOL_ON_DEVICE, &lists->instances) ||
      !fol_fit_buffer(device, lists->traced * room * sizeof(fol_source), FOL_ON_DEVICE,
                      &lists->sources) ||
      !fol_fit_buffer(device, culler->draws.count * sizeof(fol_draw), FOL_ON_DEVICE,
                      &lists->commands))
    return false;
  device->vk.CmdFillBuffer(device->commands, lists->counters.buffer, 0, counters, 0);
  pass->view.address = uploaded.address;
  pass->showings.address = showings.address;
  pass->counters.address = lists->counters.address;
  pass->visible_cells.address = lists->visible_cells.address;
  pass->instances.address = lists->instances.address;
  pass->sources.address = lists->sources.address;
  pass->commands.address = lists->commands.address;
  pass->room = (uint32_t)room;
  pass->traced = lists->traced;
  return true;
}

static void record_step(const fol_device *device, const fol_view_lists *lists,
                        const fol_cull_pass *pass) {
  fol_push_constants(device, device->plain_layout, pass, sizeof *pass);
  uint32_t threads = pass->step == FOL_CULL_CELLS ? pass->cell_count
                                                  : FOL_MAX(pass->batch_count, pass->draw_count);
  if (pass->step == FOL_CULL_CELLS || pass->step == FOL_LAY_OUT)
    device->vk.CmdDispatch(device->commands, fol_groups_for(threads, FOL_CULL_GROUP), 1, 1);
  else
    device->vk.CmdDispatchIndirect(device->commands, lists->counters.buffer, 0);
}

bool fol_record_views(fol_gpu *gpu, fol_culler *culler, const fol_view *views, size_t view_count) {
  fol_device *device = &gpu->device;
  fol_cull_pass passes[FOL_MAX_VIEWS];
  fol_scratch draws;
  if (!culler->pipeline)
    culler->pipeline = fol_create_compute(device, device->plain_layout, FOL_SHADER(cull_code), 0);
  if (!culler->pipeline || !fol_take_scratch(device, culler->draws.items,
                                             culler->draws.count * sizeof(fol_draw), &draws))
    return false;
  for (size_t i = 0; i < view_count; i++) {
    passes[i] = (fol_cull_pass){.cells.address = culler->table.address,
                                .draws.address = draws.address,
                                .cell_count = (uint32_t)culler->listed.count,
                                .draw_count = (uint32_t)culler->draws.count,
                                .batch_count = culler->family_count * FOL_LEVELS};
    if (!culler->views[i].resting &&
        !prepare_view(device, culler, &views[i], &culler->views[i], &passes[i]))
      return false;
  }
  device->vk.CmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, culler->pipeline);
  for (uint32_t step = FOL_CULL_CELLS; step <= FOL_WRITE_PLANTS; step++) {
    fol_barrier(device);
    for (size_t i = 0; i < view_count; i++) {
      passes[i].step = step;
      if (!culler->views[i].resting) record_step(device, &culler->views[i], &passes[i]);
    }
  }
  fol_barrier(device);
  return true;
}

void fol_free_culler(fol_device *device, fol_culler *culler) {
  device->vk.DestroyPipeline(device->device, culler->pipeline, NULL);
  for (fol_view_lists *lists = culler->views; lists < culler->views + FOL_MAX_VIEWS; lists++) {
    fol_destroy_buffer(device, &lists->counters);
    fol_destroy_buffer(device, &lists->visible_cells);
    fol_destroy_buffer(device, &lists->instances);
    fol_destroy_buffer(device, &lists->sources);
    fol_destroy_buffer(device, &lists->commands);
  }
  fol_destroy_buffer(device, &culler->table);
  fol_release(culler->subjects.items);
  fol_release(culler->draws.items);
  fol_release(culler->listed.items);
}
