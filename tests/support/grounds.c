// Ground for tests and benchmarks to grow plants on.
#include "support/grounds.h"

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

// Ours, so that the golden hash does not depend on the C library.
static double sine(double radians) { return fol_sin_degrees(radians * (180 / FOL_PI)); }

double hills(double x, double z) {
  return 18 * sine(.013 * x) * sine(.011 * z + FOL_PI / 2) +
         7 * sine(.037 * x + 1.3) * sine(.041 * z + .7) + 1.5 * sine(.11 * x + .07 * z);
}

double flat(double x, double z) { return 0 * (x + z); }

void *allocate(size_t count, size_t size) {
  void *memory = calloc(count + 1, size);
  if (!memory) abort();
  return memory;
}

fol_heightfield_def sample_heightfield(const char *name, height_function *height, uint32_t columns,
                                       uint32_t rows, double cell_size) {
  float *heights = allocate((size_t)columns * rows, sizeof *heights);
  for (uint32_t row = 0; row < rows; row++)
    for (uint32_t column = 0; column < columns; column++)
      heights[(size_t)row * columns + column] = (float)height(
          (column - (columns - 1) / 2.0) * cell_size, (row - (rows - 1) / 2.0) * cell_size);
  fol_heightfield_def field = fol_default_heightfield(name);
  field.heights = heights;
  field.columns = columns;
  field.rows = rows;
  field.cell_size[0] = field.cell_size[1] = cell_size;
  return field;
}

void free_heightfield(fol_heightfield_def *field) { free((void *)field->heights); }

static void read_samples(void *context, const double *points, size_t count, float *heights) {
  const fol_heightfield_def *field = context;
  for (size_t i = 0; i < count; i++) {
    double column =
        (points[2 * i] - field->position[0]) / field->cell_size[0] + (field->columns - 1) / 2.0;
    double row =
        (points[2 * i + 1] - field->position[2]) / field->cell_size[1] + (field->rows - 1) / 2.0;
    heights[i] = field->heights[lround(row) * field->columns + lround(column)];
  }
}

fol_heightfield_def read_through_callback(fol_heightfield_def *field) {
  fol_heightfield_def read = *field;
  read.heights = NULL;
  read.read_heights = read_samples;
  read.context = field;
  return read;
}

fol_mesh_def sample_mesh(const char *name, height_function *height, uint32_t quads, double side) {
  fol_mesh_def mesh = fol_default_mesh(name);
  uint32_t across = quads + 1;
  mesh.vertex_count = across * across;
  mesh.triangle_count = 2 * quads * quads;
  float *positions = allocate(mesh.vertex_count, sizeof(float[3]));
  float *normals = allocate(mesh.vertex_count, sizeof(float[3]));
  uint32_t *indices = allocate(mesh.triangle_count, sizeof(uint32_t[3])), *next = indices;
  for (uint32_t row = 0; row < across; row++)
    for (uint32_t column = 0; column < across; column++) {
      uint32_t at = row * across + column;
      double x = ((double)column / quads - 0.5) * side, z = ((double)row / quads - 0.5) * side;
      double y = height(x, z), step = 1e-4;
      fol_vec3 normal = {y - height(x + step, z), step, y - height(x, z + step)};
      fol_store_floats(positions + 3 * (size_t)at, (fol_vec3){x, y, z});
      fol_store_floats(normals + 3 * (size_t)at, fol_normalize(normal));
      if (row == quads || column == quads) continue;
      uint32_t quad[6] = {at, at + across, at + 1, at + 1, at + across, at + across + 1};
      memcpy(next, quad, sizeof quad);
      next += 6;
    }
  mesh.positions = positions;
  mesh.normals = normals;
  mesh.indices = indices;
  return mesh;
}

void free_mesh(fol_mesh_def *mesh) {
  free((void *)mesh->positions);
  free((void *)mesh->normals);
  free((void *)mesh->indices);
}
