// Naming the plant in each pixel. The GPU knows only its cell and slot, so the host generates each
// cell that shows, once.
#include "render/renderer.h"

typedef struct naming {
  fol_renderer *renderer;
  FOL_ARRAY(uint32_t) latest; // for each cell of the culler's table, 1 + its last pixel, or 0
  atomic_bool out_of_memory;
} naming;

// Until they are named, the species of a cell's pixels link each to the one before.
static void name_cell(void *context, size_t cell, uint32_t worker_index) {
  naming *job = context;
  fol_gpu *gpu = job->renderer->gpu;
  fol_prints *prints = &job->renderer->prints;
  fol_worker *worker = &gpu->world->workers[worker_index];
  if (!job->latest.items[cell]) return;
  const fol_planned_cell *planned =
      &gpu->cells.plan.cells.items[job->renderer->culler.listed.items[cell]];
  fol_cell_tally tally;
  fol_plant *plants = NULL;
  uint64_t *ids = fol_allocate_zeroed(gpu->device.host_memory, (FOL_SLOT_MASK + 1) * sizeof *ids);
  if (ids && fol_equip_worker(gpu->world, worker) &&
      fol_generate(worker->generator, &gpu->cells.plan, planned, &tally))
    plants = fol_allocate(gpu->device.host_memory, FOL_MAX_SLOTS * sizeof *plants);
  if (plants) {
    fol_records records = fol_records_on(&worker->generator->bench, tally.placed);
    fol_decode(worker->generator, planned, records, plants);
    for (uint32_t i = 0; i < records.count; i++)
      ids[records.words[3][i] & FOL_SLOT_MASK] = plants[i].id;
    for (uint32_t next = job->latest.items[cell]; next;) {
      uint32_t pixel = next - 1;
      next = prints->species.items[pixel];
      prints->species.items[pixel] = planned->layer->name.species_id;
      prints->plants.items[pixel] = ids[((const fol_source *)prints->sources.mapped)[pixel].slot];
    }
  } else {
    job->out_of_memory = true;
  }
  fol_release(ids);
  fol_release(plants);
}

bool fol_identify_plants(fol_renderer *renderer, size_t pixel_count) {
  fol_device *device = &renderer->gpu->device;
  fol_prints *prints = &renderer->prints;
  const fol_source *sources = prints->sources.mapped;
  size_t cell_count = renderer->culler.listed.count;
  naming job = {.renderer = renderer};
  if (!fol_reserve_in(device->host_memory, &prints->species, pixel_count) ||
      !fol_reserve_in(device->host_memory, &prints->plants, pixel_count) ||
      !fol_reserve_in(device->host_memory, &job.latest, cell_count))
    return fol_fail_memory(device->error);
  memset(job.latest.items, 0, cell_count * sizeof(uint32_t));
  for (uint32_t pixel = 0; pixel < pixel_count; pixel++) {
    uint32_t cell = sources[pixel].cell;
    prints->plants.items[pixel] = 0;
    prints->species.items[pixel] = cell < cell_count ? job.latest.items[cell] : 0;
    if (cell < cell_count) job.latest.items[cell] = pixel + 1;
  }
  fol_run_tasks(renderer->gpu->world->crew.threads, cell_count, SIZE_MAX, name_cell, &job);
  fol_release(job.latest.items);
  return !job.out_of_memory || fol_fail_memory(device->error);
}
