// Culling the cells in range into batches, and writing a batch's instances. A cell that a view sees
// whole is only named; just those at an edge, or between levels, have their plants tested.
#include "base/check.h"
#include "frames/showing.h"
#include "place/lanes.h"
#include "rules/view.h"
#include "world/world.h"

// Plants that are worth another thread.
enum { TESTS_PER_WORKER = 1 << 15, WRITES_PER_WORKER = 1 << 15 };

// Returns how many plants it leaves to be tested.
static uint32_t sight_cell(fol_frame_state *frame, uint32_t view_index, uint32_t cell,
                           uint32_t variant) {
  const fol_viewpoint *view = &frame->views[view_index].viewpoint;
  const fol_shown_cell *shown = &frame->cells.items[cell];
  uint32_t showing = shown->placing.showing + variant;
  const fol_showing *look = &frame->showings.items[showing];
  cell_sight sight =
      sight_of_cell(*view, *look, shown->placing, shift_between(view->origin, shown->placing.base));
  if (!sight.seen) return 0;
  // Widened, so that rounding never puts a plant in a level that its cell was not given.
  float nearest = sqrtf(sight.nearest) * view->lod_scale / look->habit.max_scale * 0.9999f;
  float farthest = sqrtf(sight.farthest) * view->lod_scale / look->habit.min_scale * 1.0001f;
  uint32_t first = (uint32_t)level_at(*look, nearest),
           last = (uint32_t)ceilf(level_at(*look, farthest));
  fol_sighting *it = &frame->sightings.items[frame->sightings.count++];
  *it = (fol_sighting){cell,
                       view_index,
                       showing,
                       sight.crossed,
                       first,
                       last - first + 1,
                       .counts = {shown->records.count}};
  float thinness = sight.farthest * look->per_thin_square;
  it->solid = first == last && in_range(*look, sight.farthest, thinness) &&
              presence_of(*look, 0, sight.farthest, 1, thinness).here == FOL_FADE_STEPS;
  if (!sight.crossed && shown->variants == 1 && first == last &&
      in_range(*look, sight.farthest, thinness))
    return 0;
  frame->to_sift.items[frame->to_sift.count++] = (uint32_t)frame->sightings.count - 1;
  it->masks = frame->masks.items + frame->masks.count;
  frame->masks.count += it->levels * fol_mask_words(shown->records.count);
  return shown->records.count;
}

static void sift_cell(void *context, size_t index, uint32_t worker) {
  (void)worker;
  const fol_world *world = context;
  fol_sighting *it = &world->frame.sightings.items[world->frame.to_sift.items[index]];
  fol_glimpse glimpse =
      fol_glimpse_of(&world->frame, &world->frame.views[it->view].viewpoint, it->cell, it->showing);
  world->crew.kernel->sight->sift(&glimpse, it->planes, it->first_level, it->levels, it->masks,
                                  it->counts);
}

// The first pass only counts each batch's spans and plants; the second, with `spans`, fills them
// in.
static void deal_spans(fol_frame_state *frame, const fol_sighting *it, fol_draw_batch *batches,
                       fol_span *spans) {
  const fol_shown_cell *shown = &frame->cells.items[it->cell];
  const fol_showing *look = &frame->showings.items[it->showing];
  for (uint32_t i = 0; i < it->levels; i++) {
    if (!it->counts[i]) continue;
    fol_draw_batch *batch = &batches[look->batches[it->first_level + i]];
    if (spans) {
      size_t at = (size_t)(batch->spans - spans) + batch->span_count;
      bool all = it->counts[i] == shown->records.count;
      spans[at] =
          (fol_span){shown->id, all ? NULL : it->masks + i * fol_mask_words(shown->records.count),
                     it->counts[i]};
      frame->sources.items[at] = (fol_span_source){it->cell, it->showing, it->first_level + i,
                                                   it->solid, batch->first + batch->count};
    }
    batch->span_count++;
    batch->count += it->counts[i];
  }
}

static fol_draw_list list_batches(fol_world *world, fol_culled_view *view,
                                  const fol_sighting *first, const fol_sighting *end) {
  fol_frame_state *frame = &world->frame;
  fol_draw_batch *batches = frame->batches.items + frame->batches.count;
  size_t possible = frame->families.count * FOL_LEVELS, used = 0;
  memset(batches, 0, possible * sizeof *batches);
  for (const fol_sighting *it = first; it < end; it++) deal_spans(frame, it, batches, NULL);
  view->first_span = frame->spans.count;
  view->instance_count = 0;
  for (size_t i = 0; i < possible; i++) {
    fol_draw_batch counted = batches[i];
    batches[i] = frame->families.items[i / FOL_LEVELS];
    batches[i].lod = (uint32_t)(i % FOL_LEVELS);
    batches[i].first = view->instance_count;
    batches[i].spans = frame->spans.items + frame->spans.count;
    view->instance_count += counted.count;
    frame->spans.count += counted.span_count;
  }
  view->span_count = frame->spans.count - view->first_span;
  for (const fol_sighting *it = first; it < end; it++)
    deal_spans(frame, it, batches, frame->spans.items);
  for (size_t i = 0; i < possible; i++)
    if (batches[i].count) batches[used++] = batches[i];
  frame->batches.count += used;
  return (fol_draw_list){batches, used, view->instance_count, !world->resident.cells.missing};
}

// For the most that any views could see, so that turning a camera allocates nothing.
static bool reserve_lists(fol_world *world, size_t views) {
  fol_frame_state *frame = &world->frame;
  fol_memory *memory = world->crew.memory;
  frame->sightings.count = frame->to_sift.count = frame->masks.count = frame->spans.count =
      frame->batches.count = 0;
  return (fol_reserve_in(memory, &frame->sightings, views * frame->most_spans) &&
          fol_reserve_in(memory, &frame->to_sift, views * frame->most_spans) &&
          fol_reserve_in(memory, &frame->masks, views * frame->mask_words) &&
          fol_reserve_in(memory, &frame->spans, views * frame->most_spans) &&
          fol_reserve_in(memory, &frame->sources, views * frame->most_spans) &&
          fol_reserve_in(memory, &frame->batches, views * frame->families.count * FOL_LEVELS)) ||
         fol_fail_memory(&world->error);
}

bool fol_cull(fol_world *world, const fol_view *views, size_t view_count, fol_draw_list *lists) {
  fol_frame_state *frame = &world->frame;
  fol_eyes eyes;
  frame->view_count = eyes.count = 0;
  if (!fol_check_range(&world->error, "view_count", (double)view_count, 0, FOL_MAX_VIEWS))
    return false;
  memset(lists, 0, view_count * sizeof *lists);
  for (size_t i = 0; i < view_count; i++)
    if (!fol_viewpoint_of(&views[i], &frame->views[i].viewpoint, &world->error) ||
        !fol_add_eye(&eyes, views[i].eye, "eye", &world->error))
      return false;
  if (!fol_refresh_frame(world, &eyes) || !reserve_lists(world, view_count)) return false;

  size_t tests = 0, ends[FOL_MAX_VIEWS + 1] = {0};
  for (uint32_t view = 0; view < view_count; view++) {
    for (uint32_t cell = 0; cell < frame->cells.count; cell++)
      for (uint32_t variant = 0; variant < frame->cells.items[cell].variants; variant++)
        tests += sight_cell(frame, view, cell, variant);
    ends[view + 1] = frame->sightings.count;
  }
  fol_run_repeated_tasks(world->crew.threads, frame->to_sift.count, tests / TESTS_PER_WORKER + 1,
                         sift_cell, world);
  for (size_t view = 0; view < view_count; view++)
    lists[view] = list_batches(world, &frame->views[view], frame->sightings.items + ends[view],
                               frame->sightings.items + ends[view + 1]);
  frame->view_count = view_count;
  return true;
}

typedef struct writing {
  const fol_frame_state *frame;
  const fol_culled_view *view;
  void (*write)(const fol_glimpse *glimpse, const uint16_t *mask, uint32_t level, void *out);
  size_t size;
  char *out;
} writing;

static void write_span(void *context, size_t index, uint32_t worker) {
  (void)worker;
  const writing *job = context;
  index += job->view->first_span;
  const fol_span_source *source = &job->frame->sources.items[index];
  fol_glimpse glimpse =
      fol_glimpse_of(job->frame, &job->view->viewpoint, source->cell, source->showing);
  glimpse.solid = source->solid;
  job->write(&glimpse, job->frame->spans.items[index].mask, source->level,
             job->out + source->first * job->size);
}

static bool write_view(fol_world *world, size_t view, writing job) {
  job.frame = &world->frame;
  if (view >= world->frame.view_count || world->resident.cells.revision != world->revision)
    return fol_fail(&world->error, FOL_INVALID, "view",
                    "view %zu has not been culled since the world last changed or was updated",
                    view);
  job.view = &world->frame.views[view];
  if (!job.out && job.view->instance_count)
    return fol_fail(&world->error, FOL_INVALID, "out", "out is null");
  fol_run_repeated_tasks(world->crew.threads, job.view->span_count,
                         job.view->instance_count / WRITES_PER_WORKER + 1, write_span, &job);
  return true;
}

bool fol_write_instances(fol_world *world, size_t view, fol_instance *out) {
  return write_view(
      world, view,
      (writing){.write = world->crew.kernel->sight->write_instances, sizeof *out, (char *)out});
}

bool fol_write_matrices(fol_world *world, size_t view, fol_matrix_instance *out) {
  return write_view(
      world, view,
      (writing){.write = world->crew.kernel->sight->write_matrices, sizeof *out, (char *)out});
}

static uint32_t count_in_range(const fol_world *world, uint32_t cell) {
  const fol_frame_state *frame = &world->frame;
  uint16_t any[FOL_MAX_SLOTS / 16 + 1] = {0}, own[FOL_COUNT_OF(any)];
  size_t mask_words = fol_mask_words(frame->cells.items[cell].records.count);
  uint32_t count = 0;
  for (size_t camera = 0; camera < frame->cameras.count; camera++) {
    fol_view view = fol_default_view(frame->cameras.at[camera]);
    fol_viewpoint viewpoint;
    fol_error unused;
    fol_viewpoint_of(&view, &viewpoint, &unused);
    fol_glimpse glimpse =
        fol_glimpse_of(frame, &viewpoint, cell, frame->cells.items[cell].placing.showing);
    fol_showing unthinned = *glimpse.look;
    unthinned.per_thin_square = 0;
    unthinned.lot_count = FOL_VARIANT_LOTS;
    unthinned.first_lot = 0;
    glimpse.look = &unthinned;
    world->crew.kernel->sight->sift(&glimpse, 0, 0, 1, own, &count);
    for (size_t word = 0; word < mask_words; word++) any[word] |= own[word];
  }
  count = 0;
  for (size_t word = 0; word < mask_words; word++) count += (uint32_t)__builtin_popcount(any[word]);
  return count;
}

bool fol_count_visible(fol_world *world, uint64_t *count) {
  *count = 0;
  if (!fol_refresh_frame(world, &world->frame.cameras)) return false;
  for (uint32_t cell = 0; cell < world->frame.cells.count; cell++)
    *count += count_in_range(world, cell);
  return true;
}
