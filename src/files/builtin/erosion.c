// Wears a square of heights down as running water would, and refines it.
//
// Each sample drains to one neighbour, and is cut towards it by the root of the area that drains
// through it, implicitly and from the outlets up (Braun and Willett, "A very efficient O(n),
// implicit and parallel method to solve the stream power equation", 2013). Between storms the land
// rises back towards its first shape, so gullies compete for water while the summits stay.
#include "builtin/erosion.h"

#include "builtin/noise.h"

#include <stdlib.h>

#define UPLIFT 0.3f      // the share of what was lost that comes back after each storm
#define WIDEST_BASIN 36  // cells; more water than this was the business of a coarser grid
#define DIAGONAL 0.7071f // 1 ÷ the distance to a corner's neighbour

typedef struct basin {
  float first_height, softness;
  int32_t outlet; // itself in a pit or on the edge
  uint16_t area;
  uint8_t inlets;
  bool diagonal;
} basin;

// Chance weighs each way down, or gullies would keep to the grid's eight directions.
static void find_outlets(fol_land land, basin *basins) {
  const int side = land.side;
  const int steps[8] = {-1, 1, -side, side, -side - 1, -side + 1, side - 1, side + 1};
  for (int row = 1; row + 1 < side; row++)
    for (int at = row * side + 1; at < (row + 1) * side - 1; at++) {
      uint64_t chance = fol_hash((uint64_t)side << 32, (uint64_t)at);
      float steepest = 0;
      int best = -1;
      for (int way = 0; way < 8; way++, chance >>= 8) {
        float slope = (land.heights[at] - land.heights[at + steps[way]]) *
                      (way < 4 ? 1 : DIAGONAL) * (float)(200 + (int)(chance & 255));
        best = slope > steepest ? way : best;
        steepest = FOL_MAX(steepest, slope);
      }
      basins[at].outlet = best < 0 ? at : at + steps[best];
      basins[at].diagonal = best >= 4;
      if (best >= 0) basins[basins[at].outlet].inlets++;
    }
}

// Lists each sample before its outlet, and adds up the areas on the way. Returns how many drain.
static int follow_water(basin *basins, int count, int32_t *order) {
  int listed = 0;
  for (int source = 0; source < count; source++)
    for (int at = source; at <= source && !basins[at].inlets && basins[at].outlet != at;
         at = basins[at].outlet) {
      basin *below = &basins[basins[at].outlet];
      below->area = (uint16_t)FOL_MIN(below->area + basins[at].area, WIDEST_BASIN);
      below->inlets--;
      order[listed++] = at;
    }
  return listed;
}

bool fol_erode(fol_land land, fol_rain rain) {
  int count = land.side * land.side;
  basin *basins = calloc((size_t)count, sizeof(basin) + sizeof(int32_t));
  if (!basins) return false;
  int32_t *order = (int32_t *)(basins + count);
  float *heights = land.heights, strength = rain.depth * UPLIFT / sqrtf(WIDEST_BASIN);
  for (int at = 0; at < count; at++)
    basins[at] = (basin){heights[at], strength * (float)fol_ease(rain.low, rain.high, heights[at]),
                         .outlet = at};
  for (int storm = 0; storm < rain.storms; storm++) {
    for (int at = 0; at < count; at++) {
      heights[at] += UPLIFT * (basins[at].first_height - heights[at]);
      basins[at].area = 1;
    }
    find_outlets(land, basins);
    for (int i = follow_water(basins, count, order); i-- > 0;) {
      const basin *own = &basins[order[i]];
      float power = own->softness * (sqrtf(own->area) - 0.7f) * (own->diagonal ? DIAGONAL : 1);
      heights[order[i]] = (heights[order[i]] + power * heights[own->outlet]) / (1 + power);
    }
  }
  free(basins);
  return true;
}

// Fills the odd samples of a line from the even ones, by the cubic through the nearest four.
static void fill_gap(float *line, size_t stride, int at, int last) {
  float inner = line[(size_t)(at - 1) * stride] + line[(size_t)(at + 1) * stride];
  float outer =
      line[(size_t)FOL_MAX(at - 3, 0) * stride] + line[(size_t)FOL_MIN(at + 3, last) * stride];
  line[(size_t)at * stride] = (9 * inner - outer) / 16;
}

void fol_refine(fol_land *land) {
  size_t coarse = (size_t)land->side, fine = 2 * coarse - 1;
  int last = (int)fine - 1;
  for (size_t row = coarse; row-- > 0;) {
    float *line = land->heights + 2 * row * fine;
    for (size_t column = coarse; column-- > 0;)
      line[2 * column] = land->heights[row * coarse + column];
    for (int column = 1; column < last; column += 2) fill_gap(line, 1, column, last);
  }
  for (int row = 1; row < last; row += 2)
    for (size_t column = 0; column < fine; column++)
      fill_gap(land->heights + column, fine, row, last);
  land->side = (int)fine;
  land->cell_size /= 2;
}
