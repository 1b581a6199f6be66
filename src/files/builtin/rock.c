// builtin:rock: a mossy boulder, partly sunk.
//
// Its surface is a square sheet draped over the top and gathered under the ground, so that one
// texture covers it without a seam.
#include "builtin/models.h"
#include "builtin/noise.h"
#include "builtin/painter.h"

enum { CELLS = 14, FACETS = 16, TEXTURE_SIZE = 512 };

// Each facet is given as its normal divided by its distance from the centre.
typedef struct boulder {
  fol_vec3 facets[FACETS];
} boulder;

static fol_vec3 stone_color(double u, double v) {
  double crystal[2];
  fol_lattice_pair(1, (int)(u * TEXTURE_SIZE), (int)(v * TEXTURE_SIZE), crystal);
  double grain = fol_noise(1, u * 70, v * 70, 1) + 0.6 * crystal[0];
  double mottle = fol_noise(2, u * 9, v * 9, 3);
  fol_vec3 color = fol_scale((fol_vec3){102, 99, 92}, 1 + 0.28 * mottle + 0.2 * grain);
  double crack =
      fol_ease(0.04, 0, fabs(fol_noise(3, u * 2.5, v * 4, 1) + 0.14 * mottle + 0.02 * grain));
  color = fol_scale(color, 1 - 0.5 * crack * fol_ease(-0.2, 0.4, mottle));
  double lichen =
      fol_ease(0.42, 0.52, fol_noise(4, u * 22, v * 22, 1) + 0.3 * mottle + 0.2 * grain);
  color = fol_blend(color, (fol_vec3){150, 152, 130}, 0.55 * lichen);
  double from_top = fol_length((fol_vec3){u - 0.42, v - 0.44, 0});
  double moss = fol_ease(0.25, 0.16, from_top + 0.24 * mottle + 0.07 * grain);
  return fol_blend(color, fol_scale((fol_vec3){72, 86, 38}, 1 + 0.3 * grain - 0.2 * mottle), moss);
}

static fol_vec3 surface_point(const boulder *rock, double u, double v) {
  // 0 in the middle of the sheet and 1 all along its edge.
  double from_top = sqrt(fmax(1 - 16 * u * (1 - u) * v * (1 - v), 0));
  fol_vec3 way =
      fol_move(fol_scale(FOL_UPWARD, fol_cos_degrees(120 * from_top)),
               fol_normalize((fol_vec3){u - 0.5, 0, v - 0.5}), fol_sin_degrees(120 * from_top));
  // A high power picks the nearest facet, but rounds the edge where two compete.
  double sum = 0;
  for (int i = 0; i < FACETS; i++) sum += pow(fmax(fol_dot(way, rock->facets[i]), 0), 32);
  double radius = pow(sum, -1.0 / 32) * (1 + 0.1 * fol_noise(5, u * 6, v * 6, 2));
  return (fol_vec3){0.6 * radius * way.x, 0.1 + 0.5 * radius * way.y, 0.47 * radius * way.z};
}

void fol_build_rock(fol_builder *builder) {
  fol_dice dice = {.seed = 6};
  boulder rock;
  for (int i = 0; i < FACETS; i++) {
    fol_vec3 normal = fol_add(fol_spread_direction(i, FACETS, -1), fol_roll_offset(&dice, 0.35));
    rock.facets[i] = fol_scale(fol_normalize(normal), 1 / fol_roll(&dice, 0.75, 1.05));
  }
  fol_material stone = fol_matt(FOL_WHITE, 0.9f);
  builder->rigid = true;
  fol_paint_all(fol_begin_painted_part(builder, stone, TEXTURE_SIZE, FOL_WHITE), stone_color);
  for (uint32_t row = 0; row <= CELLS; row++)
    for (uint32_t column = 0; column <= CELLS; column++) {
      double u = (double)column / CELLS, v = (double)row / CELLS, step = 0.01;
      fol_vec3 point = surface_point(&rock, u, v);
      fol_vec3 east = fol_sub(surface_point(&rock, u + step, v), surface_point(&rock, u - step, v));
      fol_vec3 south =
          fol_sub(surface_point(&rock, u, v + step), surface_point(&rock, u, v - step));
      fol_vec3 light = fol_scale(FOL_WHITE, 0.3 + 0.7 * fol_ease(0, 0.36, point.y));
      uint32_t corner = fol_add_vertex(builder, point, fol_cross(south, east), u, v, light);
      if (row > 0 && column > 0)
        fol_add_quad(builder, corner, corner - CELLS - 1, corner - CELLS - 2, corner - 1);
    }
}
