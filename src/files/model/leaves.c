// What no format says of a plant's leaves, judged from their shape.
#include "model/leaves.h"

#include "model/face.h"
#include "model/levels/pieces.h"

#define LEAF_TRANSLUCENCY 0.4f

// The mean cosine between normals and faces is near 1 on a leaf, however curled, and about a half
// where the normals are a crown's.
#define ROUNDED_BELOW 0.8

static bool is_rounded(const fol_model *model, const fol_part *part) {
  double area = 0, along = 0;
  for (uint32_t at = part->first_index; at < part->first_index + part->index_count; at += 3) {
    fol_vec3 face = fol_get_face(model->vertices, &model->indices[at]);
    area += 3 * fol_length(face);
    for (uint32_t i = at; i < at + 3; i++)
      along += fabs(fol_dot(face, fol_vec3_of_floats(model->vertices[model->indices[i]].normal)));
  }
  return along < ROUNDED_BELOW * area;
}

// Leaves that are modelled, and not cut out, are many thin sheets.
static bool find_sheets(const fol_model *model, fol_part *part, bool *found) {
  fol_model alone = *model;
  alone.parts = part;
  alone.part_count = 1;
  fol_pieces pieces;
  bool ok = fol_split_model(&alone, &pieces);
  float share = 0;
  for (size_t i = 0; i < pieces.list.count; i++)
    if (pieces.list.items[i].sheet) share += pieces.list.items[i].share;
  *found = pieces.list.count >= 8 && share > 0.6f;
  fol_free_pieces(&pieces);
  return ok;
}

bool fol_recognize_leaves(fol_model *model) {
  // Finding sheets visits every vertex for each part, and a file of very many is no single plant.
  bool few = model->part_count <= 64 && model->index_count <= 3 << 20;
  for (fol_part *part = model->parts; part < model->parts + model->part_count; part++) {
    bool leaves = part->material.alpha_cutoff > 0;
    if (!leaves && few && !find_sheets(model, part, &leaves)) return false;
    part->material.translucency = leaves ? LEAF_TRANSLUCENCY : 0;
    part->material.rounded = leaves && is_rounded(model, part);
  }
  return true;
}

// Such weights are 0 at the root and leave a channel unused, as no painted tree does.
void fol_drop_wind_colors(fol_model *model) {
  bool has_leaves = false, has_black = false, used[3] = {false};
  for (uint32_t i = 0; i < model->part_count; i++)
    has_leaves = has_leaves || model->parts[i].material.alpha_cutoff > 0;
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    const float *color = model->vertices[i].color;
    has_black = has_black || color[0] + color[1] + color[2] == 0;
    for (int k = 0; k < 3; k++) used[k] = used[k] || color[k] > 0;
  }
  if (!has_leaves || model->part_count < 2 || !has_black || (used[0] && used[1] && used[2])) return;
  for (uint32_t i = 0; i < model->vertex_count; i++)
    fol_store_floats(model->vertices[i].color, (fol_vec3){1, 1, 1});
}
