// Describing a world's ground to the renderer. Meshes are drawn; planes and heightfields are found
// by rays.
#include "render/renderer.h"

#include "base/maths.h"

#include <string.h>

static fol_region region_of(const fol_surface *surface) {
  const fol_heightfield *field = &surface->field;
  if (surface->kind != FOL_ON_MESH)
    return (fol_region){field->min[0], field->min[1], field->max[0], field->max[1]};
  fol_box box = fol_box_of_triangles(&surface->mesh.nodes[1].bounds);
  const double *at = surface->origin;
  return (fol_region){at[0] + (double)box.min[0] * FOL_STEP, at[2] + (double)box.min[2] * FOL_STEP,
                      at[0] + (double)box.max[0] * FOL_STEP, at[2] + (double)box.max[2] * FOL_STEP};
}

static fol_draping draping_of(const fol_models *models, const fol_entry *surface,
                              const double eye[3]) {
  fol_region over = region_of(surface->thing);
  double width = FOL_MAX(over.max_x - over.min_x, 1e-3),
         depth = FOL_MAX(over.max_z - over.min_z, 1e-3);
  fol_draping made = {{(float)((eye[0] - over.min_x) / width),
                       (float)((eye[2] - over.min_z) / depth), (float)(1 / width),
                       (float)(1 / depth)},
                      FOL_UNTEXTURED};
  for (size_t i = 0; i < models->drapes.count; i++)
    if (models->drapes.items[i].surface.value == surface->id)
      made.texture = models->drapes.items[i].texture;
  return made;
}

static bool describe_field(fol_gpu *gpu, fol_surface *surface, fol_gpu_surface *copy,
                           const double eye[3], fol_draping image, fol_view_field *out) {
  const fol_heightfield *field = &surface->field;
  if (!fol_build_pyramid(surface, gpu->world->crew)) return fol_fail_memory(gpu->device.error);
  if (!copy->pyramid.buffer &&
      !fol_upload_buffer(&gpu->device, field->pyramid.blocks, fol_pyramid_size(&field->pyramid),
                         &copy->pyramid))
    return false;
  double column = (eye[0] - field->min[0]) / field->cell_size[0];
  double row = (eye[2] - field->min[1]) / field->cell_size[1];
  fol_view_field view = {.ground = fol_ground_on_device(surface->ground, copy),
                         .pyramid.address = copy->pyramid.address,
                         .image = image,
                         .base_level = FOL_PYRAMID_BASE,
                         .top_level = field->pyramid.top_level,
                         .eye_column = (int32_t)FOL_CLAMP(column, -0x1p30, 0x1p30),
                         .eye_row = (int32_t)FOL_CLAMP(row, -0x1p30, 0x1p30)};
  fol_store_floats(view.eye, (fol_vec3){column - view.eye_column, eye[1] - surface->origin[1],
                                        row - view.eye_row});
  memcpy(view.first_block, field->pyramid.first_block, sizeof view.first_block);
  *out = view;
  return true;
}

static fol_view_plane plane_of(const fol_layer *layer, const double eye[3]) {
  fol_box span = fol_span_of_claims(layer);
  fol_view_plane plane = {.height = (float)(layer->origin[1] - eye[1])};
  for (size_t axis = 0; axis < 2; axis++) {
    plane.extent[axis] = (float)((double)span.min[2 * axis] / FOL_STEPS_PER_METRE - eye[2 * axis]);
    plane.extent[axis + 2] =
        (float)((double)span.max[2 * axis] / FOL_STEPS_PER_METRE - eye[2 * axis]);
  }
  return plane;
}

static bool holds(const fol_view_plane *outer, const fol_view_plane *inner) {
  return outer->height == inner->height && outer->extent[0] <= inner->extent[0] &&
         outer->extent[1] <= inner->extent[1] && outer->extent[2] >= inner->extent[2] &&
         outer->extent[3] >= inner->extent[3];
}

// Each plane is drawn under its volumes. In a world without surfaces the lowest reaches the
// horizon. Every pixel tries every plane, so those that add nothing are left out.
static bool describe_planes(fol_gpu *gpu, const double eye[3], fol_frame *frame) {
  const fol_layer *layers = gpu->cells.layers.layers.items;
  size_t count = gpu->cells.layers.layers.count;
  fol_scratch planes;
  if (!fol_take_scratch(&gpu->device, NULL, (count + 1) * sizeof(fol_view_plane), &planes))
    return false;
  double lowest = INFINITY;
  for (size_t i = 0; i < count; i++)
    if (layers[i].kind == FOL_ON_PLANE) lowest = FOL_MIN(lowest, layers[i].origin[1]);
  fol_view_plane *out = planes.mapped, floor = {.height = NAN}, last = floor;
  if (!gpu->world->surfaces.last_id)
    out[frame->plane_count++] = floor = (fol_view_plane){
        {-1e30f, -1e30f, 1e30f, 1e30f}, (float)((isinf(lowest) ? 0 : lowest) - eye[1])};
  for (size_t i = 0; i < count; i++) {
    if (layers[i].kind != FOL_ON_PLANE || (float)(layers[i].origin[1] - eye[1]) == floor.height)
      continue;
    fol_view_plane plane = plane_of(&layers[i], eye);
    if (!holds(&last, &plane)) out[frame->plane_count++] = last = plane;
  }
  frame->planes.address = planes.address;
  return true;
}

bool fol_describe_ground(fol_renderer *renderer, const double eye[3], fol_frame *frame) {
  fol_gpu *gpu = renderer->gpu;
  size_t count = gpu->world->surfaces.entries.count;
  fol_scratch meshes, fields;
  if (!fol_take_scratch(&gpu->device, NULL, count * sizeof(fol_view_mesh), &meshes) ||
      !fol_take_scratch(&gpu->device, NULL, count * sizeof(fol_view_field), &fields))
    return false;
  frame->meshes.address = meshes.address;
  frame->fields.address = fields.address;
  frame->field_count = frame->plane_count = 0;
  for (size_t i = 0; i < count; i++) {
    fol_surface *surface = gpu->world->surfaces.entries.items[i].thing;
    if (surface->field.reader.read) continue;
    fol_gpu_surface *copy = fol_surface_on_device(gpu, surface);
    if (!copy) return false;
    fol_draping image = draping_of(&renderer->models, &gpu->world->surfaces.entries.items[i], eye);
    if (surface->kind == FOL_ON_MESH) {
      fol_view_mesh view = {.ground = fol_ground_on_device(surface->ground, copy), .image = image};
      fol_store_floats(view.origin, fol_sub(fol_vec3_of(surface->origin), fol_vec3_of(eye)));
      ((fol_view_mesh *)meshes.mapped)[i] = view;
    } else if (!describe_field(gpu, surface, copy, eye, image,
                               (fol_view_field *)fields.mapped + frame->field_count++)) {
      return false;
    }
  }
  return describe_planes(gpu, eye, frame);
}
