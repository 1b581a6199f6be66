// However a picture is drawn, it is the same: in compute or hardware, culled or not, on our queue
// or an engine's.
#include "render/split.h"
#include "vulkan/studio.h"
#include "vulkan_host.h"

enum { KINDS = 3 };

// Blades, cut-out meshes and impostors on a ground mesh, in the wind.
typedef struct glade {
  specimen plants[KINDS];
  fol_look looks[KINDS];
  fol_world *world;
  fol_air air;
} glade;

static void make_glade(glade *out) {
  static const char *const paths[KINDS] = {"builtin:grass", "builtin:fern", "builtin:conifer"};
  static const float densities[KINDS] = {4, 0.05f, 0.004f}, ranges[KINDS] = {20, 40, 200};
  *out = (glade){.world = fol_world_create(NULL)};
  fol_mesh_def ground = sample_mesh("ground", hills, 40, 200);
  assert_true(fol_add_mesh(out->world, &ground).value);
  free_mesh(&ground);
  for (int i = 0; i < KINDS; i++) {
    make_specimen(&out->plants[i], paths[i]);
    fol_species_def species = hardy_species(paths[i], densities[i]);
    species.cull_distance = ranges[i];
    grow(out->world, species, INFINITY);
    out->looks[i] = (fol_look){fol_find_species(out->world, paths[i]), &out->plants[i].model,
                               .levels = &out->plants[i].levels};
  }
  assert_done(fol_advance_air(&out->air, (fol_wind){70, 9, 1}, NULL, 0, 2, &error));
}

static void free_glade(glade *made) {
  for (int i = 0; i < KINDS; i++) free_specimen(&made->plants[i]);
}

static fol_picture_def shot_in(const glade *place, uint64_t seed) {
  dice random = {seed, 7};
  double x = roll(&random, -40, 40), z = roll(&random, -40, 40),
         y = hills(x, z) + roll(&random, 0.3, 2);
  fol_picture_def def = shot_from(
      (fol_camera){{x, y, z}, {roll(&random, -50, 50), y - 9, roll(&random, -50, 50)}, 70});
  def.air = &place->air;
  def.detail = 2;
  return def;
}

TEST(both_rasterisers_draw_the_same_picture_and_culling_changes_none_of_it) {
  static glade place;
  static print usual;
  make_glade(&place);
  studio in = open_studio_with(place.world, (fol_renderer_def){place.looks, .look_count = KINDS});
  fol_picture_stats drawn = {0};
  for (uint64_t seed = 0; seed < 4; seed++) {
    fol_picture_def def = shot_in(&place, seed);
    fol_picture picture = take(&in, def);
    fol_picture_stats stats = picture.stats;
    keep_print(&usual, picture);
    drawn.meshes += stats.meshes;
    drawn.impostors += stats.impostors;
    drawn.tufts += stats.tufts;
    def.culling = false;
    picture = take(&in, def);
    changes found = compare_prints(&usual, picture);
    assert_true(picture.stats.visible_plants > 2 * stats.visible_plants);
    assert_in_range(found.colors + found.depths + found.plants, 0, 2); // ties in depth
    def.culling = true;
    for (int split = 0; split < 2; split++) {
      def.largest_compute_triangle = split ? 6 : 0;
      found = compare_prints(&usual, take(&in, def));
      assert_in_range(found.plants + found.depths, 0, PIXELS / 200);
      assert_in_range(found.colors, 0, PIXELS / 50);
    }
  }
  assert_true(drawn.meshes > 20 && drawn.impostors > 20 && drawn.tufts > 1000);
  close_studio(&in);
  free_glade(&place);
}

TEST(no_pixel_falls_between_triangles_of_any_size) {
  for (uint32_t quads = 3; quads < 400; quads *= 5) {
    fol_mesh_def ground = sample_mesh("ground", flat, quads, 60);
    fol_world *world = fol_world_create(NULL);
    assert_true(fol_add_mesh(world, &ground).value);
    studio in = open_studio(world, NULL);
    for (int i = 0; i < 4; i++) {
      fol_picture picture = shoot(&in, (fol_camera){{0, 10, 0}, {3.0 * i, 0, 1.0 * i}, 50});
      if (count_sky(&picture)) fail_msg("the sky shows through %u quads a side", quads);
    }
    close_studio(&in);
    free_mesh(&ground);
  }
}

TEST(a_picture_is_whole_when_its_lists_and_queues_start_too_small) {
  card speck;
  make_card(&speck, 0.02f, 0.02f);
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("speck", 800), 20);
  studio in = open_studio(world, &speck.model);
  fol_picture_def def = shot_from((fol_camera){{0, 30, 30}, {0, 0, 0}, 70});
  def.shadow_distance = 0;
  def.outputs = 0;
  fol_picture_stats stats = take(&in, def).stats;
  assert_true(stats.meshes > 1 << 20 && stats.meshes == count_plants(world).placed);

  static print queued;
  def = shot_from((fol_camera){{0, 1, 0}, {0, 0, -3}, 90});
  def.shadow_distance = 0;
  set_rule(world, fol_find_species(world, "speck"), max_scale, 20);
  set_rule(world, fol_find_species(world, "speck"), cull_distance, 8);
  def.largest_compute_triangle = 0.01f;
  keep_print(&queued, take(&in, def));
  def.largest_compute_triangle = 1e5f;
  assert_in_range(compare_prints(&queued, take(&in, def)).plants, 0, PIXELS / 200);
  close_studio(&in);
}

TEST(a_picture_that_an_engine_records_is_the_one_that_we_would_draw) {
  enum { FRAMES = 2 * HOST_FRAMES_IN_FLIGHT };
  static glade place;
  make_glade(&place);
  vulkan_host *host = host_open((host_def){SIZE, SIZE, .late = true});
  fol_gpu *gpu = NULL;
  fol_renderer *renderer = NULL;
  assert_done(gpu = fol_gpu_create(place.world,
                                   &(fol_gpu_def){vkGetInstanceProcAddr, .host = host_device(host)},
                                   &error));
  fol_renderer_def models = {place.looks, KINDS, .commands = host_begin_frame(host)};
  assert_done(renderer = fol_renderer_create(gpu, &models, &error));
  host_end_frame(host);
  host_buffer copies[FRAMES];
  fol_recorded_picture recorded = {0};
  for (uint64_t frame = 0; frame < FRAMES; frame++) {
    fol_picture_def def = shot_in(&place, frame);
    def.outputs = FOL_OUTPUT_COLOR;
    copies[frame] = host_create_buffer(host, sizeof(uint32_t[PIXELS]), NULL);
    assert_done(fol_record_picture(renderer, host_begin_frame(host), &def, &recorded, &error));
    host_copy(host, recorded.colors, copies[frame], sizeof(uint32_t[PIXELS]));
    host_end_frame(host);
  }
  host_wait_all(host);
  fol_renderer_destroy(renderer);
  fol_gpu_destroy(gpu);

  studio in = open_studio_with(place.world, (fol_renderer_def){place.looks, .look_count = KINDS});
  for (uint64_t frame = 0; frame < FRAMES; frame++) {
    static print theirs;
    fol_picture ours = take(&in, shot_in(&place, frame));
    keep_print(&theirs, ours);
    memcpy(theirs.colors, copies[frame].data, sizeof theirs.colors);
    assert_in_range(compare_prints(&theirs, ours).colors, 0, 2);
    if (frame == FRAMES - 1 - HOST_FRAMES_IN_FLIGHT)
      assert_int_equal(recorded.stats.visible_plants, ours.stats.visible_plants);
  }
  host_close(host);
  close_studio(&in);
  free_glade(&place);
}
// Each device is slower by a fifth for each step from its own best, and reports three pictures
// late.
TEST(the_split_between_the_rasterisers_settles_where_the_device_is_fastest) {
  for (int step = 0; step < 5; step++) {
    float fastest = (float)(64 << 2 * step), used[3] = {0};
    fol_split split = fol_first_split();
    int strays = 0;
    for (int picture = 0; picture < 3000; picture++) {
      float *own = &used[picture % 3];
      if (*own > 0) fol_time_split(&split, *own, 1 + 0.1 * fabsf(log2f(*own / fastest)));
      *own = fol_next_split(&split);
      strays += picture > 200 && *own != fastest;
    }
    assert_true(split.best == fastest && strays < 30);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(both_rasterisers_draw_the_same_picture_and_culling_changes_none_of_it),
      cmocka_unit_test(no_pixel_falls_between_triangles_of_any_size),
      cmocka_unit_test(a_picture_is_whole_when_its_lists_and_queues_start_too_small),
      cmocka_unit_test(a_picture_that_an_engine_records_is_the_one_that_we_would_draw),
      cmocka_unit_test(the_split_between_the_rasterisers_settles_where_the_device_is_fastest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
