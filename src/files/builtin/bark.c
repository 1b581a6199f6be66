// The bark of each kind of tree.
#include "builtin/bark.h"

#include "builtin/noise.h"

// An oak's: long ridges that part and join, broken across into blocks.
fol_texel fol_furrowed_bark(double u, double v) {
  double wander = fol_tiling_noise(1, u, v, 8, 8, 3), grain = fol_tiling_noise(2, u, v, 128, 32, 2);
  fol_plate ridge = fol_plate_at(3, u + 0.012 * wander, v + 0.02 * grain, 16, 2);
  double crack = fol_ease(0.16, 0, fabs(fol_tiling_noise(4, u, v + ridge.own[0], 8, 16, 1)));
  double height = fol_ease(-0.03, 0.26, ridge.edge) * (1 - 0.22 * crack + 0.15 * ridge.own[1]);
  fol_vec3 color = fol_blend((fol_vec3){60, 50, 41}, (fol_vec3){110, 101, 88}, height);
  double lichen = fol_ease(0.1, 0.7, fol_tiling_noise(5, u, v, 4, 2, 1) + 0.4 * (wander + grain));
  color = fol_blend(color, (fol_vec3){122, 130, 102}, 0.6 * lichen * height);
  return (fol_texel){fol_scale(color, 1 + 0.16 * grain), 0.013 * height + 0.0018 * grain};
}

// A spruce's: thin scales that lift at their lower edges.
fol_texel fol_scaly_bark(double u, double v) {
  double wander = fol_tiling_noise(6, u, v, 16, 16, 2), patch = fol_tiling_noise(7, u, v, 8, 2, 2);
  fol_plate scale = fol_plate_at(8, u + 0.012 * wander, v - 0.02 * wander, 16, 8);
  double face = fol_ease(-0.02, 0.1, scale.edge);
  fol_vec3 color = fol_blend((fol_vec3){98, 80, 65}, (fol_vec3){104, 99, 90},
                             0.5 + 0.4 * scale.own[0] + patch / 2);
  return (fol_texel){
      fol_scale(color, (0.6 + 0.4 * face) * (1 + 0.1 * scale.own[1] + 0.12 * wander)),
      0.005 * face * (1 + scale.offset[1] + 0.4 * scale.own[1]) + 0.001 * wander};
}

// A birch's: white, with fine dashes and rough black scars across it.
fol_texel fol_papery_bark(double u, double v) {
  double grain = fol_tiling_noise(9, u, v, 32, 64, 2), band = fol_tiling_noise(10, u, v, 2, 8, 2);
  double dash = fol_ease(0.45, 0.7, fol_tiling_noise(11, u, v, 8, 64, 1));
  double scar = fol_ease(0.3, 0.55, fol_tiling_noise(12, u, v, 2, 4, 3) + 0.25 * grain);
  fol_vec3 color = fol_scale((fol_vec3){180, 176, 165}, 1 + 0.1 * band + 0.04 * grain);
  color = fol_blend(color, (fol_vec3){48, 43, 39}, fmax(scar, 0.6 * dash));
  return (fol_texel){color, 0.002 * band + scar * (0.003 * grain - 0.004)};
}
