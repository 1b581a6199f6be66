// A world's masks.
#include "base/check.h"
#include "base/text.h"
#include "world/world.h"

fol_mask_rule fol_default_mask_rule(const char *name) {
  return (fol_mask_rule){.name = name, .range = {0, 1}};
}

static bool check_mask(fol_world *world, const fol_mask_def *def) {
  fol_error *error = &world->error;
  if (!fol_check_name(error, def->name)) return false;
  if (fol_entry_by_name(&world->masks, def->name))
    return fol_fail(error, FOL_INVALID, "name", "there is already a mask named '%s'", def->name);
  if (!def->values) return fol_fail(error, FOL_INVALID, "values", "values is null");
  const fol_region *extent = &def->extent;
  const double far = 2 * FOL_MAX_COORDINATE;
  return fol_check_range(error, "columns", def->columns, 1, FOL_MAX_SAMPLES / 2.0) &&
         fol_check_range(error, "rows", def->rows, 1,
                         def->mesh ? 1 : (double)FOL_MAX_SAMPLES / FOL_MAX(def->columns, 2)) &&
         fol_check_range(error, "extent", extent->min_x, -far, far) &&
         fol_check_range(error, "extent", extent->max_x, extent->min_x, far) &&
         fol_check_range(error, "extent", extent->min_z, -far, far) &&
         fol_check_range(error, "extent", extent->max_z, extent->min_z, far);
}

fol_mask_id fol_add_mask(fol_world *world, const fol_mask_def *def) {
  if (!check_mask(world, def)) return (fol_mask_id){0};
  size_t columns = def->mesh ? def->columns : FOL_MAX(def->columns, 2),
         rows = def->mesh ? 1 : FOL_MAX(def->rows, 2);
  fol_mask *mask = fol_allocate_large(world->crew.memory,
                                      sizeof *mask + (columns * rows + 1) * sizeof(float) +
                                          fol_text_size(def->name) + fol_text_size(def->mesh));
  if (!mask) return (fol_mask_id){fol_fail_memory(&world->error)};
  char *room = (char *)(mask->values + columns * rows + 1);
  *mask = (fol_mask){.serial = ++world->revision,
                     .columns = (uint32_t)columns,
                     .rows = (uint32_t)rows,
                     .extent = def->extent};
  mask->name = fol_keep_text(&room, def->name);
  mask->mesh = fol_keep_text(&room, def->mesh);
  for (size_t row = 0; row < rows; row++)
    for (size_t column = 0; column < columns; column++) {
      float value = def->values[FOL_MIN(row, def->rows - 1) * def->columns +
                                FOL_MIN(column, def->columns - 1)];
      mask->values[row * columns + column] =
          fabsf(value) < FOL_VOID_SAMPLE / 10 ? value : FOL_VOID_SAMPLE;
    }
  mask->values[columns * rows] = 0;
  uint32_t id = fol_register(world->crew.memory, &world->masks, mask->name, mask);
  if (id) return (fol_mask_id){id};
  fol_release(mask);
  return (fol_mask_id){fol_fail_memory(&world->error)};
}

bool fol_remove_mask(fol_world *world, fol_mask_id mask) {
  fol_mask *removed = fol_unregister(&world->masks, mask.value);
  if (!removed) return fol_fail_unknown(&world->error, "mask", mask.value);
  fol_release(removed);
  world->revision++;
  return true;
}
