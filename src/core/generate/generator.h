// Generating one cell, with whatever it takes: the plants that it depends on, its program, and the
// steps that only the host can do.
#ifndef FOLIAGE_GENERATE_GENERATOR_H
#define FOLIAGE_GENERATE_GENERATOR_H

#include "base/map.h"
#include "cells/plan.h"

// A program, and the lists that it points into.
typedef struct fol_script {
  fol_program program;
  FOL_ARRAY(fol_op) ops;
  FOL_ARRAY(fol_segment) segments;
  FOL_ARRAY(fol_row) rows;
  FOL_ARRAY(fol_op) shared; // for all the cell's filters
} fol_script;

// One thread's memory.
typedef struct fol_generator {
  fol_memory *memory;
  const fol_kernel *kernel;
  fol_script script;
  fol_needs needs;
  FOL_ARRAY(fol_vec3) neighbours;             // the feet of the plants that the needs name
  FOL_ARRAY(const struct fol_shape *) shapes; // those that met this region at this revision
  fol_region shapes_region;
  uint64_t shapes_revision;
  fol_plan need_plan, dart_plan;
  FOL_ARRAY(fol_plant) plants;
  FOL_ARRAY(fol_dart) darts, sorted_darts;
  FOL_ARRAY(uint32_t) buckets;
  FOL_ARRAY(fol_dart_bin) bins;
  FOL_ARRAY(uint8_t) fates;
  fol_map spaced; // the ids of the darts that stay
  fol_workbench bench;
} fol_generator;

// Null when memory runs out. All below that return bool return false then.
fol_generator *fol_new_generator(fol_crew crew);
void fol_free_generator(fol_generator *generator);

// Leaves the cell's records in the bench's words.
bool fol_generate(fol_generator *generator, const fol_plan *plan, const fol_planned_cell *planned,
                  fol_cell_tally *tally);

// Leaves a ruled cell's program in the script.
bool fol_prepare_program(fol_generator *generator, const fol_plan *plan,
                         const fol_planned_cell *planned);

// Whether running the rules, with that program, is all that the cell takes.
bool fol_is_for_any_device(const fol_planned_cell *planned);

void fol_decode(fol_generator *generator, const fol_planned_cell *planned, fol_records records,
                fol_plant *plants);

// ---- For the generator's own files

// The cell whose program is being written. After one failure, nothing more is.
typedef struct fol_writer {
  fol_generator *generator;
  fol_script *script;
  const fol_layer *layer;
  const fol_planned_cell *planned;
  fol_box box;       // that its filters claim
  fol_region region; // the same, in the world
  bool failed;
} fol_writer;

#define fol_write(writer, list, ...)                                                               \
  ((writer)->failed = (writer)->failed || !fol_push_in((writer)->generator->memory,                \
                                                       &(writer)->script->list, __VA_ARGS__))

// 1 from `low` up, and 0 from `width` below it; or the same downwards from `high`.
fol_ramp fol_rising_ramp(double low, double width);
fol_ramp fol_falling_ramp(double high, double width);

// With the neighbours that are there.
bool fol_write_program(fol_generator *generator, const fol_plan *plan,
                       const fol_planned_cell *planned);
void fol_write_shapes(fol_writer *writer, const fol_claim *claim);
void fol_write_neighbours(fol_writer *writer); // to the shared operations

// With the script as it is, and none of the host's own steps.
fol_cell_tally fol_run_kernel(fol_generator *generator, const fol_plan *plan,
                              const fol_planned_cell *planned);

// Fills `spaced` for a cell on a mesh.
bool fol_throw_darts(fol_generator *generator, const fol_plan *plan,
                     const fol_planned_cell *planned);

#endif
