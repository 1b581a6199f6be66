// A small flat scene, seen from straight above, and counting what grows in it.
#ifndef TESTS_VIEWER_LAWN_H
#define TESTS_VIEWER_LAWN_H

#include "foliage/files.h"
#include "support/sandbox.h"

// Only paint and the hand place tents. `grass` and `more` are further keys of it and of the scene.
#define LAWN(grass, more)                                                                          \
  "species:\n"                                                                                     \
  "  grass: {mesh: builtin:quad, height: 0.3, density: 4, cast_shadows: false" grass "}\n"         \
  "  tent: {mesh: tent.obj, density: 0, cast_shadows: false}\n"                                    \
  "volumes: {lawn: {species: [grass], half_extents: [30, 30]}}\n" more

#define FROM_ABOVE "camera: {eye: [0, 40, 0], look_at: [0, 0, 0], fov: 60}\n"

#define TENT(height)                                                                               \
  "v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 " height " 0\nf 2 1 5\nf 3 2 5\nf 4 3 5\nf 1 4 5\n"

static inline int lay_lawn(void **state) {
  (void)state;
  remove("lawn.yaml.edits");
  remove("lawn.yaml.edits.autosave");
  write_text("tent.obj", TENT("2"));
  write_text("lawn.yaml", LAWN("", FROM_ABOVE));
  return 0;
}

static inline fol_scene *load_scene(const char *path) {
  fol_error error;
  fol_scene *scene = fol_scene_load(path, NULL, &error);
  if (!scene || !fol_scene_load_models(scene, &error)) fail_msg("%s", error.message);
  return scene;
}

typedef struct census {
  size_t count;
  fol_plant first;
} census;

static inline census count_in(fol_world *world, const char *species, double x, double z,
                              double radius) {
  fol_finder *finder = fol_finder_create(world);
  fol_plant_list list;
  assert_true(fol_find_in_sphere(finder, (double[]){x, 0, z}, radius,
                                 fol_find_species(world, species), &list));
  census found = {list.count, list.count ? *list.plants : (fol_plant){0}};
  fol_finder_destroy(finder);
  return found;
}

// As any other command would find them.
static inline census count_saved(const char *species, double x, double z, double radius) {
  fol_scene *scene = load_scene("lawn.yaml");
  census found = count_in(fol_scene_world(scene), species, x, z, radius);
  fol_scene_destroy(scene);
  return found;
}

#endif
