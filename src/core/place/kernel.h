// The rules compiled for one width of vector, behind a table that is chosen at run time.
#ifndef FOLIAGE_PLACE_KERNEL_H
#define FOLIAGE_PLACE_KERNEL_H

#include "foliage/foliage.h"
#include "place/cover_kernel.h"
#include "place/dart_kernel.h"
#include "place/vertex_kernel.h"
#include "rules/program.h"

// Kernels read and write whole vectors, so their arrays have this many items to spare.
#define FOL_PADDING 16
#define FOL_MAX_SLOTS (FOL_CELL_CANDIDATES + FOL_CELL_TRIANGLES + 2 * FOL_PADDING)

#define FOL_WINDOW_SAMPLES 4608

// A cell's records, a word at a time.
typedef struct fol_records {
  const uint32_t *words[4];
  uint32_t count;
} fol_records;

// One thread's room to work on one cell.
typedef struct fol_workbench {
  uint32_t words[4][FOL_MAX_SLOTS + FOL_PADDING];
  uint32_t triangle[FOL_MAX_SLOTS + FOL_PADDING]; // of each slot of a run
  uint32_t index[FOL_MAX_SLOTS + FOL_PADDING];    // of each slot within its triangle
  float window[FOL_WINDOW_SAMPLES][4];
  double points[FOL_WINDOW_SAMPLES][2]; // for a reader
  float heights[FOL_WINDOW_SAMPLES];
} fol_workbench;

typedef struct fol_cell_tally {
  uint32_t placed;
  uint32_t rejected[FOL_RULE_COUNT];
} fol_cell_tally;

// A candidate's address in its layer is `first` + (rank << rank_shift). In a run of triangles,
// `first` is the number of the candidate's own triangle << FOL_TRIANGLE_SHIFT.
typedef struct fol_address {
  uint64_t first;
  uint32_t rank_shift;
} fol_address;

#define FOL_TRIANGLE_SHIFT 38

static inline uint64_t fol_address_of_rank(fol_address patch, uint32_t rank) {
  return patch.first | (uint64_t)rank << patch.rank_shift;
}

// Of a slot in a run that is laid out on the bench.
static inline uint64_t fol_address_in_run(const fol_ground *ground, const fol_workbench *bench,
                                          uint32_t slot) {
  return (uint64_t)ITEM(fol_row, ground->triangles, bench->triangle[slot]).w << FOL_TRIANGLE_SHIFT |
         bench->index[slot];
}

// Of a spaced point on a plane or a heightfield: its tile's x and z, and its rank.
#define FOL_TILE_Z_SHIFT 7
#define FOL_TILE_X_SHIFT 35
#define FOL_TILE_BIAS (1 << 27)

// What it takes to turn a cell's records into plants.
typedef struct fol_decoding {
  const fol_ground *ground;
  const fol_cell *cell;
  fol_habit habit;
  double origin[3]; // of the lattice, in metres
  double base[3];   // of the cell, in steps. Kept apart, so that no rounding depends on the cell
  fol_address address;
  fol_tiling tiling;
  uint32_t variant_count, variant_lots[FOL_MAX_VARIANTS + 1]; // where each variant's start
  uint64_t id_key;
  fol_species_id species;
} fol_decoding;

// An engine's terrain.
typedef struct fol_reader {
  fol_height_reader *read;
  void *context;
  double first[2], cell_size[2]; // world x and z of the first sample, and between samples
} fol_reader;

// All that placing one cell reads.
typedef struct fol_job {
  uint32_t kind; // a plane, a heightfield or a mesh
  const fol_ground *ground;
  const fol_reader *reader; // in place of the ground's heights, if not null
  const fol_cell *cell;
  const fol_filter *filters;  // the list that goes with the cell
  const fol_program *program; // may be null
} fol_job;

typedef struct fol_kernel {
  uint32_t lanes;
  // Fills the bench's words with the cell's plants.
  fol_cell_tally (*place)(const fol_job *job, fol_workbench *bench);
  // Counts the slots of a run of triangles. Given a bench, also fills its triangle and index.
  uint32_t (*lay_out_run)(const fol_ground *ground, const fol_cell *cell, fol_workbench *bench);
  // May overwrite the bench's triangle and index, but not its words.
  void (*decode)(fol_records records, const fol_decoding *how, fol_workbench *bench,
                 fol_plant *plants);
  // Bounds some triangles. Given `areas`, also writes the area of each at its own index.
  fol_triangle_bounds (*measure)(const fol_ground *ground, uint32_t first, uint32_t count,
                                 float *areas);
  fol_vertex_kernel *take_vertices;
  fol_dart_kernel *settle_darts;
  fol_cover_kernel *weigh_block;
  const struct fol_sight_kernel *sight;
} fol_kernel;

// If it would pay, copies the heights under a cell to the bench, and makes the ground and the cell
// refer to that copy, as FOL_ON_WINDOW.
bool fol_open_window(const fol_job *job, fol_ground *ground, fol_cell *cell, fol_workbench *bench);

// Reads the four corners of each of some cells. `points` is room for as many.
void fol_read_corners(const fol_reader *reader, const uint32_t *columns, const uint32_t *rows,
                      uint32_t count, double (*points)[2], float *heights);

extern const fol_kernel fol_kernel_1, fol_kernel_4, fol_kernel_8, fol_kernel_16;

// The widest that both the limit and this processor allow.
const fol_kernel *fol_choose_kernel(uint32_t max_lanes);

#endif
