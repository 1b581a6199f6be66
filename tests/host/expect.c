// What a probe should draw, worked out on the CPU without the shader include.
#include "host/expect.h"

#include "base/maths.h"

static const double position_error = 2e-4, normal_error = 2e-4;
// Of a packed instance.
static const double phase_step = 0.0062, influence_step = 0.034, fade_step = 0.004;

fol_species_def probe_species(const char *name, float density, float cull_distance) {
  fol_species_def species = hardy_species(name, density);
  species.mesh = name;
  memcpy(species.bounds_min, (float[]){-0.2f, 0, -0.6f}, sizeof species.bounds_min);
  memcpy(species.bounds_max, (float[]){0.9f, 1.5f, 0.2f}, sizeof species.bounds_max);
  species.min_scale = 0.5f;
  species.max_scale = 2;
  species.cull_distance = cull_distance;
  species.lod_distances[0] = 0.4f * cull_distance;
  species.impostor_distance = 0.7f * cull_distance;
  species.fade = 0.2f;
  return species;
}

static double apart(const float a[3], const float b[3]) {
  return (double)(fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2]));
}

// Every volume's plants, with positions from the view's origin.
static plant_set read_plants(fol_world *world, const fol_view *view) {
  fol_volume_id volumes[8];
  size_t volume_count = fol_list_volumes(world, volumes, FOL_COUNT_OF(volumes));
  assert_true(volume_count <= FOL_COUNT_OF(volumes));
  plant_set all = {.items = allocate(PROBE_CAPACITY, sizeof(fol_plant))};
  for (size_t volume = 0; volume < volume_count; volume++) {
    fol_plant_list list;
    assert_true(fol_read_volume(world, volumes[volume], &list));
    assert_true(all.count + list.count <= PROBE_CAPACITY);
    for (size_t i = 0; i < list.count; i++) {
      fol_plant *plant = &all.items[all.count++];
      *plant = list.plants[i];
      for (int axis = 0; axis < 3; axis++) plant->position[axis] -= view->origin[axis];
    }
  }
  return all;
}

// Makes every species lean, so that a plant's `up` is the ground's normal.
static void lean_all(fol_world *world) {
  fol_species_id ids[PROBE_MOST_DRAWS];
  size_t count = fol_list_species(world, ids, FOL_COUNT_OF(ids));
  for (size_t i = 0; i < count; i++) {
    fol_species_def species = *fol_get_species(world, ids[i]);
    species.align_to_surface = true;
    assert_true(fol_replace_species(world, ids[i], &species));
  }
}

static size_t plant_under(const plant_set *all, const fol_matrix_instance *matrix,
                          fol_species_id species) {
  float foot[3] = {matrix->rows[0][3], matrix->rows[1][3], matrix->rows[2][3]};
  for (size_t i = 0; i < all->count; i++) {
    float position[3];
    fol_store_floats(position, fol_vec3_of(all->items[i].position));
    if (all->items[i].species.value == species.value && apart(position, foot) < position_error)
      return i;
  }
  fail_msg("no volume has a plant at (%g, %g, %g)", foot[0], foot[1], foot[2]);
  return 0;
}

static fol_vec3 rotate(const fol_plant *plant, const float vector[3]) {
  float quaternion[4];
  fol_plant_rotation(plant, quaternion);
  fol_vec3 axis = fol_vec3_of_floats(quaternion), v = fol_vec3_of_floats(vector);
  fol_vec3 twice = fol_scale(fol_cross(axis, v), 2);
  return fol_add(fol_add(v, fol_scale(twice, quaternion[3])), fol_cross(axis, twice));
}

static probed_corner expect_corner(const fol_vertex *vertex, const fol_plant *plant,
                                   const float ground_normal[3],
                                   const fol_matrix_instance *matrix) {
  probed_corner corner = {.wind_phase = matrix->wind_phase,
                          .wind_influence = matrix->wind_influence,
                          .fade = matrix->fade};
  fol_vec3 offset = fol_scale(rotate(plant, vertex->position), plant->scale);
  fol_store_floats(corner.position, fol_add(fol_vec3_of(plant->position), offset));
  fol_store_floats(corner.normal, rotate(plant, vertex->normal));
  memcpy(corner.ground_normal, ground_normal, sizeof(float[3]));
  return corner;
}

probed_frame expect_frame(fol_world *world, const fol_view *view) {
  fol_draw_list list;
  assert_true(fol_cull(world, view, 1, &list));
  probed_frame frame = {allocate(list.instance_count, sizeof(probed_plant)), list.instance_count};
  fol_matrix_instance *matrices = allocate(frame.count, sizeof *matrices);
  assert_true(fol_write_matrices(world, 0, matrices));
  for (const fol_draw_batch *batch = list.batches; batch != list.batches + list.batch_count;
       batch++)
    for (size_t i = batch->first; i < batch->first + batch->count; i++)
      frame.plants[i] = (probed_plant){.species = batch->species, .lod = batch->lod};

  plant_set plants = read_plants(world, view);
  lean_all(world);
  plant_set leaning = read_plants(world, view);
  for (size_t i = 0; i < frame.count; i++) {
    size_t at = plant_under(&plants, &matrices[i], frame.plants[i].species);
    assert_true(leaning.items[at].id == plants.items[at].id);
    for (int corner = 0; corner < PROBE_CORNERS; corner++)
      frame.plants[i].corners[corner] =
          expect_corner(&probe_mesh[corner], &plants.items[at], leaning.items[at].up, &matrices[i]);
  }
  free(plants.items);
  free(leaning.items);
  free(matrices);
  fol_world_destroy(world);
  return frame;
}

// A positive fade keeps the lowest dither values, and a negative one the highest.
static void assert_dithered(const probed_corner *drawn) {
  unsigned share = (unsigned)lroundf(fabsf(drawn->fade) * PROBE_DITHERS), kept = (1u << share) - 1;
  assert_int_equal((unsigned)drawn->kept, drawn->fade < 0 ? kept << (PROBE_DITHERS - share) : kept);
}

static void assert_same_corner(const probed_corner *drawn, const probed_corner *expected) {
  assert_true(drawn->drawn == 1);
  assert_near(apart(drawn->position, expected->position), 0, position_error);
  assert_near(apart(drawn->normal, expected->normal), 0, normal_error);
  assert_near(apart(drawn->ground_normal, expected->ground_normal), 0, normal_error);
  assert_near(remainder(drawn->wind_phase - expected->wind_phase, 2 * FOL_PI), 0, phase_step);
  assert_near(drawn->wind_influence, expected->wind_influence, influence_step / 2);
  assert_near(drawn->fade, expected->fade, fade_step);
  assert_dithered(drawn);
}

static probed_plant *find_twin(const probed_frame *frame, const probed_plant *plant) {
  for (probed_plant *other = frame->plants; other < frame->plants + frame->count; other++)
    if (other->species.value == plant->species.value && other->lod == plant->lod &&
        apart(other->corners[0].position, plant->corners[0].position) < position_error)
      return other;
  return NULL;
}

// Rounding decides whether a plant that has all but faded out is listed.
static void assert_faded_out(const probed_plant *plant, const char *fault) {
  const probed_corner *foot = &plant->corners[0];
  if (fabsf(foot->fade) > fade_step)
    fail_msg("species %u at level %u and (%g, %g, %g), with fade %g, is %s", plant->species.value,
             plant->lod, foot->position[0], foot->position[1], foot->position[2], foot->fade,
             fault);
}

void assert_same_frame(probed_frame drawn, probed_frame expected) {
  for (size_t i = 0; i < drawn.count; i++) {
    assert_true(drawn.plants[i].corners[0].drawn == 1);
    probed_plant *twin = find_twin(&expected, &drawn.plants[i]);
    if (!twin) {
      assert_faded_out(&drawn.plants[i], "drawn once too often");
      continue;
    }
    for (int corner = 0; corner < PROBE_CORNERS; corner++)
      assert_same_corner(&drawn.plants[i].corners[corner], &twin->corners[corner]);
    *twin = expected.plants[--expected.count];
  }
  for (size_t i = 0; i < expected.count; i++) assert_faded_out(&expected.plants[i], "not drawn");
  free(drawn.plants);
  free(expected.plants);
}
