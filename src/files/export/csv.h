// Plants as rows of CSV.
#ifndef FOLIAGE_EXPORT_CSV_H
#define FOLIAGE_EXPORT_CSV_H

#include "base/array.h"
#include "foliage/foliage.h"

// What the rows need of a world, which a scatter's callbacks may not ask. free() the items.
typedef struct fol_csv {
  FOL_ARRAY(struct fol_csv_species) species;
  bool with_looks; // a variant and a tint follow the other columns
  const char *header;
  size_t row_limit; // in bytes
} fol_csv;

bool fol_prepare_csv(fol_csv *csv, const fol_world *world, fol_error *error);
void fol_encode_csv(const fol_csv *csv, fol_batch *batch);

#endif
