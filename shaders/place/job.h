// What the host gives the placement shader.
#ifndef FOLIAGE_PLACE_JOB_H
#define FOLIAGE_PLACE_JOB_H

#include "rules/program.h"

#define FOL_PLACE_GROUP 128u

// The shader is compiled for each kind of ground, and once more for the usual cell of a mesh: a run
// of triangles under one volume.
#define FOL_PLAIN_RUNS 3u
#define FOL_WITH_PROGRAM 4u // added to a kind, for cells that have programs

FOL_BUFFER(fol_slot_buffer, words, 16);
FOL_CONST_BUFFER(fol_program_buffer, fol_program, 8);

FOL_STRUCT(fol_place_job) {
  fol_cell cell; // its slot_count is exact
  fol_slot_buffer slots;
  fol_program_buffer program; // if it has one
};

FOL_CONST_BUFFER(fol_place_job_buffer, fol_place_job, 16);

// One dispatch generates cells of one layer: a row of groups for each.
FOL_STRUCT(fol_place_constants) {
  fol_ground ground;
  fol_place_job_buffer jobs;
  fol_filter_buffer filters;
};

#endif
