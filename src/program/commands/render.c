// foliage render: draws the scene to a PNG, and reports.
#include "commands.h"
#include "device.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct render_options {
  options all;
  uint32_t size[2], samples;
  double eye[3], look_at[3]; // x is NaN unless given
} render_options;

_Static_assert(FOL_MAX_PICTURE_SIZE == 8192, "the help states this limit");
_Static_assert(FOL_MAX_SAMPLES_PER_PIXEL == 256, "the help states this limit");

static bool parse_picture_size(const char *text, void *size) {
  return parse_size(text, 1, FOL_MAX_PICTURE_SIZE, size);
}

static bool parse_samples(const char *text, void *samples) {
  return parse_count(text, FOL_MAX_SAMPLES_PER_PIXEL, samples);
}

static bool parse_point(const char *text, void *field) {
  double *point = field;
  return parse_numbers(text, ',', point, 3) &&
         fmax(fabs(point[0]), fmax(fabs(point[1]), fabs(point[2]))) <= FOL_MAX_COORDINATE;
}

static void report_render(const options *given, const fol_scene *scene, const fol_picture_def *def,
                          const fol_picture *picture, const fol_gpu *gpu) {
  const double *eye = def->camera.eye, *at = def->camera.look_at;
  double gpu_ms = fol_gpu_get_stats(gpu).device_ms;
  if (given->json) {
    begin_json(given, scene, fol_gpu_name(gpu));
    printf("  \"width\": %u,\n  \"height\": %u,\n  \"samples\": %u,\n", def->width, def->height,
           def->samples);
    printf("  \"eye\": [%.3f, %.3f, %.3f],\n  \"look_at\": [%.3f, %.3f, %.3f],\n", eye[0], eye[1],
           eye[2], at[0], at[1], at[2]);
    printf("  \"visible_plants\": %" PRIu64 ",\n  \"draws\": %u,\n  \"gpu_ms\": %.3f\n}\n",
           picture->visible_plants, picture->draws, gpu_ms);
    return;
  }
  printf("Wrote %s, %ux%u, with %" PRIu64 " visible plants.\n", given->output, def->width,
         def->height, picture->visible_plants);
  printf("Device: %s, %.1f ms of GPU time.\n", fol_gpu_name(gpu), gpu_ms);
  printf("Camera: --eye=%.2f,%.2f,%.2f --look-at=%.2f,%.2f,%.2f\n", eye[0], eye[1], eye[2], at[0],
         at[1], at[2]);
  if (!picture->visible_plants)
    puts("No plant is in view within its cull_distance; foliage scatter shows whether any grow.");
}

static bool draw(const options *given, fol_scene *scene, const fol_picture_def *def, fol_gpu *gpu) {
  fol_error error;
  const fol_look *looks;
  size_t count;
  if (!fol_scene_looks(scene, &looks, &count, &error)) return complain(&error);
  fol_renderer *renderer = fol_renderer_create(gpu, looks, count, &error);
  if (!renderer) return complain(&error);
  fol_picture picture;
  bool ok = fol_render(renderer, def, &picture, &error) &&
            fol_write_png(given->output, &picture.image, &error);
  if (ok) report_render(given, scene, def, &picture, gpu);
  fol_renderer_destroy(renderer);
  return ok || complain(&error);
}

static bool act(const void *own, fol_scene *scene) {
  const render_options *given = own;
  fol_picture_def def = fol_default_picture();
  def.width = given->size[0];
  def.height = given->size[1];
  def.samples = given->samples;
  def.sun = fol_scene_sun(scene);
  const double *eye = isnan(given->eye[0]) ? NULL : given->eye;
  const double *look_at = isnan(given->look_at[0]) ? NULL : given->look_at;
  fol_error error;
  // The camera is chosen before --density-scale applies, so that changing that keeps the view.
  if (!fol_scene_load_models(scene, &error) ||
      !fol_scene_camera(scene, eye, look_at, &def.camera, &error))
    return complain(&error);
  device opened;
  if (!prepare_scene(&given->all, scene) || !open_device(&opened, fol_scene_world(scene)))
    return false;
  bool ok = draw(&given->all, scene, &def, opened.gpu);
  return close_device(&opened) && ok;
}

static status run(const command *self, int argc, char **argv) {
  render_options given = {.size = {1280, 720}, .samples = 4, .eye = {NAN}, .look_at = {NAN}};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  return run_on_scene(&given.all, act);
}

static const flag flags[] = {
    {"size", "WxH", "pixels, 1 to 8192 each way; default 1280x720", parse_picture_size,
     offsetof(render_options, size)},
    {"eye", "X,Y,Z", "where the camera stands, in metres", parse_point,
     offsetof(render_options, eye)},
    {"look-at", "X,Y,Z", "the point that it faces, in metres", parse_point,
     offsetof(render_options, look_at)},
    {"samples", "N", "per pixel, 1 to 256; default 4", parse_samples,
     offsetof(render_options, samples)},
    {0},
};

const command render_command = {.name = "render",
                                .usage = "SCENE -o OUT.png",
                                .summary = "Draws the scene with Vulkan; needs no window.",
                                .extensions = ".png",
                                .needs_output = true,
                                .flags = flags,
                                .run = run};
