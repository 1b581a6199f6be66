// foliage render: draws the scene to a PNG, or a sequence of them, and reports.
#include "commands.h"
#include "device.h"
#include "json.h"
#include "progress.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEPTH, SPECIES, PLANTS, BANDS, MOST_FRAMES = 1000000 };

typedef struct render_options {
  options all;
  uint32_t size[2], samples, frames; // 0 frames is a still
  double eye[3], look_at[3];         // x is NaN unless given
  double time, fps, detail, exposure;
  bool hardware;
  const char *bands[BANDS];
} render_options;

_Static_assert(FOL_MAX_PICTURE_SIZE == 8192, "the help states this limit");
_Static_assert(FOL_MAX_SAMPLES_PER_PIXEL == 256, "the help states this limit");

static bool parse_picture_size(const char *text, void *size) {
  return parse_size(text, 1, FOL_MAX_PICTURE_SIZE, size);
}

static bool parse_samples(const char *text, void *samples) {
  return parse_count(text, FOL_MAX_SAMPLES_PER_PIXEL, samples);
}

static bool parse_frames(const char *text, void *frames) {
  return parse_count(text, MOST_FRAMES, frames);
}

static bool parse_time(const char *text, void *field) {
  double *time = field;
  return parse_numbers(text, 0, time, 1) && *time >= 0 && *time <= 1e9;
}

static bool parse_factor(const char *text, void *field) {
  double *factor = field;
  return parse_numbers(text, 0, factor, 1) && *factor >= 0.01 && *factor <= 1000;
}

static bool parse_band(const char *text, void *path) {
  return parse_text(text, path) && has_extension(text, ".tif|.tiff");
}

// In a sequence, the frame's number replaces the last run of # in the file's name, or else goes
// before the extension.
static const char *name_frame(const render_options *given, const char *path, uint32_t frame,
                              char name[PATH_MAX]) {
  if (!given->frames) return path;
  const char *end = strrchr(path, '#'), *folder = strrchr(path, '/');
  bool marked = end && (!folder || folder < end);
  end = marked ? end + 1 : strrchr(path, '.');
  const char *start = end;
  while (marked && start > path && start[-1] == '#') start--;
  snprintf(name, PATH_MAX, "%.*s%s%0*u%s", (int)(start - path), path, marked ? "" : "_",
           marked ? (int)(end - start) : 4, frame, end);
  return name;
}

static bool check_outputs(const render_options *given, const fol_scene *scene) {
  char name[PATH_MAX];
  for (uint32_t frame = 0; frame == 0 || frame < given->frames; frame++)
    for (int band = 0; band <= BANDS; band++) {
      const char *path = band < BANDS ? given->bands[band] : given->all.output;
      if (path && !check_output(scene, name_frame(given, path, frame, name))) return false;
    }
  return true;
}

static bool write_frame(const render_options *given, uint32_t frame, const fol_picture *picture,
                        fol_error *error) {
  const fol_image *image = &picture->image;
  const fol_value_image bands[BANDS] = {
      [DEPTH] = {picture->depths, FOL_VALUE_FLOAT, image->width, image->height},
      [SPECIES] = {picture->species, FOL_VALUE_UINT32, image->width, image->height},
      [PLANTS] = {picture->plants, FOL_VALUE_UINT64, image->width, image->height}};
  char name[PATH_MAX];
  for (int band = 0; band < BANDS; band++)
    if (given->bands[band] &&
        !fol_write_tiff(name_frame(given, given->bands[band], frame, name), &bands[band], error))
      return false;
  return fol_write_png(name_frame(given, given->all.output, frame, name), image, error);
}

static void print_species(const fol_world *world, bool json) {
  size_t count = fol_list_species(world, NULL, 0);
  for (fol_species_id id = {1}; count; id.value++) {
    const fol_species_def *species = fol_get_species(world, id);
    if (!species) continue;
    if (json)
      print_string(species->name);
    else
      fputs(species->name, stdout);
    printf(": %u%s", id.value, --count ? ", " : "");
  }
}

static void report_as_json(const render_options *given, const fol_scene *scene,
                           const fol_picture_def *def, const fol_picture_stats *stats,
                           const fol_gpu *gpu) {
  const double *eye = def->camera.eye, *at = def->camera.look_at;
  begin_json(&given->all, scene, fol_gpu_name(gpu));
  printf("  \"width\": %u,\n  \"height\": %u,\n  \"samples\": %u,\n  \"frames\": %u,\n", def->width,
         def->height, def->samples, given->frames ? given->frames : 1);
  printf("  \"eye\": [%.3f, %.3f, %.3f],\n  \"look_at\": [%.3f, %.3f, %.3f],\n  \"fov\": %g,\n",
         eye[0], eye[1], eye[2], at[0], at[1], at[2], def->camera.fov);
  printf("  \"visible_plants\": %" PRIu64 ",\n  \"impostors\": %" PRIu64 ",\n  \"blades\": %" PRIu64
         ",\n  \"triangles\": %" PRIu64 ",\n",
         stats->visible_plants, stats->impostors, stats->blades, stats->triangles);
  printf("  \"draws\": %u,\n  \"gpu_ms\": %.3f,\n  \"pass_ms\": {", stats->draws,
         fol_gpu_get_stats(gpu).device_ms);
  for (int pass = 0; pass < FOL_PASS_COUNT; pass++)
    printf("%s\"%s\": %.3f", pass ? ", " : "", fol_pass_name((fol_pass)pass), stats->pass_ms[pass]);
  fputs("},\n  \"species_ids\": {", stdout);
  print_species(fol_scene_world(scene), true);
  puts("}\n}");
}

static void report(const render_options *given, const fol_scene *scene, const fol_picture_def *def,
                   const fol_picture_stats *stats, const fol_gpu *gpu) {
  const double *eye = def->camera.eye, *at = def->camera.look_at;
  char name[PATH_MAX];
  printf("Wrote %s", name_frame(given, given->all.output, 0, name));
  if (given->frames > 1)
    printf(" to %s", name_frame(given, given->all.output, given->frames - 1, name));
  printf(", %ux%u, with %" PRIu64 " visible plants.\n", def->width, def->height,
         stats->visible_plants);
  printf("Device: %s, %.1f ms of GPU time%s.\n", fol_gpu_name(gpu),
         fol_gpu_get_stats(gpu).device_ms, given->frames > 1 ? " for the last" : "");
  printf("Camera: --eye=%.2f,%.2f,%.2f --look-at=%.2f,%.2f,%.2f\n", eye[0], eye[1], eye[2], at[0],
         at[1], at[2]);
  if (given->bands[SPECIES]) {
    fputs("Species: ", stdout);
    print_species(fol_scene_world(scene), false);
    putchar('\n');
  }
  if (!stats->visible_plants)
    puts("No plant is in view within its cull_distance; foliage scatter shows whether any grow.");
}

// What the options give replaces the path's.
static bool follow_path(const render_options *given, const fol_scene *scene, double time,
                        fol_camera *camera) {
  if (!fol_scene_path(scene, time, camera)) return false;
  if (!isnan(given->eye[0])) memcpy(camera->eye, given->eye, sizeof camera->eye);
  if (!isnan(given->look_at[0])) memcpy(camera->look_at, given->look_at, sizeof camera->look_at);
  return true;
}

static bool draw_frames(const render_options *given, const fol_scene *scene, fol_picture_def def,
                        fol_gpu *gpu, fol_renderer *renderer) {
  fol_error error;
  fol_picture picture;
  fol_air air = {0};
  size_t bender_count;
  const fol_bender *benders = fol_scene_benders(scene, &bender_count);
  def.air = &air;
  progress bar = start_progress("Rendering");
  bool ok = true;
  for (uint32_t frame = 0; ok && (frame == 0 || frame < given->frames); frame++) {
    follow_path(given, scene, given->time + frame / given->fps, &def.camera);
    ok = fol_advance_air(&air, fol_scene_wind(scene), benders, bender_count,
                         frame ? 1 / given->fps : given->time, &error) &&
         fol_render(renderer, &def, &picture, &error) &&
         write_frame(given, frame, &picture, &error);
    if (given->frames) show_progress(&bar, (frame + 1.0) / given->frames);
  }
  end_progress(&bar);
  if (!ok) return complain(&error);
  if (!picture.stats.complete)
    fputs("foliage: the view has over 1 billion triangles, and some are missing: lower --detail or "
          "a cull_distance\n",
          stderr);
  (given->all.json ? report_as_json : report)(given, scene, &def, &picture.stats, gpu);
  return picture.stats.complete;
}

static fol_picture_def picture_for(const render_options *given, const fol_scene *scene) {
  fol_picture_def def = fol_default_picture();
  def.width = given->size[0];
  def.height = given->size[1];
  def.samples = given->samples;
  def.sun = fol_scene_sun(scene);
  def.exposure = (float)given->exposure;
  def.detail = (float)given->detail;
  def.moving = given->frames && given->samples < 4;
  if (given->hardware) def.largest_compute_triangle = 0;
  if (given->bands[DEPTH]) def.outputs |= FOL_OUTPUT_DEPTH;
  if (given->bands[SPECIES] || given->bands[PLANTS]) def.outputs |= FOL_OUTPUT_IDS;
  return def;
}

static bool act(const void *own, fol_scene *scene) {
  const render_options *given = own;
  fol_picture_def def = picture_for(given, scene);
  fol_renderer_def models = {0};
  fol_error error;
  // The camera is chosen before --density-scale applies, so that changing that keeps the view.
  if (!fol_scene_looks(scene, &models.looks, &models.look_count, &error) ||
      !fol_scene_ground_images(scene, &models.ground_images, &models.ground_image_count, &error) ||
      (!follow_path(given, scene, given->time, &def.camera) &&
       !fol_scene_camera(scene, isnan(given->eye[0]) ? NULL : given->eye,
                         isnan(given->look_at[0]) ? NULL : given->look_at, &def.camera, &error)))
    return complain(&error);
  device opened;
  if (!prepare_scene(&given->all, scene) || !check_outputs(given, scene) ||
      !open_device(&opened, fol_scene_world(scene)))
    return false;
  fol_renderer *renderer = fol_renderer_create(opened.gpu, &models, &error);
  bool ok = renderer ? draw_frames(given, scene, def, opened.gpu, renderer) : complain(&error);
  fol_renderer_destroy(renderer);
  return close_device(&opened) && ok;
}

static status run(const command *self, int argc, char **argv) {
  fol_picture_def usual = fol_default_picture();
  render_options given = {.size = {usual.width, usual.height},
                          .samples = usual.samples,
                          .eye = {NAN},
                          .look_at = {NAN},
                          .fps = 30,
                          .detail = 1,
                          .exposure = 1};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  for (int band = 0; band < BANDS; band++) {
    const char *path = given.bands[band], *other = given.bands[(band + 1) % BANDS];
    if (path && other && strcmp(path, other) == 0)
      return refuse("%s is named for two outputs", path);
  }
  return run_on_scene(&given.all, act);
}

#define FIELD(member) offsetof(render_options, member)

static const flag flags[] = {
    {"size", "WxH", "pixels, 1 to 8192 each way; default 1280x720", parse_picture_size,
     FIELD(size)},
    {"eye", "X,Y,Z", "where the camera stands, in metres", parse_point, FIELD(eye)},
    {"look-at", "X,Y,Z", "the point that it faces, in metres", parse_point, FIELD(look_at)},
    {"time", "SECONDS", "of the wind and the camera's path; 0 or more", parse_time, FIELD(time)},
    {"samples", "N", "per pixel, 1 to 256; default 8", parse_samples, FIELD(samples)},
    {"detail", "D", "above 1 keeps finer levels further off; 0.01 to 1000", parse_factor,
     FIELD(detail)},
    {"exposure", "E", "multiplies the light; 0.01 to 1000", parse_factor, FIELD(exposure)},
    {"frames", "N", "writes a numbered sequence; 1 to 1000000", parse_frames, FIELD(frames)},
    {"fps", "F", "its frames a second, 0.01 to 1000; default 30", parse_factor, FIELD(fps)},
    {"depth", "OUT.tif", "also writes each pixel's depth", parse_band, FIELD(bands[DEPTH])},
    {"species-ids", "OUT.tif", "and the number of its species", parse_band, FIELD(bands[SPECIES])},
    {"plant-ids", "OUT.tif", "and the id of its plant", parse_band, FIELD(bands[PLANTS])},
    {"hardware", NULL, "draws no triangles in compute", parse_switch, FIELD(hardware)},
    {0},
};

const command render_command = {.name = "render",
                                .usage = "SCENE -o OUT.png",
                                .summary = "Draws the scene with Vulkan; needs no window.",
                                .extensions = ".png",
                                .needs_output = true,
                                .flags = flags,
                                .run = run};
