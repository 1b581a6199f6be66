// Writing plants for other programs.
#ifndef FOLIAGE_FILES_EXPORTS_H
#define FOLIAGE_FILES_EXPORTS_H

#include "foliage/files/scenes.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fol_export_def {
  const char *path; // ends in .csv
  fol_region region;
  // Optional. Places the plants in place of fol_scatter(): on a GPU, say.
  bool (*scatter)(void *context, const fol_scatter_def *def, fol_report *report, fol_error *error);
  void *context;
} fol_export_def;

// Everywhere, placed by fol_scatter().
fol_export_def fol_default_export(const char *path);

// Writes each plant once, in constant memory and on all threads. `report` may be null.
bool fol_export(fol_world *world, const fol_export_def *def, fol_report *report, fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
