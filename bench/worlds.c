// The worlds that the benchmarks share, and checking their plants.
#include "bench.h"

#include "base/maths.h"

#include <string.h>

static void hash_batch(void *context, fol_batch *batch) {
  (void)context;
  uint64_t sum = 0;
  for (size_t i = 0; i < batch->count; i++) {
    uint64_t words[sizeof(fol_plant) / sizeof(uint64_t)], hash = 0;
    memcpy(words, &batch->plants[i], sizeof words);
    for (size_t word = 0; word < FOL_COUNT_OF(words); word++) hash = fol_hash(hash, words[word]);
    sum += hash;
  }
  memcpy(batch->bytes, &sum, sizeof sum);
}

static bool add_batch(void *context, const fol_batch *batch) {
  digest *sum = context;
  uint64_t hash = 0;
  memcpy(&hash, batch->bytes, sizeof hash);
  sum->hash += hash;
  sum->count += batch->count;
  return true;
}

fol_scatter_def digesting_into(digest *sum) {
  return (fol_scatter_def){.region = fol_everywhere(),
                           .encode = hash_batch,
                           .bytes_per_plant = sizeof(uint64_t),
                           .deliver = add_batch,
                           .context = sum};
}

digest digest_of(fol_world *world) {
  digest sum = {0};
  fol_scatter_def def = digesting_into(&sum);
  require(fol_scatter(world, &def, NULL));
  return sum;
}

fol_heightfield_def example_hills(void) {
  fol_heightfield_def field = sample_heightfield("hills", hills, 1025, 1025, 1);
  field.borrow = true;
  return field;
}

example example_of(const fol_heightfield_def *hills, size_t across) {
  static const char *const names[EXAMPLE_SPECIES] = {"grass", "pine"};
  example rules = {hills,
                   {fol_default_species(names[0]), fol_default_species(names[1])},
                   .volume_count = across * across};
  fol_species_def *grass = &rules.species[0], *pine = &rules.species[1];
  grass->density = 8;
  grass->min_scale = 0.7f;
  grass->max_scale = 1.3f;
  grass->max_slope = 30;
  grass->wind_influence = 1.5f;
  grass->cull_distance = 50;
  grass->cast_shadows = false;
  pine->density = 0.05f;
  pine->max_scale = 1.5f;
  pine->max_slope = 25;
  pine->wind_influence = 0.3f;
  pine->cull_distance = 200;
  for (size_t i = 0; i < rules.volume_count; i++) {
    fol_volume_def *volume = &rules.volumes[i];
    size_t column = i % across, row = i / across;
    *volume = fol_default_volume();
    volume->species = names;
    volume->species_count = EXAMPLE_SPECIES;
    volume->seed = 1337;
    volume->half_extents[0] = volume->half_extents[2] = 100;
    volume->center[0] = 200 * (double)column - 100 * (double)(across - 1);
    volume->center[2] = 200 * (double)row - 100 * (double)(across - 1);
  }
  return rules;
}

fol_world *build_example(const example *rules, const fol_world_def *def) {
  fol_world *world = fol_world_create(def);
  require(world && fol_add_heightfield(world, rules->hills).value);
  for (size_t i = 0; i < EXAMPLE_SPECIES; i++)
    require(fol_add_species(world, &rules->species[i]).value);
  for (size_t i = 0; i < rules->volume_count; i++)
    require(fol_add_volume(world, &rules->volumes[i]).value);
  return world;
}

fol_world *build_mesh_world(const fol_mesh_def *mesh, float density, const fol_world_def *def) {
  fol_world *world = fol_world_create(def);
  fol_species_def grass = fol_default_species("grass");
  grass.density = density;
  grass.max_slope = 30;
  fol_volume_def volume = fol_default_volume();
  volume.species = &grass.name;
  volume.species_count = 1;
  volume.half_extents[0] = volume.half_extents[2] = INFINITY;
  require(world && fol_add_mesh(world, mesh).value && fol_add_species(world, &grass).value &&
          fol_add_volume(world, &volume).value);
  return world;
}

float density_for(const fol_mesh_def *mesh, double count) {
  const float trial = 25;
  fol_world *world = build_mesh_world(mesh, trial, NULL);
  double placed = (double)digest_of(world).count;
  fol_world_destroy(world);
  return (float)(trial * count / placed);
}
