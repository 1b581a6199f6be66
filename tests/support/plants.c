// Growing, collecting and comparing plants.
#include "support/plants.h"

#include "base/maths.h"

enum { COMPARED_BYTES = offsetof(fol_plant, species) };

static bool append(void *context, const fol_batch *batch) {
  plant_set *set = context;
  if (!fol_reserve(set, set->count + batch->count)) return false;
  memcpy(set->items + set->count, batch->plants, batch->count * sizeof(fol_plant));
  set->count += batch->count;
  return true;
}

fol_scatter_def collecting_into(plant_set *set) {
  fol_scatter_def def = fol_default_scatter();
  def.deliver = append;
  def.context = set;
  return def;
}

plant_set collect_region(fol_world *world, fol_region region) {
  plant_set set = {0};
  fol_scatter_def def = collecting_into(&set);
  def.region = region;
  if (!fol_scatter(world, &def, NULL)) fail_msg("%s", fol_last_error(world)->message);
  return set;
}

plant_set collect(fol_world *world) { return collect_region(world, fol_everywhere()); }

plant_set collect_volume(fol_world *world, fol_volume_id volume) {
  fol_plant_list list;
  plant_set set = {0};
  assert_true(fol_read_volume(world, volume, &list));
  if (list.count)
    assert_true(append(&set, &(fol_batch){.plants = list.plants, .count = list.count}));
  return set;
}

static int compare_ids(const void *first, const void *second) {
  uint64_t a = ((const fol_plant *)first)->id, b = ((const fol_plant *)second)->id;
  return (a > b) - (a < b);
}

void sort_by_id(plant_set *set) {
  if (set->count) qsort(set->items, set->count, sizeof(fol_plant), compare_ids);
}

const fol_plant *plant_with_id(const plant_set *set, uint64_t id) {
  if (!set->count) return NULL;
  return bsearch(&(fol_plant){.id = id}, set->items, set->count, sizeof(fol_plant), compare_ids);
}

bool same_plant(const fol_plant *a, const fol_plant *b) {
  return memcmp((const char *)a, (const char *)b, COMPARED_BYTES) == 0 &&
         a->variant == b->variant && a->variation == b->variation;
}

void assert_subset(plant_set *part, plant_set *whole) {
  sort_by_id(part);
  sort_by_id(whole);
  for (size_t i = 0; i < part->count; i++) {
    const fol_plant *plant = &part->items[i], *match = plant_with_id(whole, plant->id);
    if (!match || !same_plant(plant, match))
      fail_msg("the plant at (%.4f, %.4f, %.4f) %s", plant->position[0], plant->position[1],
               plant->position[2], match ? "differs" : "is missing");
  }
}

void assert_same_plants(plant_set *a, plant_set *b) {
  assert_int_equal(a->count, b->count);
  assert_subset(a, b);
  assert_subset(b, a);
}

uint64_t hash_plants(const plant_set *set) {
  uint64_t hash = 0;
  for (size_t i = 0; i < set->count; i++) {
    uint32_t words[COMPARED_BYTES / sizeof(uint32_t)];
    memcpy(words, &set->items[i], sizeof words);
    for (size_t word = 0; word < FOL_COUNT_OF(words); word++) hash = fol_hash(hash, words[word]);
  }
  return hash;
}

fol_species_def hardy_species(const char *name, float density) {
  fol_species_def species = fol_default_species(name);
  species.density = density;
  species.max_slope = 180;
  return species;
}

fol_volume_def square_volume(const char *const *species, double x, double z, double half_side) {
  fol_volume_def volume = fol_default_volume();
  volume.species = species;
  volume.species_count = 1;
  volume.center[0] = x;
  volume.center[2] = z;
  volume.half_extents[0] = volume.half_extents[2] = half_side;
  volume.half_extents[1] = INFINITY;
  return volume;
}

fol_volume_id grow(fol_world *world, fol_species_def species, double half_side) {
  fol_volume_def volume = square_volume(&species.name, 0, 0, half_side);
  assert_true(fol_add_species(world, &species).value);
  fol_volume_id id = fol_add_volume(world, &volume);
  assert_true(id.value);
  return id;
}

fol_tally count_plants(fol_world *world) {
  fol_scatter_def def = fol_default_scatter();
  fol_report report;
  assert_true(fol_scatter(world, &def, &report) && report.count);
  return report.tallies[0];
}

double degrees_between(const float a[3], double x, double y, double z) {
  fol_vec3 first = fol_vec3_of_floats(a), second = {x, y, z};
  return atan2(fol_length(fol_cross(first, second)), fol_dot(first, second)) * 180 / FOL_PI;
}

fol_vec3 rotated(const float q[4], fol_vec3 v) {
  fol_vec3 axis = fol_vec3_of_floats(q), twice = fol_scale(fol_cross(axis, v), 2);
  return fol_add(v, fol_add(fol_scale(twice, q[3]), fol_cross(axis, twice)));
}
