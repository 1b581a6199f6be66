// Dispatching the placement shader over a list of cells.
#include "gpu.h"

static const uint32_t place_code[] =
#include "place.comp.inc"
    ;

enum {
  ORDERS_PER_TASK = 256,
  GROUPS_TO_FILL_A_GPU = 2048, // with fewer cells than this, several groups share each
  MOST_GROUPS_PER_CELL = 16,
};

typedef struct counting {
  const fol_gpu *gpu;
  fol_plan *plan;
} counting;

static void count_some(void *context, size_t task, uint32_t worker) {
  (void)worker;
  const counting *job = context;
  const fol_gpu *gpu = job->gpu;
  size_t end = FOL_MIN((task + 1) * ORDERS_PER_TASK, gpu->orders.count);
  for (size_t i = task * ORDERS_PER_TASK; i < end; i++) {
    fol_planned_cell *planned = &job->plan->cells.items[gpu->orders.items[i].cell];
    if (planned->cell.triangle_count > 1)
      planned->cell.slot_count =
          gpu->world->crew.kernel->lay_out_run(&planned->layer->ground, &planned->cell, NULL);
  }
}

void fol_count_slots(const fol_gpu *gpu, fol_plan *plan) {
  size_t tasks = fol_groups_for(gpu->orders.count, ORDERS_PER_TASK);
  fol_run_tasks(gpu->world->crew.threads, tasks, tasks / 2, count_some, &(counting){gpu, plan});
}

static bool bind_layer(fol_gpu *gpu, const fol_layer *layer, uint32_t variant, fol_ground *ground) {
  fol_device *device = &gpu->device;
  *ground = layer->ground;
  if (layer->name.surface) {
    const fol_gpu_surface *surface = fol_surface_on_device(gpu, layer->name.surface);
    if (!surface) return false;
    *ground = fol_ground_on_device(layer->ground, surface);
  }
  VkPipeline *pipeline = &gpu->place[variant];
  if (!*pipeline)
    *pipeline = fol_create_compute(device, device->plain_layout, FOL_SHADER(place_code), variant);
  if (!*pipeline) return false;
  device->vk.CmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipeline);
  return true;
}

bool fol_record_placement(fol_gpu *gpu, const fol_plan *plan) {
  fol_device *device = &gpu->device;
  const fol_order *orders = gpu->orders.items;
  size_t count = gpu->orders.count;
  if (count == 0) return true;
  if (!fol_record_uploads(gpu, plan)) return false;
  fol_scratch jobs, filters;
  if (!fol_take_scratch(device, NULL, count * sizeof(fol_place_job), &jobs) ||
      !fol_take_scratch(device, plan->filters.items, plan->filters.count * sizeof(fol_filter),
                        &filters))
    return false;

  bool ruled = false;
  for (size_t i = 0; i < count; i++) {
    const fol_planned_cell *planned = &plan->cells.items[orders[i].cell];
    fol_place_job job = {.cell = planned->cell, .slots.address = orders[i].slots};
    ruled |= planned->ruled;
    if (planned->ruled && fol_is_for_any_device(planned) &&
        !fol_send_program(gpu, plan, planned, &job.program.address))
      return false;
    ((fol_place_job *)jobs.mapped)[i] = job;
  }
  if (ruled) fol_barrier(device);

  for (size_t first = 0, end = 0; first < count; first = end) {
    const fol_planned_cell *leader = &plan->cells.items[orders[first].cell];
    const fol_layer *layer = leader->layer;
    uint32_t variant = FOL_PLAIN_RUNS;
    for (; end < FOL_MIN(count, first + FOL_MAX_GROUPS); end++) {
      const fol_planned_cell *planned = &plan->cells.items[orders[end].cell];
      if (planned->layer != layer || planned->ruled != leader->ruled ||
          planned->struck != leader->struck)
        break;
      if (planned->cell.triangle_count <= 1 || planned->cell.filter_count > 1)
        variant = layer->kind;
    }
    if (!fol_is_for_any_device(leader)) continue;
    if (leader->ruled) variant = FOL_WITH_PROGRAM + layer->kind;
    fol_place_constants pass = {.jobs.address = jobs.address + first * sizeof(fol_place_job),
                                .filters.address = filters.address};
    if (!bind_layer(gpu, layer, variant, &pass.ground)) return false;
    fol_push_constants(device, device->plain_layout, &pass, sizeof pass);
    // The groups that share a mesh's cell each prepare all its triangles, so fewer pay there.
    size_t wanted = layer->kind == FOL_ON_MESH ? GROUPS_TO_FILL_A_GPU / 4 : GROUPS_TO_FILL_A_GPU;
    uint32_t groups = (uint32_t)FOL_CLAMP(wanted / count, 1, MOST_GROUPS_PER_CELL);
    device->vk.CmdDispatch(device->commands, groups, (uint32_t)(end - first), 1);
  }
  return true;
}
