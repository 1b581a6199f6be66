// Queries, against a search of every plant.
#include "base/maths.h"
#include "support/views.h"

static const fol_species_id any = {0};

typedef struct trial {
  fol_world *world;
  fol_finder *finder;
  plant_set all;
  dice random;
  double point[3];
  fol_species_id species;
} trial;

// Returns what the checks add up to. Half the worlds have resident cells, and half none.
static size_t try_everywhere(size_t (*check)(trial *it)) {
  size_t total = 0;
  for (uint64_t turn = 0; turn < 32; turn++) {
    uint64_t seed = 1300 + turn / 2;
    rules made = turn % 2 ? mixed_rules(seed) : random_rules(seed);
    trial it = {.random = {seed, 1000}};
    add_random_showing(&made, &it.random);
    it.world = build_world(&made, NULL, false);
    it.finder = fol_finder_create(it.world);
    it.all = collect(it.world);
    assert_true(seed % 8 < 4 || fol_update(it.world, 0, made.center, 1));
    for (int i = 0; i < 12; i++) {
      for (int axis = 0; axis < 3; axis++)
        it.point[axis] = made.center[axis] + roll(&it.random, -1, 1) * (axis == 1 ? 9 : 45);
      it.species.value = pick(&it.random, RULES_SPECIES + 1);
      total += check(&it);
    }
    free(it.all.items);
    fol_finder_destroy(it.finder);
    fol_world_destroy(it.world);
    free_rules(&made);
  }
  return total;
}

static bool is_asked_for(const trial *it, const fol_plant *plant) {
  return !it->species.value || plant->species.value == it->species.value;
}

static fol_vec3 offset_of(const trial *it, const fol_plant *plant) {
  return fol_sub(fol_vec3_of(plant->position), fol_vec3_of(it->point));
}

static size_t check_box_and_sphere(trial *it) {
  double size = roll(&it->random, 0.5, 12),
         max[3] = {it->point[0] + size, it->point[1] + size, it->point[2] + size};
  size_t total = 0;
  for (int sphere = 0; sphere < 2; sphere++) {
    fol_plant_list list;
    assert_true(sphere ? fol_find_in_sphere(it->finder, it->point, size, it->species, &list)
                       : fol_find_in_box(it->finder, it->point, max, it->species, &list));
    plant_set found = {0}, expected = {0};
    for (size_t i = 0; i < list.count; i++) assert_true(fol_push(&found, list.plants[i]));
    for (const fol_plant *plant = it->all.items; plant < it->all.items + it->all.count; plant++) {
      fol_vec3 at = offset_of(it, plant);
      bool inside = sphere
                        ? fol_length(at) <= size
                        : fmin(fmin(at.x, at.y), at.z) >= 0 && fmax(fmax(at.x, at.y), at.z) < size;
      assert_true(!inside || !is_asked_for(it, plant) || fol_push(&expected, *plant));
    }
    assert_same_plants(&found, &expected);
    total += found.count;
    free(found.items);
    free(expected.items);
  }
  return total;
}

TEST(a_box_or_a_sphere_finds_just_the_plants_in_it) {
  assert_true(try_everywhere(check_box_and_sphere) > 10000);
}

static size_t check_nearest(trial *it) {
  double limit = pick(&it->random, 3) ? 5000 : 4, least = INFINITY;
  for (const fol_plant *plant = it->all.items; plant < it->all.items + it->all.count; plant++)
    if (is_asked_for(it, plant)) least = fmin(least, fol_length(offset_of(it, plant)));
  fol_hit hit;
  assert_true(fol_find_nearest(it->finder, it->point, limit, it->species, &hit));
  assert_int_equal(hit.found, least <= limit);
  assert_true(!hit.found ||
              (hit.distance == least && fol_length(offset_of(it, &hit.plant)) == least));
  return hit.found;
}

TEST(the_nearest_plant_is_found_within_the_limit) {
  assert_in_range(try_everywhere(check_nearest), 200, 360);
}

// Whether a point, given from the plant's foot, is in its box grown by a margin.
static bool in_bounds(const trial *it, const fol_plant *plant, fol_vec3 point, double margin) {
  const fol_species_def *species = fol_get_species(it->world, plant->species);
  float q[4];
  fol_plant_rotation(plant, q);
  q[3] = -q[3];
  point = fol_scale(rotated(q, point), 1 / plant->scale);
  const double local[3] = {point.x, point.y, point.z};
  for (int axis = 0; axis < 3; axis++)
    if (local[axis] < species->bounds_min[axis] - margin ||
        local[axis] > species->bounds_max[axis] + margin)
      return false;
  return true;
}

static size_t check_ray(trial *it) {
  double direction[3];
  for (int axis = 0; axis < 3; axis++)
    direction[axis] = roll(&it->random, -1, 1) * (axis == 1 ? 1 : 4);
  fol_vec3 unit = fol_normalize(fol_vec3_of(direction));
  fol_hit hit;
  assert_true(fol_cast_ray(it->finder, it->point, direction, 3000, it->species, &hit));
  assert_true(!hit.found ||
              (is_asked_for(it, &hit.plant) &&
               in_bounds(it, &hit.plant,
                         fol_sub(fol_scale(unit, hit.distance), offset_of(it, &hit.plant)), 1e-3)));
  for (const fol_plant *plant = it->all.items; plant < it->all.items + it->all.count; plant++) {
    fol_vec3 foot = offset_of(it, plant);
    if (!is_asked_for(it, plant) || fol_length(fol_cross(foot, unit)) > 3.5 * plant->species.value)
      continue;
    for (int step = -100; step <= 100; step++) {
      double t = fol_dot(foot, unit) + step * 0.03 * plant->species.value;
      assert_false(t >= 0 && t < hit.distance &&
                   in_bounds(it, plant, fol_sub(fol_scale(unit, t), foot), -1e-3));
    }
  }
  return hit.found;
}

TEST(a_ray_meets_the_first_box_on_its_way) { assert_in_range(try_everywhere(check_ray), 60, 360); }

TEST(queries_reach_into_an_endless_world_and_refuse_nonsense) {
  fol_world *world = fol_world_create(NULL);
  grow(world, hardy_species("grass", 50), INFINITY);
  fol_finder *finder = fol_finder_create(world);
  const double far[3] = {5e6, 900, -5e6}, nan[3] = {0, NAN, 0};
  fol_hit hit;
  fol_plant_list list;
  assert_true(fol_cast_ray(finder, far, (double[]){1, -0.01, 1}, FOL_MAX_SEARCH, any, &hit) &&
              !hit.found);
  assert_true(fol_cast_ray(finder, far, (double[]){1, -0.02, 1}, FOL_MAX_SEARCH, any, &hit) &&
              hit.found);
  assert_near(hit.distance, (900 - 2.3) / 0.02 * sqrt(2), 15); // of the billboard's size
  assert_true(fol_find_nearest(finder, far, 2000, any, &hit) && hit.found);
  assert_near(hit.distance, 900, 0.001);
  assert_false(fol_find_in_sphere(finder, nan, 1, any, &list) ||
               fol_find_in_sphere(finder, far, -1, any, &list));
  assert_false(fol_find_in_box(finder, far, nan, any, &list) ||
               fol_cast_ray(finder, far, (double[3]){0}, 1, any, &hit));
  assert_false(fol_find_nearest(finder, far, 1, (fol_species_id){9}, &hit));
  assert_int_equal(fol_finder_error(finder)->status, FOL_NOT_FOUND);
  fol_finder_destroy(finder);
  fol_world_destroy(world);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_box_or_a_sphere_finds_just_the_plants_in_it),
      cmocka_unit_test(the_nearest_plant_is_found_within_the_limit),
      cmocka_unit_test(a_ray_meets_the_first_box_on_its_way),
      cmocka_unit_test(queries_reach_into_an_endless_world_and_refuse_nonsense),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
