// What an engine lends a world: its allocator, its jobs, its terrain and its threads.
#include "base/maths.h"
#include "support/views.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct ledger {
  atomic_size_t calls, bytes;
  size_t failing_call; // from 1
} ledger;

static void *allocate_counted(void *context, size_t size, size_t alignment) {
  ledger *books = context;
  if (++books->calls == books->failing_call) return NULL;
  books->bytes += size;
  return aligned_alloc(alignment, size);
}

static void release_counted(void *context, void *memory, size_t size) {
  ((ledger *)context)->bytes -= size;
  free(memory);
}

static fol_world_def counted_in(ledger *books, uint32_t threads) {
  return (fol_world_def){threads, 16, .allocator = {allocate_counted, release_counted, books}};
}

TEST(a_steady_flight_allocates_nothing) {
  ledger books = {0};
  fol_world_def def = counted_in(&books, 2);
  fol_world *world = fol_world_create(&def);
  fol_species_def grass = hardy_species("grass", 4);
  grass.lod_distances[0] = 30;
  grow(world, grass, 50000);
  fol_matrix_instance *matrices = allocate(200000, sizeof *matrices);
  size_t calls = 0, generated = 0;
  for (int frame = 0; frame < 600; frame++) {
    if (frame == 300) calls = books.calls, generated = 0;
    double eye[3] = {2.0 * frame, 2, 0.3 * frame};
    lens camera = perspective_lens(
        eye, (double[]){eye[0] + cos(frame * 0.1), 2, eye[2] + sin(frame * 0.1)}, 20, 500);
    fol_view view = view_through(&camera, eye);
    fol_draw_list list;
    assert_true(fol_update(world, 0.01f, eye, 1) && fol_cull(world, &view, 1, &list) &&
                fol_write_matrices(world, 0, matrices));
    generated += fol_get_stats(world).generated_cells;
  }
  assert_true(generated > 100);
  assert_int_equal(books.calls, calls);
  assert_int_equal(books.bytes, fol_get_stats(world).allocated_bytes);
  fol_world_destroy(world);
  assert_int_equal(books.bytes, 0);
  free(matrices);
}

// Tries again once, since only one allocation fails.
#define RETRY(call)                                                                                \
  assert_true((call) || (fol_last_error(world)->status == FOL_OUT_OF_MEMORY && (call)))

static uint64_t use_everything(const rules *made, const fol_world_def *def) {
  fol_world *world = fol_world_create(def);
  if (!world) world = fol_world_create(def);
  RETRY(fol_add_heightfield(world, &made->field).value);
  RETRY(fol_add_mesh(world, &made->mesh).value);
  for (int i = 0; i < RULES_SPECIES; i++) RETRY(fol_add_species(world, &made->species[i]).value);
  for (int i = 0; i < RULES_VOLUMES; i++) RETRY(fol_add_volume(world, &made->volumes[i]).value);
  const double *center = made->center;
  fol_brush brush = fol_default_brush((fol_species_id){1});
  fol_pose pose = {.level = true, .position = {center[0], center[1], center[2]}, .scale = 1};
  RETRY(fol_add_mask(
            world,
            &(fol_mask_def){.name = "half", .values = (float[]){0.5f}, .columns = 1, .rows = 1})
            .value);
  RETRY(fol_add_shape(world, &(fol_shape_def){.points = (double[]){center[0], center[2]},
                                              .point_count = 1,
                                              .radius = 2})
            .value);
  RETRY(fol_plant_by_hand(world, (fol_species_id){3}, &pose, &(uint64_t){0}));
  brush.falloff = 0; // so that a second try comes to the same
  RETRY(fol_dab(world, &brush, center));
  RETRY(fol_update(world, 0, made->center, 1));
  RETRY(fol_sculpt(world, (fol_surface_id){1}, (fol_sample_rect){3, 3, 1, 1}, (float[]){5}));
  fol_view view = fol_default_view(made->center);
  fol_draw_list draws;
  fol_cell_changes changes;
  fol_plant_list list;
  fol_plant plant;
  RETRY(fol_cull(world, &view, 1, &draws));
  RETRY(fol_get_cell_changes(world, &changes));
  RETRY(fol_read_volume(world, (fol_volume_id){1}, &list));
  RETRY(fol_find_plant(world, list.plants[list.count - 1].id, &plant));
  RETRY(fol_remove_plant(world, plant.id));
  uint64_t hash = fol_hash(fol_hash(draws.instance_count, changes.added_count),
                           hash_plants(&(plant_set){(fol_plant *)list.plants, list.count, 0}));
  fol_finder *finder = fol_finder_create(world);
  if (!finder) finder = fol_finder_create(world);
  assert_true(fol_find_in_sphere(finder, made->center, 20, (fol_species_id){0}, &list) ||
              fol_find_in_sphere(finder, made->center, 20, (fol_species_id){0}, &list));
  hash = fol_hash(hash, list.count);
  fol_finder_destroy(finder);
  fol_world_destroy(world);
  return hash;
}

TEST(each_allocation_may_fail_and_the_world_carries_on_unchanged) {
  rules made = random_rules(7);
  made.density_scale = 1;
  made.species[0].density = 0.3f;
  made.species[0].masks[made.species[0].mask_count++] = fol_default_mask_rule("half");
  made.species[2].spacing = made.species[2].clearance = 1;

  ledger clean = {0};
  fol_world_def def = counted_in(&clean, 1);
  uint64_t expected = use_everything(&made, &def);
  assert_true(clean.calls > 50);
  for (size_t call = 1; call <= clean.calls; call++) {
    ledger books = {.failing_call = call};
    def = counted_in(&books, 1);
    assert_int_equal(use_everything(&made, &def), expected);
    assert_int_equal(books.bytes, 0);
  }
  free_rules(&made);
}

TEST(the_memory_limit_is_an_error_and_never_passed) {
  fol_world_def def = fol_default_world();
  def.memory_limit = 12u << 20;
  fol_world *world = fol_world_create(&def);
  grow(world, hardy_species("grass", 10), 5000);
  assert_false(fol_load_region(world, (fol_region){0, 0, 500, 500}));
  assert_int_equal(fol_last_error(world)->status, FOL_OUT_OF_MEMORY);
  assert_in_range(fol_get_stats(world).allocated_bytes, 1, def.memory_limit);
  assert_true(fol_load_region(world, (fol_region){0, 0, 64, 64}));
  assert_int_equal(fol_get_stats(world).resident_plants, 10 * 64 * 64);
  fol_world_destroy(world);
}

typedef struct job {
  pthread_t thread;
  void (*run)(void *data);
  void *data;
} job;

typedef enum manner { ON_A_THREAD, AT_ONCE, WHEN_WAITED_FOR } manner;

typedef struct scheduler {
  manner manner;
  size_t started;
} scheduler;

static void *run_job(void *argument) {
  const job *it = argument;
  it->run(it->data);
  return NULL;
}

static void *start_job(void *context, void (*run)(void *data), void *data) {
  scheduler *jobs = context;
  job *it = allocate(1, sizeof *it);
  *it = (job){.run = run, .data = data};
  jobs->started++;
  if (jobs->manner == ON_A_THREAD)
    assert_int_equal(pthread_create(&it->thread, NULL, run_job, it), 0);
  if (jobs->manner == AT_ONCE) run_job(it);
  return it;
}

static void finish_job(void *context, void *started) {
  const scheduler *jobs = context;
  if (jobs->manner == ON_A_THREAD) pthread_join(((job *)started)->thread, NULL);
  if (jobs->manner == WHEN_WAITED_FOR) run_job(started);
  free(started);
}

TEST(any_job_system_gives_the_same_plants) {
  rules made = random_rules(15);
  made.density_scale = 8;
  plant_set expected = plants_of(&made);
  for (manner each = ON_A_THREAD; each <= WHEN_WAITED_FOR; each++) {
    scheduler jobs = {each, 0};
    fol_world *world =
        build_world(&made, &(fol_world_def){4, 16, .jobs = {start_job, finish_job, &jobs}}, false);
    assert_true(fol_load_region(world, fol_everywhere()));
    plant_set plants = collect(world);
    assert_true(jobs.started >= 4 && hash_plants(&plants) == hash_plants(&expected));
    free(plants.items);
    fol_world_destroy(world);
  }
  assert_null(fol_world_create(&(fol_world_def){.jobs.start = start_job}));
  free(expected.items);
  free_rules(&made);
}

TEST(terrain_read_through_a_callback_grows_what_its_array_would) {
  for (uint64_t seed = 1; seed < 32; seed += 4) {
    rules made = random_rules(seed);
    made.density_scale = seed > 16 ? 0.01f : 1; // sparse cells ask for corners, dense ones for all
    fol_heightfield_def array = made.field;
    plant_set expected = plants_of(&made);
    made.field = read_through_callback(&array);
    plant_set plants = plants_of(&made);
    assert_true(plants.count > 20 && hash_plants(&plants) == hash_plants(&expected));
    free(plants.items);
    free(expected.items);
    made.field = array;
    free_rules(&made);
  }
}

typedef struct terrain {
  float lift;
  atomic_size_t calls, points;
} terrain;

static void read_slope(void *context, const double *points, size_t count, float *heights) {
  terrain *ground = context;
  ground->calls++;
  ground->points += count;
  for (size_t i = 0; i < count; i++) heights[i] = (float)(points[2 * i] / 64) + ground->lift;
}

TEST(a_callback_may_cover_more_samples_than_memory_could_and_is_asked_in_batches) {
  terrain ground = {0};
  fol_world *world = fol_world_create(NULL);
  fol_heightfield_def field = fol_default_heightfield("vast");
  field.columns = field.rows = 400001;
  field.read_heights = read_slope;
  field.context = &ground;
  fol_surface_id surface = fol_add_heightfield(world, &field);
  grow(world, hardy_species("grass", 5), INFINITY);
  grow(world, hardy_species("pine", 0.001f), INFINITY);
  const double eye[3] = {192000, 3000, -150000};
  uint64_t visible = 0;
  assert_true(fol_update(world, 0, eye, 1) && fol_count_visible(world, &visible));
  assert_near(visible, 5 * FOL_PI * 100 * 100, 150);
  assert_true(ground.points < fol_get_stats(world).resident_plants / 2 &&
              ground.points > 100 * ground.calls);
  ground.lift = 200;
  assert_true(fol_sculpt(world, surface, (fol_sample_rect){0, 0, field.columns, field.rows}, NULL));
  assert_true(fol_count_visible(world, &visible) && visible == 0);
  fol_world_destroy(world);
}

typedef struct reader {
  const fol_world *world;
  const double *center;
  size_t found;
} reader;

static void *query_often(void *argument) {
  reader *own = argument;
  fol_finder *finder = fol_finder_create(own->world);
  for (int i = 0; i < 20; i++) {
    fol_plant_list list = {0};
    fol_hit hit = {0};
    fol_find_in_sphere(finder, own->center, 15, fol_find_species(own->world, "grass"), &list);
    fol_cast_ray(finder, own->center, (double[]){1, -0.1, i}, 200, (fol_species_id){0}, &hit);
    own->found += list.count + hit.found + fol_list_volumes(own->world, NULL, 0);
  }
  fol_finder_destroy(finder);
  return NULL;
}

TEST(finders_run_beside_one_another_and_beside_a_frame) {
  rules made = random_rules(15);
  made.species[2].spacing = made.species[2].clearance = 1;
  fol_world *world = build_world(&made, NULL, false);
  reader readers[4];
  pthread_t threads[3];
  for (int i = 0; i < 4; i++) readers[i] = (reader){world, made.center, 0};
  for (int i = 0; i < 3; i++)
    assert_int_equal(pthread_create(&threads[i], NULL, query_often, &readers[i]), 0);
  for (int frame = 0; frame < 20; frame++) {
    fol_view view = fol_default_view(made.center);
    view.eye[0] += 40.0 * (frame % 9);
    fol_draw_list draws;
    fol_plant_list list;
    assert_true(fol_update(world, 0.01f, view.eye, 1) && fol_cull(world, &view, 1, &draws) &&
                fol_read_volume(world, (fol_volume_id){1}, &list));
    assert_true(fol_find_plant(world, list.plants[list.count - 1].id, &(fol_plant){0}));
  }
  for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);
  query_often(&readers[3]);
  for (int i = 0; i < 3; i++)
    assert_true(readers[i].found == readers[3].found && readers[i].found > 1000);
  fol_world_destroy(world);
  free_rules(&made);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_steady_flight_allocates_nothing),
      cmocka_unit_test(each_allocation_may_fail_and_the_world_carries_on_unchanged),
      cmocka_unit_test(the_memory_limit_is_an_error_and_never_passed),
      cmocka_unit_test(any_job_system_gives_the_same_plants),
      cmocka_unit_test(terrain_read_through_a_callback_grows_what_its_array_would),
      cmocka_unit_test(a_callback_may_cover_more_samples_than_memory_could_and_is_asked_in_batches),
      cmocka_unit_test(finders_run_beside_one_another_and_beside_a_frame),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
