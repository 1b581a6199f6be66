// Planting, moving and removing single plants.
#include "base/check.h"
#include "read/find.h"
#include "surface/probe.h"
#include "world/world.h"

#include <string.h>

fol_pose fol_default_pose(const double position[3]) {
  return (fol_pose){.position = {position[0], position[1], position[2]}, .scale = 1};
}

// The highest, where several lie over one another.
static bool find_field(const fol_world *world, fol_plant *plant) {
  bool found = false;
  for (size_t i = 0; i < world->surfaces.entries.count; i++) {
    const fol_surface *surface = world->surfaces.entries.items[i].thing;
    fol_touch touch;
    if (surface->kind != FOL_ON_HEIGHTFIELD ||
        !fol_touch_heightfield(surface, plant->position[0], plant->position[2], &touch) ||
        !touch.solid || (found && surface->origin[1] + touch.point.y <= plant->position[1]))
      continue;
    plant->position[1] = surface->origin[1] + touch.point.y;
    fol_store_floats(plant->up, touch.normal);
    found = true;
  }
  return found;
}

bool fol_stand_hand_edit(const fol_world *world, const fol_hand_edit *edit, fol_plant *plant) {
  if (edit->canvas == FOL_ABSENT) return false;
  const fol_canvas *canvas = world->edits.canvases.items[edit->canvas];
  *plant = (fol_plant){edit->id,    {edit->at[0], edit->at[1], edit->at[2]},
                       {0, 1, 0},   edit->yaw,
                       edit->scale, .variant = edit->variant};
  if (fol_is_solid_canvas(canvas)) {
    fol_surface *mesh = fol_mesh_of_canvas(world, canvas);
    uint32_t triangle = 0;
    if (!mesh || edit->triangle >= mesh->mesh.triangle_count ||
        !fol_find_triangle(world->crew.memory, &mesh->mesh, &mesh->ground, edit->triangle,
                           &triangle))
      return false;
    fol_touch touch = fol_touch_triangle(mesh, triangle, edit->at[0], edit->at[1]);
    fol_vec3 at = fol_add(touch.point, fol_vec3_of(mesh->origin));
    memcpy(plant->position, &at, sizeof plant->position);
    fol_store_floats(plant->up, touch.normal);
  } else if (!edit->level && world->surfaces.last_id && !find_field(world, plant)) {
    return false;
  }
  plant->position[1] += edit->offset;
  return true;
}

static bool check_pose(fol_world *world, const fol_species_def *species, const fol_pose *pose) {
  fol_error *error = &world->error;
  if (pose->surface.value && !fol_look_up(&world->surfaces, pose->surface.value))
    return fol_fail_unknown(error, "surface", pose->surface.value);
  return fol_check_vector(error, "position", pose->position, -FOL_MAX_COORDINATE,
                          FOL_MAX_COORDINATE) &&
         fol_check_range(error, "offset", pose->offset, -1000, 1000) &&
         fol_check_range(error, "yaw", pose->yaw, -1e6, 1e6) &&
         fol_check_range(error, "scale", pose->scale, 0.001, FOL_MAX_HAND_SCALE) &&
         fol_check_range(error, "variant", pose->variant, 0,
                         FOL_MAX(species->variant_count, 1) - 1);
}

// Sets all of an edit but its id and its home.
static bool take_pose(fol_world *world, const fol_species_def *species, const fol_pose *pose,
                      fol_hand_edit *edit) {
  if (!check_pose(world, species, pose)) return false;
  const fol_surface *surface = fol_look_up(&world->surfaces, pose->surface.value);
  edit->canvas = fol_need_canvas(world, &world->edits, species->name, fol_canvas_surface(surface));
  if (edit->canvas == FOL_ABSENT) return fol_fail_memory(&world->error);
  double yaw = pose->yaw - 2 * FOL_PI * floor(pose->yaw / (2 * FOL_PI));
  edit->yaw = (float)yaw < (float)(2 * FOL_PI) ? (float)yaw : 0;
  edit->offset = pose->offset;
  edit->scale = pose->scale;
  edit->variant = pose->variant;
  edit->level = pose->level;
  edit->triangle = 0;
  memcpy(edit->at, pose->position, sizeof edit->at);
  bool grounded = true;
  if (surface && surface->kind == FOL_ON_MESH) {
    fol_touch touch = {0};
    grounded = fol_nearest_on_mesh(
        surface, fol_sub(fol_vec3_of(pose->position), fol_vec3_of(surface->origin)), INFINITY,
        &touch);
    edit->triangle =
        ((const fol_mesh_triangle *)surface->ground.triangles.at)[touch.triangle].number;
    memcpy(edit->at, (double[]){touch.u, touch.v, 0}, sizeof edit->at);
  }
  return (grounded && fol_stand_hand_edit(world, edit, &(fol_plant){0})) ||
         fol_fail(&world->error, FOL_INVALID, "position",
                  "position (%g, %g, %g) has no ground under it", pose->position[0],
                  pose->position[1], pose->position[2]);
}

static bool store_edit(fol_world *world, const fol_hand_edit *edit) {
  uint32_t index = fol_need_hand_edit(world->crew.memory, &world->edits, edit->id);
  fol_start_edit(world);
  if (index == FOL_ABSENT || !fol_mark_hand_edit(world, &world->edits, edit) ||
      !fol_remember_hand_edit(world, index))
    return fol_fail_memory(&world->error);
  world->edits.hand.items[index] = *edit;
  return true;
}

static const fol_hand_edit *edit_with(const fol_world *world, uint64_t id) {
  uint32_t index = fol_map_get(&world->edits.hand_places, id);
  const fol_hand_edit *edit = index == FOL_ABSENT ? NULL : &world->edits.hand.items[index];
  return edit && (edit->home != FOL_ABSENT || edit->canvas != FOL_ABSENT) ? edit : NULL;
}

bool fol_plant_by_hand(fol_world *world, fol_species_id species, const fol_pose *pose,
                       uint64_t *id) {
  const fol_species_def *def = fol_get_species(world, species);
  if (!def) return fol_fail_unknown(&world->error, "species", species.value);
  // From where it is first planted, so that the same edits always give the same ids.
  uint64_t words[3];
  memcpy(words, pose->position, sizeof words);
  fol_hand_edit edit = {
      fol_hash(fol_hash(fol_hash(fol_hash_text(1, def->name), words[0]), words[1]), words[2]),
      .home = FOL_ABSENT};
  while (edit_with(world, edit.id)) edit.id = fol_hash(edit.id, 1);
  if (!take_pose(world, def, pose, &edit) || !store_edit(world, &edit)) return false;
  *id = edit.id;
  return true;
}

// The plant's edit as it is or, if it has none, one that takes it from the rules.
static bool open_edit(fol_world *world, uint64_t id, fol_hand_edit *edit, fol_found_plant *found) {
  if (!fol_locate_plant(world, id, found)) return false;
  const fol_layer_name *name = &found->layer;
  const fol_plant *plant = &found->plant;
  const fol_hand_edit *old = edit_with(world, id);
  *edit = old ? *old
              : (fol_hand_edit){id, .canvas = FOL_ABSENT,
                                .home_at = {plant->position[0], plant->position[2]}};
  if (old) return true;
  edit->home =
      fol_need_canvas(world, &world->edits, name->species->name, fol_canvas_surface(name->surface));
  if (*fol_canvas_surface(name->surface))
    memcpy(edit->home_at, (double[]){(double)((id ^ fol_id_key_of(name)) >> FOL_TRIANGLE_SHIFT), 0},
           sizeof edit->home_at);
  return edit->home != FOL_ABSENT || fol_fail_memory(&world->error);
}

bool fol_get_pose(fol_world *world, uint64_t id, fol_pose *pose) {
  fol_found_plant found;
  if (!fol_locate_plant(world, id, &found)) return false;
  const fol_hand_edit *edit = edit_with(world, id);
  const fol_surface *surface =
      edit ? fol_mesh_of_canvas(world, world->edits.canvases.items[edit->canvas])
           : found.layer.surface;
  *pose = fol_default_pose(found.plant.position);
  if (surface) pose->surface.value = fol_entry_by_name(&world->surfaces, surface->name)->id;
  pose->level = edit ? edit->level : !surface && world->surfaces.last_id;
  pose->offset = edit ? edit->offset : (float)(found.plant.position[1] - found.ground_y);
  pose->position[1] -= pose->offset;
  pose->yaw = found.plant.yaw;
  pose->scale = found.plant.scale;
  pose->variant = found.plant.variant;
  return true;
}

bool fol_set_pose(fol_world *world, uint64_t id, const fol_pose *pose) {
  fol_hand_edit edit;
  fol_found_plant found;
  return open_edit(world, id, &edit, &found) &&
         take_pose(world, found.layer.species, pose, &edit) && store_edit(world, &edit);
}

bool fol_remove_plant(fol_world *world, uint64_t id) {
  fol_hand_edit edit;
  fol_found_plant found;
  return open_edit(world, id, &edit, &found) &&
         store_edit(world, &(fol_hand_edit){id, edit.home, FOL_ABSENT,
                                            .home_at = {edit.home_at[0], edit.home_at[1]}});
}
