// A world's surfaces.
#include "base/check.h"
#include "world/world.h"

#include <string.h>

// `own` is the entry that may already have this name.
static fol_surface *new_surface(fol_world *world, const char *name, const fol_entry *own) {
  if (!fol_check_name(&world->error, name)) return NULL;
  if (fol_entry_by_name(&world->surfaces, name) != own) {
    fol_set_error(&world->error, FOL_INVALID, "name",
                  own ? "name is '%s', which is not that of the surface to replace"
                      : "there is already a surface named '%s'",
                  name);
    return NULL;
  }
  size_t size = strlen(name) + 1;
  fol_surface *surface = fol_allocate_zeroed(world->crew.memory, sizeof *surface + size);
  if (surface)
    memcpy(surface->name, name, size);
  else
    (void)fol_fail_memory(&world->error);
  return surface;
}

void fol_free_surface(fol_surface *surface) {
  if (!surface) return;
  fol_release(surface->field.copy);
  fol_release(surface->field.pyramid.blocks);
  fol_release(surface->field.stamps.items);
  fol_release(surface->mesh.memory);
  fol_release(surface->mesh.sorted_place);
  fol_release(surface);
}

static void file_surface(fol_world *world, fol_surface *surface) {
  fol_region region = {surface->field.min[0], surface->field.min[1], surface->field.max[0],
                       surface->field.max[1]};
  if (surface->kind == FOL_ON_MESH) {
    fol_box box = fol_box_of_triangles(&surface->mesh.nodes[1].bounds);
    region = fol_move_region(fol_region_of_box(&box), surface->origin[0], surface->origin[2]);
  }
  // With a little to spare, for rounding to its lattice.
  fol_file(&world->surface_locator, &surface->location, fol_grow_region(region, 0.01), surface);
}

static fol_surface_id keep_surface(fol_world *world, fol_surface *surface, bool built) {
  fol_memory *memory = world->crew.memory;
  uint32_t id =
      built && fol_fit_locator(memory, &world->surface_locator, world->surface_locator.count + 1)
          ? fol_register(memory, &world->surfaces, surface->name, surface)
          : 0;
  if (id) {
    surface->edition = ++world->revision;
    if (fol_mark_all(world, &world->edits, surface->name)) {
      file_surface(world, surface);
      return (fol_surface_id){id};
    }
    fol_free_surface(fol_unregister(&world->surfaces, id));
    id = fol_fail_memory(&world->error);
  } else {
    if (built) (void)fol_fail_memory(&world->error);
    fol_free_surface(surface);
  }
  return (fol_surface_id){id};
}

fol_surface_id fol_add_heightfield(fol_world *world, const fol_heightfield_def *def) {
  fol_surface *surface = new_surface(world, def->name, NULL);
  return keep_surface(world, surface,
                      surface && fol_build_heightfield(surface, def, world->crew, &world->error));
}

fol_surface_id fol_add_mesh(fol_world *world, const fol_mesh_def *def) {
  fol_surface *surface = new_surface(world, def->name, NULL);
  return keep_surface(world, surface,
                      surface && fol_build_mesh(surface, def, world->crew, &world->error));
}

bool fol_sculpt(fol_world *world, fol_surface_id surface, fol_sample_rect rect,
                const float *heights) {
  fol_surface *found = fol_look_up(&world->surfaces, surface.value);
  if (!found || found->kind != FOL_ON_HEIGHTFIELD)
    return fol_fail_unknown(&world->error, "heightfield", surface.value);
  world->revision++;
  return fol_sculpt_heightfield(found, rect, heights, world->crew.memory, &world->error);
}

bool fol_move_surface(fol_world *world, fol_surface_id surface, const double position[3]) {
  fol_surface *found = fol_look_up(&world->surfaces, surface.value);
  if (!found) return fol_fail_unknown(&world->error, "surface", surface.value);
  bool mesh = found->kind == FOL_ON_MESH;
  if (!(mesh ? fol_position_mesh : fol_position_heightfield)(found, position, &world->error))
    return false;
  fol_unfile(&world->surface_locator, &found->location);
  file_surface(world, found);
  world->revision++;
  // The stamps of sculpting stay where they were in the world, so they no longer vouch for a cell.
  if (found->field.sculpt_count) found->edition = world->revision;
  return true;
}

bool fol_replace_mesh(fol_world *world, fol_surface_id surface, const fol_mesh_def *def) {
  fol_entry *entry = fol_entry_by_id(&world->surfaces, surface.value);
  if (!entry || ((fol_surface *)entry->thing)->kind != FOL_ON_MESH)
    return fol_fail_unknown(&world->error, "mesh", surface.value);
  fol_surface *made = new_surface(world, def->name, entry);
  if (!made || !fol_build_mesh(made, def, world->crew, &world->error)) {
    fol_free_surface(made);
    return false;
  }
  fol_unfile(&world->surface_locator, &((fol_surface *)entry->thing)->location);
  file_surface(world, made);
  fol_free_surface(entry->thing);
  *entry = (fol_entry){entry->id, made->name, made};
  made->edition = ++world->revision;
  return fol_mark_all(world, &world->edits, made->name) || fol_fail_memory(&world->error);
}

bool fol_remove_surface(fol_world *world, fol_surface_id surface) {
  fol_surface *removed = fol_unregister(&world->surfaces, surface.value);
  if (!removed) return fol_fail_unknown(&world->error, "surface", surface.value);
  fol_unfile(&world->surface_locator, &removed->location);
  fol_free_surface(removed);
  world->revision++;
  return true;
}

bool fol_get_surface_bounds(fol_world *world, fol_surface_id surface, double min[3],
                            double max[3]) {
  fol_surface *found = fol_look_up(&world->surfaces, surface.value);
  if (!found) return fol_fail_unknown(&world->error, "surface", surface.value);
  if (found->kind == FOL_ON_MESH) {
    const fol_triangle_bounds *bounds = &found->mesh.nodes[1].bounds;
    for (int axis = 0; axis < 3; axis++) {
      min[axis] = found->origin[axis] + bounds->min[axis] / FOL_STEPS_PER_METRE;
      max[axis] = found->origin[axis] + bounds->max[axis] / FOL_STEPS_PER_METRE;
    }
    return true;
  }
  if (!fol_build_pyramid(found, world->crew)) return fol_fail_memory(&world->error);
  fol_height_range heights = fol_heights_in(found, fol_everywhere());
  if (heights.min > heights.max) heights = (fol_height_range){0, 0};
  for (size_t axis = 0; axis < 2; axis++) {
    min[2 * axis] = found->field.min[axis];
    max[2 * axis] = found->field.max[axis];
  }
  min[1] = found->origin[1] + heights.min;
  max[1] = found->origin[1] + heights.max;
  return true;
}
