// Streaming a world's plants into a file.
#include "foliage/files.h"

#include "base/error.h"
#include "disk/input.h"
#include "disk/output.h"
#include "export/csv.h"

#include <stdlib.h>
#include <string.h>

fol_export_def fol_default_export(const char *path) {
  return (fol_export_def){.path = path, .region = fol_everywhere()};
}

typedef struct exporter {
  fol_csv csv;
  fol_output output;
} exporter;

static void encode_batch(void *context, fol_batch *batch) {
  fol_encode_csv(&((const exporter *)context)->csv, batch);
}

static bool write_batch(void *context, const fol_batch *batch) {
  return fol_write_output(&((exporter *)context)->output, batch->bytes, batch->byte_count);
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
  exporter self;
  bool ok =
      fol_prepare_csv(&self.csv, world, error) && fol_open_output(&self.output, def->path, error);
  if (ok) {
    fol_scatter_def scatter = fol_default_scatter();
    scatter.region = def->region;
    scatter.encode = encode_batch;
    scatter.bytes_per_plant = self.csv.row_limit;
    scatter.deliver = write_batch;
    scatter.context = &self;
    ok = fol_write_output(&self.output, self.csv.header, strlen(self.csv.header)) &&
         place(world, def, &scatter, report, error);
    ok = fol_close_output(&self.output, ok, error);
  }
  free(self.csv.species.items);
  return ok;
}
