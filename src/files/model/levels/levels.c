// Choosing a model's levels of detail, the sizes that they take over at, and its impostor.
#include "model/levels/levels.h"

#include "base/error.h"
#include "model/levels/impostor.h"
#include "model/levels/match.h"

#include <stdlib.h>

enum {
  MOST_LEVELS = FOL_MAX_LODS - 1,
  BILLBOARD_TRIANGLES = 8,      // a few crossed cards, which cost no more than an impostor
  LAST_TRIANGLES = 1500,        // that the last level of a heavy model aims for
  MOST_BAKED_TRIANGLES = 60000, // above this a level is baked, whose triangles are still tiny
};

// A frame is never seen magnified.
#define IMPOSTOR_PIXELS 110.0f

// A level must be seen over at least this range of sizes, and keep at most this share of the
// triangles before it, to be worth a change.
#define LEAST_RANGE 1.3f
#define MOST_KEPT 0.75

#define MOST_MISS 0.04 // of the full model's area

// A plant covers about a tenth of its diagonal's square, so at this size a triangle has several
// pixels, and each of three times as many had one or two.
static float get_pixels(double triangles) { return (float)(8 * sqrt(triangles)); }

static float get_diagonal(const fol_pieces *pieces) {
  return (float)fol_length(
      fol_sub(fol_vec3_of_floats(pieces->max), fol_vec3_of_floats(pieces->min)));
}

// Adds nothing if the level would save little, or would not look right.
static bool try_level(fol_studio *studio, const fol_reduction *reduction,
                      const fol_appearance *full, float pixels, fol_levels *levels) {
  fol_model *level = &levels->models[levels->count];
  const fol_model *before = levels->count ? level - 1 : reduction->pieces->model;
  if (!reduction->index_count || reduction->index_count > MOST_KEPT * before->index_count)
    return true;
  double miss;
  if (!fol_match_level(studio, reduction, full, level, &miss)) return false;
  if (miss > MOST_MISS)
    fol_free_borrower(level);
  else
    levels->pixels[levels->count++] = pixels;
  return true;
}

static bool add_made_levels(fol_studio *studio, const fol_pieces *pieces, fol_levels *levels) {
  double triangles = pieces->model->index_count / 3.0;
  double ratio = fmax(3, cbrt(triangles / LAST_TRIANGLES));
  fol_appearance full = {.sphere = fol_get_model_sphere(pieces->model)};
  bool ok = fol_measure_model(studio, pieces->model, &full);
  for (int step = 0; ok && step < MOST_LEVELS; step++) {
    triangles /= ratio;
    float pixels = get_pixels(triangles);
    if (pixels < LEAST_RANGE * levels->impostor_pixels) break;
    fol_reduction reduction;
    ok = fol_reduce(pieces, (uint32_t)triangles, get_diagonal(pieces) / pixels, &reduction) &&
         try_level(studio, &reduction, &full, pixels, levels);
    fol_free_reduction(&reduction);
  }
  return ok;
}

static bool make_levels(fol_studio *studio, const fol_model *model, fol_levels *levels) {
  if (get_pixels(model->index_count / 9.0) < LEAST_RANGE * levels->impostor_pixels) return true;
  fol_pieces pieces;
  bool ok = fol_split_model(model, &pieces) && add_made_levels(studio, &pieces, levels);
  fol_free_pieces(&pieces);
  return ok;
}

static void *duplicate(const void *items, size_t size) {
  void *copy = malloc(size);
  return copy ? memcpy(copy, items, size) : NULL;
}

static bool copy_level(const fol_model *given, fol_model *level) {
  *level = *given;
  level->vertices = duplicate(given->vertices, given->vertex_count * sizeof *given->vertices);
  level->indices = duplicate(given->indices, given->index_count * sizeof *given->indices);
  level->parts = duplicate(given->parts, given->part_count * sizeof *given->parts);
  return level->vertices && level->indices && level->parts;
}

// One that is close needs no help, and one that is far off is taken to differ on purpose.
static bool needs_matching(const fol_appearance *seen, const fol_appearance *full) {
  double worst = fabs(fol_compare_areas(seen, full, FOL_FROM_SIDE));
  if (worst > log(2)) return false;
  worst = fmax(worst, fabs(fol_compare_areas(seen, full, FOL_FROM_ABOVE)));
  for (int i = 0; i < 3; i++)
    worst = fmax(worst, fabs(log((seen->color[i] + 1e-3) / (full->color[i] + 1e-3))));
  return worst > 0.03;
}

static bool adopt_level(fol_studio *studio, const fol_model *given, const fol_appearance *full,
                        float pixels, fol_model *level) {
  fol_appearance seen = {.sphere = full->sphere};
  if (!fol_measure_model(studio, given, &seen)) return false;
  if (!needs_matching(&seen, full)) return copy_level(given, level);
  fol_pieces pieces;
  fol_reduction whole = {0};
  bool ok = fol_split_model(given, &pieces);
  memcpy(pieces.min, full->min, sizeof pieces.min);
  memcpy(pieces.max, full->max, sizeof pieces.max);
  ok = ok && fol_reduce(&pieces, UINT32_MAX, get_diagonal(&pieces) / pixels, &whole) &&
       fol_match_level(studio, &whole, full, level, &(double){0});
  fol_free_reduction(&whole);
  fol_free_pieces(&pieces);
  return ok;
}

// The impostor does better what an artist's last few cards are for: it is lit, and seen from above.
static bool is_billboard(const fol_model *level, const fol_model *full) {
  return level->index_count <= 3 * BILLBOARD_TRIANGLES &&
         level->parts[0].material.alpha_cutoff > 0 && full->index_count > 25 * level->index_count;
}

static bool adopt_levels(fol_studio *studio, const fol_model *models, uint32_t count,
                         fol_levels *levels) {
  levels->count = count - 1;
  float after = levels->impostor_pixels;
  for (uint32_t i = count - 1; i > 0; i--)
    after = levels->pixels[i - 1] = fmaxf(get_pixels(models[i].index_count / 3.0), 1.5f * after);
  fol_appearance full = {.sphere = fol_get_model_sphere(models)};
  bool ok = fol_measure_model(studio, models, &full);
  for (uint32_t i = 1; ok && i < count; i++)
    ok = adopt_level(studio, &models[i], &full, levels->pixels[i - 1], &levels->models[i - 1]);
  return ok;
}

static bool add_impostor(fol_studio *studio, const fol_model *model, fol_levels *levels) {
  for (uint32_t i = 0; i < levels->count && model->index_count > 3 * MOST_BAKED_TRIANGLES; i++)
    model = &levels->models[i];
  // A small model's impostor is seen at few pixels, and needs few.
  uint32_t size = FOL_IMPOSTOR_SIZE;
  while ((float)size >= 2 * FOL_IMPOSTOR_FRAMES * levels->impostor_pixels) size /= 2;
  return fol_shoot_impostor(studio, model, FOL_IMPOSTOR_FRAMES, size, &levels->impostor);
}

static bool check_models(const fol_model *models, uint32_t count, fol_error *error) {
  if (!count || count > FOL_MAX_LODS)
    return fol_fail(error, FOL_INVALID, "count", "count must be from 1 to %u, not %u", FOL_MAX_LODS,
                    count);
  for (uint32_t i = 0; i < count; i++)
    if (!models[i].index_count || !models[i].part_count)
      return fol_fail(error, FOL_INVALID, NULL, "a model has no triangles");
  return true;
}

bool fol_make_levels_on(fol_threads *threads, const fol_model *models, uint32_t count,
                        fol_levels *levels, fol_error *error) {
  *levels = (fol_levels){0};
  if (!check_models(models, count, error)) return false;
  while (count > 1 && is_billboard(&models[count - 1], models)) count--;
  if (models->blades || (count == 1 && models->index_count <= 3 * BILLBOARD_TRIANGLES)) return true;
  levels->impostor_pixels = fminf(get_pixels(models->index_count / 3.0), IMPOSTOR_PIXELS);
  fol_studio studio = {.threads = threads};
  bool ok = (count > 1 ? adopt_levels(&studio, models, count, levels)
                       : make_levels(&studio, models, levels)) &&
            add_impostor(&studio, models, levels);
  fol_free_studio(&studio);
  if (!ok) fol_free_levels(levels);
  return ok || fol_fail_memory(error);
}

static fol_threads *start_threads(fol_memory *memory) {
  *memory = (fol_memory){.allocator = fol_system_allocator(), .limit = SIZE_MAX};
  uint32_t processors = fol_processor_count();
  return fol_threads_create(memory, FOL_MIN(processors, FOL_MAX_THREADS), (fol_jobs){0});
}

bool fol_make_levels(const fol_model *models, uint32_t count, fol_levels *levels,
                     fol_error *error) {
  fol_memory memory;
  fol_threads *threads = start_threads(&memory);
  *levels = (fol_levels){0};
  bool ok =
      threads ? fol_make_levels_on(threads, models, count, levels, error) : fol_fail_memory(error);
  fol_threads_destroy(threads);
  return ok;
}

void fol_free_levels(fol_levels *levels) {
  for (uint32_t i = 0; i < MOST_LEVELS; i++) fol_free_borrower(&levels->models[i]);
  fol_free_impostor(&levels->impostor);
  *levels = (fol_levels){0};
}

bool fol_bake_impostor(const fol_model *model, uint32_t frames, uint32_t size,
                       fol_impostor *impostor, fol_error *error) {
  *impostor = (fol_impostor){0};
  if (frames < 2 || frames > FOL_MAX_IMPOSTOR_FRAMES)
    return fol_fail(error, FOL_INVALID, "frames", "frames must be from 2 to %u, not %u",
                    FOL_MAX_IMPOSTOR_FRAMES, frames);
  if (size % frames || size < FOL_MIN_FRAME_SIZE * frames || size > FOL_MAX_IMPOSTOR_SIZE)
    return fol_fail(error, FOL_INVALID, "size",
                    "size must be a multiple of frames (%u), from %u to %u, not %u", frames,
                    FOL_MIN_FRAME_SIZE * frames, FOL_MAX_IMPOSTOR_SIZE, size);
  if (!check_models(model, 1, error)) return false;
  fol_memory memory;
  fol_studio studio = {.threads = start_threads(&memory)};
  bool ok = studio.threads && fol_shoot_impostor(&studio, model, frames, size, impostor);
  fol_free_studio(&studio);
  fol_threads_destroy(studio.threads);
  return ok || fol_fail_memory(error);
}
