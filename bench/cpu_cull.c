// cpu-cull: the plants in a frustum, of a million that are resident, against Bullet's btDbvt.
#include "base/maths.h"
#include "bench.h"
#include "bullet.h"

#include <stdio.h>
#include <stdlib.h>

enum { REPEATS = 11, HEADINGS = 16, OUR_ROUNDS = 20 };

#define RADIUS 1.0f // of a plant's sphere

typedef struct sight {
  fol_view view;
  float planes[6][4];
} sight;

// Level, from eye height in the middle of the field: 60° high, at 16:9.
static sight look_towards(double heading, double far) {
  const double near = 0.1, up = tan(FOL_PI / 6), across = up * 16 / 9;
  fol_vec3 eye = {0, hills(0, 0) + 1.7, 0}, ahead = {sin(heading), 0, -cos(heading)};
  fol_vec3 right = fol_scale((fol_vec3){-ahead.z, 0, ahead.x}, 1 / across), top = {0, 1 / up, 0};
  sight it = {fol_default_view((double[]){eye.x, eye.y, eye.z}), {{0}}};
  const fol_vec3 rows[4] = {right, top, fol_scale(ahead, far / (far - near)), ahead};
  for (size_t row = 0; row < 4; row++) {
    it.view.view_projection[row] = (float)rows[row].x;
    it.view.view_projection[4 + row] = (float)rows[row].y;
    it.view.view_projection[8 + row] = (float)rows[row].z;
  }
  it.view.view_projection[14] = (float)(-near * far / (far - near));
  const fol_vec3 normals[6] = {
      fol_add(ahead, right), fol_sub(ahead, right), fol_add(ahead, top), fol_sub(ahead, top), ahead,
      fol_scale(ahead, -1)};
  const double offsets[6] = {0, 0, 0, 0, -near, far};
  for (int i = 0; i < 6; i++) {
    fol_store_floats(it.planes[i], fol_normalize(normals[i]));
    it.planes[i][3] = (float)(offsets[i] - fol_dot(fol_normalize(normals[i]), eye));
  }
  return it;
}

static fol_world *build_field(const fol_heightfield_def *field, fol_plant_list *plants) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def bush = fol_default_species("bush");
  bush.min_scale = bush.max_scale = 1;
  bush.cull_distance = 2000;
  bush.wind_influence = 0;
  bush.bounds_max[1] = RADIUS;
  fol_volume_def volume = fol_default_volume();
  volume.species = &bush.name;
  volume.species_count = 1;
  volume.half_extents[0] = volume.half_extents[2] = 500;
  require(world && fol_add_heightfield(world, field).value && fol_add_species(world, &bush).value &&
          fol_read_volume(world, fol_add_volume(world, &volume), plants));
  return world;
}

static size_t our_cull(fol_world *world, const sight *it) {
  fol_draw_list list;
  require(fol_cull(world, &it->view, 1, &list));
  return list.instance_count;
}

static void run_case(const bench_run *run, fol_world *world, bullet_tree *tree, size_t plants,
                     double far) {
  uint32_t *visible = allocate(plants, sizeof *visible);
  fol_instance *instances = allocate(plants, sizeof *instances);
  sight sights[HEADINGS];
  for (int i = 0; i < HEADINGS; i++) sights[i] = look_towards(0.1 + 2 * FOL_PI * i / HEADINGS, far);
  double ours[REPEATS], written[REPEATS], baseline[REPEATS];
  size_t seen = 0, their_seen = 0;
  for (size_t i = 0; i < REPEATS; i++) {
    seen = their_seen = 0;
    double start = now_ms();
    for (const sight *it = sights; it < sights + HEADINGS; it++)
      their_seen += bullet_cull(tree, it->planes, visible);
    baseline[i] = (now_ms() - start) / HEADINGS;
    start = now_ms();
    for (int frame = 0; frame < HEADINGS * OUR_ROUNDS; frame++)
      seen += our_cull(world, &sights[frame % HEADINGS]);
    ours[i] = (now_ms() - start) / (HEADINGS * OUR_ROUNDS);
    start = now_ms();
    for (const sight *it = sights; it < sights + HEADINGS; it++)
      require(our_cull(world, it) && fol_write_instances(world, 0, instances));
    written[i] = (now_ms() - start) / HEADINGS;
  }
  // Bullet tests boxes, which reach a little further than spheres.
  seen /= OUR_ROUNDS;
  require(seen <= their_seen && (double)seen > 0.97 * (double)their_seen);
  bench_result result = {.ours_ms = median(ours, REPEATS),
                         .baseline_ms = median(baseline, REPEATS),
                         .target = far > 100 ? 100 : 10};
  snprintf(result.name, sizeof result.name, "far plane at %g m", far);
  snprintf(result.note, sizeof result.note,
           "%zu visible; %.3f ms with an instance written for each", seen / HEADINGS,
           median(written, REPEATS));
  report(run, &result);
  free(visible);
  free(instances);
}

void bench_cpu_cull(const bench_run *run) {
  fol_heightfield_def field = example_hills();
  fol_plant_list plants;
  fol_world *world = build_field(&field, &plants);
  float(*spheres)[4] = allocate(plants.count, sizeof *spheres);
  for (size_t i = 0; i < plants.count; i++) {
    fol_store_floats(spheres[i], fol_vec3_of(plants.plants[i].position));
    spheres[i][3] = RADIUS;
  }
  bullet_tree *tree = bullet_build((const float(*)[4])spheres, plants.count);
  run_case(run, world, tree, plants.count, 100);
  run_case(run, world, tree, plants.count, 1000);
  bullet_free(tree);
  free(spheres);
  fol_world_destroy(world);
  free_heightfield(&field);
}
