// gpu-world: flying over 16 km² of meadow and forest at 1080p, with everything on. The baseline is
// the time that the target allows.
#include "append.h"

#include "bench.h"
#include "foliage/files.h"

#include <stdio.h>

enum { SAMPLES = 4097, KINDS = 3, MOST_FRAMES = 900, WARM_UP = 10, BLADES = 32 };

#define SPEED 30.0 // m/s
#define STEP (1.0 / 60)
#define ALLOWED_MS 4.0

static double uplands(double x, double z) {
  return hills(x / 2, z / 2) + 4 * hills(x / 9 + 300, z / 9);
}

static const char *const names[KINDS] = {"builtin:grass", "builtin:conifer", "builtin:broadleaf"};

static fol_world *build_world(const fol_heightfield_def *terrain) {
  static const float densities[KINDS] = {36, 0.105f, 0.02f};
  fol_world *world = fol_world_create(NULL);
  require(world && fol_add_heightfield(world, terrain).value);
  for (int i = 0; i < KINDS; i++) {
    fol_species_def species = fol_default_species(names[i]);
    species.density = densities[i];
    species.cull_distance = i ? 2400 : 180;
    species.align_to_surface = i == 0;
    if (i) species.noise = (fol_noise_rule){.size = 400, .coverage = 0.55f, .softness = 0.3f};
    require(fol_add_species(world, &species).value);
  }
  fol_volume_def volume = fol_default_volume();
  volume.species = names;
  volume.species_count = KINDS;
  volume.half_extents[0] = volume.half_extents[1] = volume.half_extents[2] = INFINITY;
  require(fol_add_volume(world, &volume).value);
  return world;
}

static void check_world(fol_world *world) {
  fol_scatter_def all = fol_default_scatter();
  fol_report counts;
  require(fol_scatter(world, &all, &counts));
  uint64_t tufts = 0, trees = 0;
  for (size_t i = 0; i < counts.count; i++)
    *(counts.tallies[i].species.value == fol_find_species(world, names[0]).value ? &tufts
                                                                                 : &trees) +=
        counts.tallies[i].placed;
  require(tufts * BLADES > 1000000000 && trees > 1000000);
}

// Over the treetops, northwards and weaving.
static fol_camera camera_at(double seconds) {
  double x = 40 * sin(seconds / 4), z = 1500 - SPEED * seconds, y = uplands(x, z) + 26,
         turn = 0.3 * cos(seconds / 4);
  return (fol_camera){{x, y, z}, {x + 100 * sin(turn), y - 25, z - 100 * cos(turn)}, 60};
}

typedef struct flight {
  double gpu_ms[MOST_FRAMES], host_ms[MOST_FRAMES], pass_ms[FOL_PASS_COUNT][MOST_FRAMES];
  uint64_t fewest_blades, fewest_trees, most_bytes, plants; // the last, in the last frame
} flight;

static void fly(fol_gpu *gpu, fol_renderer *renderer, fol_picture_def def, int frames,
                flight *log) {
  fol_air air = {0};
  fol_error error;
  def.air = &air;
  *log = (flight){.fewest_blades = UINT64_MAX, .fewest_trees = UINT64_MAX};
  for (int frame = frames > WARM_UP ? -WARM_UP : -1; frame < frames; frame++) {
    fol_picture picture;
    def.camera = camera_at(frame * STEP);
    if (!fol_advance_air(&air, (fol_wind){70, 6, 0.8f}, NULL, 0, STEP, &error) ||
        !fol_render(renderer, &def, &picture, &error))
      give_up(error.message);
    require(picture.stats.complete);
    if (frame < 0) continue;
    log->plants = picture.stats.visible_plants;
    log->gpu_ms[frame] = fol_gpu_get_stats(gpu).device_ms;
    log->host_ms[frame] = picture.stats.host_ms;
    for (int pass = 0; pass < FOL_PASS_COUNT; pass++)
      log->pass_ms[pass][frame] = picture.stats.pass_ms[pass];
    log->fewest_blades = FOL_MIN(log->fewest_blades, picture.stats.blades);
    log->fewest_trees =
        FOL_MIN(log->fewest_trees, picture.stats.visible_plants - picture.stats.tufts);
    log->most_bytes = FOL_MAX(log->most_bytes, fol_gpu_get_stats(gpu).allocated_bytes);
  }
}

static void report_flight(const bench_run *run, fol_gpu *gpu, const char *name, size_t frames,
                          flight *log) {
  bench_result result = {.ours_ms = median(log->gpu_ms, frames),
                         .baseline_ms = ALLOWED_MS,
                         .target = 1,
                         .device = fol_gpu_name(gpu)};
  double passes[FOL_PASS_COUNT], host = median(log->host_ms, frames), host_mean = 0;
  for (size_t i = 0; i < frames; i++) host_mean += log->host_ms[i] / (double)frames;
  for (int pass = 0; pass < FOL_PASS_COUNT; pass++)
    passes[pass] = median(log->pass_ms[pass], frames);
  result.limit_ms = time_device_filling(gpu, 16 * log->plants + sizeof(uint32_t[1920 * 1080]));
  snprintf(result.name, sizeof result.name, "%s", name);
  size_t used = (size_t)snprintf(result.note, sizeof result.note,
                                 "99th percentile %.2f ms; %.0f MiB; CPU median %.3f, mean %.3f, "
                                 "99th percentile %.2f ms; at least %.2fM blades and %.0fk trees; ",
                                 log->gpu_ms[frames * 99 / 100], (double)log->most_bytes / 0x1p20,
                                 host, host_mean, log->host_ms[frames * 99 / 100],
                                 (double)log->fewest_blades / 1e6, (double)log->fewest_trees / 1e3);
  describe_passes(passes, result.note + used, sizeof result.note - used);
  report(run, &result);
  require(log->fewest_blades >= 2000000 && log->fewest_trees >= 200000);
}

void bench_gpu_world(const bench_run *run) {
  static flight log;
  fol_heightfield_def terrain = sample_heightfield("uplands", uplands, SAMPLES, SAMPLES, 1);
  fol_world *world = build_world(&terrain);
  check_world(world);
  fol_model models[KINDS];
  fol_levels levels[KINDS];
  fol_look looks[KINDS];
  fol_error error;
  for (int i = 0; i < KINDS; i++) {
    require(fol_read_model(names[i], &models[i], &error) &&
            fol_make_levels(&models[i], 1, &levels[i], &error));
    if (models[i].blades) models[i].blades = BLADES;
    looks[i] = (fol_look){fol_find_species(world, names[i]), &models[i], .levels = &levels[i]};
  }
  fol_gpu *gpu = open_gpu(world);
  fol_renderer *renderer =
      fol_renderer_create(gpu, &(fol_renderer_def){looks, .look_count = KINDS}, &error);
  if (!renderer) give_up(error.message);
  fol_picture_def def = fol_default_picture();
  def.width = 1920;
  def.height = 1080;
  def.samples = 1;
  def.moving = true;
  def.outputs = 0;
  int frames = is_software(gpu) ? 1 : MOST_FRAMES;
  fly(gpu, renderer, def, frames, &log);
  report_flight(run, gpu, "flying at 30 m/s", (size_t)frames, &log);
  fol_renderer_destroy(renderer);
  fol_gpu_destroy(gpu);
  for (int i = 0; i < KINDS; i++) {
    fol_free_levels(&levels[i]);
    fol_free_model(&models[i]);
  }
  fol_world_destroy(world);
  free_heightfield(&terrain);
}
