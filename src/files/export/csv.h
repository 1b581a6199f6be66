// Plants as rows of CSV.
#ifndef FOLIAGE_EXPORT_CSV_H
#define FOLIAGE_EXPORT_CSV_H

#include "foliage/foliage.h"

#define FOL_CSV_HEADER "id,species,x,y,z,qx,qy,qz,qw,scale,nx,ny,nz,yaw\n"

// The most bytes that a row of this species can take.
size_t fol_csv_row_limit(const char *species);

// An `encode` for fol_scatter_def. It needs no context.
void fol_encode_csv(void *context, fol_batch *batch);

#endif
