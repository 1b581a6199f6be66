// Deciding which darts stay, compiled for one width of vector.
#ifndef FOLIAGE_PLACE_DART_KERNEL_H
#define FOLIAGE_PLACE_DART_KERNEL_H

#include <stdbool.h>
#include <stdint.h>

// A candidate on a mesh, while spacing is decided.
typedef struct fol_dart {
  uint64_t id;
  float order;
  float at[3]; // whole lattice steps from the board's corner
} fol_dart;

typedef enum fol_fate { FOL_FALLS, FOL_STAYS, FOL_MAY_STAY } fol_fate;

enum { FOL_BIN_DARTS = 16 };

// Darts that stay, or may, and reach one square of the board.
typedef struct fol_dart_bin {
  float at[3][FOL_BIN_DARTS];
  uint32_t count, certain; // the second has a bit for each that stays
  uint32_t certain_behind; // whether any that stays is only in older bins
  uint32_t older;          // a bin that this one overflowed into, or 0
} fol_dart_bin;

// A box in which all darts are known, with a grid on two of its axes.
typedef struct fol_board {
  float spacing, size[3];
  int axes[2];
  float per_square; // squares are at least two spacings wide
  uint32_t columns;
  fol_dart_bin *bins;
  uint32_t bin_count, bin_capacity;
} fol_board;

// Takes darts in order, and writes each one's fate. Returns how many it got through before it ran
// short of bins.
typedef uint32_t fol_dart_kernel(fol_board *board, const fol_dart *darts, uint32_t count,
                                 uint8_t *fates);

fol_dart_kernel fol_settle_darts_1, fol_settle_darts_4, fol_settle_darts_8, fol_settle_darts_16;

#endif
