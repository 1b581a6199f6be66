// Summing, for each texel of a view, what its samples see.
#include "model/levels/raster.h"

#define PER_SWATCH_UNIT (1.0f / UINT16_MAX)

// A sample's place on its triangle.
typedef struct spot {
  const fol_vertex *corners[3];
  float weights[3], uv[2];
  int detail;
} spot;

#define BLEND(at, member)                                                                          \
  ((at)->weights[0] * (at)->corners[0]->member + (at)->weights[1] * (at)->corners[1]->member +     \
   (at)->weights[2] * (at)->corners[2]->member)

static inline const uint16_t *read_at(const fol_swatch *swatch, const spot *at) {
  return fol_read_swatch(swatch, at->detail, at->uv[0], at->uv[1])->color;
}

static inline fol_vec3 get_edge(const spot *at, int corner) {
  return fol_sub(fol_vec3_of_floats(at->corners[corner]->position),
                 fol_vec3_of_floats(at->corners[0]->position));
}

// The way along the triangle in which one texture coordinate grows and the other stays.
static fol_vec3 get_tangent(const spot *at, int axis, fol_vec3 normal) {
  float changes[2][2];
  for (int i = 0; i < 4; i++)
    changes[i / 2][i % 2] = at->corners[1 + i / 2]->uv[i % 2] - at->corners[0]->uv[i % 2];
  double turn = changes[0][axis] * changes[1][1 - axis] - changes[1][axis] * changes[0][1 - axis];
  fol_vec3 along = fol_sub(fol_scale(get_edge(at, 1), changes[1][1 - axis] * turn),
                           fol_scale(get_edge(at, 2), changes[0][1 - axis] * turn));
  return fol_normalize(fol_sub(along, fol_scale(normal, fol_dot(along, normal))));
}

static fol_vec3 bend_normal(const spot *at, const fol_swatch *map, fol_vec3 normal) {
  const uint16_t *texel = read_at(map, at);
  fol_vec3 right = fol_scale(get_tangent(at, 0, normal), 2 * PER_SWATCH_UNIT * (float)texel[0] - 1);
  fol_vec3 up = fol_scale(get_tangent(at, 1, normal), 1 - 2 * PER_SWATCH_UNIT * (float)texel[1]);
  return fol_add(fol_add(right, up), fol_scale(normal, 2 * PER_SWATCH_UNIT * (float)texel[2] - 1));
}

static inline void add_surface(const fol_easel *easel, uint32_t part, const spot *at,
                               fol_sample_sums *sums) {
  const fol_material *material = &easel->shoot->model->parts[part].material;
  const fol_part_swatches *swatches = &easel->swatches[part];
  fol_vec3 normal = {BLEND(at, normal[0]), BLEND(at, normal[1]), BLEND(at, normal[2])};
  // Goes by the side that the normals are on, since files do not all wind their triangles alike.
  fol_vec3 face = fol_cross(get_edge(at, 1), get_edge(at, 2));
  bool behind = fol_dot(face, normal) * fol_dot(face, fol_vec3_of_floats(easel->view->z)) < 0;
  if (swatches->normal_map) normal = bend_normal(at, swatches->normal_map, normal);
  if (behind && !material->rounded) normal = fol_scale(normal, -1);
  sums->normal[0] += (float)normal.x;
  sums->normal[1] += (float)normal.y;
  sums->normal[2] += (float)normal.z;
  float roughness = material->roughness;
  if (swatches->roughness_map)
    roughness *= PER_SWATCH_UNIT * (float)read_at(swatches->roughness_map, at)[1];
  sums->roughness += roughness;
  sums->translucency += material->translucency;
  sums->ground_normal += material->ground_normal ? 1 : 0;
}

static inline void add_sample(const fol_easel *easel, size_t sample, fol_sample_sums *sums) {
  static const uint16_t white[3] = {UINT16_MAX, UINT16_MAX, UINT16_MAX};
  const fol_model *model = easel->shoot->model;
  const fol_sample_hit *hit = &easel->hits[sample];
  // Rounding can put a sample far outside a sliver.
  float second = FOL_CLAMP(hit->weights[0], 0, 1),
        third = FOL_CLAMP(hit->weights[1], 0, 1 - second);
  spot at = {.weights = {1 - second - third, second, third}, .detail = hit->detail};
  for (uint32_t i = 0; i < 3; i++)
    at.corners[i] = &model->vertices[model->indices[hit->first_index + i]];
  for (int i = 0; i < 2; i++) at.uv[i] = BLEND(&at, uv[i]);
  const fol_swatch *texture = easel->swatches[hit->part].texture;
  const uint16_t *texel = texture ? read_at(texture, &at) : white;
  const float *color = model->parts[hit->part].material.color;
  for (int i = 0; i < 3; i++)
    sums->color[i] += color[i] * PER_SWATCH_UNIT * (float)texel[i] * BLEND(&at, color[i]);
  sums->count++;
  if (easel->shoot->color_only) return;
  sums->depth += easel->depths[sample];
  add_surface(easel, hit->part, &at, sums);
}

void fol_shade_samples(const fol_easel *easel) {
  size_t texels = easel->shoot->texels, samples = easel->shoot->samples, sample = 0;
  memset(easel->texels, 0, texels * texels * sizeof *easel->texels);
  for (size_t row = 0; row < texels * samples; row++) {
    fol_sample_sums *sums = &easel->texels[row / samples * texels];
    for (size_t column = 0; column < texels; column++)
      for (size_t end = sample + samples; sample < end; sample++)
        if (easel->depths[sample] > 0) add_sample(easel, sample, &sums[column]);
  }
}
