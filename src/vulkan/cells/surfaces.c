// Copies of a world's surfaces on the device, kept up with sculpting.
#include "gpu.h"

#include <string.h>

static const char *start_of(const fol_ground *ground) {
  return ground->heights.at ? ground->heights.at : ground->vertices.at;
}

static size_t size_of(const fol_surface *surface) {
  const fol_ground *ground = &surface->ground;
  if (surface->kind == FOL_ON_HEIGHTFIELD)
    return (size_t)ground->columns * ground->rows * sizeof(float);
  return (size_t)((const char *)surface->mesh.nodes - start_of(ground));
}

// Of a grid that starts `first` bytes into both `from` and `to`.
static bool copy_rows(fol_device *device, const void *from, const fol_buffer *to, size_t first,
                      size_t item_size, size_t columns, fol_block_rect area) {
  size_t row_size = (area.right - area.left + (size_t)1) * item_size;
  fol_scratch rows;
  if (!fol_take_scratch(device, NULL, (area.bottom - area.top + (size_t)1) * row_size, &rows))
    return false;
  for (size_t row = area.top, at = 0; row <= area.bottom; row++, at += row_size) {
    size_t offset = first + (row * columns + area.left) * item_size;
    memcpy((char *)rows.mapped + at, (const char *)from + offset, row_size);
    device->vk.CmdCopyBuffer(device->commands, rows.buffer, to->buffer, 1,
                             &(VkBufferCopy){rows.offset + at, offset, row_size});
  }
  return true;
}

static bool copy_sculpt(fol_device *device, const fol_surface *surface, const fol_gpu_surface *copy,
                        fol_sample_rect rect) {
  const fol_pyramid *pyramid = &surface->field.pyramid;
  uint32_t columns = surface->ground.columns;
  fol_block_rect samples = {rect.column, rect.row, rect.column + rect.columns - 1,
                            rect.row + rect.rows - 1};
  bool copied = copy_rows(device, surface->ground.heights.at, &copy->data, 0, sizeof(float),
                          columns, samples);
  for (uint32_t level = FOL_PYRAMID_BASE;
       copied && copy->pyramid.buffer && level <= pyramid->top_level; level++)
    copied =
        copy_rows(device, pyramid->blocks, &copy->pyramid,
                  pyramid->first_block[level] * sizeof(fol_height_range), sizeof(fol_height_range),
                  fol_blocks_across(columns, level), fol_blocks_over(surface, level, rect));
  fol_barrier(device);
  return copied;
}

static bool forget(fol_device *device, fol_gpu_surface *copy) {
  return fol_retire_buffer(device, &copy->data) && fol_retire_buffer(device, &copy->pyramid);
}

// Copies the sculpts that it lacks or, if they are no longer on record or would be more,
// everything.
static bool catch_up(fol_device *device, const fol_surface *surface, fol_gpu_surface *copy) {
  const fol_heightfield *field = &surface->field;
  bool whole = !copy->data.buffer || field->sculpt_count - copy->sculpt_count > FOL_SCULPTS_KEPT;
  size_t bytes = 0;
  for (uint64_t i = copy->sculpt_count; !whole && i < field->sculpt_count; i++) {
    fol_sample_rect rect = field->sculpts[i % FOL_SCULPTS_KEPT];
    bytes += sizeof(float) * rect.columns * rect.rows;
    whole = bytes > size_of(surface) / 2;
  }
  if (whole) {
    if (!forget(device, copy) ||
        !fol_upload_buffer(device, start_of(&surface->ground), size_of(surface), &copy->data))
      return false;
    fol_barrier(device);
    copy->sculpt_count = field->sculpt_count;
  }
  for (; copy->sculpt_count < field->sculpt_count; copy->sculpt_count++)
    if (!copy_sculpt(device, surface, copy, field->sculpts[copy->sculpt_count % FOL_SCULPTS_KEPT]))
      return false;
  return true;
}

fol_gpu_surface *fol_surface_on_device(fol_gpu *gpu, const fol_surface *surface) {
  size_t index = 0;
  while (index < gpu->surfaces.count && gpu->surfaces.items[index].edition != surface->edition)
    index++;
  if (index == gpu->surfaces.count &&
      !fol_push_in(gpu->device.host_memory, &gpu->surfaces,
                   (fol_gpu_surface){.edition = surface->edition})) {
    (void)fol_fail_memory(gpu->device.error);
    return NULL;
  }
  fol_gpu_surface *copy = &gpu->surfaces.items[index];
  return catch_up(&gpu->device, surface, copy) ? copy : NULL;
}

fol_ground fol_ground_on_device(fol_ground ground, const fol_gpu_surface *surface) {
  const char *start = start_of(&ground);
  VkDeviceAddress address = surface->data.address;
  if (ground.heights.at) {
    ground.heights.address = address;
  } else {
    ground.vertices.address = address;
    ground.triangles.address = address + (size_t)((const char *)ground.triangles.at - start);
    ground.areas.address = address + (size_t)((const char *)ground.areas.at - start);
  }
  return ground;
}

static bool world_has(const fol_world *world, uint64_t edition) {
  for (size_t i = 0; i < world->surfaces.entries.count; i++)
    if (((const fol_surface *)world->surfaces.entries.items[i].thing)->edition == edition)
      return true;
  return false;
}

bool fol_forget_removed_surfaces(fol_gpu *gpu) {
  if (gpu->surfaces_revision == gpu->world->revision) return true;
  if (!fol_forget_removed_copies(gpu)) return false;
  for (size_t i = gpu->surfaces.count; i-- > 0;) {
    fol_gpu_surface *copy = &gpu->surfaces.items[i];
    if (world_has(gpu->world, copy->edition)) continue;
    if (!forget(&gpu->device, copy)) return false;
    *copy = gpu->surfaces.items[--gpu->surfaces.count];
  }
  gpu->surfaces_revision = gpu->world->revision;
  return true;
}
