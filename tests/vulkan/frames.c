// Frames recorded on an engine's device, against a test of every plant.
#include "support/views.h"
#include "vulkan/gpus.h"
#include "vulkan_host.h"

enum {
  LEVELS = FOL_IMPOSTOR + 1,
  DRAWS = RULES_SPECIES * LEVELS,
  VIEWS = 4,
  MOST_INSTANCES = 1 << 18
};

typedef struct engine {
  vulkan_host *host;
  host_buffer commands, instances;
  fol_gpu *gpu;
} engine;

static int open_engine(void **state) {
  engine *own = *state = allocate(1, sizeof *own);
  own->host = host_open((host_def){.width = 4, .height = 4});
  own->commands = host_create_buffer(own->host, DRAWS * sizeof(VkDrawIndexedIndirectCommand), NULL);
  own->instances = host_create_buffer(own->host, MOST_INSTANCES * sizeof(fol_instance), NULL);
  return 0;
}

static int close_engine(void **state) {
  host_close(((engine *)*state)->host);
  free(*state);
  return 0;
}

static void adopt(engine *own, fol_world *world) {
  fol_gpu_def def = {.get_instance_proc_addr = vkGetInstanceProcAddr,
                     .host = host_device(own->host)};
  assert_done(own->gpu = fol_gpu_create(world, &def, &error));
}

// Lists every level of every species, all with one index range.
static void record(const engine *own, size_t species_count, const fol_view *views,
                   size_t view_count, fol_gpu_draw_list *lists) {
  fol_gpu_draw draws[DRAWS];
  for (uint32_t i = 0; i < DRAWS; i++)
    draws[i] = (fol_gpu_draw){{1 + i / LEVELS}, i % LEVELS, 6, 12, 3, 0};
  fol_gpu_frame frame = {host_begin_frame(own->host), views, view_count, draws,
                         species_count * LEVELS};
  assert_done(fol_gpu_record_frame(own->gpu, &frame, lists, &error));
  host_end_frame(own->host);
}

static void read_back(const engine *own, VkBuffer from, host_buffer to, size_t size) {
  host_begin_frame(own->host);
  if (size) host_copy(own->host, from, to, size);
  host_wait(own->host, host_end_frame(own->host));
}

static size_t audit_list(const engine *own, audit *it, const fol_gpu_draw_list *list,
                         const lens *camera, const fol_view *view) {
  const VkDrawIndexedIndirectCommand *commands = own->commands.data;
  read_back(own, list->commands, own->commands, DRAWS * sizeof *commands);
  for (uint32_t i = 0; i < DRAWS; i++) {
    VkDrawIndexedIndirectCommand draw = commands[i];
    assert_true(draw.indexCount == 6 && draw.firstIndex == 12 && draw.vertexOffset == 3);
    assert_true(i < 2 * LEVELS || draw.instanceCount == 0); // the pine shares the fern's draws
    if (!draw.instanceCount) continue;
    size_t end = (size_t)draw.firstInstance + draw.instanceCount;
    assert_true(end <= MOST_INSTANCES);
    read_back(own, list->instances, own->instances, end * sizeof(fol_instance));
    audit_batch(it, view, i % LEVELS,
                (const fol_instance *)own->instances.data + draw.firstInstance, draw.instanceCount);
  }
  return judge_view(it, camera, view);
}

static size_t audit_frame(const engine *own, fol_world *world, const rules *made, dice *random) {
  lens cameras[VIEWS];
  fol_view views[VIEWS];
  fol_gpu_draw_list lists[VIEWS];
  for (int i = 0; i < VIEWS; i++) views[i] = random_view(made, random, &cameras[i]);
  record(own, RULES_SPECIES, views, VIEWS, lists);
  audit it = start_audit(world);
  size_t seen = 0;
  for (int i = 0; i < VIEWS; i++) seen += audit_list(own, &it, &lists[i], &cameras[i], &views[i]);
  end_audit(&it);
  return seen;
}

static void several_views_match_a_test_of_every_plant_through_any_edits(void **state) {
  engine *own = *state;
  size_t seen = 0;
  for (uint64_t seed = 1400; seed < 1416; seed++) {
    rules made = seed < 1408 ? random_rules(seed) : mixed_rules(seed);
    for (int i = 0; i < RULES_SPECIES; i++) made.species[i].variant_count = 0;
    dice random = {seed, 1000};
    add_random_showing(&made, &random);
    fol_heightfield_def array = made.field;
    if (seed == 1405) made.field = read_through_callback(&array);
    fol_world *world = build_world(&made, NULL, false);
    adopt(own, world);
    seen += audit_frame(own, world, &made, &random);
    for (int edit = 0; made.has_field && made.has_mesh && edit < 5; edit++) {
      edit_at_random(&made, &random, world);
      edit_at_random(&made, &random, world);
      if (made.mix) dab_at_random(&made, &random, world, (fol_surface_id){2});
      seen += audit_frame(own, world, &made, &random);
    }
    close_gpu(own->gpu, world);
    made.field = array;
    free_rules(&made);
  }
  assert_true(seen > 30000);
}

static fol_gpu_stats frame_at(const engine *own, double x, bool complete) {
  fol_view view = fol_default_view((double[]){x, 0, 0});
  fol_gpu_draw_list list;
  record(own, 1, &view, 1, &list);
  assert_int_equal(list.complete, complete);
  return fol_gpu_get_stats(own->gpu);
}

static void a_frame_generates_only_touched_cells_of_species_that_are_drawn(void **state) {
  engine *own = *state;
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = sample_heightfield("field", flat, 129, 129, 1);
  fol_surface_id ground = fol_add_heightfield(world, &field);
  grow(world, hardy_species("grass", 5), INFINITY);
  grow(world, hardy_species("undrawn", 5), INFINITY);
  adopt(own, world);
  assert_int_equal(frame_at(own, 0, true).generated_cells, 16);
  assert_int_equal(frame_at(own, 1, true).generated_cells, 0);
  assert_true(fol_sculpt(world, ground, (fol_sample_rect){80, 80, 1, 1}, (float[]){3}));
  assert_int_equal(frame_at(own, 1, true).generated_cells, 1);
  fol_error error;
  assert_false(fol_gpu_load_region(own->gpu, fol_everywhere(), &error));
  assert_string_equal(error.field, "host");
  host_wait_all(own->host);
  close_gpu(own->gpu, world);
  free_heightfield(&field);
}

static void budgets_bound_a_frame_s_work_and_the_pool(void **state) {
  engine *own = *state;
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 5), 50000);
  adopt(own, world);
  assert_done(
      fol_gpu_set_budget(own->gpu, (fol_budget){FOL_UNLIMITED, 30 * (uint64_t)5120}, &error));
  assert_int_equal(frame_at(own, 0, false).generated_cells, 30);
  assert_int_equal(frame_at(own, 0, true).missing_cells, 0);
  assert_done(fol_gpu_set_budget(own->gpu, (fol_budget){2u << 20, FOL_UNLIMITED}, &error));
  for (int step = 0; step < 12; step++) {
    fol_gpu_stats stats = frame_at(own, 70.0 * step, false);
    assert_true(stats.pool_bytes <= 2u << 20 && stats.resident_slots > 100000 &&
                stats.missing_cells);
  }
  host_wait_all(own->host);
  close_gpu(own->gpu, world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(several_views_match_a_test_of_every_plant_through_any_edits),
      cmocka_unit_test(a_frame_generates_only_touched_cells_of_species_that_are_drawn),
      cmocka_unit_test(budgets_bound_a_frame_s_work_and_the_pool),
  };
  return cmocka_run_group_tests(tests, open_engine, close_engine);
}
