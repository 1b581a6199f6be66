// Streaming a world's plants into a file.
#include "foliage/files.h"

#include "base/error.h"
#include "base/maths.h"
#include "disk/input.h"
#include "disk/output.h"
#include "export/csv.h"

#include <stdlib.h>
#include <string.h>

fol_export_def fol_default_export(const char *path) {
  return (fol_export_def){.path = path, .region = fol_everywhere()};
}

static bool find_row_limit(const fol_world *world, size_t *limit, fol_error *error) {
  size_t count = fol_list_species(world, NULL, 0);
  fol_species_id *ids = calloc(count + 1, sizeof *ids);
  if (!ids) return fol_fail_memory(error);
  fol_list_species(world, ids, count);
  *limit = fol_csv_row_limit("");
  for (size_t i = 0; i < count; i++)
    *limit = FOL_MAX(*limit, fol_csv_row_limit(fol_get_species(world, ids[i])->name));
  free(ids);
  return true;
}

static bool write_batch(void *output, const fol_batch *batch) {
  return fol_write_output(output, batch->bytes, batch->byte_count);
}

static bool place(fol_world *world, const fol_export_def *def, const fol_scatter_def *scatter,
                  fol_report *report, fol_error *error) {
  if (def->scatter) return def->scatter(def->context, scatter, report, error);
  if (fol_scatter(world, scatter, report)) return true;
  *error = *fol_last_error(world);
  return false;
}

bool fol_export(fol_world *world, const fol_export_def *def, fol_report *report, fol_error *error) {
  if (!fol_has_extension(def->path, ".csv"))
    return fol_fail(error, FOL_INVALID, "path", "%s: this kind of file cannot be written; use .csv",
                    def->path);
  fol_output output;
  fol_scatter_def scatter = fol_default_scatter();
  scatter.region = def->region;
  scatter.encode = fol_encode_csv;
  scatter.deliver = write_batch;
  scatter.context = &output;
  if (!find_row_limit(world, &scatter.bytes_per_plant, error) ||
      !fol_open_output(&output, def->path, error))
    return false;
  bool complete = fol_write_output(&output, FOL_CSV_HEADER, strlen(FOL_CSV_HEADER)) &&
                  place(world, def, &scatter, report, error);
  return fol_close_output(&output, complete, error);
}
