// Draws instances with the shader include, into a picture of floats that holds its results.
#ifndef TESTS_HOST_PROBE_H
#define TESTS_HOST_PROBE_H

#include "vulkan_host.h"

// The shaders have these three too.
enum { PROBE_SIDE = 512, PROBE_CORNERS = 4, PROBE_FIELDS = 4 };
enum { PROBE_CAPACITY = PROBE_SIDE * PROBE_SIDE / (PROBE_CORNERS * PROBE_FIELDS) };
enum { PROBE_DITHERS = 16, PROBE_MOST_DRAWS = 16 };

// A mesh with no symmetry. The first corner is the plant's foot.
extern const fol_vertex probe_mesh[PROBE_CORNERS];

// A pixel for each field.
typedef struct probed_corner {
  float position[3], drawn;
  float normal[3];
  float swayed; // how far a strong wind and a bender move it, at scale 1
  float ground_normal[4];
  float wind_phase, wind_influence, fade;
  float kept; // bit i: whether fol_fade_keeps() at the dither value (i + 0.5) / PROBE_DITHERS
} probed_corner;

typedef struct probed_plant {
  probed_corner corners[PROBE_CORNERS];
  fol_species_id species;
  uint32_t lod;
} probed_plant;

typedef struct probed_frame {
  probed_plant *plants; // for the caller to free
  size_t count;
} probed_frame;

typedef enum probe_language { PROBE_GLSL, PROBE_HLSL } probe_language;

typedef struct probe probe;

// On a host that runs each frame as late as it may.
probe *open_probe(fol_world *world, probe_language language);
void close_probe(probe *self);

// Each records a frame that draws the view of index `shown`, and returns the frame's number.
uint64_t probe_cpu(probe *self, const fol_view *views, size_t view_count, size_t shown);
uint64_t probe_gpu(probe *self, const fol_view *views, size_t view_count, size_t shown);

// Waits for one of the latest HOST_FRAMES_IN_FLIGHT frames.
probed_frame read_probe(probe *self, uint64_t frame);

uint64_t cells_generated(const probe *self);

#endif
