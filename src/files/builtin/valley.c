// builtin:valley: a meadow between mountains.
//
// Ridges are laid out on a coarse grid, which is then eroded, halved and roughened in turn. Plants
// stand on these heights, so they use only arithmetic that every platform rounds alike.
#include "builtin/valley.h"

#include "base/array.h"
#include "builtin/erosion.h"
#include "builtin/noise.h"

#include <stdlib.h>

enum { WIDTH = 2048, FIRST_SAMPLES = 65, SAMPLES = 1025 };

// A crest between two points, with hollow sides that reach `spread` metres out for each of height.
typedef struct ridge {
  fol_vec3 from, to;
  double spread;
} ridge;

// Seen from the meadow, spurs overlap from left and right, and the summits close the north end.
static const ridge ridges[] = {
    {{150, 425, -820}, {20, 375, -850}, 1.6},    {{20, 350, -850}, {-150, 235, -930}, 1.6},
    {{150, 400, -820}, {330, 290, -850}, 1.55},  {{150, 390, -820}, {260, 170, -500}, 1.5},
    {{-350, 345, -790}, {-200, 240, -900}, 1.6}, {{-380, 350, -770}, {-800, 270, -620}, 1.7},
    {{330, 270, -850}, {560, 345, -700}, 1.6},   {{560, 300, -700}, {720, 215, -540}, 1.7},
    {{740, 215, -520}, {860, 300, -300}, 1.7},   {{-800, 290, -420}, {-400, 175, -290}, 2.1},
    {{-400, 175, -290}, {-70, 45, -200}, 2.3},   {{820, 270, -160}, {400, 125, -90}, 2.3},
    {{400, 125, -90}, {150, 35, -30}, 2.6},      {{-880, 270, -500}, {-900, 220, 600}, 2.3},
    {{-880, 220, 160}, {-330, 55, 130}, 2.6},    {{860, 290, -300}, {850, 230, 600}, 2.1},
    {{850, 240, 380}, {400, 65, 330}, 2.6},      {{-900, 220, 600}, {-300, 260, 880}, 2.0},
    {{-300, 240, 880}, {200, 170, 900}, 2.2},    {{200, 170, 900}, {850, 280, 750}, 2.0},
};

static double mountain_height(double x, double z) {
  // An 8-norm is a soft maximum, which joins neighbouring ridges by a saddle.
  double sum = 0;
  for (const ridge *it = ridges; it < ridges + FOL_COUNT_OF(ridges); it++) {
    fol_vec3 along = {it->to.x - it->from.x, 0, it->to.z - it->from.z};
    fol_vec3 offset = {x - it->from.x, 0, z - it->from.z};
    double share = FOL_CLAMP(fol_dot(offset, along) / fol_dot(along, along), 0, 1);
    double crest = it->from.y + (it->to.y - it->from.y) * share;
    double distance = fol_length(fol_sub(offset, fol_scale(along, share)));
    double near = FOL_MAX(1 - distance / (crest * it->spread + 85), 0);
    double height = crest * near * (0.25 + 0.75 * near), square = height * height;
    sum += square * square * square * square;
  }
  return sqrt(sqrt(sqrt(sum)));
}

static double land_height(double x, double z) {
  double east = 50 * fol_noise(1, x / 330, z / 330, 2);
  double south = 50 * fol_noise(2, x / 330, z / 330, 2);
  double rolling = 4 * fol_noise(4, x / 150, z / 150, 2);
  double bowl = (x * x + 0.6 * (z - 60) * (z - 60)) / 30000;
  double lookout = 13 * fol_ease(210, 0, fol_length((fol_vec3){0.7 * x, 0, z - 320}));
  return mountain_height(x + east, z + south) + rolling + bowl + lookout + 2;
}

static double metres_at(const fol_land *land, int sample) {
  return sample * (double)land->cell_size - 0.5 * WIDTH;
}

static double height_between(const fol_land *land, double column, double row) {
  column = FOL_CLAMP(column, 0, land->side - 1.001);
  row = FOL_CLAMP(row, 0, land->side - 1.001);
  const float *north = &land->heights[(int)row * land->side + (int)column];
  const float *south = north + land->side;
  double u = column - (int)column, v = row - (int)row;
  return (north[0] * (1 - u) + north[1] * u) * (1 - v) + (south[0] * (1 - u) + south[1] * u) * v;
}

// Hard beds of rock, which dip to the east, stand out as cliffs with ledges between them.
static double bedding(double x, double z, double height) {
  return 6.5 * fol_noise(9, (height + 0.22 * x + 0.1 * z) / 34, (x - z) / 420, 2);
}

// Rock breaks into blocks with flat faces. Within about ±0.3, for blocks a unit across.
static double crags(uint64_t seed, double u, double v) {
  const int period = 1024;
  fol_plate block = fol_plate_at(seed, u / period, v / period, period, period);
  return block.edge * (0.9 + 0.8 * block.own[0]) - 0.15;
}

// How far a sample stands above the ground round it, if it does.
static double prominence(const fol_land *land, double column, double row, double height) {
  const double reach = 1.5;
  double across =
      height_between(land, column - reach, row) + height_between(land, column + reach, row);
  double along =
      height_between(land, column, row - reach) + height_between(land, column, row + reach);
  return FOL_MAX(height - (across + along) / 4, 0);
}

// Bends the gullies off the grid's lines, whets the crests that refining rounded, and adds what the
// last grid was too coarse to hold: swells on the floor, and crags higher up.
static double rough_height(const fol_land *land, int column, int row) {
  const uint64_t seed = (uint64_t)land->side;
  const double cells = 7, size = cells * land->cell_size, bend = 1.2;
  // Askew, so that the noise's lattice does not line up with the grid.
  double u = (0.8 * column + 0.6 * row) / cells, v = (0.8 * row - 0.6 * column) / cells;
  bool finest = land->side == SAMPLES; // has most of the samples, and no gullies of its own
  double east = finest ? 0 : fol_noise(seed, u, v, 1);
  double south = finest ? 0 : fol_noise(seed + 1, u + 0.5, v + 0.5, 1);
  double from[2] = {column + bend * east, row + bend * south};
  double height = height_between(land, from[0], from[1]), rocky = fol_ease(90, 280, height);
  if (rocky > 0) {
    double relief = (finest ? 1 : 0.45) * prominence(land, from[0], from[1], height) +
                    size * (finest ? 0.34 : 0.2) * crags(seed, 1.2 * u, 1.2 * v);
    if (land->side == SAMPLES / 2 + 1)
      relief += bedding(metres_at(land, column), metres_at(land, row), height);
    height += rocky * relief;
  }
  return height + 0.008 * size * south;
}

// The land and `spare` swap their heights.
static void roughen(fol_land *land, float **spare) {
  for (int row = 0; row < land->side; row++)
    for (int column = 0; column < land->side; column++)
      (*spare)[row * land->side + column] = (float)rough_height(land, column, row);
  float *old = land->heights;
  land->heights = *spare;
  *spare = old;
}

static bool shape_land(fol_land *land, float **spare) {
  static const fol_rain rains[] = {
      {24, 1.9f, 10, 110}, {20, 1.7f, 20, 150}, {10, 1.3f, 40, 240}, {4, 1.3f, 70, 300}};
  for (int row = 0; row < land->side; row++)
    for (int column = 0; column < land->side; column++)
      land->heights[row * land->side + column] =
          (float)land_height(metres_at(land, column), metres_at(land, row));
  roughen(land, spare);
  for (size_t i = 0; i < FOL_COUNT_OF(rains); i++) {
    if (!fol_erode(*land, rains[i])) return false;
    fol_refine(land);
    roughen(land, spare);
  }
  return true;
}

bool fol_build_valley(fol_heightfield_def *terrain) {
  const size_t bytes = sizeof(float) * SAMPLES * SAMPLES;
  fol_land land = {malloc(bytes), FIRST_SAMPLES, (float)WIDTH / (FIRST_SAMPLES - 1)};
  float *spare = malloc(bytes);
  bool built = land.heights && spare && shape_land(&land, &spare);
  free(spare);
  if (!built) {
    free(land.heights);
    return false;
  }
  terrain->heights = land.heights;
  terrain->columns = terrain->rows = SAMPLES;
  terrain->cell_size[0] = terrain->cell_size[1] = land.cell_size;
  return true;
}
