// Wind, and things that press plants down. It moves vertices in shaders, and never a plant's foot.
#ifndef FOLIAGE_CORE_WIND_H
#define FOLIAGE_CORE_WIND_H

#include "foliage/core/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_MAX_WIND_SPEED 100.0f
#define FOL_MAX_BENDERS 16u
#define FOL_MAX_PRESSES 64u // benders, and the places where plants are still rising behind them

typedef struct fol_wind {
  float direction; // the compass bearing that it blows towards, in degrees
  float speed;     // m/s; gusts cross a field as fast
  float gusts;     // 0 is steady, and 1 falls to a lull between gusts
} fol_wind;

// A light breeze towards the east.
fol_wind fol_default_wind(void);

// A capsule, or a sphere if its ends are one point. It moves only plants under about 2 m tall.
typedef struct fol_bender {
  double from[3], to[3];
  float radius;
} fol_bender;

typedef struct fol_air_moment {
  fol_wind wind;
  double seconds;
  double travel[2]; // how far the air has gone, along x and z
  // The benders, and then the marks that they left.
  fol_bender presses[FOL_MAX_PRESSES];
  float ages[FOL_MAX_PRESSES]; // seconds
  uint32_t bender_count, press_count;
} fol_air_moment;

// This frame's air and the last one's. It holds no pointers. All zeros is still air at time 0.
typedef struct fol_air {
  fol_air_moment now, before;
} fol_air;

// Steps to the next frame, `seconds` on. Gusts go on from where they were, whatever the new wind.
bool fol_advance_air(fol_air *air, fol_wind wind, const fol_bender *benders, size_t bender_count,
                     double seconds, fol_error *error);

// What a shader reads of a moment: the structs of the same names in foliage_instance.glsl. All is
// in rows of 16 bytes, so it suits a uniform buffer too.
typedef struct fol_breeze {
  float push_x, push_z, gusts, clock;
  float phase_0, phase_1, phase_2, phase_3;
} fol_breeze;

typedef struct fol_press {
  float from[3], radius;
  float to[3], strength;
} fol_press;

typedef struct fol_air_uniforms {
  fol_breeze breeze;
  fol_press presses[FOL_MAX_PRESSES];
  uint32_t press_count, padding[3];
} fol_air_uniforms;

// For instances that count from `origin`. Give `before` this frame's origin too.
void fol_write_air(const fol_air_moment *moment, const double origin[3], fol_air_uniforms *out);

// A species' wind_reach under our shaders' wind and benders, if its shortest plant is this tall.
float fol_wind_reach(float height);

#ifdef __cplusplus
}
#endif

#endif
