// The "stream" baseline: random points from one generator, tested one at a time.
#include "stream.h"

#include "base/maths.h"

#include <stdlib.h>

static float uniform(uint64_t *state, float low, float high) {
  *state = *state * 6364136223846793005u + 1442695040888963407u;
  return low + (high - low) * (float)(*state >> 40) * 0x1p-24f;
}

static float height_at(const fol_heightfield_def *field, float x, float z) {
  float last_column = (float)(field->columns - 1), last_row = (float)(field->rows - 1);
  float u = FOL_CLAMP(x / (float)field->cell_size[0] + last_column / 2, 0, last_column - 0.001f);
  float v = FOL_CLAMP(z / (float)field->cell_size[1] + last_row / 2, 0, last_row - 0.001f);
  int column = (int)u, row = (int)v;
  const float *north = field->heights + (size_t)row * field->columns + column;
  const float *south = north + field->columns;
  u -= (float)column;
  v -= (float)row;
  float top = north[0] + (north[1] - north[0]) * u, bottom = south[0] + (south[1] - south[0]) * u;
  return top + (bottom - top) * v;
}

static bool try_point(const fol_heightfield_def *field, const fol_volume_def *volume,
                      const fol_species_def *species, uint64_t *random, stream_plant *plant) {
  float x = (float)volume->center[0] + uniform(random, -1, 1) * (float)volume->half_extents[0];
  float z = (float)volume->center[2] + uniform(random, -1, 1) * (float)volume->half_extents[2];
  float y = height_at(field, x, z);
  if (y < species->min_altitude || y > species->max_altitude) return false;
  float nx = height_at(field, x - 0.5f, z) - height_at(field, x + 0.5f, z);
  float nz = height_at(field, x, z - 0.5f) - height_at(field, x, z + 0.5f);
  float ny = 1 / sqrtf(nx * nx + nz * nz + 1), slope = acosf(ny) * (float)(180 / FOL_PI);
  if (slope < species->min_slope || slope > species->max_slope) return false;
  *plant = (stream_plant){{x, y, z}, {nx * ny, ny, nz * ny}, .visible = true};
  plant->yaw = uniform(random, 0, (float)(2 * FOL_PI));
  plant->scale = uniform(random, species->min_scale, species->max_scale);
  return true;
}

size_t stream_scatter(const example *rules, stream_world *world) {
  size_t total = 0;
  *world = (stream_world){0};
  for (size_t v = 0; v < rules->volume_count; v++) {
    const fol_volume_def *volume = &rules->volumes[v];
    uint64_t random = volume->seed + v;
    for (uint32_t s = 0; s < EXAMPLE_SPECIES; s++) {
      double area = 4 * volume->half_extents[0] * volume->half_extents[2];
      for (size_t left = (size_t)(rules->species[s].density * area); left > 0; left--) {
        stream_plant plant;
        if (!try_point(rules->hills, volume, &rules->species[s], &random, &plant)) continue;
        plant.species = s;
        require(fol_push(&world->volumes[v], plant));
      }
    }
    total += world->volumes[v].count;
  }
  return total;
}

static stream_matrix matrix_of(const stream_plant *plant) {
  const float *at = plant->position, *up = plant->normal;
  float sine = sinf(plant->yaw) * plant->scale, cosine = cosf(plant->yaw) * plant->scale;
  float bend = 1 / (1 + up[1]), xx = 1 - bend * up[0] * up[0], xz = -bend * up[0] * up[2],
        zz = 1 - bend * up[2] * up[2];
  return (stream_matrix){
      {{cosine * xx - sine * xz, up[0] * plant->scale, sine * xx + cosine * xz, at[0]},
       {sine * up[2] - cosine * up[0], up[1] * plant->scale, -sine * up[0] - cosine * up[2], at[1]},
       {cosine * xz - sine * zz, up[2] * plant->scale, sine * xz + cosine * zz, at[2]}},
      0.13f * at[0] + 0.07f * at[2]};
}

size_t stream_frame(const example *rules, stream_world *world, const double eye[3],
                    stream_matrix *matrices) {
  const float x = (float)eye[0], y = (float)eye[1], z = (float)eye[2];
  size_t count = 0;
  for (size_t v = 0; v < rules->volume_count; v++)
    for (size_t i = 0; i < world->volumes[v].count; i++) {
      stream_plant *plant = &world->volumes[v].items[i];
      float dx = plant->position[0] - x, dy = plant->position[1] - y, dz = plant->position[2] - z;
      plant->distance = sqrtf(dx * dx + dy * dy + dz * dz);
      plant->visible = plant->distance <= rules->species[plant->species].cull_distance;
    }
  for (size_t v = 0; v < rules->volume_count; v++)
    for (size_t i = 0; i < world->volumes[v].count; i++)
      if (world->volumes[v].items[i].visible)
        matrices[count++] = matrix_of(&world->volumes[v].items[i]);
  return count;
}

void free_stream(stream_world *world) {
  for (size_t v = 0; v < MOST_EXAMPLE_VOLUMES; v++) free(world->volumes[v].items);
}
