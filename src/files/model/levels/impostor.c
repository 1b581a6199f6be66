// Baking a model's views into the atlases of an impostor.
#include "model/levels/impostor.h"

#include "image/srgb.h"
#include "place/lanes.h"
#include "rules/impostor.h"

#include <stdlib.h>

// A frame has about this many samples across, whatever its texels.
enum { SAMPLES_ACROSS = 384, MOST_SAMPLES = 4 };

// One square of the atlases.
typedef struct frame {
  uint8_t *color, *normals, *surface; // at its top left corner
  size_t side, pitch;                 // texels across it, and bytes from row to row
} frame;

static size_t offset_of(const frame *square, size_t texel) {
  return texel / square->side * square->pitch + texel % square->side * 4;
}

static void store_texel(const frame *square, size_t at, const fol_sample_sums *sums, float full) {
  float share = 1 / sums->count;
  for (size_t i = 0; i < 3; i++) {
    square->color[at + i] = fol_to_srgb(sums->color[i] * share);
    square->normals[at + i] = fol_to_byte(0.5f + 0.5f * sums->normal[i] * share);
  }
  square->color[at + 3] = fol_to_byte(sums->count / full);
  square->normals[at + 3] = fol_to_byte(sums->depth * share);
  square->surface[at] = fol_to_byte(sums->translucency * share);
  square->surface[at + 1] = fol_to_byte(sums->roughness * share);
  square->surface[at + 2] = fol_to_byte(sums->ground_normal * share);
  square->surface[at + 3] = UINT8_MAX; // also marks the texel as filled
}

typedef struct place {
  uint16_t x, y;
} place;

// Spreads the texels in `queue` outwards until the frame is full, since filtering will mix in
// whatever lies beside them.
static void bleed(const frame *square, place *queue, size_t count) {
  static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  for (size_t next = 0; next < count; next++) {
    size_t from = queue[next].y * square->pitch + (size_t)queue[next].x * 4;
    for (int i = 0; i < 4; i++) {
      place beside = {(uint16_t)(queue[next].x + steps[i][0]),
                      (uint16_t)(queue[next].y + steps[i][1])};
      size_t to = beside.y * square->pitch + (size_t)beside.x * 4;
      if (beside.x >= square->side || beside.y >= square->side || square->surface[to + 3]) continue;
      memcpy(&square->color[to], &square->color[from], 3);
      memcpy(&square->normals[to], &square->normals[from], 4);
      memcpy(&square->surface[to], &square->surface[from], 4);
      queue[count++] = beside;
    }
  }
}

static uint32_t choose_samples(uint32_t side) {
  return FOL_CLAMP((SAMPLES_ACROSS + side - 1) / side, 1, MOST_SAMPLES);
}

static bool take_frame(void *context, uint32_t view, const fol_sample_sums *texels) {
  const fol_impostor *impostor = context;
  size_t side = impostor->color.width / impostor->frames, pitch = (size_t)impostor->color.width * 4;
  size_t corner = (view / impostor->frames * pitch + (size_t)(view % impostor->frames) * 4) * side;
  frame square = {impostor->color.pixels + corner, impostor->normals.pixels + corner,
                  impostor->surface.pixels + corner, side, pitch};
  place *queue = malloc(side * side * sizeof *queue);
  if (!queue) return false;
  float samples = (float)choose_samples((uint32_t)side);
  size_t count = 0;
  for (size_t texel = 0; texel < side * side; texel++) {
    if (texels[texel].count == 0) continue;
    store_texel(&square, offset_of(&square, texel), &texels[texel], samples * samples);
    queue[count++] = (place){(uint16_t)(texel % side), (uint16_t)(texel / side)};
  }
  if (!count) { // a flat model, seen edge on
    fol_sample_sums plain = {1, {0.2f, 0.2f, 0.2f}, {0, 1, 0}, .depth = 0.5f, .roughness = 1};
    store_texel(&square, 0, &plain, INFINITY);
    queue[count++] = (place){0, 0};
  }
  bleed(&square, queue, count);
  free(queue);
  return true;
}

static bool allocate_atlas(fol_image *image, uint32_t size) {
  *image = (fol_image){calloc((size_t)size * size, 4), size, size};
  return image->pixels != NULL;
}

bool fol_shoot_impostor(fol_studio *studio, const fol_model *model, uint32_t frames, uint32_t size,
                        fol_impostor *impostor) {
  uint32_t side = size / frames;
  fol_view_axes views[FOL_MAX_IMPOSTOR_FRAMES * FOL_MAX_IMPOSTOR_FRAMES];
  for (uint32_t row = 0; row < frames; row++)
    for (uint32_t column = 0; column < frames; column++) {
      basis axes = impostor_frame((float)column, (float)row, (float)frames);
      views[row * frames + column] = (fol_view_axes){{axes.x.x, axes.x.y, axes.x.z},
                                                     {axes.y.x, axes.y.y, axes.y.z},
                                                     {axes.z.x, axes.z.y, axes.z.z}};
    }
  fol_sphere sphere = fol_get_model_sphere(model);
  sphere.radius *= (float)side / (float)(side - 2); // an empty texel keeps frames apart
  *impostor = (fol_impostor){.frames = frames, .radius = sphere.radius};
  memcpy(impostor->center, sphere.center, sizeof sphere.center);
  fol_shoot shoot = {model, sphere,     views,   frames * frames, side, choose_samples(side),
                     false, take_frame, impostor};
  bool ok = allocate_atlas(&impostor->color, size) && allocate_atlas(&impostor->normals, size) &&
            allocate_atlas(&impostor->surface, size) && fol_run_shoot(studio, &shoot);
  if (!ok) fol_free_impostor(impostor);
  return ok;
}

void fol_free_impostor(fol_impostor *impostor) {
  free(impostor->color.pixels);
  free(impostor->normals.pixels);
  free(impostor->surface.pixels);
  *impostor = (fol_impostor){0};
}
