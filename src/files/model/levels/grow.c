// Building a level from what is left of the pieces, each grown to the area that it stands for.
#include "model/levels/reduce.h"

#include "model/face.h"

#include <meshoptimizer.h>
#include <stdlib.h>

// In pixels: how far a limb's surface may move out, or in. Leaves make up area less plainly than
// swollen twigs do, so only a bare plant's swell far.
#define MOST_BARE_SWELLING 2.0
#define MOST_SWELLING 0.4
#define MOST_SHRINKING 0.25

// A grown leaf moves towards the crown's middle by this share of how much further out it reaches.
#define RETREAT 0.5

// A copy of a piece's vertices, with the triangles that are left.
typedef struct shape {
  const fol_piece *piece;
  fol_vertex *vertices;
  const uint32_t *indices;
  uint32_t index_count;
} shape;

static double get_area(const shape *left) {
  double area = 0;
  for (uint32_t at = 0; at < left->index_count; at += 3)
    area += fol_length(fol_get_face(left->vertices, &left->indices[at]));
  return area;
}

static void swell(const fol_pieces *pieces, const shape *left, double distance) {
  for (uint32_t i = 0; i < left->piece->vertex_count; i++) {
    uint32_t source = left->piece->first_vertex + i;
    fol_store_floats(left->vertices[i].position,
                     fol_add(fol_vec3_of_floats(pieces->vertices[source].position),
                             fol_scale(fol_vec3_of_floats(pieces->outwards[source]), distance)));
  }
}

// A limb's area grows nearly in step with its thickness.
static void grow_limb(const fol_reduction *reduction, const shape *left, double wanted) {
  double area = get_area(left),
         most = reduction->pieces->leafy ? MOST_SWELLING : MOST_BARE_SWELLING;
  double trial = fmin(0.5 * reduction->pixel, 0.1 * left->piece->area / left->piece->length);
  swell(reduction->pieces, left, trial);
  double gain = get_area(left) - area;
  double distance = fabs(gain) > 1e-4 * area ? trial * (wanted - area) / fabs(gain) : 0;
  distance = FOL_CLAMP(distance, -MOST_SHRINKING * reduction->pixel, most * reduction->pixel);
  swell(reduction->pieces, left, gain < 0 ? -distance : distance); // it may be wound inside out
}

// `stretch` then makes it taller, which adds to what it covers from the side and not from above.
static void grow_leaf(const fol_pieces *pieces, const shape *left, double wanted, double stretch) {
  double area = get_area(left), scale = area > 0 ? sqrt(wanted / area) : 1, reach = 0;
  fol_vec3 center = left->piece->center;
  fol_vec3 middle =
      fol_scale(fol_add(fol_vec3_of_floats(pieces->min), fol_vec3_of_floats(pieces->max)), 0.5);
  fol_vec3 out = fol_sub(center, middle);
  out = fol_normalize((fol_vec3){out.x, 0.3 * fmax(out.y, 0), out.z});
  uint32_t count = left->piece->vertex_count;
  for (uint32_t i = 0; i < count; i++)
    reach =
        fmax(reach, fol_dot(fol_sub(fol_vec3_of_floats(left->vertices[i].position), center), out));
  fol_vec3 to = fol_sub(center, fol_scale(out, RETREAT * fmax(scale - 1, 0) * reach));
  for (uint32_t i = 0; i < count; i++) {
    float *position = left->vertices[i].position;
    fol_vec3 offset = fol_scale(fol_sub(fol_vec3_of_floats(position), center), scale);
    offset.y *= stretch;
    fol_store_floats(position, fol_add(to, offset));
  }
}

// A plant is culled by its full model's box. A leaf slides back into it, and a limb is pressed.
static void confine(const fol_pieces *pieces, const shape *left) {
  float min[3], max[3];
  uint32_t count = left->piece->vertex_count;
  fol_get_model_bounds(&(fol_model){.vertices = left->vertices, .vertex_count = count}, min, max);
  for (int axis = 0; axis < 3; axis++) {
    float slide = fmaxf(pieces->min[axis] - min[axis], 0) - fmaxf(max[axis] - pieces->max[axis], 0);
    for (uint32_t i = 0; i < count; i++) {
      float *along = &left->vertices[i].position[axis];
      if (!left->piece->limb) *along += slide;
      *along = FOL_CLAMP(*along, pieces->min[axis], pieces->max[axis]);
    }
  }
}

static void append_shape(const shape *left, fol_model *level) {
  uint32_t first = (uint32_t)(left->vertices - level->vertices);
  level->vertex_count += left->piece->vertex_count;
  for (uint32_t i = 0; i < left->index_count; i++) {
    uint32_t index = first + left->indices[i];
    if (left->piece->faceted) {
      level->vertices[level->vertex_count] = level->vertices[index];
      index = level->vertex_count++;
      if (i % 3 == 2) fol_flatten_corners(&level->vertices[index - 2]);
    }
    level->indices[level->index_count++] = index;
  }
  level->parts[level->part_count - 1].index_count += left->index_count;
}

static void append_remnants(const fol_reduction *reduction, const double growth[FOL_ASPECTS],
                            fol_model *level) {
  const fol_pieces *pieces = reduction->pieces;
  uint32_t part = UINT32_MAX;
  for (size_t i = 0; i < pieces->list.count; i++) {
    const fol_piece *piece = &pieces->list.items[i];
    const fol_remnant *remnant = &reduction->remnants[i];
    if (!remnant->index_count) continue;
    if (piece->part != part) {
      part = piece->part;
      level->parts[level->part_count++] =
          (fol_part){level->index_count, 0, pieces->model->parts[part].material};
    }
    shape left = {piece, &level->vertices[level->vertex_count],
                  &reduction->indices[piece->first_index], remnant->index_count};
    memcpy(left.vertices, &pieces->vertices[piece->first_vertex],
           piece->vertex_count * sizeof *left.vertices);
    if (piece->limb)
      grow_limb(reduction, &left, remnant->area * growth[FOL_FROM_SIDE]);
    else
      grow_leaf(pieces, &left, remnant->area * growth[FOL_FROM_ABOVE],
                growth[FOL_FROM_SIDE] / growth[FOL_FROM_ABOVE]);
    confine(pieces, &left);
    append_shape(&left, level);
  }
}

bool fol_build_level(const fol_reduction *reduction, const double growth[FOL_ASPECTS],
                     fol_model *level) {
  const fol_model *model = reduction->pieces->model;
  size_t indices = (size_t)reduction->index_count + 1;
  *level = (fol_model){
      .vertices = malloc((reduction->pieces->vertex_count + indices) * sizeof *level->vertices),
      .indices = malloc(indices * sizeof *level->indices),
      .parts = malloc(model->part_count * sizeof *level->parts),
      .images = model->images,
      .image_count = model->image_count,
      .rigid = model->rigid};
  fol_vertex *used = malloc(indices * sizeof *used);
  if (!level->vertices || !level->indices || !level->parts || !used) {
    free(used);
    fol_free_borrower(level);
    return false;
  }
  append_remnants(reduction, growth, level);
  level->vertex_count = (uint32_t)meshopt_optimizeVertexFetch(
      used, level->indices, level->index_count, level->vertices, level->vertex_count, sizeof *used);
  free(level->vertices);
  level->vertices = used;
  return true;
}
