// builtin:valley: a meadow between mountains.
//
// Plants stand on these heights, so they use only arithmetic that every platform rounds alike.
#include "builtin/valley.h"

#include "base/array.h"
#include "builtin/noise.h"

#include <stdlib.h>

enum { SAMPLES = 513, MIDDLE = SAMPLES / 2, CELL_SIZE = 2 };

// A cone with hollow sides, in metres.
typedef struct peak {
  double x, z, height, radius;
} peak;

// The tallest close the valley's north end. Others hide the edge of the map, and two foothills
// reach into the meadow.
static const peak peaks[] = {
    {40, -425, 275, 410},  {-190, -440, 215, 330}, {260, -420, 205, 320}, {-420, -300, 190, 340},
    {440, -220, 175, 330}, {-430, -40, 165, 380},  {450, 60, 135, 350},   {-450, 220, 140, 310},
    {450, 320, 125, 290},  {-330, 470, 105, 250},  {260, 490, 90, 230},   {-100, 490, 95, 200},
    {70, 500, 100, 210},   {-190, 20, 48, 170},    {170, -110, 62, 190},  {130, -380, 215, 260},
};

static double mountain_height(double x, double z) {
  // A 4-norm is a soft maximum, which joins neighbouring peaks by a saddle.
  double sum = 0;
  for (size_t i = 0; i < FOL_COUNT_OF(peaks); i++) {
    double distance = fol_length((fol_vec3){x - peaks[i].x, 0, z - peaks[i].z});
    double near = FOL_MAX(1 - distance / peaks[i].radius, 0);
    double height = peaks[i].height * near * near * (1.5 - 0.5 * near);
    sum += height * height * height * height;
  }
  return sqrt(sqrt(sum));
}

static double land_height(double x, double z) {
  double east = 45 * fol_noise(1, x / 190, z / 190, 2),
         south = 45 * fol_noise(2, x / 190, z / 190, 2);
  double mountain = mountain_height(x + east, z + south);
  double ridges = 0.35 - fabs(fol_noise(3, x / 150, z / 150, 3));
  double rolling = 5 * fol_noise(4, x / 110, z / 110, 3);
  double bowl = (x * x + 0.55 * z * z) / 6000;
  double lookout = 8 * fol_ease(100, 0, fol_length((fol_vec3){x, 0, z - 290}));
  double crags = 0.3 - fabs(fol_noise(5, x / 42, z / 42, 3));
  return mountain * (1 + 0.2 * ridges) + 11 * crags * fol_ease(50, 170, mountain) + rolling + bowl +
         lookout;
}

// Ribs and gullies about a unit apart that run at right angles to `contour`, a unit vector. Each
// lattice point lays down its own stripes, and where they disagree the gullies fork. Within ±0.5.
static double gullies(uint64_t seed, double x, double z, fol_vec3 contour) {
  int left = (int)floor(x), top = (int)floor(z);
  double sum = 0;
  for (int j = top; j <= top + 1; j++)
    for (int i = left; i <= left + 1; i++) {
      double shift[2];
      fol_lattice_pair(seed, i, j, shift);
      double phase = (x - i) * contour.x + (z - j) * contour.z + shift[0];
      double from_rib = fabs(2 * (phase - floor(phase)) - 1);
      double weight = fol_ease(1, 0, fabs(x - i)) * fol_ease(1, 0, fabs(z - j));
      sum += weight * (0.55 - from_rib * (1.3 - 0.3 * from_rib));
    }
  return sum;
}

static double sample(const float *heights, int column, int row) {
  return heights[FOL_CLAMP(row, 0, SAMPLES - 1) * SAMPLES + FOL_CLAMP(column, 0, SAMPLES - 1)];
}

// Cuts gullies `spacing` samples apart down every steep slope, those of larger gullies included.
static void erode(const float *before, float *after, int spacing) {
  int reach = 1 + spacing / 5;
  for (int row = 0; row < SAMPLES; row++)
    for (int column = 0; column < SAMPLES; column++) {
      fol_vec3 contour = {
          sample(before, column, row + reach) - sample(before, column, row - reach), 0,
          sample(before, column - reach, row) - sample(before, column + reach, row)};
      double slope = fol_length(contour) / (2 * reach * CELL_SIZE);
      double height = sample(before, column, row);
      double depth =
          0.23 * spacing * CELL_SIZE * fol_ease(0.1, 0.9, slope) * fol_ease(-20, 110, height);
      if (depth > 0)
        height += depth * gullies((uint64_t)spacing, (double)column / spacing,
                                  (double)row / spacing, fol_normalize(contour));
      after[row * SAMPLES + column] = (float)height;
    }
}

bool fol_build_valley(fol_heightfield_def *terrain) {
  float *heights = malloc(sizeof *heights * SAMPLES * SAMPLES);
  float *halfway = malloc(sizeof *halfway * SAMPLES * SAMPLES);
  if (!heights || !halfway) {
    free(heights);
    free(halfway);
    return false;
  }
  for (int row = 0; row < SAMPLES; row++)
    for (int column = 0; column < SAMPLES; column++)
      heights[row * SAMPLES + column] =
          (float)land_height((column - MIDDLE) * CELL_SIZE, (row - MIDDLE) * CELL_SIZE);
  erode(heights, halfway, 47);
  erode(halfway, heights, 23);
  erode(heights, halfway, 11);
  erode(halfway, heights, 5);
  free(halfway);
  terrain->heights = heights;
  terrain->columns = terrain->rows = SAMPLES;
  terrain->cell_size[0] = terrain->cell_size[1] = CELL_SIZE;
  return true;
}
