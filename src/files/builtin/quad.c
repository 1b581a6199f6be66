// builtin:quad: a green square metre that stands on its lower edge.
#include "builtin/models.h"

void fol_build_quad(fol_builder *builder) {
  fol_begin_part(builder, fol_matt((fol_vec3){0.09, 0.2, 0.04}, 0.8f));
  const double corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
  for (int i = 0; i < 4; i++) {
    double u = corners[i][0], v = corners[i][1];
    fol_add_vertex(builder, (fol_vec3){u - 0.5, 1 - v, 0}, (fol_vec3){0, 0, 1}, u, v,
                   (fol_vec3){1, 1, 1});
  }
  fol_add_quad(builder, 0, 1, 2, 3);
}
