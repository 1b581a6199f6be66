// The "append" baseline: what its shaders are given, in C and GLSL, and running its scatter.
#ifndef BENCH_APPEND_H
#define BENCH_APPEND_H

#include "cull/lists.h"

#define APPEND_GROUP 64u
#define APPEND_HALF (1u << 26) // plants in each of two buffers, since one may not pass 2 GiB

FOL_STRUCT(append_plant) { fol_float4 position_and_scale, normal_and_yaw; };

FOL_BUFFER(append_buffer, append_plant, 16);
FOL_CONST_BUFFER(vector_buffer, fol_float3, 4);

FOL_STRUCT(append_pass) {
  fol_float4 transform[3]; // rows
  vector_buffer positions, normals;
  fol_word_buffer indices, counter;
  append_buffer first_half, second_half;
  uint32_t triangle_count, plant_count;
};

FOL_STRUCT(append_view) {
  fol_float4 clip_x, clip_y, clip_w; // rows
  append_buffer plants;
  float width, height; // of a quad at scale 1
};

#ifndef VULKAN
#include "gpu.h"

fol_gpu *open_gpu(fol_world *world);
// The least time that the device takes to set so many bytes.
double time_device_filling(fol_gpu *gpu, uint64_t size);

void describe_passes(const double pass_ms[FOL_PASS_COUNT], char *text, size_t size);

static inline bool is_software(const fol_gpu *gpu) {
  return gpu->device.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

typedef struct append {
  VkPipeline pipeline;
  fol_buffer positions, normals, indices, counter, halves[2], count;
  append_pass pass;
} append;

append open_append(fol_device *device, const fol_mesh_def *mesh, uint32_t plants);
void close_append(fol_device *device, append *it);

// The counter must be 0.
void record_append(const fol_device *device, const append *it);
#endif

#endif
