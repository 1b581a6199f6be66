// Culling the resident cells into indirect instanced draws, with nothing read back.
#ifndef FOLIAGE_CULL_CULL_H
#define FOLIAGE_CULL_CULL_H

#include "cull/lists.h"
#include "gpu.h"

// How culling sees one species.
typedef struct fol_subject {
  fol_species_id species;
  uint32_t batch;
  float center_height, radius;
} fol_subject;

// Fill the first three fields; the rest start zeroed.
typedef struct fol_culler {
  FOL_ARRAY(fol_subject) subjects;
  FOL_ARRAY(fol_draw) draws; // all but their instances
  uint32_t batch_count;

  VkPipeline steps[3];
  FOL_ARRAY(uint64_t) batch_ends; // in the instances
  fol_buffer counters, visible_cells;
  fol_buffer instances, commands; // the result: fol_instance and fol_draw
} fol_culler;

// Culls the cells of gpu->plan. Planes are relative to the eye, and so are the instances. Each
// batch has room for every slot of its cells, so none can overflow.
bool fol_record_cull(fol_gpu *gpu, fol_culler *culler, const double eye[3],
                     const fol_float4 planes[4]);

void fol_free_culler(fol_device *device, fol_culler *culler);

#endif
