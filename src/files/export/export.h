// An export in progress, and the formats that it may be in.
#ifndef FOLIAGE_EXPORT_EXPORT_H
#define FOLIAGE_EXPORT_EXPORT_H

#include "base/error.h"
#include "disk/output.h"
#include "export/palette.h"

typedef struct fol_exporter {
  fol_world *world;
  const fol_export_def *def;
  fol_report *report;
  fol_error *error;
  fol_palette palette;
  fol_output output; // a format opens it, and fol_export() closes it
  void *format;      // the format's own state
  double share;      // of the whole export, that is done
  double pass_start, pass_end;
  double pass_share; // of the pass, that is done
} fol_exporter;

// One run over the plants. The callbacks' context is the exporter.
typedef struct fol_pass {
  void (*encode)(void *context, fol_batch *batch);
  size_t bytes_per_plant;
  bool (*deliver)(void *context, const fol_batch *batch);
  double until; // the share of the export that is done when the pass is
  double skim_width;
} fol_pass;

// GLB and USDA first place the plants only to lay out the file, which takes about this share.
#define FOL_SURVEY_SHARE 0.2

bool fol_run_pass(fol_exporter *job, fol_pass pass);

// For long work outside a pass. False, with the error set, if the caller wants it stopped.
bool fol_may_go_on(fol_exporter *job);

bool fol_export_csv(fol_exporter *job);
bool fol_export_glb(fol_exporter *job);
bool fol_export_usda(fol_exporter *job);

#endif
