// Loading a scene file: its sections, its edits, its sun and its camera.
#include "scene/scene.h"

#include "scene/values.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct sections {
  const fol_yaml_entry *surfaces, *species, *volumes, *exclude, *include, *edits;
  fol_setting_keys setting;
} sections;

static bool read_section(const fol_yaml_entry *entry, void *out, fol_error *error) {
  if (entry->value->kind != FOL_NODE_MAPPING && entry->value->kind != FOL_NODE_EMPTY)
    return fol_refuse_value(entry, "a mapping of names to their settings", error);
  return fol_read_entry(entry, out, error);
}

#define SETTING_KEY(key)                                                                           \
  { .name = #key, .read = fol_read_entry, .offset = offsetof(sections, setting.key) }

static const fol_key scene_keys[] = {
    FOL_KEY(sections, surfaces, read_section),
    FOL_KEY(sections, species, read_section),
    FOL_KEY(sections, volumes, read_section),
    SETTING_KEY(sun),
    SETTING_KEY(wind),
    SETTING_KEY(camera),
    SETTING_KEY(benders),
    FOL_KEY(sections, exclude, fol_read_entry),
    FOL_KEY(sections, include, fol_read_entry),
    FOL_KEY(sections, edits, fol_read_name),
    {0},
};

static bool add_each(fol_scene *scene, const fol_yaml_entry *section,
                     bool (*add)(fol_scene *, const fol_yaml_entry *, fol_error *),
                     fol_error *error) {
  for (size_t i = 0; section && i < section->value->entries.count; i++)
    if (!add(scene, &section->value->entries.items[i], error)) return false;
  return true;
}

static bool check_has_volumes(const fol_scene *scene, const fol_yaml_entry *root,
                              fol_error *error) {
  if (scene->volumes.count || scene->edits.path) return true;
  const fol_yaml_entry *volumes = fol_find_entry(root, "volumes");
  fol_set_error(error, FOL_INVALID, "volumes",
                "the scene %s no volumes, so nothing would grow; add one, such as "
                "\"volumes: {meadow: {species: [grass]}}\"",
                root->value->entries.count ? "has" : "is empty: it has");
  fol_locate_error(error, volumes ? volumes : root);
  return false;
}

// What is painted on a scene that names no edit file must still reach its exports.
static bool load_unnamed_edits(fol_scene *scene, const char *scene_path, fol_error *error) {
  char name[PATH_MAX + sizeof ".edits"];
  snprintf(name, sizeof name, "%s.edits", scene_path);
  const char *path = scene->edits.target = fol_name_input(&scene->inputs, NULL, name, error);
  if (!path || access(path, F_OK) != 0) return path != NULL;
  scene->edits = (fol_edit_file){path, fol_load_edits(scene->world, path, error), path};
  return scene->edits.found;
}

static bool load_edits(fol_scene *scene, const fol_yaml_entry *name, fol_error *error) {
  const char *path = fol_name_input(&scene->inputs, name->file, name->value->text, error);
  if (!path) return false;
  scene->edits = (fol_edit_file){path, fol_load_edits(scene->world, path, error), path};
  return scene->edits.found || error->status == FOL_NOT_FOUND || fol_blame_entry(name, error);
}

static bool load(fol_scene *scene, const char *name, fol_error *error) {
  sections found = {0};
  fol_yaml_entry root;
  const char *path = fol_add_input(&scene->inputs, NULL, name, error);
  if (!path || !fol_read_yaml(&scene->nodes, path, "the scene", &root, error) ||
      !fol_read_keys(&root, scene_keys, &found, error))
    return false;
  return fol_read_setting(&found.setting, &scene->setting, error) &&
         add_each(scene, found.species, fol_add_scene_species, error) &&
         add_each(scene, found.species, fol_check_scene_species, error) &&
         add_each(scene, found.surfaces, fol_add_scene_surface, error) &&
         fol_finish_masks(scene, error) &&
         add_each(scene, found.volumes, fol_add_scene_volume, error) &&
         fol_add_scene_shapes(scene, found.exclude, (fol_volume_id){0}, error) &&
         fol_add_scene_shapes(scene, found.include, (fol_volume_id){0}, error) &&
         (found.edits ? load_edits(scene, found.edits, error)
                      : load_unnamed_edits(scene, path, error)) &&
         check_has_volumes(scene, &root, error);
}

bool fol_scene_try_load(const char *path, const fol_world_def *def, fol_scene **scene,
                        fol_error *error) {
  fol_scene *made = *scene = calloc(1, sizeof *made);
  if (made) made->world = fol_world_create(def);
  return made && made->world ? load(made, path, error) : fol_fail_memory(error);
}

fol_scene *fol_scene_load(const char *path, const fol_world_def *def, fol_error *error) {
  fol_scene *scene;
  if (fol_scene_try_load(path, def, &scene, error)) return scene;
  fol_scene_destroy(scene);
  return NULL;
}

void fol_scene_destroy(fol_scene *scene) {
  if (!scene) return;
  fol_world_destroy(scene->world);
  for (size_t i = 0; i < scene->surfaces.count; i++)
    free((void *)scene->surfaces.items[i].field.heights);
  fol_free_scene_looks(scene);
  fol_free_setting(&scene->setting);
  free(scene->surfaces.items);
  for (size_t i = 0; i < scene->ground_images.count; i++)
    free(scene->ground_images.items[i].image.pixels);
  free(scene->ground_images.items);
  free(scene->volumes.items);
  fol_free_scene_masks(scene);
  fol_free_nodes(&scene->nodes);
  fol_free_inputs(&scene->inputs);
  free(scene);
}

// Why a path that worked, or looked right, on Windows leads nowhere.
static const char *explain_path(const char *name) {
  if (strpbrk(name, "\a\b\f\n\r\t\v\x1b")) return ". " FOL_BACKSLASH_ADVICE;
  if (name[0] && name[1] == ':' && (name[2] == '\\' || name[2] == '/'))
    return ". That is a drive on Windows; give a path relative to this file";
  return "";
}

const char *fol_find_scene_file(fol_scene *scene, const fol_yaml_entry *name, fol_error *error) {
  const char *path = fol_add_input(&scene->inputs, name->file, name->value->text, error);
  if (path) return path;
  fol_set_error(error, error->status, NULL, "%s%s", error->message,
                explain_path(name->value->text));
  fol_blame_entry(name, error);
  return NULL;
}

fol_world *fol_scene_world(const fol_scene *scene) { return scene->world; }

fol_edit_file fol_scene_edit_file(const fol_scene *scene) { return scene->edits; }

bool fol_scene_reads(const fol_scene *scene, const char *path) {
  return fol_is_input(&scene->inputs, path);
}

const char *const *fol_scene_files(const fol_scene *scene, size_t *count) {
  *count = scene->inputs.count;
  return (const char *const *)scene->inputs.items;
}
