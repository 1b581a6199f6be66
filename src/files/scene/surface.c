// A scene's surfaces: heightmaps and meshes.
#include "scene/scene.h"

#include "model/model.h"
#include "scene/heightmap.h"
#include "scene/raster_keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct surface_keys {
  const fol_yaml_entry *heightmap, *mesh, *image;
  double position[3];
  fol_heightmap_keys heights;
  fol_heightfield_def field;
  fol_mesh_def ground;
} surface_keys;

// One number for all the axes, or one for each.
static bool get_sizes(const fol_yaml_entry *entry, size_t count, const char *form, double *sizes,
                      fol_error *error) {
  if (entry->value->kind != FOL_NODE_TEXT) return fol_get_numbers(entry, count, form, sizes, error);
  if (!fol_get_number(entry, sizes, error)) return false;
  for (size_t i = 1; i < count; i++) sizes[i] = sizes[0];
  return true;
}

static bool read_cell_size(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return get_sizes(entry, 2, "a number or [x, z]", out, error);
}

static bool read_scale(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return get_sizes(entry, 3, "a number or [x, y, z]", out, error);
}

static bool read_height_range(const fol_yaml_entry *entry, void *out, fol_error *error) {
  double *range = out;
  if (!fol_get_numbers(entry, 2, "[low, high]", range, error)) return false;
  if (!isfinite(range[1] - range[0]) || range[0] > range[1])
    return fol_fail_at(error, entry, "height_range is [%g, %g], but must be finite, the low first",
                       range[0], range[1]);
  return true;
}

static bool read_interpolation(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const char *const names[] = {[FOL_BILINEAR] = "bilinear",
                                      [FOL_DIAGONAL_NW_SE] = "diagonal_nw_se",
                                      [FOL_DIAGONAL_NE_SW] = "diagonal_ne_sw",
                                      [FOL_ALTERNATING] = "alternating",
                                      NULL};
  int choice = fol_get_choice(entry, names, error);
  if (choice >= 0) *(fol_interpolation *)out = (fol_interpolation)choice;
  return choice >= 0;
}

static bool read_z_scale(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_get_float_within(entry, 0.001, 12500, out, error);
}

#define READING offsetof(surface_keys, heights.reading)

static const fol_key keys[] = {
    FOL_KEY(surface_keys, heightmap, fol_read_name),
    FOL_KEY(surface_keys, mesh, fol_read_name),
    FOL_KEY(surface_keys, image, fol_read_name),
    FOL_KEY(surface_keys, position, fol_read_point),
    {"cell_size", read_cell_size, offsetof(surface_keys, field.cell_size), "heightmap", false},
    {"height_range", read_height_range, offsetof(surface_keys, heights.range), "heightmap", false},
    {"encoding", fol_read_encoding, READING, "heightmap", false},
    {"z_scale", read_z_scale, offsetof(surface_keys, heights.z_scale), "heightmap", false},
    {"channel", fol_read_channel, READING, "heightmap", false},
    FOL_RASTER_KEYS(READING, "heightmap"),
    {"interpolation", read_interpolation, offsetof(surface_keys, field.interpolation), "heightmap",
     false},
    {"rotation", fol_read_point, offsetof(surface_keys, ground.rotation), "mesh", false},
    {"scale", read_scale, offsetof(surface_keys, ground.scale), "mesh", false},
    {0},
};

static bool add_heightmap(fol_scene *scene, const fol_yaml_entry *surface, surface_keys *given,
                          fol_scene_surface *added, fol_error *error) {
  fol_raster raster = {0};
  bool ok = fol_load_heightmap(scene, surface, &given->heights, &raster, error);
  added->field.heights = raster.values;
  if (!ok) return false;
  fol_heightfield_def *def = &given->field;
  def->heights = raster.values;
  def->columns = raster.width;
  def->rows = raster.height;
  def->borrow = true;
  memcpy(def->position, given->position, sizeof def->position);
  if (raster.cell_size[0] != 0 && !fol_find_entry(surface, "cell_size"))
    memcpy(def->cell_size, raster.cell_size, sizeof def->cell_size);
  added->field = *def;
  added->place = raster.place;
  added->id = fol_add_heightfield(scene->world, def);
  return added->id.value || fol_blame_key(surface, fol_last_error(scene->world), error);
}

static bool add_mesh(fol_scene *scene, const fol_yaml_entry *surface, surface_keys *given,
                     fol_scene_surface *added, fol_error *error) {
  fol_mesh_def *def = &given->ground;
  const char *path = fol_find_scene_file(scene, given->mesh, error);
  if (!path) return false;
  fol_ground_colors colors = {0};
  bool colored = fol_wants_vertex_colors(scene, surface->key);
  if (!fol_load_ground(path, &scene->inputs, def, colored ? &colors : NULL, error))
    return fol_blame_entry(given->mesh, error);
  memcpy(def->position, given->position, sizeof def->position);
  added->id = fol_add_mesh(scene->world, def);
  bool ok = added->id.value ? fol_add_vertex_masks(scene, def, &colors, error)
                            : fol_blame_key(surface, fol_last_error(scene->world), error);
  added->mesh_path = path;
  added->triangle_count = def->triangle_count;
  fol_free_ground(def);
  free(colors.alphas);
  added->mesh = *def;
  return ok;
}

bool fol_add_scene_surface(fol_scene *scene, const fol_yaml_entry *surface, fol_error *error) {
  surface_keys given = {.heights.z_scale = 100,
                        .field = fol_default_heightfield(surface->key),
                        .ground = fol_default_mesh(surface->key)};
  if (!fol_read_keys(surface, keys, &given, error)) return false;
  if (given.heightmap && given.mesh)
    return fol_fail_at(error, given.mesh, "%s has a heightmap, so it cannot have a mesh too",
                       surface->key);
  if (!given.heightmap && !given.mesh)
    return fol_fail_at(error, surface, "%s needs a heightmap or a mesh", surface->key);
  fol_scene_surface named = {.name = surface->key, .image = given.image};
  if (given.image && !(named.image_path = fol_find_scene_file(scene, given.image, error)))
    return false;
  if (!fol_push(&scene->surfaces, named)) return fol_fail_memory(error);
  fol_scene_surface *added = &scene->surfaces.items[scene->surfaces.count - 1];
  return (given.mesh ? add_mesh : add_heightmap)(scene, surface, &given, added, error);
}

// Zeroed if there is none.
static fol_scene_surface find_surface(const fol_scene *scene, fol_surface_id id) {
  for (size_t i = 0; i < scene->surfaces.count; i++)
    if (scene->surfaces.items[i].id.value == id.value) return scene->surfaces.items[i];
  return (fol_scene_surface){0};
}

const char *fol_scene_surface_name(const fol_scene *scene, fol_surface_id surface) {
  return find_surface(scene, surface).name;
}

bool fol_scene_surface_is_mesh(const fol_scene *scene, fol_surface_id surface) {
  return find_surface(scene, surface).mesh_path != NULL;
}
