// Streaming plants: a wave of cells is planned, and threads turn it into batches, which they
// deliver in order. Memory does not grow with the number of plants.
#include "read/scatter.h"

#include "world/world.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { WAVE_SLOTS = 1 << 22, MAX_BYTES_PER_PLANT = 1 << 16 };

typedef struct stream {
  fol_world *world;
  const fol_scatter_def *def;
  const fol_placer *placer;
  fol_error *error;
  const fol_plan *plan;
  fol_entry *sorted;            // the species, in the order of the tallies
  FOL_ARRAY(size_t) batch_ends; // in the plan's cells
  pthread_mutex_t mutex;        // guards the turn, the tallies and the progress
  pthread_cond_t turn_passed;
  size_t turn;           // the next batch to deliver
  double expected, done; // candidates
  _Atomic fol_status status;
} stream;

fol_scatter_def fol_default_scatter(void) { return (fol_scatter_def){.region = fol_everywhere()}; }

const char *fol_rule_name(fol_rule rule) {
  static const char *const names[FOL_RULE_COUNT] = {
      "hole",  "altitude", "slope", "paint",     "aspect",  "curvature", "mask",
      "noise", "near",     "shape", "clearance", "spacing", "hand"};
  return (unsigned)rule < FOL_RULE_COUNT ? names[rule] : "";
}

static fol_cell_tally sift_slots(const uint32_t *slots, uint32_t count, fol_workbench *bench) {
  fol_cell_tally tally = {0};
  for (const uint32_t *slot = slots; slot < slots + 4 * (size_t)count; slot += 4) {
    if (slot[3] & FOL_REJECTED) {
      uint32_t rule = (slot[3] & FOL_SLOT_MASK) - FOL_IN_HOLE;
      if (rule < FOL_RULE_COUNT) tally.rejected[rule]++;
      continue;
    }
    for (int word = 0; word < 4; word++) bench->words[word][tally.placed] = slot[word];
    tally.placed++;
  }
  return tally;
}

static fol_records obtain_cell(stream *out, size_t index, fol_generator *generator,
                               fol_cell_tally *tally) {
  const fol_planned_cell *planned = &out->plan->cells.items[index];
  fol_workbench *bench = &generator->bench;
  fol_records records;
  if (out->placer)
    *tally = sift_slots(out->placer->slots(out->placer->context, index), planned->cell.slot_count,
                        bench);
  else if (fol_find_resident(&out->world->resident, planned->signature, &records, tally))
    return records;
  else if (!fol_generate(generator, out->plan, planned, tally))
    out->status = FOL_OUT_OF_MEMORY;
  return fol_records_on(bench, tally->placed);
}

static bool equip(const stream *out, fol_worker *worker) {
  if (!fol_equip_worker(out->world, worker)) return false;
  if (!out->def->deliver) return true;
  if (!worker->plants)
    worker->plants = fol_allocate(out->world->crew.memory, FOL_MAX_SLOTS * sizeof(fol_plant));
  return worker->plants && fol_reserve_in(out->world->crew.memory, &worker->bytes,
                                          FOL_MAX_SLOTS * out->def->bytes_per_plant);
}

static void add_tally(fol_tally *total, const fol_cell_tally *part) {
  total->placed += part->placed;
  for (int rule = 0; rule < FOL_RULE_COUNT; rule++) total->rejected[rule] += part->rejected[rule];
}

static void wait_for_turn(stream *out, size_t batch) {
  pthread_mutex_lock(&out->mutex);
  while (out->turn != batch) pthread_cond_wait(&out->turn_passed, &out->mutex);
  pthread_mutex_unlock(&out->mutex);
}

static int compare_entry_names(const void *a, const void *b) {
  return strcmp(((const fol_entry *)a)->name, ((const fol_entry *)b)->name);
}

static void finish_batch(stream *out, const char *species, const fol_cell_tally *tally,
                         uint32_t slots) {
  const fol_scatter_def *def = out->def;
  const fol_entry *entry = bsearch(&(fol_entry){.name = species}, out->sorted,
                                   out->world->tallies.count, sizeof *entry, compare_entry_names);
  pthread_mutex_lock(&out->mutex);
  add_tally(&out->world->tallies.items[entry - out->sorted], tally);
  out->done += slots;
  if (def->progress && out->status == FOL_OK &&
      !def->progress(def->context, out->done / FOL_MAX(out->expected, out->done + 1)))
    out->status = FOL_STOPPED;
  out->turn++;
  pthread_mutex_unlock(&out->mutex);
  pthread_cond_broadcast(&out->turn_passed);
}

static double width_of(const fol_planned_cell *first, const fol_planned_cell *end) {
  fol_region all = FOL_NOWHERE;
  for (const fol_planned_cell *planned = first; planned < end; planned++) {
    if (planned->layer != first->layer) return INFINITY;
    all = fol_join_regions(all, fol_region_of_box(&planned->box));
  }
  return FOL_MAX(all.max_x - all.min_x, all.max_z - all.min_z);
}

static void run_batch(void *context, size_t index, uint32_t worker_index) {
  stream *out = context;
  const fol_scatter_def *def = out->def;
  fol_worker *worker = &out->world->workers[worker_index];
  size_t first = index ? out->batch_ends.items[index - 1] : 0;
  const fol_planned_cell *cells = out->plan->cells.items;
  const fol_layer_name *name = &cells[first].layer->name;
  double width = width_of(cells + first, cells + out->batch_ends.items[index]);
  bool skimmed = width <= def->skim_width && name->species->variant_count <= 1;
  if (!equip(out, worker)) out->status = FOL_OUT_OF_MEMORY;

  fol_cell_tally total = {0};
  uint32_t slots = 0;
  for (size_t i = first; i < out->batch_ends.items[index] && out->status == FOL_OK; i++) {
    fol_cell_tally tally;
    fol_records records = obtain_cell(out, i, worker->generator, &tally);
    total.rejected[FOL_RULE_SPACING] +=
        (uint32_t)FOL_MIN((float)tally.placed * cells[i].excess + 0.5f, 1e8f);
    if (skimmed) records.count = records.count && !total.placed;
    if (def->deliver && records.count)
      fol_decode(worker->generator, &cells[i], records, worker->plants + total.placed);
    slots += cells[i].cell.slot_count;
    total.placed += tally.placed;
    for (int rule = 0; rule < FOL_RULE_COUNT; rule++) total.rejected[rule] += tally.rejected[rule];
  }
  if (def->deliver) {
    fol_batch batch = {worker->plants, total.placed, name->species->name, worker->bytes.items,
                       .width = width};
    if (batch.count && def->encode) def->encode(def->context, &batch);
    wait_for_turn(out, index);
    if (batch.count && out->status == FOL_OK && !def->deliver(def->context, &batch))
      out->status = FOL_STOPPED;
  }
  finish_batch(out, name->species->name, &total, slots);
}

// A batch is as many cells of one species as fit in a worker's memory.
static bool form_batches(stream *out) {
  const fol_planned_cell *cells = out->plan->cells.items;
  size_t count = out->plan->cells.count, slots = 0;
  out->batch_ends.count = 0;
  for (size_t i = 0; i < count; i++) {
    slots += cells[i].cell.slot_count;
    if (i + 1 < count && cells[i + 1].layer->name.species == cells[i].layer->name.species &&
        slots + cells[i + 1].cell.slot_count <= FOL_MAX_SLOTS)
      continue;
    if (!fol_push_in(out->world->crew.memory, &out->batch_ends, i + 1)) return false;
    slots = 0;
  }
  return true;
}

static bool run_wave(void *context, fol_plan *plan) {
  stream *out = context;
  if (!plan->cells.count) return true;
  out->plan = plan;
  out->turn = 0;
  if (!form_batches(out)) return fol_fail_memory(out->error);
  if (out->placer && !out->placer->place(out->placer->context, plan)) return false;
  // Decoding and encoding take several times as long as placing.
  uint64_t work = plan->slot_count * (out->def->deliver ? 8 : 1);
  fol_run_tasks(out->world->crew.threads, out->batch_ends.count, fol_workers_for(work), run_batch,
                out);
  if (out->status == FOL_STOPPED)
    return fol_fail(out->error, FOL_STOPPED, NULL, "a callback stopped the scatter");
  return out->status == FOL_OK || fol_fail_memory(out->error);
}

static bool start_tallies(stream *out) {
  fol_world *world = out->world;
  size_t count = world->tallies.count = world->species.entries.count;
  if (!count) return true;
  out->sorted = fol_allocate(world->crew.memory, count * sizeof(fol_entry));
  if (!out->sorted || !fol_reserve_in(world->crew.memory, &world->tallies, count))
    return fol_fail_memory(out->error);
  memcpy(out->sorted, world->species.entries.items, count * sizeof(fol_entry));
  qsort(out->sorted, count, sizeof(fol_entry), compare_entry_names);
  for (size_t i = 0; i < count; i++)
    world->tallies.items[i] = (fol_tally){.species = {out->sorted[i].id}};
  return true;
}

fol_prospect fol_prospect_of(const fol_layer *layer, const fol_claim *claim) {
  double density = claim->density + (layer->canvas ? fol_most_added(layer, &claim->box) : 0);
  if (layer->kind == FOL_ON_MESH) {
    const fol_mesh_node *root = &layer->name.surface->mesh.nodes[1];
    fol_box all = fol_box_of_triangles(&root->bounds);
    density *= (layer->ground.per_triangle ? root->real : (double)root->area) /
               (fol_plan_area(&all) * FOL_STEP * FOL_STEP);
  }
  return (fol_prospect){fol_region_in_world(layer, &claim->box), density};
}

// Claims that overlap share their candidates, so a layer has no more than fit in its span.
static double expect_candidates(const fol_layers *layers, fol_region region) {
  double total = 0;
  for (size_t i = 0; i < layers->layers.count; i++) {
    const fol_layer *layer = &layers->layers.items[i];
    fol_prospect span = {layer->span, 0};
    double sum = 0;
    for (size_t j = 0; j < layer->claim_count; j++) {
      fol_prospect claimed = fol_prospect_of(layer, &layer->claims[j]);
      sum += fol_candidates_in(claimed, region);
      span.density = FOL_MAX(span.density, claimed.density);
    }
    total += FOL_MIN(sum, fol_candidates_in(span, region)) + (double)layer->hand_count;
  }
  return total;
}

bool fol_scatter_with(fol_world *world, const fol_scatter_def *def, const fol_placer *placer,
                      fol_report *report, fol_error *error) {
  if (def->bytes_per_plant > MAX_BYTES_PER_PLANT)
    return fol_fail(error, FOL_OVER_LIMIT, "bytes_per_plant",
                    "bytes_per_plant is %zu, and the limit is %d", def->bytes_per_plant,
                    MAX_BYTES_PER_PLANT);
  stream out = {world,
                def,
                placer,
                error,
                .mutex = PTHREAD_MUTEX_INITIALIZER,
                .turn_passed = PTHREAD_COND_INITIALIZER};
  fol_layers layers = {0};
  fol_plan plan = {world->crew.memory, .spill = run_wave, .spill_context = &out,
                   .spill_slots = WAVE_SLOTS};
  fol_query query = {.region = def->region, .trim = true};
  bool done =
      start_tallies(&out) &&
      fol_build_layers(world, &(fol_selection){def->region, .volume = def->volume}, &layers, error);
  if (done && def->progress) out.expected = expect_candidates(&layers, def->region);
  done = done && fol_plan_cells(&plan, &layers, &query, world->crew.kernel, error) &&
         run_wave(&out, &plan);
  if (done && report) *report = (fol_report){world->tallies.items, world->tallies.count};
  fol_free_plan(&plan);
  fol_free_layers(&layers);
  fol_release(out.sorted);
  fol_release(out.batch_ends.items);
  pthread_cond_destroy(&out.turn_passed);
  pthread_mutex_destroy(&out.mutex);
  return done;
}

bool fol_scatter(fol_world *world, const fol_scatter_def *def, fol_report *report) {
  return fol_scatter_with(world, def, NULL, report, &world->error);
}
