// A world's surfaces.
#include "base/check.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

static fol_surface *new_surface(fol_world *world, const char *name) {
  if (!fol_check_name(&world->error, name)) return NULL;
  if (fol_entry_by_name(&world->surfaces, name)) {
    fol_set_error(&world->error, FOL_INVALID, "name", "there is already a surface named '%s'",
                  name);
    return NULL;
  }
  size_t size = strlen(name) + 1;
  fol_surface *surface = calloc(1, sizeof *surface + size);
  if (surface)
    memcpy(surface->name, name, size);
  else
    (void)fol_fail_memory(&world->error);
  return surface;
}

void fol_free_surface(fol_surface *surface) {
  if (!surface) return;
  free(surface->field.copy);
  free(surface->field.pyramid.blocks);
  free(surface->mesh.memory);
  free(surface->mesh.sorted_place);
  free(surface);
}

static fol_surface_id keep_surface(fol_world *world, fol_surface *surface, bool built) {
  uint32_t id = built ? fol_register(&world->surfaces, surface->name, surface) : 0;
  if (id) {
    surface->id = id;
    world->revision++;
  } else {
    if (built) (void)fol_fail_memory(&world->error);
    fol_free_surface(surface);
  }
  return (fol_surface_id){id};
}

fol_surface_id fol_add_heightfield(fol_world *world, const fol_heightfield_def *def) {
  fol_surface *surface = new_surface(world, def->name);
  return keep_surface(world, surface,
                      surface && fol_build_heightfield(surface, def, world->crew, &world->error));
}

fol_surface_id fol_add_mesh(fol_world *world, const fol_mesh_def *def) {
  fol_surface *surface = new_surface(world, def->name);
  return keep_surface(world, surface,
                      surface && fol_build_mesh(surface, def, world->crew, &world->error));
}

bool fol_remove_surface(fol_world *world, fol_surface_id surface) {
  fol_surface *removed = fol_unregister(&world->surfaces, surface.value);
  if (!removed) return fol_fail_unknown(&world->error, "surface", surface.value);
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
  if (!fol_build_pyramid(found, world->crew.threads)) return fol_fail_memory(&world->error);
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
