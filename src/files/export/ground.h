// The ground as triangles, a piece at a time.
#ifndef FOLIAGE_EXPORT_GROUND_H
#define FOLIAGE_EXPORT_GROUND_H

#include "export/export.h"

typedef struct fol_ground_piece {
  const char *surface; // its name: the same pointer for all its pieces
  double origin[3];    // whole metres, that the vertices count from
  fol_model model;     // of one part, and never empty
  double share;        // of the surface, up to and with this piece
} fol_ground_piece;

typedef bool fol_ground_visitor(fol_exporter *job, const fol_ground_piece *piece);

// Does nothing unless the export asks for the ground. A heightfield's cell or a mesh's triangle
// belongs to the region that holds its middle, so regions share none and leave none out.
bool fol_visit_ground(fol_exporter *job, fol_ground_visitor *visit);

static inline fol_material fol_ground_material(void) {
  fol_material earth = fol_default_material();
  earth.color[0] = 0.16f;
  earth.color[1] = 0.15f;
  earth.color[2] = 0.08f;
  return earth;
}

#endif
