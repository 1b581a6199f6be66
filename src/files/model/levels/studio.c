// Drawing parallel views of a model on the CPU, one to a thread.
#include "model/levels/raster.h"

#include <stdlib.h>

// Bounds what all the threads' easels take together.
#define MOST_EASEL_BYTES ((size_t)1 << 29)

typedef struct session {
  fol_studio *studio;
  const fol_shoot *shoot;
  fol_part_swatches *swatches;
  fol_easel easels[FOL_MAX_THREADS];
  atomic_bool failed;
} session;

fol_sphere fol_get_model_sphere(const fol_model *model) {
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  fol_vec3 center = fol_scale(fol_add(fol_vec3_of_floats(min), fol_vec3_of_floats(max)), 0.5);
  double most = 0;
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    fol_vec3 out = fol_sub(fol_vec3_of_floats(model->vertices[i].position), center);
    most = FOL_MAX(most, fol_dot(out, out));
  }
  fol_sphere sphere = {.radius = (float)FOL_MAX(sqrt(most), 1e-6)};
  fol_store_floats(sphere.center, center);
  return sphere;
}

// Lists the swatch if it is new. The studio has room for it.
static const fol_swatch *find_swatch(fol_studio *studio, const fol_model *model, uint32_t image,
                                     float alpha_cutoff, bool linear) {
  if (image >= model->image_count) return NULL;
  fol_swatch *swatch = studio->swatches.items, *end = swatch + studio->swatches.count;
  for (; swatch < end; swatch++)
    if (swatch->image.pixels == model->images[image].pixels &&
        swatch->alpha_cutoff == alpha_cutoff && swatch->linear == linear)
      return swatch;
  studio->swatches.count++;
  *end =
      (fol_swatch){.image = model->images[image], .alpha_cutoff = alpha_cutoff, .linear = linear};
  return end;
}

static void filter_swatch(void *context, size_t index, uint32_t worker) {
  (void)worker;
  session *job = context;
  fol_swatch *swatch = &job->studio->swatches.items[index];
  if (!swatch->levels[0] && !fol_filter_swatch(swatch)) job->failed = true;
}

static bool prepare_swatches(session *job) {
  fol_studio *studio = job->studio;
  const fol_model *model = job->shoot->model;
  job->swatches = calloc(model->part_count, sizeof *job->swatches);
  if (!job->swatches ||
      !fol_reserve(&studio->swatches, studio->swatches.count + 3 * (size_t)model->part_count))
    return false;
  for (uint32_t i = 0; i < model->part_count; i++) {
    const fol_material *material = &model->parts[i].material;
    fol_part_swatches *own = &job->swatches[i];
    own->texture = find_swatch(studio, model, material->texture, material->alpha_cutoff, false);
    if (job->shoot->color_only) continue;
    own->normal_map = find_swatch(studio, model, material->normal_map, 0, true);
    own->roughness_map = find_swatch(studio, model, material->roughness_map, 0, true);
  }
  fol_run_tasks(studio->threads, studio->swatches.count, FOL_MAX_THREADS, filter_swatch, job);
  return !job->failed;
}

static size_t count_easel_bytes(const fol_shoot *shoot) {
  size_t texels = (size_t)shoot->texels * shoot->texels;
  return texels * sizeof(fol_sample_sums) + shoot->model->vertex_count * sizeof(fol_projected) +
         texels * shoot->samples * shoot->samples * (sizeof(float) + sizeof(fol_sample_hit));
}

static bool set_up_easel(const session *job, fol_easel *easel) {
  const fol_shoot *shoot = job->shoot;
  size_t texels = (size_t)shoot->texels * shoot->texels;
  size_t samples = texels * shoot->samples * shoot->samples;
  *easel = (fol_easel){shoot, job->swatches, .hits = malloc(count_easel_bytes(shoot))};
  if (!easel->hits) return false;
  easel->depths = (float *)(easel->hits + samples);
  easel->texels = (fol_sample_sums *)(easel->depths + samples);
  easel->points = (fol_projected *)(easel->texels + texels);
  return true;
}

static void draw_view(void *context, size_t view, uint32_t worker) {
  session *job = context;
  fol_easel *easel = &job->easels[worker];
  bool ok = easel->hits || set_up_easel(job, easel);
  if (ok) {
    easel->view = &job->shoot->views[view];
    fol_rasterize(easel);
    fol_shade_samples(easel);
    ok = job->shoot->take(job->shoot->context, (uint32_t)view, easel->texels);
  }
  if (!ok) job->failed = true;
}

bool fol_run_shoot(fol_studio *studio, const fol_shoot *shoot) {
  session job = {.studio = studio, .shoot = shoot};
  bool ok = prepare_swatches(&job);
  size_t workers = 1 + MOST_EASEL_BYTES / count_easel_bytes(shoot);
  if (ok) fol_run_tasks(studio->threads, shoot->view_count, workers, draw_view, &job);
  for (size_t i = 0; i < FOL_MAX_THREADS; i++) free(job.easels[i].hits);
  free(job.swatches);
  return ok && !job.failed;
}

void fol_free_studio(fol_studio *studio) {
  for (size_t i = 0; i < studio->swatches.count; i++) free(studio->swatches.items[i].levels[0]);
  free(studio->swatches.items);
}
