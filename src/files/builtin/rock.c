// builtin:rock: a mossy boulder, partly sunk.
//
// Its surface is a square sheet draped over the top and gathered under the ground, so that one
// texture covers it without a seam.
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/painter.h"

enum { CELLS = 26, FACETS = 18, TEXTURE_SIZE = 512 };

// Each facet is given as its normal divided by its distance from the centre.
typedef struct boulder {
  fol_vec3 facets[FACETS];
} boulder;

// Flakes have spalled off it, each leaving a scar with a slope of its own.
static fol_texel stone_at(double u, double v) {
  double crystal[2];
  fol_lattice_pair(1, (int)(u * TEXTURE_SIZE), (int)(v * TEXTURE_SIZE), crystal);
  double grain = fol_noise(1, u * 60, v * 60, 2), mottle = fol_noise(2, u * 7, v * 7, 4);
  double along = 0.8 * u + 0.6 * v + 0.025 * mottle, across = 0.8 * v - 0.6 * u + 0.004 * grain;
  fol_plate flake = fol_plate_at(3, along, across + 0.02 * mottle, 8, 16);
  double crack = fol_ease(0.035, 0, flake.edge) * fol_ease(0.25, 0.7, mottle);
  double slope = flake.own[0] * flake.offset[0] + flake.own[1] * flake.offset[1];
  double height =
      0.011 * slope * fol_ease(0, 0.2, flake.edge) + 0.012 * mottle + 0.002 * grain - 0.003 * crack;

  fol_vec3 color =
      fol_blend((fol_vec3){102, 100, 95}, (fol_vec3){110, 101, 86}, 0.4 + 0.6 * mottle);
  color = fol_scale(color,
                    (1 + 0.07 * flake.own[0] - 0.14 * mottle + 0.14 * grain + 0.09 * crystal[0]) *
                        (1 - 0.45 * crack));
  double lichen =
      fol_ease(0.45, 0.55, fol_noise(4, u * 26, v * 26, 1) - 0.35 * mottle + 0.35 * grain);
  color = fol_blend(color, (fol_vec3){138, 140, 120}, 0.6 * lichen);
  double from_top = fol_length((fol_vec3){u - 0.4, v - 0.42, 0});
  double moss = fol_ease(0.2, 0.12, from_top + 0.2 * mottle + 0.07 * grain + 0.05 * slope);
  fol_vec3 green =
      fol_scale((fol_vec3){68, 78, 42}, 1 + 0.2 * grain + 0.15 * crystal[1] - 0.2 * mottle);
  return (fol_texel){fol_blend(color, green, moss), height + moss * (0.003 + 0.001 * crystal[1])};
}

// The unit square's edge maps to the unit circle, with even steps from the middle to it.
static fol_vec3 disc_point(double u, double v) {
  fol_vec3 square = {2 * u - 1, 0, 2 * v - 1};
  return (fol_vec3){square.x * sqrt(1 - square.z * square.z / 2), 0,
                    square.z * sqrt(1 - square.x * square.x / 2)};
}

static fol_vec3 surface_point(const boulder *rock, fol_vec3 disc) {
  double from_top = 128 * fol_length(disc);
  fol_vec3 way = fol_move(fol_scale(FOL_UPWARD, fol_cos_degrees(from_top)), fol_normalize(disc),
                          fol_sin_degrees(from_top));
  // A high power picks the nearest facet, but rounds the edge where two compete.
  double sum = 0;
  for (int i = 0; i < FACETS; i++) sum += pow(fmax(fol_dot(way, rock->facets[i]), 0), 60);
  double radius = pow(sum, -1.0 / 60);
  // Beds that weather unevenly leave steps across it.
  double bed = radius * fol_dot(way, (fol_vec3){0.45, 0.85, 0.25});
  radius *= 1 + 0.1 * fol_noise(6, 3.5 * bed, way.x - way.z, 1) +
            0.04 * fol_noise(5, 3 * disc.x, 3 * disc.z, 2);
  return (fol_vec3){0.64 * radius * way.x, 0.12 + 0.5 * radius * way.y, 0.5 * radius * way.z};
}

void fol_build_rock(fol_builder *builder) {
  fol_dice dice = {.seed = 6};
  boulder rock;
  for (int i = 0; i < FACETS; i++) {
    fol_vec3 normal = fol_add(fol_spread_direction(i, FACETS, -1), fol_roll_offset(&dice, 0.4));
    rock.facets[i] = fol_scale(fol_normalize(normal), 1 / fol_roll(&dice, 0.66, 1.05));
  }
  builder->rigid = true;
  fol_begin_solid_part(builder, stone_at, TEXTURE_SIZE);
  for (uint32_t row = 0; row <= CELLS; row++)
    for (uint32_t column = 0; column <= CELLS; column++) {
      fol_vec3 disc = disc_point((double)column / CELLS, (double)row / CELLS), slopes[2];
      for (int axis = 0; axis < 2; axis++) {
        fol_vec3 step = {0.02 * (1 - axis), 0, 0.02 * axis};
        slopes[axis] = fol_sub(surface_point(&rock, fol_add(disc, step)),
                               surface_point(&rock, fol_sub(disc, step)));
      }
      fol_vec3 point = surface_point(&rock, disc);
      fol_vec3 light = fol_scale(FOL_WHITE, 0.55 + 0.45 * fol_ease(-0.05, 0.25, point.y));
      uint32_t corner = fol_add_vertex(builder, point, fol_cross(slopes[1], slopes[0]),
                                       0.5 + disc.x / 2, 0.5 + disc.z / 2, light);
      if (row > 0 && column > 0)
        fol_add_quad(builder, corner, corner - CELLS - 1, corner - CELLS - 2, corner - 1);
    }
}
