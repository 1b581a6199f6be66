// The compute rasteriser. A thread takes each triangle and draws it if it is small. It queues a
// middling one for a team of threads, in a second dispatch, and a large one for the hardware.
#version 460

#define DRAWS_PIXELS
#include "render/triangle.glsl"

layout(local_size_x = FOL_RASTER_GROUP) in;
layout(constant_id = 0) const uint variant = 0;

const uint kind = variant % FOL_KINDS;
const bool in_teams = variant >= FOL_KINDS;
const uint teams = FOL_RASTER_GROUP / FOL_RASTER_TEAM, most_groups = 65535;
const float most_small_work = 48; // rows and pixels

struct vertex {
  vec2 pixel;
  float per_w;
  vec4 values; // detail and depth, each ÷ w
};

void queue_large(uint id) {
  fol_queue queue = lens.queue[kind];
  uint place = atomicAdd(lens.work.at[kind].large_vertices, 3) / 3;
  if (place < queue.large_room) lens.queues.at[queue.first + queue.middling_room + place] = id;
}

bool queue_middling(uint id) {
  uint place = atomicAdd(lens.work.at[kind].middling_count, 1);
  if (place >= lens.queue[kind].middling_room) return false;
  lens.queues.at[lens.queue[kind].first + place] = id;
  if (place % teams == 0 && place / teams < most_groups)
    atomicAdd(lens.work.at[kind].middling_groups[0], 1);
  return true;
}

void order(inout vertex upper, inout vertex lower) {
  if (upper.pixel.y <= lower.pixel.y) return;
  vertex kept = upper;
  upper = lower;
  lower = kept;
}

// Two triangles work out their shared edge alike, so no pixel falls between them.
float edge_at(vec2 upper, vec2 lower, float y) {
  precise float x = upper.x + (y - upper.y) * ((lower.x - upper.x) / (lower.y - upper.y));
  return x;
}

// Pixels' centres are at whole numbers here. As in hardware, a top or left edge holds its pixels.
void fill(skin it, vertex a, vertex b, vertex c, float mip, int first_row, int end_row, int step) {
  order(a, b);
  order(b, c);
  order(a, b);
  vec2 first = b.pixel - a.pixel, second = c.pixel - a.pixel;
  float per_area = 1 / (first.x * second.y - first.y * second.x);
  for (int y = first_row; y < end_row; y += step) {
    bool upper = y < b.pixel.y;
    vec2 ends = vec2(edge_at(a.pixel, c.pixel, y),
                     edge_at(upper ? a.pixel : b.pixel, upper ? b.pixel : c.pixel, y));
    ivec2 span = ivec2(clamp(ceil(vec2(min(ends.x, ends.y), max(ends.x, ends.y))), 0, lens.width));
    for (int x = span.x; x < span.y; x++) {
      vec2 from = vec2(x, y) - a.pixel;
      vec2 weights =
          clamp(vec2(from.x * second.y - from.y * second.x, first.x * from.y - first.y * from.x) *
                    per_area,
                0, 1);
      vec4 values =
          (a.values + (b.values - a.values) * weights.x + (c.values - a.values) * weights.y) /
          (a.per_w + (b.per_w - a.per_w) * weights.x + (c.per_w - a.per_w) * weights.y);
      draw_pixel(kind, it, ivec2(x, y), values.xyz, values.w, mip);
    }
  }
}

void draw(uint id, int lane, int lanes) {
  piece it = piece_of(kind, id);
  fol_sway sway = sway_of(it, 0);
  vertex corners[3];
  vec3 details[3];
  vec2 size = vec2(lens.width, lens.height);
  uint outside = 31;
  bool crosses = false;
  [[unroll]] for (uint i = 0; i < 3; i++) {
    corner made = corner_of(kind, it, sway, i);
    vec4 at = project(made.position);
    outside &= uint(at.x < 0) | uint(at.y < 0) << 1 | uint(at.x > size.x * at.w) << 2 |
               uint(at.y > size.y * at.w) << 3 | uint(at.w < FOL_NEAR_PLANE) << 4;
    crosses = crosses || at.w < FOL_NEAR_PLANE;
    float per_w = 1 / at.w;
    details[i] = made.detail;
    corners[i] =
        vertex(roundEven(at.xy * per_w * 256) / 256 - 0.5, per_w, vec4(made.detail, at.z) * per_w);
  }
  if (outside != 0) return;
  vec2 a = corners[0].pixel, b = corners[1].pixel, c = corners[2].pixel;
  vec2 low = clamp(ceil(min(a, min(b, c))), vec2(0), size),
       high = clamp(ceil(max(a, max(b, c))), vec2(0), size);
  float twice_area = abs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  if (!crosses && (low.x == high.x || low.y == high.y || twice_area == 0)) return;
  float work = high.y - low.y + twice_area / 2;
  if (!in_teams && (crosses || work > min(most_small_work, frame.largest_triangle))) {
    if (crosses || work > frame.largest_triangle || !queue_middling(id)) queue_large(id);
    return;
  }
  skin own = skin_of(kind, it, id, kind == FOL_MESH ? mesh_vertex(it, 0) : 0);
  float area = length(cross(details[1] - details[0], details[2] - details[0])) / twice_area;
  fill(own, corners[0], corners[1], corners[2], mip_of(kind, own, area), int(low.y) + lane,
       int(high.y), lanes);
}

void main() {
  if (in_teams) {
    uint count = min(lens.work.at[kind].middling_count, lens.queue[kind].middling_room);
    for (uint i = gl_GlobalInvocationID.x / FOL_RASTER_TEAM; i < count; i += teams * most_groups)
      draw(lens.queues.at[lens.queue[kind].first + i],
           int(gl_GlobalInvocationID.x % FOL_RASTER_TEAM), int(FOL_RASTER_TEAM));
  } else {
    uint id = lens.first_ids.at[frame.first_figure[kind]] + gl_GlobalInvocationID.x +
              gl_WorkGroupID.y * 256 * FOL_RASTER_GROUP;
    if (id < lens.first_ids.at[frame.first_figure[kind + 1]]) draw(id, 0, 1);
  }
}
