// What a probe should draw, worked out on the CPU without the shader include.
#ifndef TESTS_HOST_EXPECT_H
#define TESTS_HOST_EXPECT_H

#include "host/probe.h"
#include "support/plants.h"

// A species whose batches are its own, with bounds around the probe's mesh and three levels.
fol_species_def probe_species(const char *name, float density, float cull_distance);

// fol_cull() and fol_write_matrices() say which plants are drawn, with what wind and fade. Their
// poses are from fol_read_volume() and fol_plant_rotation(). It uses up the world, so give it a
// twin of the one that is drawn.
probed_frame expect_frame(fol_world *world, const fol_view *view);

// In any order. Frees both.
void assert_same_frame(probed_frame drawn, probed_frame expected);

#endif
