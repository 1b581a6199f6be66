// The shader include, in both languages, drawing instances from the CPU and from the GPU.
#include "camera.h"
#include "host/expect.h"

// Far from the world's origin, where a float would be too coarse.
static const double site[3] = {300000.25, 40, -700000.5};

// Eight faces about the site, with a normal that turns smoothly through every direction.
static void add_boulder(fol_world *world) {
  static const float corners[6][3] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                      {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  static const uint32_t faces[] = {0, 1, 2, 2, 1, 3, 3, 1, 5, 5, 1, 0,
                                   2, 4, 0, 3, 4, 2, 5, 4, 3, 0, 4, 5};
  fol_mesh_def boulder = fol_default_mesh("boulder");
  boulder.positions = boulder.normals = corners[0];
  boulder.vertex_count = 6;
  boulder.indices = faces;
  boulder.triangle_count = 8;
  memcpy(boulder.position, site, sizeof site);
  memcpy(boulder.rotation, (double[]){20, 35, 10}, sizeof boulder.rotation);
  memcpy(boulder.scale, (double[]){9, 5, 7}, sizeof boulder.scale);
  assert_true(fol_add_mesh(world, &boulder).value);
}

// A ceiling that is exactly level, from which the shortest arc to a plant's `up` is not unique.
static void add_ceiling(fol_world *world) {
  fol_mesh_def ceiling = fol_default_mesh("ceiling");
  ceiling.positions = (const float[]){-5, 8, -5, 5, 8, -5, 0, 8, 5};
  ceiling.vertex_count = 3;
  ceiling.indices = (const uint32_t[]){0, 1, 2};
  ceiling.triangle_count = 1;
  memcpy(ceiling.position, site, sizeof site);
  assert_true(fol_add_mesh(world, &ceiling).value);
}

static fol_world *build_world(void) {
  fol_world *world = fol_world_create(NULL);
  add_boulder(world);
  add_ceiling(world);
  fol_heightfield_def slopes = sample_heightfield("slopes", hills, 25, 25, 1);
  memcpy(slopes.position, (double[]){site[0], site[1] - 12, site[2]}, sizeof site);
  assert_true(fol_add_heightfield(world, &slopes).value);
  free_heightfield(&slopes);

  fol_species_def leaning = probe_species("leaning", 0.8f, 32);
  leaning.wind_influence = 1.75f;
  grow(world, leaning, INFINITY);
  fol_species_def upright = probe_species("upright", 0.5f, 40);
  upright.align_to_surface = false;
  upright.wind_influence = 0.3f;
  grow(world, upright, INFINITY);
  return world;
}

// So that the comparison cannot pass for want of a hard case.
static void assert_varied(const probed_frame *frame) {
  size_t hanging = 0, inverted = 0, upright_on_slope = 0, fading_in = 0, fading_out = 0, last = 0;
  for (size_t i = 0; i < frame->count; i++) {
    const probed_corner *foot = &frame->plants[i].corners[0]; // whose normal is the mesh's +Y
    hanging += foot->normal[1] < -0.2f && foot->normal[1] > -1;
    inverted += foot->normal[1] < -0.99999f;
    upright_on_slope += foot->normal[1] > 0.99999f && foot->ground_normal[1] < 0.9f;
    fading_in += foot->fade < 0 && foot->fade > -1;
    fading_out += foot->fade > 0 && foot->fade < 1;
    last += frame->plants[i].lod == FOL_IMPOSTOR;
  }
  assert_true(hanging > 10 && inverted > 10 && upright_on_slope > 10);
  assert_true(fading_in > 10 && fading_out > 10 && last > 10);
}

static void assert_sways_from_its_root(const probed_frame *frame) {
  for (size_t i = 0; i < frame->count; i++) {
    const probed_corner *corners = frame->plants[i].corners;
    assert_true(corners[0].swayed == 0);
    for (size_t k = 1; k < PROBE_CORNERS; k++) {
      float rise = probe_mesh[k].position[1];
      assert_true(rise <= 0 ? corners[k].swayed == 0
                            : corners[k].swayed > 0 && corners[k].swayed < 1.5f * rise);
    }
  }
}

typedef uint64_t source(probe *self, const fol_view *views, size_t view_count, size_t shown);

static void draw_and_compare(probe_language language, source *draw) {
  const double eye[3] = {site[0] + 6, site[1] + 1, site[2] + 15};
  fol_view views[2] = {fol_default_view(eye), perspective_view(eye, site, 1, FOL_DEPTH_0_TO_1)};
  memcpy(views[0].origin, site, sizeof site);
  fol_world *world = build_world();
  probe *drawer = open_probe(world, language);
  for (size_t shown = 0; shown < 2; shown++) {
    probed_frame drawn = read_probe(drawer, draw(drawer, views, 2, shown));
    assert_varied(&drawn);
    assert_sways_from_its_root(&drawn);
    assert_same_frame(drawn, expect_frame(build_world(), &views[shown]));
  }
  close_probe(drawer);
  fol_world_destroy(world);
}

TEST(glsl_poses_instances_from_the_cpu) { draw_and_compare(PROBE_GLSL, probe_cpu); }
TEST(hlsl_poses_instances_from_the_cpu) { draw_and_compare(PROBE_HLSL, probe_cpu); }
TEST(glsl_poses_instances_from_the_gpu) { draw_and_compare(PROBE_GLSL, probe_gpu); }
TEST(hlsl_poses_instances_from_the_gpu) { draw_and_compare(PROBE_HLSL, probe_gpu); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(glsl_poses_instances_from_the_cpu),
      cmocka_unit_test(hlsl_poses_instances_from_the_cpu),
      cmocka_unit_test(glsl_poses_instances_from_the_gpu),
      cmocka_unit_test(hlsl_poses_instances_from_the_gpu),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
