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

// A neighbour with a clearance, in one square that it reaches.
typedef struct fol_clearing {
  uint32_t neighbour, need;
  uint32_t square, next; // a hash, and the clearing before it in its bucket
} fol_clearing;

// The darts that stay in part of a mesh.
typedef struct fol_spaced {
  uint64_t key; // of the pattern, its spacing and its density; 0 if there are none
  fol_box box;
  fol_map ids;
} fol_spaced;

enum { FOL_SPACED_KEPT = 4 };

// One thread's memory.
typedef struct fol_generator {
  fol_memory *memory;
  const fol_kernel *kernel;
  fol_script script;
  fol_needs needs;
  FOL_ARRAY(fol_vec3) neighbours; // the feet of the plants that the needs name
  uint64_t needs_key;             // of the layer that they serve, in this region
  fol_region needs_region;
  uint32_t needs_streak;     // cells of that layer in a row
  double need_density;       // plants per m², of the densest
  FOL_ARRAY(fol_row) nearby; // those of one need that reach the cell
  FOL_ARRAY(fol_clearing) clearings;
  FOL_ARRAY(uint32_t) clearing_heads;
  uint32_t clearing_sizes; // a bit for each size of square in use
  bool gathering;          // whether programs are for needs, and leave clearance out
  FOL_ARRAY(const struct fol_shape *) shapes; // those that met this region at this revision
  fol_region shapes_region;
  uint64_t shapes_revision;
  fol_plan need_plan, dart_plan;
  FOL_ARRAY(fol_plant) plants;
  FOL_ARRAY(fol_dart) darts, sorted_darts;
  FOL_ARRAY(uint32_t) buckets;
  FOL_ARRAY(fol_dart_bin) bins;
  FOL_ARRAY(uint8_t) fates;
  fol_spaced spaced[FOL_SPACED_KEPT]; // the latest first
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

// The next program is then written as if there were no other plants.
void fol_forget_neighbours(fol_generator *generator);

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

// In lattice steps: a plant any nearer than this is within a distance.
static inline double fol_steps_kept(double distance) {
  // A step more, for rounding from one lattice to another.
  return distance * FOL_STEPS_PER_METRE * (1 + 1e-6) + 1;
}

// A foot on a layer's lattice, from some point of it.
static inline fol_row fol_row_of_foot(const fol_layer *layer, const int64_t base[3],
                                      fol_vec3 foot) {
  foot = fol_scale(fol_sub(foot, fol_vec3_of(layer->origin)), FOL_STEPS_PER_METRE);
  int64_t y = llrint(foot.y) - base[1];
  return (fol_row){(uint32_t)(llrint(foot.x) - base[0]),
                   (uint32_t)FOL_CLAMP(y, -1000000000, 1000000000),
                   (uint32_t)(llrint(foot.z) - base[2]), 0};
}

// Whether distances between the plants of two layers count height too.
static inline bool fol_counts_height(const fol_layer *a, const fol_layer *b) {
  return a->kind == FOL_ON_MESH || b->kind == FOL_ON_MESH;
}

// With the neighbours that are there.
bool fol_write_program(fol_generator *generator, const fol_plan *plan,
                       const fol_planned_cell *planned);
void fol_write_shapes(fol_writer *writer, const fol_claim *claim);
void fol_write_neighbours(fol_writer *writer); // to the shared operations

// With the script as it is, and none of the host's own steps.
fol_cell_tally fol_run_kernel(fol_generator *generator, const fol_plan *plan,
                              const fol_planned_cell *planned);

// Turns the bench's first records into the generator's plants.
bool fol_decode_bench(fol_generator *generator, const fol_planned_cell *planned, uint32_t count);

static inline bool fol_throws_darts(const fol_layer *layer) {
  return layer->kind == FOL_ON_MESH && layer->name.species->spacing > 0;
}

// Of a candidate in the cell whose darts were last thrown.
bool fol_is_crowded_out(const fol_generator *generator, const fol_layer *layer, uint64_t id);

// Makes the first of `spaced` serve a cell on a mesh.
bool fol_throw_darts(fol_generator *generator, const fol_plan *plan,
                     const fol_planned_cell *planned);

#endif
