// Keeping canvases and their bricks, and marking where they change.
#include "base/text.h"
#include "surface/probe.h"
#include "world/world.h"

static void free_canvas(fol_canvas *canvas) {
  void *owned[] = {canvas->bricks.items,       canvas->samples.items,
                   canvas->brick_stamps.items, canvas->places.entries,
                   canvas->painted.items,      canvas->struck.items,
                   canvas->added.items,        canvas};
  for (size_t i = 0; i < FOL_COUNT_OF(owned); i++) fol_release(owned[i]);
}

void fol_free_edits(fol_edits *edits) {
  for (size_t i = 0; i < edits->canvases.count; i++) free_canvas(edits->canvases.items[i]);
  for (size_t i = 0; i < edits->changes.count; i++) fol_release(edits->changes.items[i].samples);
  void *owned[] = {edits->canvases.items,
                   edits->hand.items,
                   edits->hand_places.entries,
                   edits->hand_index.entries.items,
                   edits->hand_index.heads.entries,
                   edits->hand_index.filed.entries,
                   edits->changes.items,
                   edits->packed.items};
  for (size_t i = 0; i < FOL_COUNT_OF(owned); i++) fol_release(owned[i]);
}

uint32_t fol_find_canvas(const fol_edits *edits, const char *species, const char *surface) {
  for (uint32_t i = 0; i < edits->canvases.count; i++)
    if (strcmp(edits->canvases.items[i]->species, species) == 0 &&
        strcmp(edits->canvases.items[i]->surface, surface) == 0)
      return i;
  return FOL_ABSENT;
}

uint32_t fol_need_canvas(fol_world *world, fol_edits *edits, const char *species,
                         const char *surface) {
  uint32_t index = fol_find_canvas(edits, species, surface);
  if (index != FOL_ABSENT) return index;
  fol_canvas *canvas = fol_allocate_zeroed(
      world->crew.memory, sizeof *canvas + fol_text_size(species) + fol_text_size(surface));
  if (!canvas || !fol_push_in(world->crew.memory, &edits->canvases, canvas)) {
    fol_release(canvas);
    return FOL_ABSENT;
  }
  char *room = (char *)(canvas + 1);
  canvas->serial = ++world->revision;
  canvas->added_bounds = FOL_NOWHERE;
  canvas->least_scale = INFINITY;
  canvas->species = fol_keep_text(&room, species);
  canvas->surface = fol_keep_text(&room, surface);
  return (uint32_t)edits->canvases.count - 1;
}

// A flat canvas spans the world in 23 bits each way; a solid one spans a mesh in fewer than 21.
static uint64_t key_of_brick(const fol_canvas *canvas, const int32_t at[3]) {
  const uint32_t mask = (1u << 21) - 1;
  if (!fol_is_solid_canvas(canvas)) return (uint64_t)(uint32_t)at[0] << 32 | (uint32_t)at[2];
  return (uint64_t)((uint32_t)at[0] & mask) << 42 | (uint64_t)((uint32_t)at[1] & mask) << 21 |
         ((uint32_t)at[2] & mask);
}

uint32_t fol_find_brick(const fol_canvas *canvas, const int32_t at[3]) {
  return fol_map_get(&canvas->places, key_of_brick(canvas, at));
}

uint32_t fol_need_brick(fol_memory *memory, fol_canvas *canvas, const int32_t at[3]) {
  uint32_t index = fol_find_brick(canvas, at);
  if (index != FOL_ABSENT) return index;
  size_t count = FOL_MAX(canvas->bricks.count, 1) + 1, samples = count * fol_brick_samples(canvas);
  // A shader finds a sample by a 32-bit offset in bytes.
  if (samples * sizeof(fol_paint_sample) > INT32_MAX ||
      !fol_reserve_in(memory, &canvas->bricks, count) ||
      !fol_reserve_in(memory, &canvas->samples, samples) ||
      !fol_reserve_in(memory, &canvas->brick_stamps, count) ||
      !fol_fit_map(memory, &canvas->places, count))
    return FOL_ABSENT;
  for (; canvas->bricks.count < count; canvas->bricks.count++) {
    canvas->bricks.items[canvas->bricks.count] = (fol_brick){{at[0], at[1], at[2]}, 0};
    canvas->brick_stamps.items[canvas->bricks.count] = 0;
  }
  while (canvas->samples.count < samples)
    canvas->samples.items[canvas->samples.count++] = (fol_paint_sample){0, 1};
  fol_map_put(&canvas->places, key_of_brick(canvas, at), (uint32_t)count - 1);
  return (uint32_t)count - 1;
}

uint32_t fol_need_hand_edit(fol_memory *memory, fol_edits *edits, uint64_t id) {
  uint32_t index = fol_map_get(&edits->hand_places, id);
  if (index != FOL_ABSENT) return index;
  if (!fol_fit_map(memory, &edits->hand_places, edits->hand.count + 1) ||
      !fol_push_in(memory, &edits->hand,
                   (fol_hand_edit){.id = id, .home = FOL_ABSENT, .canvas = FOL_ABSENT}))
    return FOL_ABSENT;
  fol_map_put(&edits->hand_places, id, (uint32_t)edits->hand.count - 1);
  return (uint32_t)edits->hand.count - 1;
}

fol_surface *fol_mesh_of_canvas(const fol_world *world, const fol_canvas *canvas) {
  const fol_entry *entry = fol_entry_by_name(&world->surfaces, canvas->surface);
  return entry && ((fol_surface *)entry->thing)->kind == FOL_ON_MESH ? entry->thing : NULL;
}

fol_vec3 fol_sample_at(const fol_surface *mesh, fol_vec3 point) {
  if (!mesh) return (fol_vec3){point.x / FOL_PAINT_STEP, 0, point.z / FOL_PAINT_STEP};
  const fol_vec3 *axes = mesh->mesh.axes;
  point = fol_scale(fol_add(point, fol_vec3_of(mesh->mesh.anchor)), 1 / FOL_PAINT_STEP);
  return (fol_vec3){fol_dot(point, axes[0]), fol_dot(point, axes[1]), fol_dot(point, axes[2])};
}

fol_vec3 fol_point_of_sample(const fol_surface *mesh, fol_vec3 sample) {
  sample = fol_scale(sample, FOL_PAINT_STEP);
  if (!mesh) return sample;
  const fol_vec3 *axes = mesh->mesh.axes;
  return fol_sub(fol_add(fol_add(fol_scale(axes[0], sample.x), fol_scale(axes[1], sample.y)),
                         fol_scale(axes[2], sample.z)),
                 fol_vec3_of(mesh->mesh.anchor));
}

bool fol_mark_brick(fol_world *world, fol_canvas *canvas, uint32_t brick, const int low[3],
                    const int high[3]) {
  const fol_surface *mesh = fol_mesh_of_canvas(world, canvas);
  const int32_t *at = canvas->bricks.items[brick].at;
  canvas->brick_stamps.items[brick] = world->revision;
  if (!mesh && fol_is_solid_canvas(canvas)) return true;
  fol_region region = FOL_NOWHERE;
  for (int corner = 0; corner < 8; corner += mesh ? 1 : 7) {
    double sample[3]; // each reaches as far as the next
    for (int axis = 0; axis < 3; axis++)
      sample[axis] =
          (double)at[axis] * FOL_BRICK_SIDE + (corner >> axis & 1 ? high[axis] + 1 : low[axis] - 1);
    fol_vec3 point = fol_point_of_sample(mesh, fol_vec3_of(sample));
    region =
        fol_join_regions(region, fol_region_around((double[]){point.x, 0, point.z}, 0.01, 0.01));
  }
  int32_t bits = 0; // in the same order as the floats, none of which is negative
  const fol_paint_sample *samples = canvas->samples.items + brick * fol_brick_samples(canvas);
  for (size_t i = 0, count = fol_brick_samples(canvas); i < count; i++) {
    int32_t own = 0;
    memcpy(&own, &samples[i].added, sizeof own);
    bits = FOL_MAX(bits, own);
  }
  if (bits) canvas->added_bounds = fol_join_regions(canvas->added_bounds, region);
  return fol_stamp_region(world->crew.memory, &canvas->painted, region, 4, world->revision) &&
         (!bits || fol_stamp_region(world->crew.memory, &canvas->added, region, 8, (uint64_t)bits));
}

bool fol_mark_whole_brick(fol_world *world, fol_canvas *canvas, uint32_t brick) {
  const int last = FOL_BRICK_SIDE - 1;
  return fol_mark_brick(world, canvas, brick, (int[]){0, 0, 0}, (int[]){last, last, last});
}

bool fol_mark_hand_edit(fol_world *world, fol_edits *edits, const fol_hand_edit *edit) {
  if (edit->canvas != FOL_ABSENT) {
    if (!fol_file_hand_edit(world->crew.memory, edits, edit)) return false;
    fol_canvas *own = edits->canvases.items[edit->canvas];
    own->least_scale = FOL_MIN(own->least_scale, edit->scale);
    own->largest_scale = FOL_MAX(own->largest_scale, edit->scale);
  }
  if (edit->home == FOL_ABSENT) return true;
  fol_canvas *canvas = edits->canvases.items[edit->home];
  fol_region region =
      fol_region_around((double[]){edit->home_at[0], 0, edit->home_at[1]}, 0.01, 0.01);
  if (fol_is_solid_canvas(canvas)) {
    fol_surface *mesh = fol_mesh_of_canvas(world, canvas);
    uint32_t number = (uint32_t)edit->home_at[0], triangle = 0;
    if (!mesh || number >= mesh->mesh.triangle_count) return true;
    if (!fol_find_triangle(world->crew.memory, &mesh->mesh, &mesh->ground, number, &triangle))
      return false;
    fol_triangle_bounds bounds = world->crew.kernel->measure(&mesh->ground, triangle, 1, NULL);
    region = fol_grow_region((fol_region){bounds.min[0] * FOL_STEP, bounds.min[2] * FOL_STEP,
                                          bounds.max[0] * FOL_STEP, bounds.max[2] * FOL_STEP},
                             0.1);
  }
  return fol_stamp_region(world->crew.memory, &canvas->struck, region, 4, world->revision);
}

bool fol_mark_all(fol_world *world, fol_edits *edits, const char *surface) {
  bool marked = true;
  for (uint32_t i = 0; i < edits->canvases.count; i++) {
    fol_canvas *canvas = edits->canvases.items[i];
    if (surface && strcmp(canvas->surface, surface) != 0) continue;
    canvas->painted.count = canvas->struck.count = canvas->added.count = 0;
    for (uint32_t brick = 1; marked && brick < canvas->bricks.count; brick++)
      marked = fol_mark_whole_brick(world, canvas, brick);
  }
  for (size_t i = 0; marked && i < edits->hand.count; i++) {
    const fol_hand_edit *edit = &edits->hand.items[i];
    if (!surface || (edit->home != FOL_ABSENT &&
                     strcmp(edits->canvases.items[edit->home]->surface, surface) == 0))
      marked = fol_mark_hand_edit(world, edits, edit);
  }
  return marked;
}
