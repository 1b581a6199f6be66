// Loading scenes from text, and the small files that those scenes name.
#ifndef TESTS_FILES_SCENE_FIXTURES_H
#define TESTS_FILES_SCENE_FIXTURES_H

#include "files/fixtures.h"

#define GRASS "species: {grass: {}}\n"
#define MEADOW "volumes: {meadow: {species: [grass]}}\n"

// ramp.png has 3 × 2 samples, which rise eastwards through 0, 51 and 102 of 255.
static inline int enter_scene_sandbox(void **state) {
  if (enter_sandbox(state) != 0) return -1;
  write_png("ramp.png", (struct spng_ihdr){3, 2, .bit_depth = 8},
            (uint8_t[]){0, 51, 102, 0, 51, 102}, 6, NULL);
  write_text("card.obj", CARD_OBJ);
  write_texture("leaf.png", 0);
  return 0;
}

static inline fol_scene *load_scene(const char *text) {
  write_text("scene.yaml", text);
  fol_error error;
  fol_scene *scene = fol_scene_load("scene.yaml", NULL, &error);
  assert_ok(scene != NULL, error);
  return scene;
}

static inline void assert_scene_fails(const char *text, const char *words) {
  write_text("scene.yaml", text);
  fol_error error;
  assert_null(fol_scene_load("scene.yaml", NULL, &error));
  assert_contains(error.message, words);
}

// NaN in a hole.
static inline double find_altitude(const fol_scene *scene, double x, double z) {
  const fol_explanation *list;
  size_t count;
  assert_true(fol_explain(fol_scene_world(scene), x, z, &list, &count) && count);
  return list->weights[FOL_RULE_HOLE] > 0 ? list->position[1] : NAN;
}

static inline const fol_species_def *get_species(const fol_scene *scene, const char *name) {
  const fol_world *world = fol_scene_world(scene);
  const fol_species_def *def = fol_get_species(world, fol_find_species(world, name));
  assert_non_null(def);
  return def;
}

// The plants of the scene's first volume.
static inline fol_plant_list read_plants(const fol_scene *scene) {
  fol_world *world = fol_scene_world(scene);
  fol_volume_id volume;
  fol_plant_list list;
  fol_list_volumes(world, &volume, 1);
  assert_ok(fol_read_volume(world, volume, &list), *fol_last_error(world));
  return list;
}

#endif
