// Frames that the GPU runs long after they were recorded show the world as it then was.
#include "camera.h"
#include "host/expect.h"

enum { FRAMES = 40 };

typedef struct scene {
  fol_world *world;
  fol_surface_id terrain, deck;
  fol_volume_id meadow;
} scene;

static const char *const grass = "grass";

static fol_surface_id add_deck(fol_world *world) {
  fol_mesh_def deck = sample_mesh("deck", hills, 6, 20);
  deck.position[1] = 4;
  fol_surface_id id = fol_add_mesh(world, &deck);
  free_mesh(&deck);
  return id;
}

static scene build_scene(void) {
  scene built = {.world = fol_world_create(NULL)};
  fol_heightfield_def terrain = sample_heightfield("terrain", hills, 97, 49, 1);
  built.terrain = fol_add_heightfield(built.world, &terrain);
  free_heightfield(&terrain);
  built.deck = add_deck(built.world);
  built.meadow = grow(built.world, probe_species(grass, 0.8f, 25), 40);
  fol_species_def tree = probe_species("tree", 0.1f, 45);
  tree.align_to_surface = false;
  grow(built.world, tree, INFINITY);
  return built;
}

static bool sculpt(const scene *edited, uint32_t column, float height) {
  float heights[12 * 12];
  for (size_t i = 0; i < FOL_COUNT_OF(heights); i++) heights[i] = height + (float)(i % 5) / 4;
  return fol_sculpt(edited->world, edited->terrain, (fol_sample_rect){column, 18, 12, 12}, heights);
}

static bool move_meadow(const scene *edited, double x, uint32_t seed) {
  fol_volume_def meadow = square_volume(&grass, x, 0, 15);
  meadow.seed = seed;
  return fol_replace_volume(edited->world, edited->meadow, &meadow);
}

// Edits come on consecutive frames too, so that each frame in flight has another world.
static void edit(scene *edited, int frame) {
  fol_world *world = edited->world;
  switch (frame) {
  case 4:
  case 5:
  case 6: assert_true(sculpt(edited, 30 + (uint32_t)frame, (float)frame)); break;
  case 10: assert_true(move_meadow(edited, -5, 0)); break;
  case 11: assert_true(move_meadow(edited, 5, 7)); break;
  case 14: assert_true(fol_move_surface(world, edited->deck, (double[]){3, 6, -2})); break;
  case 17: assert_true(fol_remove_surface(world, edited->deck)); break;
  case 18: assert_true((edited->deck = add_deck(world)).value); break;
  case 22: assert_true(fol_set_density_scale(world, 0.25f)); break;
  case 23: assert_true(fol_set_density_scale(world, 2.5f)); break;
  case 24: assert_true(fol_set_density_scale(world, 1)); break;
  case 28: assert_true(sculpt(edited, 60, 2)); break;
  case 29: assert_true(fol_remove_surface(world, edited->terrain)); break;
  default: break;
  }
}

// It moves for 32 frames, and then rests.
static fol_view view_at(int frame) {
  double x = (frame < 32 ? frame : 32) * 0.8 - 22;
  return perspective_view((double[]){x, 9, 6}, (double[]){x + 10, 4, 1}, 1.6, FOL_DEPTH_0_TO_1);
}

// Against a world that had the same edits and never streamed, so it can hold nothing stale.
static void check_frame(probe *drawer, int frame) {
  scene twin = build_scene();
  for (int past = 0; past <= frame; past++) edit(&twin, past);
  fol_view view = view_at(frame);
  probed_frame drawn = read_probe(drawer, (uint64_t)frame);
  assert_true(drawn.count > 10);
  assert_same_frame(drawn, expect_frame(twin.world, &view));
}

TEST(each_frame_shows_the_world_that_it_was_recorded_in) {
  scene live = build_scene();
  probe *drawer = open_probe(live.world, PROBE_GLSL);
  for (int frame = 0; frame < FRAMES; frame++) {
    // The edit comes while three frames are pending, and the recording while two are.
    edit(&live, frame);
    if (frame >= HOST_FRAMES_IN_FLIGHT) check_frame(drawer, frame - HOST_FRAMES_IN_FLIGHT);
    fol_view view = view_at(frame);
    probe_gpu(drawer, &view, 1, 0);
    if (frame == 0 || frame == 5) assert_true(cells_generated(drawer) > 0);
    if (frame > 32) assert_int_equal(cells_generated(drawer), 0);
  }
  for (int frame = FRAMES - HOST_FRAMES_IN_FLIGHT; frame < FRAMES; frame++)
    check_frame(drawer, frame);
  close_probe(drawer);
  fol_world_destroy(live.world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_frame_shows_the_world_that_it_was_recorded_in),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
