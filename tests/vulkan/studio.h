// A renderer for a test, plain models to put before it, and ways to measure its pictures.
#ifndef TESTS_VULKAN_STUDIO_H
#define TESTS_VULKAN_STUDIO_H

#include "vulkan/gpus.h"

enum { SIZE = 96, PIXELS = SIZE * SIZE };

// A red rectangle in two parts, standing on its lower edge and facing +Z.
typedef struct card {
  fol_vertex vertices[4];
  uint32_t indices[6];
  fol_part parts[2];
  fol_model model;
} card;

void make_card(card *out, float width, float height);

// One of the built-in plants, with its levels. It must not move once it is made.
typedef struct specimen {
  fol_model model;
  fol_levels levels;
} specimen;

void make_specimen(specimen *out, const char *path);
void free_specimen(specimen *made);

// A world of one upright, unturned plant by hand, at scale 1.
fol_world *lone_plant(const fol_heightfield_def *field, double x, double z, fol_plant *plant);

// Changes one field of a species.
#define set_rule(world, id, member, value)                                                         \
  do {                                                                                             \
    fol_species_def changed_ = *fol_get_species(world, id);                                        \
    changed_.member = (value);                                                                     \
    assert_true(fol_replace_species(world, id, &changed_));                                        \
  } while (0)

typedef struct studio {
  fol_world *world;
  fol_gpu *gpu;
  fol_renderer *renderer;
} studio;

// The first gives every species the one model. Closing ends the world too.
studio open_studio(fol_world *world, const fol_model *model);
studio open_studio_with(fol_world *world, fol_renderer_def def);
void close_studio(studio *made);

// SIZE pixels square at one sample, with colour, depth and ids.
fol_picture_def shot_from(fol_camera camera);
fol_picture take(const studio *in, fol_picture_def def);
fol_picture shoot(const studio *in, fol_camera camera);

// A picture that outlasts the next.
typedef struct print {
  uint8_t colors[PIXELS][4];
  float depths[PIXELS];
  uint64_t plants[PIXELS];
} print;

void keep_print(print *out, fol_picture picture);

typedef struct changes {
  int colors, depths, plants; // pixels that differ: by over 2 in a channel, by over 1%, or at all
} changes;

changes compare_prints(const print *before, fol_picture after);

const uint8_t *pixel_at(const fol_picture *picture, size_t x, size_t y);
int brightness_at(const fol_picture *picture, size_t x, size_t y);
int count_plant_pixels(const fol_picture *picture);
int count_sky(const fol_picture *picture);
int count_red_plants(const fol_picture *picture);

static inline bool shows_plant(const fol_picture *picture, size_t x, size_t y) {
  return picture->species[y * picture->image.width + x] != 0;
}

#endif
