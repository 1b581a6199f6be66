// Finding which triangle each sample of a view sees.
#include "model/levels/raster.h"

// Beyond this a float no longer tells one texel from the next, and a cast could overflow.
#define MOST_UV 1e6f

// A value that changes evenly over a triangle, from its first corner.
typedef struct slope {
  float start, per_x, per_y;
} slope;

typedef struct triangle {
  fol_projected corners[3];
  slope weights[2], depth, uv[2];
  const fol_swatch *cutout; // null if it is opaque
  float dither;
  fol_sample_hit hit;
} triangle;

static void project(const fol_easel *easel) {
  const fol_shoot *shoot = easel->shoot;
  const fol_view_axes *view = easel->view;
  float side = (float)(shoot->texels * shoot->samples), scale = 0.5f / shoot->sphere.radius;
  for (uint32_t i = 0; i < shoot->model->vertex_count; i++) {
    float x = 0.5f, y = 0.5f, depth = 0.5f;
    for (int axis = 0; axis < 3; axis++) {
      float along = (shoot->model->vertices[i].position[axis] - shoot->sphere.center[axis]) * scale;
      x += along * view->x[axis];
      y -= along * view->y[axis];
      depth += along * view->z[axis];
    }
    easel->points[i] = (fol_projected){x * side - 0.5f, y * side - 0.5f, depth};
  }
}

// ceilf() is a call on processors without SSE 4.1.
static inline int round_up_within(float value, int most) {
  float within = value > 0 ? FOL_MIN(value, (float)most) : 0;
  int whole = (int)within;
  return whole + ((float)whole < within);
}

static inline slope slope_of(const triangle *shape, float first, float second, float third) {
  const slope *weights = shape->weights;
  return (slope){first, (second - first) * weights[0].per_x + (third - first) * weights[1].per_x,
                 (second - first) * weights[0].per_y + (third - first) * weights[1].per_y};
}

static inline float value_at(slope value, float x, float y) {
  return value.start + value.per_y * y + value.per_x * x;
}

// The level of a swatch that has a texel or two to each sample.
static uint32_t choose_detail(const triangle *shape) {
  float per_sample =
      fabsf(shape->uv[0].per_x * shape->uv[1].per_y - shape->uv[0].per_y * shape->uv[1].per_x);
  uint32_t bits;
  memcpy(&bits, &per_sample, sizeof bits);
  int detail = (128 - (int)(bits >> 23)) / 2;
  return (uint32_t)FOL_CLAMP(detail, 0, FOL_SWATCH_LEVELS - 1);
}

// False for a triangle that is seen edge on.
static bool set_up(const fol_easel *easel, triangle *shape) {
  const fol_projected *p = shape->corners;
  float x1 = p[1].x - p[0].x, y1 = p[1].y - p[0].y, x2 = p[2].x - p[0].x, y2 = p[2].y - p[0].y;
  float area = x1 * y2 - x2 * y1;
  if (!(fabsf(area) > 1e-4f)) return false;
  float per_area = 1 / area;
  shape->weights[0] = (slope){0, y2 * per_area, -x2 * per_area};
  shape->weights[1] = (slope){0, -y1 * per_area, x1 * per_area};
  shape->depth = slope_of(shape, p[0].depth, p[1].depth, p[2].depth);
  const fol_model *model = easel->shoot->model;
  const uint32_t *indices = &model->indices[shape->hit.first_index];
  for (int i = 0; i < 2; i++) {
    float uv[3];
    for (int corner = 0; corner < 3; corner++) uv[corner] = model->vertices[indices[corner]].uv[i];
    if (!(fabsf(uv[0]) + fabsf(uv[1]) + fabsf(uv[2]) < MOST_UV)) return false;
    shape->uv[i] = slope_of(shape, uv[0], uv[1], uv[2]);
  }
  shape->hit.detail = choose_detail(shape) & 15u;
  // Leaves that overlap must not have their holes in the same samples, but a leaf's two faces must.
  shape->dither = FOL_CLAMP(p[0].depth + p[1].depth + p[2].depth, 0, 3) * 397;
  return true;
}

// A texel that is partly covered lets that share of samples pass, so that coverage stays true
// however far a texture is filtered down.
static inline bool passes(const triangle *shape, float x, float y, uint32_t threshold) {
  const fol_swatch_texel *texel = fol_read_swatch(
      shape->cutout, shape->hit.detail, value_at(shape->uv[0], x, y), value_at(shape->uv[1], x, y));
  return texel->cover > (threshold & 0xffffu) - ((threshold & 0xffffu) == 0xffffu);
}

static inline void fill_row(const fol_easel *easel, const triangle *shape, int row, int from,
                            int to, int side) {
  // Steps of the plastic number's inverse powers spread thresholds evenly over any few samples.
  enum { PER_COLUMN = 49471, PER_ROW = 37345 };
  uint32_t threshold = (uint32_t)(shape->dither * 65536) + (uint32_t)row * PER_ROW;
  float y = (float)row - shape->corners[0].y;
  float *depths = &easel->depths[(size_t)row * (size_t)side];
  fol_sample_hit *hits = &easel->hits[(size_t)row * (size_t)side], hit = shape->hit;
  for (int column = from; column < to; column++) {
    float x = (float)column - shape->corners[0].x, depth = value_at(shape->depth, x, y);
    if (depth <= depths[column]) continue;
    if (shape->cutout && !passes(shape, x, y, threshold + (uint32_t)column * PER_COLUMN)) continue;
    depths[column] = depth;
    hit.weights[0] = value_at(shape->weights[0], x, y);
    hit.weights[1] = value_at(shape->weights[1], x, y);
    hits[column] = hit;
  }
}

static inline void order_by_height(fol_projected *upper, fol_projected *lower) {
  fol_projected first = *upper, second = *lower;
  *upper = second.y < first.y ? second : first;
  *lower = second.y < first.y ? first : second;
}

// Each edge is followed from its upper end, so two triangles that share it leave no gap.
static void fill(const fol_easel *easel, triangle *shape, int side) {
  fol_projected top = shape->corners[0], middle = shape->corners[1], bottom = shape->corners[2];
  order_by_height(&top, &middle);
  order_by_height(&middle, &bottom);
  order_by_height(&top, &middle);
  int first = round_up_within(top.y, side), end = round_up_within(bottom.y, side);
  if (first == end) return;
  float long_step = (bottom.x - top.x) / (bottom.y - top.y);
  bool ready = false;
  for (int row = first; row < end; row++) {
    float y = (float)row;
    const fol_projected *from = y < middle.y ? &top : &middle;
    const fol_projected *to = y < middle.y ? &middle : &bottom;
    float step = (to->x - from->x) / (to->y - from->y);
    int one = round_up_within(top.x + (y - top.y) * long_step, side);
    int other = round_up_within(from->x + (y - from->y) * step, side);
    if (one == other) continue;
    if (!ready && !set_up(easel, shape)) return;
    ready = true;
    fill_row(easel, shape, row, FOL_MIN(one, other), FOL_MAX(one, other), side);
  }
}

void fol_rasterize(const fol_easel *easel) {
  const fol_model *model = easel->shoot->model;
  size_t side = (size_t)easel->shoot->texels * easel->shoot->samples;
  memset(easel->depths, 0, side * side * sizeof *easel->depths);
  project(easel);
  for (uint32_t index = 0; index < model->part_count; index++) {
    const fol_part *part = &model->parts[index];
    triangle shape = {.cutout =
                          part->material.alpha_cutoff > 0 ? easel->swatches[index].texture : NULL,
                      .hit.part = index & 0xfffffffu};
    for (uint32_t at = part->first_index; at < part->first_index + part->index_count; at += 3) {
      for (uint32_t i = 0; i < 3; i++) shape.corners[i] = easel->points[model->indices[at + i]];
      shape.hit.first_index = at;
      fill(easel, &shape, (int)side);
    }
  }
}
