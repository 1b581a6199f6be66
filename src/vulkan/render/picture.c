// Drawing a picture, sample by sample: on our own queue, or into an engine's commands.
#include "render/renderer.h"

#include "base/check.h"

#include <time.h>

// In motion, the last picture counts as this many samples.
#define HISTORY_SAMPLES 9.0f

fol_picture_def fol_default_picture(void) {
  return (fol_picture_def){.camera = {.eye = {0, 2, 10}, .look_at = {0, 1, 0}, .fov = 60},
                           .sun = {.azimuth = 135, .elevation = 35},
                           .exposure = 1,
                           .width = 1280,
                           .height = 720,
                           .samples = 8,
                           .outputs = FOL_OUTPUT_COLOR,
                           .detail = 1,
                           .shadow_distance = INFINITY,
                           .shadow_size = 2048,
                           .occlusion = true,
                           .culling = true,
                           .largest_compute_triangle = FOL_MEASURED};
}

const char *fol_pass_name(fol_pass pass) {
  static const char *const names[FOL_PASS_COUNT] = {
      "place",           "cull",           "terrain",         "small_triangles",
      "large_triangles", "late_triangles", "terrain_shadows", "shadows",
      "shade",           "blend"};
  return (unsigned)pass < FOL_PASS_COUNT ? names[pass] : "";
}

static bool check_camera(const fol_camera *camera, fol_error *error) {
  const double far = 2 * FOL_MAX_COORDINATE;
  if (!fol_check_vector(error, "eye", camera->eye, -far, far) ||
      !fol_check_vector(error, "look_at", camera->look_at, -far, far))
    return false;
  if (fol_length(fol_sub(fol_vec3_of(camera->look_at), fol_vec3_of(camera->eye))) == 0)
    return fol_fail(error, FOL_INVALID, "look_at", "look_at is the same point as eye");
  return fol_check_range(error, "fov", camera->fov, 0.01, 179);
}

static bool check_picture(const fol_picture_def *def, uint32_t outputs, fol_error *error) {
  return check_camera(&def->camera, error) &&
         (!def->guides.frozen || check_camera(def->guides.frozen, error)) &&
         fol_check_range(error, "overlay", def->guides.overlay, FOL_OVERLAY_NONE,
                         FOL_OVERLAY_CELLS) &&
         fol_check_range(error, "azimuth", def->sun.azimuth, -1e6, 1e6) &&
         fol_check_range(error, "elevation", def->sun.elevation, -90, 90) &&
         fol_check_range(error, "width", def->width, 1, FOL_MAX_PICTURE_SIZE) &&
         fol_check_range(error, "height", def->height, 1, FOL_MAX_PICTURE_SIZE) &&
         fol_check_range(error, "samples", def->samples, 1, FOL_MAX_SAMPLES_PER_PIXEL) &&
         fol_check_range(error, "outputs", def->outputs, 0, outputs) &&
         fol_check_range(error, "exposure", def->exposure, 0, 1e6) &&
         fol_check_range(error, "detail", def->detail, 0.001, 1000) &&
         fol_check_range(error, "shadow_distance", def->shadow_distance, 0, INFINITY) &&
         fol_check_range(error, "shadow_size", def->shadow_size, 64, FOL_MAX_PICTURE_SIZE) &&
         fol_check_range(error, "largest_compute_triangle", def->largest_compute_triangle,
                         def->largest_compute_triangle == FOL_MEASURED ? FOL_MEASURED : 0, 1e5);
}

static bool fit_targets(fol_renderer *renderer, const fol_picture_def *def) {
  fol_targets *targets = &renderer->targets;
  fol_frame *frame = &renderer->frame;
  const struct {
    fol_buffer *buffer;
    uint64_t *address;
    size_t size; // of a pixel
  } all[] = {
      {&targets->visibility, &frame->visibility.address, sizeof(uint64_t)},
      {&targets->colors, &frame->colors.address, sizeof(uint32_t)},
      {&targets->history, &frame->history.address, sizeof(fol_color)},
      {&targets->blended, &frame->blended.address, sizeof(fol_color)},
      {&targets->pixels, &frame->pixels.address, sizeof(uint32_t)},
      {&targets->motions, &frame->motions.address, frame->tracks_motion ? sizeof(float[2]) : 0},
      {&targets->depths, &frame->depths.address,
       def->outputs & (FOL_OUTPUT_DEPTH | FOL_OUTPUT_IDS) ? sizeof(float) : 0},
      {&targets->sources, &frame->pixel_sources.address, frame->traced ? sizeof(fol_source) : 0},
  };
  for (size_t i = 0; i < FOL_COUNT_OF(all); i++) {
    if (!fol_fit_buffer(&renderer->gpu->device, all[i].size * def->width * def->height,
                        FOL_ON_DEVICE, all[i].buffer))
      return false;
    *all[i].address = all[i].buffer->address;
  }
  if (!fol_fit_buffer(&renderer->gpu->device,
                      sizeof(float) * fol_groups_for(def->width, 2) *
                          fol_groups_for(def->height, 2),
                      FOL_ON_DEVICE, &targets->sunlit))
    return false;
  frame->sunlit.address = targets->sunlit.address;
  return true;
}

static bool follows_on(const fol_renderer *renderer, const fol_picture_def *def) {
  return renderer->last.width == def->width && renderer->last.height == def->height;
}

// With the lens as it is aimed, before any jitter.
static fol_last_picture as_last(const fol_frame *frame, const fol_picture_def *def) {
  fol_last_picture made = {.width = def->width, .height = def->height};
  memcpy(made.eye, def->camera.eye, sizeof made.eye);
  memcpy(made.rows[0], frame->lenses[0].x, sizeof *made.rows);
  memcpy(made.rows[1], frame->lenses[0].y, sizeof *made.rows);
  memcpy(made.rows[2], frame->lenses[0].w, sizeof *made.rows);
  return made;
}

static void describe_motion(fol_renderer *renderer, const fol_picture_def *def) {
  static const fol_air still;
  fol_frame *frame = &renderer->frame;
  const fol_air *air = def->air ? def->air : &still;
  fol_write_air(&air->now, def->camera.eye, &frame->air[0]);
  fol_write_air(&air->before, def->camera.eye, &frame->air[1]);
  frame->windy = air->now.wind.speed > 0 || air->now.press_count || air->before.wind.speed > 0 ||
                 air->before.press_count;
  fol_last_picture last = follows_on(renderer, def) ? renderer->last : as_last(frame, def);
  fol_vec3 moved = fol_sub(fol_vec3_of(def->camera.eye), fol_vec3_of(last.eye));
  for (int i = 0; i < 3; i++) {
    memcpy(frame->earlier[i], last.rows[i], sizeof *last.rows);
    frame->earlier[i][3] = (float)fol_dot(moved, fol_vec3_of_floats(last.rows[i]));
  }
}

// A still tries nothing, so that it comes out the same each time.
static float choose_split(fol_renderer *renderer, const fol_picture_def *def) {
  if (def->largest_compute_triangle != FOL_MEASURED) return def->largest_compute_triangle;
  if (!def->moving || def->samples > 1) return renderer->split.best;
  return renderer->receipts[renderer->gpu->device.submission].split =
             fol_next_split(&renderer->split);
}

static void describe_sample(fol_renderer *renderer, const fol_picture_def *def, uint32_t sample) {
  fol_frame *frame = &renderer->frame;
  const fol_models *models = &renderer->models;
  bool first = sample == 0, blends = def->moving && follows_on(renderer, def);
  if (!first) frame->drawing = 1; // only the camera
  frame->tracks_motion = first && (blends || def->outputs & FOL_OUTPUT_MOTION);
  frame->reprojects = first && blends;
  frame->finishes = sample + 1 == def->samples;
  float earlier = (float)sample + (blends ? HISTORY_SAMPLES : 0);
  frame->history_weight = earlier / (earlier + 1);
  // The samples of a pixel share its area, so each may see finer detail.
  frame->sharpness = def->moving || def->samples > 2 ? 0.6f : 0;
  frame->exposure = def->exposure;
  frame->occlusion = def->occlusion;
  frame->largest_triangle = choose_split(renderer, def);
  frame->atlas_size = (float)models->atlas_size;
  frame->vertices.address = models->vertices.address;
  frame->indices.address = models->indices.address;
  frame->paints.address = models->paints.address;
  fol_jitter_camera(frame, (blends ? renderer->last.sample_index : 0) + sample);
}

static bool record_sample(fol_renderer *renderer, const fol_picture_def *def, uint32_t sample) {
  fol_frame *frame = &renderer->frame;
  bool first = sample == 0;
  if (first) {
    if (!fol_record_lists(renderer, def)) return false;
    describe_motion(renderer, def);
  }
  describe_sample(renderer, def, sample);
  fol_scratch figures;
  if (!fit_targets(renderer, def) || !fol_describe_ground(renderer, def->camera.eye, frame) ||
      !fol_take_scratch(&renderer->gpu->device, renderer->cast.figures.items,
                        renderer->cast.figures.count * sizeof(fol_figure), &figures))
    return false;
  if (!first && !fol_fit_lens(renderer, 0)) return false;
  frame->figures.address = figures.address;
  frame->terrain_shadows = def->shadow_distance > 0 && frame->sunlight[0] > 0 && frame->field_count;
  fol_recall_pyramids(renderer, def);
  return fol_record_passes(renderer, first && def->outputs & (FOL_OUTPUT_DEPTH | FOL_OUTPUT_IDS));
}

// What was blended is the next sample's history.
static void keep_sample(fol_renderer *renderer, const fol_picture_def *def, uint32_t sample) {
  fol_buffer blended = renderer->targets.blended;
  renderer->targets.blended = renderer->targets.history;
  renderer->targets.history = blended;
  if (sample + 1 < def->samples) return;
  uint32_t next = (renderer->frame.lenses[0].dither + 1) % 1024, count = renderer->last.count + 1;
  fol_jitter_camera(&renderer->frame, 0);
  renderer->last = as_last(&renderer->frame, def);
  renderer->last.sample_index = next;
  renderer->last.count = count;
}

// After a failure, or a picture that ran out of room. Returns false.
static bool forget_shadows(fol_renderer *renderer) {
  memset(renderer->cascades, 0, sizeof renderer->cascades);
  return false;
}

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static bool read_back(fol_device *device, bool wanted, const fol_buffer *from, size_t size,
                      fol_buffer *to) {
  if (!wanted) return true;
  if (!fol_fit_buffer(device, size, FOL_FOR_READBACK, to)) return false;
  device->vk.CmdCopyBuffer(device->commands, from->buffer, to->buffer, 1,
                           &(VkBufferCopy){.size = size});
  return true;
}

static bool submit_sample(fol_renderer *renderer, const fol_picture_def *def, uint32_t sample,
                          fol_picture_stats *stats) {
  fol_device *device = &renderer->gpu->device;
  const fol_targets *targets = &renderer->targets;
  fol_prints *prints = &renderer->prints;
  size_t count = (size_t)def->width * def->height;
  uint32_t outputs = def->outputs & ((sample ? 0 : ~(uint32_t)FOL_OUTPUT_COLOR) |
                                     (sample + 1 == def->samples ? FOL_OUTPUT_COLOR : 0));
  double start = now_ms();
  if (!fol_begin_commands(device)) return false;
  fol_start_receipt(renderer);
  bool recorded = record_sample(renderer, def, sample) && fol_end_receipt(renderer) &&
                  read_back(device, outputs & FOL_OUTPUT_COLOR, &targets->pixels,
                            count * sizeof(uint32_t), &prints->pixels) &&
                  read_back(device, outputs & FOL_OUTPUT_DEPTH, &targets->depths,
                            count * sizeof(float), &prints->depths) &&
                  read_back(device, outputs & FOL_OUTPUT_IDS, &targets->sources,
                            count * sizeof(fol_source), &prints->sources) &&
                  read_back(device, outputs & FOL_OUTPUT_MOTION, &targets->motions,
                            count * sizeof(float[2]), &prints->motions);
  stats->host_ms += now_ms() - start;
  return fol_finish_commands(device, recorded);
}

bool fol_render(fol_renderer *renderer, const fol_picture_def *def, fol_picture *picture,
                fol_error *error) {
  fol_enter(renderer->gpu, error);
  const fol_prints *prints = &renderer->prints;
  fol_picture_stats stats = {0};
  if (!check_picture(def, 2 * FOL_OUTPUT_MOTION - 1, error)) return false;
  // A submission for each sample, so that none runs long enough for the system to reset the GPU.
  for (uint32_t sample = 0; sample < def->samples;) {
    if (!submit_sample(renderer, def, sample, &stats)) return forget_shadows(renderer);
    if (fol_read_receipt(renderer, &stats))
      keep_sample(renderer, def, sample++);
    else
      forget_shadows(renderer);
  }
  bool ids = def->outputs & FOL_OUTPUT_IDS;
  if (ids && !fol_identify_plants(renderer, (size_t)def->width * def->height)) return false;
  *picture = (fol_picture){
      {def->outputs & FOL_OUTPUT_COLOR ? prints->pixels.mapped : NULL, def->width, def->height},
      def->outputs & FOL_OUTPUT_DEPTH ? prints->depths.mapped : NULL,
      ids ? prints->species.items : NULL,
      ids ? prints->plants.items : NULL,
      def->outputs & FOL_OUTPUT_MOTION ? prints->motions.mapped : NULL,
      stats};
  return true;
}

bool fol_record_picture(fol_renderer *renderer, VkCommandBuffer commands,
                        const fol_picture_def *def, fol_recorded_picture *picture,
                        fol_error *error) {
  fol_device *device = fol_enter(renderer->gpu, error);
  double start = now_ms();
  fol_picture_stats stats = {0};
  if (!check_picture(def, FOL_OUTPUT_COLOR | FOL_OUTPUT_DEPTH, error) ||
      !fol_join_commands(device, commands))
    return false;
  bool fitted = fol_read_receipt(renderer, &stats);
  stats.complete &= fitted || forget_shadows(renderer);
  fol_start_receipt(renderer);
  for (uint32_t sample = 0; sample < def->samples; sample++) {
    if (!record_sample(renderer, def, sample)) return forget_shadows(renderer);
    keep_sample(renderer, def, sample);
  }
  if (!fol_end_receipt(renderer)) return false;
  stats.host_ms = now_ms() - start;
  *picture = (fol_recorded_picture){
      renderer->targets.pixels.buffer,
      def->outputs & FOL_OUTPUT_DEPTH ? renderer->targets.depths.buffer : VK_NULL_HANDLE, stats};
  return true;
}
