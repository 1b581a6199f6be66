// Keeping the cells around the cameras resident, and listing them for culling.
#include "base/check.h"
#include "frames/showing.h"
#include "world/world.h"

#include <float.h>
#include <string.h>

static bool list_showings(fol_world *world) {
  fol_frame_state *frame = &world->frame;
  size_t count = fol_first_family(world, world->species.entries.count, false), family = 0;
  if (!fol_reserve_in(world->crew.memory, &frame->showings, 2 * count) ||
      !fol_reserve_in(world->crew.memory, &frame->families, count))
    return false;
  for (size_t i = 0; i < world->species.entries.count; i++) {
    const fol_entry *species = &world->species.entries.items[i];
    uint32_t first = fol_first_family(world, i, true);
    for (uint32_t variant = 0; variant < fol_variants_of(species->thing); variant++, family++) {
      frame->families.items[family] =
          (fol_draw_batch){.species = {species->id}, .variant = variant};
      for (size_t by_hand = 0; by_hand < 2; by_hand++)
        frame->showings.items[by_hand * count + family] =
            fol_showing_of(world, species->thing, variant, by_hand, (first + variant) * FOL_LEVELS);
    }
  }
  frame->families.count = count;
  return true;
}

// The signature stands for the records, and the rest for what is made of them.
static uint64_t id_of_cell(const fol_planned_cell *planned) {
  const fol_layer *layer = planned->layer;
  uint64_t words[5], id = fol_hash(planned->signature, layer->name.species_id);
  _Static_assert(sizeof words == sizeof layer->origin + sizeof layer->habit, "");
  memcpy(words, layer->origin, sizeof layer->origin);
  memcpy(words + 3, &layer->habit, sizeof layer->habit);
  const fol_species_def *species = layer->name.species;
  return fol_hash_bytes(id, words, sizeof words) +
         fol_hash_bytes(~id, species->variant_weights, species->variant_count * sizeof(float));
}

static void show_cell(fol_world *world, const fol_planned_cell *planned) {
  fol_frame_state *frame = &world->frame;
  fol_shown_cell shown = {fol_placing_of(planned), .id = id_of_cell(planned), .planned = planned};
  fol_cell_tally tally;
  if (!fol_find_resident(&world->resident, planned->signature, &shown.records, &tally) ||
      !tally.placed)
    return;
  fol_stored_cell *stored = fol_find_cell(&world->resident.cells.store, planned->signature);
  if (!stored->bounded) world->crew.kernel->sight->bound(shown.records, stored->min, stored->max);
  stored->bounded = true;
  memcpy(shown.placing.min, stored->min, sizeof stored->min);
  memcpy(shown.placing.max, stored->max, sizeof stored->max);
  uint32_t family = ((const fol_species *)planned->layer->name.species)->first_family, variant = 0;
  fol_variants_in(planned, &variant, &shown.variants);
  shown.placing.showing =
      family + variant + (planned->layer->by_hand ? (uint32_t)frame->families.count : 0);
  uint32_t levels = frame->showings.items[shown.placing.showing].level_count * shown.variants;
  frame->mask_words += levels * fol_mask_words(tally.placed);
  frame->most_spans += levels;
  fol_map_put(&frame->places, shown.id, (uint32_t)frame->cells.count);
  frame->cells.items[frame->cells.count++] = shown;
}

static bool list_cells(fol_world *world) {
  fol_frame_state *frame = &world->frame;
  const fol_residency *cells = &world->resident.cells;
  if (frame->edition == cells->edition) return true;
  frame->cells.count = frame->mask_words = frame->most_spans = frame->view_count = 0;
  if ((frame->revision != world->revision && !list_showings(world)) ||
      !fol_reserve_in(world->crew.memory, &frame->cells, cells->plan.cells.count) ||
      !fol_fit_map(world->crew.memory, &frame->places, cells->plan.cells.count))
    return fol_fail_memory(&world->error);
  fol_clear_map(&frame->places);
  for (size_t i = 0; i < cells->plan.cells.count; i++)
    show_cell(world, &cells->plan.cells.items[i]);
  frame->revision = world->revision;
  frame->edition = cells->edition;
  return true;
}

static bool load(fol_world *world, const fol_eyes *eyes, fol_region region) {
  fol_residency *cells = &world->resident.cells;
  world->frame.view_count = 0;
  if (fol_plan_residency(cells, world, eyes, region, &world->error) && fol_fill_resident(world))
    return true;
  cells->revision = 0;
  return false;
}

static bool serves_all(const fol_world *world, const fol_eyes *eyes) {
  const fol_residency *cells = &world->resident.cells;
  bool served = cells->revision == world->revision;
  for (size_t i = 0; served && i < eyes->count; i++)
    served = fol_plan_serves(cells, world, eyes->at[i]);
  return served;
}

bool fol_refresh_frame(fol_world *world, const fol_eyes *eyes) {
  const fol_residency *cells = &world->resident.cells;
  if (!serves_all(world, eyes)) {
    fol_eyes all = eyes->count || world->frame.cameras.count ? world->frame.cameras : cells->eyes;
    for (size_t i = 0; i < eyes->count; i++) fol_add_eye(&all, eyes->at[i], "eye", &world->error);
    if (!load(world, &all, all.count ? fol_everywhere() : cells->region)) return false;
  }
  return list_cells(world);
}

bool fol_update(fol_world *world, float seconds, const double *cameras, size_t camera_count) {
  fol_residency *cells = &world->resident.cells;
  fol_eyes eyes;
  eyes.count = 0;
  if (!fol_check_range(&world->error, "seconds", seconds, 0, FLT_MAX) ||
      !fol_check_range(&world->error, "camera_count", (double)camera_count, 0, FOL_MAX_VIEWS))
    return false;
  for (size_t i = 0; i < camera_count; i++)
    if (!fol_add_eye(&eyes, cameras + 3 * i, "cameras", &world->error)) return false;
  bool fewer = eyes.count < world->frame.cameras.count;
  world->frame.seconds += seconds;
  world->frame.cameras = eyes;
  world->frame.view_count = world->resident.generated = 0;
  if (fewer || !serves_all(world, &eyes))
    return load(world, &eyes, eyes.count ? fol_everywhere() : (fol_region){0});
  return !cells->missing || fol_fill_resident(world);
}

bool fol_load_region(fol_world *world, fol_region region) {
  world->frame.cameras.count = world->resident.generated = 0;
  return load(world, &world->frame.cameras, region);
}

void fol_free_frame_state(fol_frame_state *frame) {
  void *owned[] = {frame->showings.items,  frame->cells.items,   frame->places.entries,
                   frame->sightings.items, frame->to_sift.items, frame->masks.items,
                   frame->spans.items,     frame->sources.items, frame->batches.items,
                   frame->known.items,     frame->added.items,   frame->removed.items,
                   frame->families.items};
  for (size_t i = 0; i < FOL_COUNT_OF(owned); i++) fol_release(owned[i]);
}
