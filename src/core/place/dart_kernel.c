// Deciding which darts stay. Each that does is filed in every square that it reaches, so that the
// many that do not need look in only one. Compiled once for each value of FOL_LANES.
#include "place/dart_kernel.h"

#include "place/lanes.h"

#include <string.h>

RULE uint32_t darts_near(const fol_dart_bin *bin, const float at[3], float spacing) {
  uint32_t near = 0;
  for (uint32_t lane = 0; lane < FOL_BIN_DARTS; lane += FOL_LANES) {
    floats x = load_floats(bin->at[0] + lane) - at[0], y = load_floats(bin->at[1] + lane) - at[1],
           z = load_floats(bin->at[2] + lane) - at[2];
    near |= lane_bits(less_floats(x * x + y * y + z * z, all_floats(spacing * spacing))) << lane;
  }
  return near & ((1u << bin->count) - 1);
}

// The grid has a spare square all round. `half` counts in halves of a square.
RULE uint32_t half_of(const fol_board *board, const float at[3], int which) {
  return (uint32_t)(at[board->axes[which]] * (2 * board->per_square)) + 2;
}

RULE void add_dart(fol_dart_bin *bin, const float at[3], bool certain) {
  for (int axis = 0; axis < 3; axis++) bin->at[axis][bin->count] = at[axis];
  bin->certain |= (uint32_t)certain << bin->count++;
}

// Darts in doubt block none, so thousands may pile up at the board's edge. Those that stay are kept
// in front, and spare the rest a search through the pile.
static void overflow(fol_dart_bin *bins, fol_dart_bin *bin, uint32_t older) {
  const fol_dart_bin *full = memcpy(&bins[older], bin, sizeof *bin);
  bool crowded = __builtin_popcount(full->certain) > FOL_BIN_DARTS * 3 / 4;
  bin->older = older;
  bin->count = bin->certain = 0;
  bin->certain_behind |= crowded;
  for (uint32_t i = 0; !crowded && i < FOL_BIN_DARTS; i++)
    if (full->certain >> i & 1)
      add_dart(bin, (float[]){full->at[0][i], full->at[1][i], full->at[2][i]}, true);
}

RULE void file_dart(fol_board *board, fol_dart_bin *bin, const float at[3], bool certain) {
  if (bin->count == FOL_BIN_DARTS) overflow(board->bins, bin, board->bin_count++);
  add_dart(bin, at, certain);
}

uint32_t FOR_LANES(fol_settle_darts)(fol_board *board, const fol_dart *darts, uint32_t count,
                                     uint8_t *fates) {
  fol_board own = *board;
  uint32_t done = 0;
  for (; done < count && own.bin_count + 4 <= own.bin_capacity; done++) {
    const float *at = darts[done].at;
    uint32_t u = half_of(&own, at, 0), v = half_of(&own, at, 1), blocked = 0, doubt = 0;
    for (const fol_dart_bin *bin = &own.bins[v / 2 * own.columns + u / 2];;
         bin = &own.bins[bin->older]) {
      uint32_t near = darts_near(bin, at, own.spacing);
      blocked |= near & bin->certain;
      doubt |= near;
      if (!bin->older || (doubt && !bin->certain_behind)) break;
    }
    fates[done] = FOL_FALLS;
    if (blocked) continue;
    for (int axis = 0; axis < 3; axis++)
      doubt |= (at[axis] <= own.spacing) | (at[axis] >= own.size[axis] - own.spacing - 1);
    fates[done] = doubt ? FOL_MAY_STAY : FOL_STAYS;
    fol_dart_bin *first = &own.bins[(v - 1) / 2 * own.columns + (u - 1) / 2];
    for (size_t i = 0; i < 4; i++) file_dart(&own, first + i / 2 * own.columns + i % 2, at, !doubt);
  }
  board->bin_count = own.bin_count;
  return done;
}
