// Edits as bytes. Numbers are little-endian, and floats IEEE 754.
//
//   u32 canvases, each in order of its names:
//     text species, text surface      a u32 length, and UTF-8. The surface is a mesh's name, or
//     empty u32 bricks, each in order of x, y and z:
//       i32 x, y, z                   in bricks of 16 samples, 0.5 m apart
//       f32 added, kept               for each sample, x fastest, then z, then y. Without a mesh
//       there
//                                     is one layer of y, and the axes are the world's; with one
//                                     they are the mesh's own, after its scale
//   u32 hand edits, each in order of id:
//     u64 id
//     u32 home, canvas                the canvas that the rules would place it on, and the one that
//                                     it stands on; 0xffffffff for none
//     f64 home_x, home_z              where the rules place it; on a mesh, its triangle and 0
//     f64 x, y, z                     on a mesh, the weights of the second and third corners, and 0
//     u32 triangle, level             level is 1 if it stands at y, and not on the ground
//     f32 offset, yaw, scale
//     u32 variant
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "numbers are stored as they are in memory");
_Static_assert(sizeof(fol_hand_edit) == 80, "and so are hand edits");

enum { LONGEST_NAME = 4096, MOST_CANVASES = 1 << 14 };

static bool put(fol_world *world, const void *data, size_t size) {
  fol_edits *edits = &world->edits;
  if (!fol_reserve_in(world->crew.memory, &edits->packed, edits->packed.count + size)) return false;
  memcpy(edits->packed.items + edits->packed.count, data, size);
  edits->packed.count += size;
  return true;
}

static bool put_count(fol_world *world, size_t count) {
  return put(world, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
}

static bool put_text(fol_world *world, const char *text) {
  return put_count(world, strlen(text)) && put(world, text, strlen(text));
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct listed_canvas {
  const fol_canvas *canvas;
  uint32_t index;
} listed_canvas;

static int compare_canvases(const void *first, const void *second) {
  const fol_canvas *a = ((const listed_canvas *)first)->canvas,
                   *b = ((const listed_canvas *)second)->canvas;
  int order = strcmp(a->species, b->species);
  return order ? order : strcmp(a->surface, b->surface);
}

static int compare_bricks(const void *first, const void *second) {
  const int32_t *a = ((const fol_brick *)first)->at, *b = ((const fol_brick *)second)->at;
  int axis = 0;
  while (axis < 2 && a[axis] == b[axis]) axis++;
  return COMPARE(a[axis], b[axis]);
}

static int compare_edits(const void *a, const void *b) {
  return COMPARE(((const fol_hand_edit *)a)->id, ((const fol_hand_edit *)b)->id);
}

static bool is_blank(const fol_canvas *canvas, size_t brick) {
  size_t count = fol_brick_samples(canvas);
  const fol_paint_sample *samples = canvas->samples.items + brick * count;
  for (size_t i = 0; i < count; i++)
    if (samples[i].added != 0 || samples[i].kept != 1) return false;
  return true;
}

static bool put_canvas(fol_world *world, const fol_canvas *canvas) {
  fol_brick *bricks = fol_allocate(world->crew.memory, canvas->bricks.count * sizeof *bricks);
  size_t count = 0, samples = fol_brick_samples(canvas);
  if (!bricks) return false;
  for (size_t i = 1; i < canvas->bricks.count; i++)
    if (!is_blank(canvas, i)) bricks[count++] = canvas->bricks.items[i];
  qsort(bricks, count, sizeof *bricks, compare_bricks);
  bool done = put_text(world, canvas->species) && put_text(world, canvas->surface) &&
              put_count(world, count);
  for (size_t i = 0; done && i < count; i++)
    done = put(world, bricks[i].at, sizeof bricks[i].at) &&
           put(world, canvas->samples.items + fol_find_brick(canvas, bricks[i].at) * samples,
               samples * sizeof(fol_paint_sample));
  fol_release(bricks);
  return done;
}

// `numbers` is set to the place of each canvas among those that hold anything.
static bool put_canvases(fol_world *world, listed_canvas *listed, uint32_t *numbers) {
  const fol_edits *edits = &world->edits;
  for (const fol_hand_edit *edit = edits->hand.items;
       edit && edit < edits->hand.items + edits->hand.count; edit++) {
    if (edit->home != FOL_ABSENT) numbers[edit->home] = 1;
    if (edit->canvas != FOL_ABSENT) numbers[edit->canvas] = 1;
  }
  uint32_t count = 0;
  for (uint32_t i = 0; i < edits->canvases.count; i++) {
    const fol_canvas *canvas = edits->canvases.items[i];
    for (size_t brick = 1; !numbers[i] && brick < canvas->bricks.count; brick++)
      numbers[i] = !is_blank(canvas, brick);
    if (numbers[i]) listed[count++] = (listed_canvas){canvas, i};
  }
  qsort(listed, count, sizeof *listed, compare_canvases);
  bool done = put_count(world, count);
  for (uint32_t i = 0; done && i < count; i++) {
    numbers[listed[i].index] = i;
    done = put_canvas(world, listed[i].canvas);
  }
  return done;
}

static bool put_hand_edits(fol_world *world, fol_hand_edit *kept, const uint32_t *numbers) {
  size_t count = 0;
  for (size_t i = 0; i < world->edits.hand.count; i++) {
    fol_hand_edit edit = world->edits.hand.items[i];
    if (edit.home != FOL_ABSENT) edit.home = numbers[edit.home];
    if (edit.canvas != FOL_ABSENT) edit.canvas = numbers[edit.canvas];
    if (edit.home != FOL_ABSENT || edit.canvas != FOL_ABSENT) kept[count++] = edit;
  }
  qsort(kept, count, sizeof *kept, compare_edits);
  return put_count(world, count) && put(world, kept, count * sizeof *kept);
}

bool fol_pack_edits(fol_world *world, const void **bytes, size_t *size) {
  fol_edits *edits = &world->edits;
  fol_memory *memory = world->crew.memory;
  listed_canvas *listed = fol_allocate(memory, edits->canvases.count * sizeof *listed);
  uint32_t *numbers = fol_allocate_zeroed(memory, edits->canvases.count * sizeof *numbers);
  fol_hand_edit *kept = fol_allocate(memory, edits->hand.count * sizeof *kept);
  edits->packed.count = 0;
  bool done = listed && numbers && kept && put_canvases(world, listed, numbers) &&
              put_hand_edits(world, kept, numbers);
  fol_release(listed);
  fol_release(numbers);
  fol_release(kept);
  *bytes = edits->packed.items;
  *size = done ? edits->packed.count : 0;
  return done || fol_fail_memory(&world->error);
}

typedef struct unpacking {
  fol_world *world;
  const uint8_t *next;
  size_t left;
  fol_edits edits;
} unpacking;

static bool refuse(const unpacking *it, const char *what) {
  return fol_fail(&it->world->error, FOL_INVALID, "bytes", "the edits' bytes are damaged: %s",
                  what);
}

static bool take(unpacking *it, void *out, size_t size) {
  if (size > it->left) return refuse(it, "they end early");
  memcpy(out, it->next, size);
  it->next += size;
  it->left -= size;
  return true;
}

static bool take_text(unpacking *it, char text[LONGEST_NAME]) {
  uint32_t length = 0;
  if (!take(it, &length, sizeof length)) return false;
  if (length >= LONGEST_NAME) return refuse(it, "a name is too long");
  text[length] = 0;
  return take(it, text, length) && (strlen(text) == length || refuse(it, "a name holds a zero"));
}

static bool within(double value, double low, double high) { return value >= low && value <= high; }

static bool take_brick(unpacking *it, fol_canvas *canvas) {
  int32_t at[3];
  if (!take(it, at, sizeof at)) return false;
  const double most = fol_is_solid_canvas(canvas)
                          ? 0x1p22
                          : FOL_MAX_COORDINATE / FOL_PAINT_STEP / FOL_BRICK_SIDE + 100;
  if (!within(at[0], -most, most) || !within(at[2], -most, most) || !within(at[1], -most, most) ||
      (at[1] && !fol_is_solid_canvas(canvas)) || fol_find_brick(canvas, at) != FOL_ABSENT)
    return refuse(it, "a brick is out of place");
  uint32_t brick = fol_need_brick(it->world->crew.memory, canvas, at);
  if (brick == FOL_ABSENT) return fol_fail_memory(&it->world->error);
  size_t count = fol_brick_samples(canvas);
  fol_paint_sample *samples = canvas->samples.items + brick * count;
  if (!take(it, samples, count * sizeof *samples)) return false;
  for (size_t i = 0; i < count; i++)
    if (!within(samples[i].added, 0, FOL_MAX_DENSITY * 1.001) || !within(samples[i].kept, 0, 1.001))
      return refuse(it, "paint is out of range");
  return true;
}

static bool take_canvas(unpacking *it) {
  char species[LONGEST_NAME], surface[LONGEST_NAME];
  uint32_t bricks = 0;
  if (!take_text(it, species) || !take_text(it, surface) || !take(it, &bricks, sizeof bricks))
    return false;
  size_t count = it->edits.canvases.count;
  uint32_t index = fol_need_canvas(it->world, &it->edits, species, surface);
  if (index == FOL_ABSENT) return fol_fail_memory(&it->world->error);
  if (index != count) return refuse(it, "a canvas is there twice");
  while (bricks--)
    if (!take_brick(it, it->edits.canvases.items[index])) return false;
  return true;
}

static bool is_sound(const fol_edits *edits, const fol_hand_edit *edit) {
  const double far = 2 * FOL_MAX_COORDINATE;
  if ((edit->home != FOL_ABSENT && edit->home >= edits->canvases.count) ||
      (edit->canvas != FOL_ABSENT && edit->canvas >= edits->canvases.count))
    return false;
  bool from_mesh =
      edit->home != FOL_ABSENT && fol_is_solid_canvas(edits->canvases.items[edit->home]);
  bool on_mesh =
      edit->canvas != FOL_ABSENT && fol_is_solid_canvas(edits->canvases.items[edit->canvas]);
  for (int axis = 0; axis < 3; axis++)
    if (!within(edit->at[axis], on_mesh ? 0 : -FOL_MAX_COORDINATE,
                on_mesh ? 1 : FOL_MAX_COORDINATE))
      return false;
  return within(edit->home_at[0], from_mesh ? 0 : -far, from_mesh ? FOL_MAX_TRIANGLES : far) &&
         within(edit->home_at[1], -far, far) && within(edit->offset, -1000, 1000) &&
         within(edit->yaw, 0, 2 * FOL_PI) && edit->variant < FOL_MAX_VARIANTS &&
         within(edit->scale, edit->canvas == FOL_ABSENT ? 0 : 0.001, FOL_MAX_HAND_SCALE);
}

static bool take_all(unpacking *it) {
  uint32_t count = 0;
  if (!take(it, &count, sizeof count)) return false;
  if (count > MOST_CANVASES) return refuse(it, "they have too many canvases");
  while (count--)
    if (!take_canvas(it)) return false;
  if (!take(it, &count, sizeof count)) return false;
  for (uint32_t i = 0; i < count; i++) {
    fol_hand_edit edit;
    if (!take(it, &edit, sizeof edit)) return false;
    uint32_t index = fol_need_hand_edit(it->world->crew.memory, &it->edits, edit.id);
    if (index == FOL_ABSENT) return fol_fail_memory(&it->world->error);
    if (index != i || !is_sound(&it->edits, &edit)) return refuse(it, "a hand edit makes no sense");
    it->edits.hand.items[i] = edit;
  }
  return it->left == 0 || refuse(it, "they go on past their end");
}

bool fol_unpack_edits(fol_world *world, const void *bytes, size_t size) {
  unpacking it = {world, bytes, size, .edits.step = world->edits.step + 1};
  world->revision++;
  bool done = (size == 0 || take_all(&it)) &&
              (fol_mark_all(world, &it.edits, NULL) || fol_fail_memory(&world->error));
  fol_free_edits(done ? &world->edits : &it.edits);
  if (done) world->edits = it.edits;
  return done;
}
