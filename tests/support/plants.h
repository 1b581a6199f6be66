// Growing, collecting and comparing plants.
#ifndef TESTS_SUPPORT_PLANTS_H
#define TESTS_SUPPORT_PLANTS_H

#include "base/array.h"
#include "base/maths.h"
#include "support/grounds.h"
#include "support/test.h"

typedef FOL_ARRAY(fol_plant) plant_set;

// A scatter that appends its plants to a set, in order.
fol_scatter_def collecting_into(plant_set *set);

plant_set collect_region(fol_world *world, fol_region region);
plant_set collect(fol_world *world);
plant_set collect_volume(fol_world *world, fol_volume_id volume);

// Of plants in any order; each sorts its sets by id.
void sort_by_id(plant_set *set);
void assert_subset(plant_set *part, plant_set *whole);
void assert_same_plants(plant_set *a, plant_set *b);

// In a sorted set. Null if it is not there.
const fol_plant *plant_with_id(const plant_set *set, uint64_t id);

// Bit for bit, but for the species' id, which depends on the order of adding.
bool same_plant(const fol_plant *a, const fol_plant *b);
uint64_t hash_plants(const plant_set *set);

// A species that grows on any slope.
fol_species_def hardy_species(const char *name, float density);

// A square at any altitude. `species` must outlive it.
fol_volume_def square_volume(const char *const *species, double x, double z, double half_side);

// Adds the species, and a volume of it. INFINITY covers all the world's surfaces.
fol_volume_id grow(fol_world *world, fol_species_def species, double half_side);

// The first species' tally, of a scatter of the whole world.
fol_tally count_plants(fol_world *world);

fol_vec3 rotated(const float q[4], fol_vec3 v);
double degrees_between(const float a[3], double x, double y, double z);

#endif
