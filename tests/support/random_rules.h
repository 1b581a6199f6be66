// Seeded random worlds, kept as their rules so that a test can change one and build again.
#ifndef TESTS_SUPPORT_RANDOM_RULES_H
#define TESTS_SUPPORT_RANDOM_RULES_H

#include "support/plants.h"

typedef struct dice {
  uint64_t seed, throws;
} dice;

double roll(dice *random, double low, double high);
uint32_t pick(dice *random, uint32_t count);

enum { RULES_SPECIES = 3, RULES_VOLUMES = 4 };

// Everything lies within about 60 m of `center`, but for two large triangles of the mesh.
typedef struct rules {
  double center[3];
  bool has_field, has_mesh;
  fol_heightfield_def field;
  fol_mesh_def mesh;
  fol_species_def species[RULES_SPECIES];
  fol_volume_def volumes[RULES_VOLUMES];
  float density_scale;
  uint64_t mix; // if not 0, seeds the masks, shapes and edits that go with them
  double reach; // the furthest that a change can tell on other plants

} rules;

// By the seed's last two bits: a plane, a heightfield, a mesh, or both.
rules random_rules(uint64_t seed);
void free_rules(rules *made);

// The same, but for four seeds in five with a random mix of every other rule.
rules mixed_rules(uint64_t seed);
void finish_mix(const rules *made, fol_world *world, fol_surface_id mesh);
void dab_at_random(const rules *made, dice *random, fol_world *world, fol_surface_id mesh);

// `def` may be null. `backwards` adds everything in the opposite order.
fol_world *build_world(const rules *made, const fol_world_def *def, bool backwards);

plant_set plants_of(const rules *made);

// Makes one edit both to the rules and to the world built from them, which has both surfaces.
void edit_at_random(rules *made, dice *random, fol_world *world);
void sculpt_at_random(rules *made, dice *random, fol_world *world);

// Of the plants of mixed_rules(0 … GOLDEN_SEEDS - 1), in order, chained by fol_hash(). It changes
// only if the plants that a scene yields change.
#define GOLDEN_SEEDS 32
#define GOLDEN_HASH UINT64_C(0xfcd56b854495f73f)

#endif
