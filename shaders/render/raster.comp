// The compute rasteriser. A thread takes a few triangles, and draws those that are small. It queues
// a middling one for a team of threads, and a large one for the hardware. One that the last
// picture's depths would hide waits until the rest are drawn, and is then tested against theirs.
#version 460

#define DRAWS_PIXELS
#include "render/cascades.glsl"
#include "render/triangle.glsl"

layout(local_size_x = FOL_RASTER_GROUP) in;
layout(constant_id = 0) const uint variant = 0;

const uint kind = variant % FOL_KINDS;
const bool in_teams = variant >= FOL_KINDS;
const uint teams = FOL_RASTER_GROUP / FOL_RASTER_TEAM, most_groups = 65535;
const int team_width = 4; // a square, so that its threads touch few lines of memory
const float most_small_work = 44, least_tested_work = 32; // rows and pixels

struct vertex {
  vec2 pixel;
  float per_w;
  vec4 values; // detail and depth, each ÷ w
};

// Each of a queue's groups takes this many.
uint group_share(uint queue) { return queue == FOL_LATE ? FOL_RASTER_GROUP : teams; }

// False if it is full.
bool put_in(uint queue, uint id) {
  uint place = atomicAdd(lens.work.at[kind].queues[queue].count, 1);
  if (place >= lens.queues[kind][queue].room) return false;
  lens.queued.at[lens.queues[kind][queue].first + place] = id;
  if (queue == FOL_LARGE ||
      place % group_share(queue) == 0 && place / group_share(queue) < most_groups)
    atomicAdd(lens.work.at[kind].queues[queue].command[0], queue == FOL_LARGE ? 3 : 1);
  return true;
}

// Takes the triangle to be as large as it is now, where `point` of it was then.
bool was_hidden(vec3 point, vec2 low, vec2 high, float depth) {
  vec4 now = project(point),
       then = vec4(point, 1) * mat4(lens.was[0], lens.was[1], lens.was[3], lens.was[2]);
  vec2 shift = round(then.xy / then.w - now.xy / now.w);
  return lens.predicts != 0 && then.w > FOL_NEAR_PLANE &&
         pyramid_hides(low + shift, high + shift, depth + then.z - now.z);
}

void order(inout vertex upper, inout vertex lower) {
  if (upper.pixel.y <= lower.pixel.y) return;
  vertex kept = upper;
  upper = lower;
  lower = kept;
}

// Two triangles work out their shared edge alike, so no pixel falls between them. It is the upper
// end, and the slope.
vec3 edge_between(vec2 upper, vec2 lower) {
  precise float slope = (lower.x - upper.x) / (lower.y - upper.y);
  return vec3(upper, slope);
}

float edge_at(vec3 edge, float y) {
  precise float x = fma(y - edge.y, edge.z, edge.x);
  return x;
}

// Pixels' centres are at whole numbers here. As in hardware, a top or left edge holds its pixels.
void fill(skin it, vertex a, vertex b, vertex c, float mip, int first_row, int end_row, int lane) {
  const int step = in_teams ? team_width : 1;
  ivec2 own = ivec2(lane % step, lane / step); // it takes the pixels that are this, modulo `step`
  impostor_view view = view_at(it, own);
  order(a, b);
  order(b, c);
  order(a, b);
  vec3 longest = edge_between(a.pixel, c.pixel), upper = edge_between(a.pixel, b.pixel),
       lower = edge_between(b.pixel, c.pixel);
  vec2 first = b.pixel - a.pixel, second = c.pixel - a.pixel;
  float per_area = 1 / (first.x * second.y - first.y * second.x);
  for (int y = first_row + (own.y - first_row & step - 1); y < end_row; y += step) {
    vec2 ends = vec2(edge_at(longest, y), edge_at(y < b.pixel.y ? upper : lower, y));
    // Clipping shifts the hardware's edges a little, so the ground overlaps them.
    float overlap = kind == FOL_GROUND_MESH ? 0.02 : 0;
    ivec2 span = ivec2(clamp(
        ceil(vec2(min(ends.x, ends.y) - overlap, max(ends.x, ends.y) + overlap)), 0, lens.width));
    for (int x = span.x + (own.x - span.x & step - 1); x < span.y; x += step) {
      vec2 from = vec2(x, y) - a.pixel;
      vec2 weights =
          clamp(vec2(from.x * second.y - from.y * second.x, first.x * from.y - first.y * from.x) *
                    per_area,
                0, 1);
      vec4 values =
          (a.values + (b.values - a.values) * weights.x + (c.values - a.values) * weights.y) /
          (a.per_w + (b.per_w - a.per_w) * weights.x + (c.per_w - a.per_w) * weights.y);
      if (kind == FOL_BILLBOARD && !in_teams && it.pattern != 0) view = view_at(it, ivec2(x, y));
      draw_pixel(kind, it, view, ivec2(x, y), values.xyz, values.w, mip);
    }
  }
}

void draw(piece it, fol_sway sway, uint id, int lane) {
  vertex corners[3];
  vec3 details[3];
  vec2 size = vec2(lens.width, lens.height);
  uint outside = 63;
  bool crosses = false;
  vec4 nearest = vec4(1e30); // corner, and its depth
  [[unroll]] for (uint i = 0; i < 3; i++) {
    corner made = corner_of(kind, it, sway, i);
    vec4 at = project(made.position);
    outside &= uint(at.x < 0) | uint(at.y < 0) << 1 | uint(at.x > size.x * at.w) << 2 |
               uint(at.y > size.y * at.w) << 3 | uint(at.w < FOL_NEAR_PLANE) << 4 |
               uint(kind != FOL_BILLBOARD && at.z > lens.farthest) << 5;
    crosses = crosses || at.w < FOL_NEAR_PLANE;
    float per_w = 1 / at.w;
    details[i] = made.detail;
    if (at.z < nearest.w) nearest = vec4(made.position, at.z);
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
  if (!in_teams) {
    bool late = pass.queue == FOL_LATE;
    if (pass.view != 0 && !is_needed(pass.view, low - 4, high + 4))
      return; // with room for the filter
    if (kind == FOL_BILLBOARD) nearest.w -= billboard_reach(it, billboard_facing(it));
    if (late ? pyramid_hides(low, high, nearest.w)
             : !crosses && work > least_tested_work &&
                   was_hidden(nearest.xyz, low, high, nearest.w) && put_in(FOL_LATE, id))
      return;
    if (!late && (crosses || work > frame.largest_triangle)) {
      put_in(FOL_LARGE, id);
      return;
    }
    if (work > most_small_work && put_in(late ? FOL_LATE_MIDDLING : FOL_MIDDLING, id)) return;
  }
  skin own = skin_of(kind, it, id, kind == FOL_MESH ? mesh_vertex(it, 0) : 0);
  float mip = 0;
  if (own.texture != FOL_UNTEXTURED)
    mip = mip_of(kind, own,
                 length(cross(details[1] - details[0], details[2] - details[0])) / twice_area);
  fill(own, corners[0], corners[1], corners[2], mip, int(low.y), int(high.y), lane);
}

void draw_bundle(uint id, uint count, int lane) {
  piece it = piece_of(kind, id);

  fol_sway sway = sway_of(it, 0);
  uint end = min(it.triangle + count, it.figure.triangle_count);
  [[dont_unroll]] for (; it.triangle < end; it.triangle++) draw(it, sway, id++, lane);
}

void main() {
  uint lanes = in_teams ? FOL_RASTER_TEAM : 1, first = 0, count, step = FOL_MOST_TRIANGLES;
  bool queued = in_teams || pass.queue < FOL_QUEUES;
  if (queued) {
    first = lens.queues[kind][pass.queue].first;
    count = min(lens.work.at[kind].queues[pass.queue].count, lens.queues[kind][pass.queue].room);
    step = group_share(pass.queue) * most_groups;
  } else {
    first = lens.first_ids.at[frame.first_figure[kind]];
    count = lens.work.at[kind].triangles / FOL_BUNDLE(kind);
  }
  for (uint i = (gl_GlobalInvocationID.x + gl_WorkGroupID.y * 256 * FOL_RASTER_GROUP) / lanes;
       i < count; i += step)
    draw_bundle(queued ? lens.queued.at[first + i] : first + i * FOL_BUNDLE(kind),
                queued ? 1 : FOL_BUNDLE(kind), int(gl_GlobalInvocationID.x % lanes));
}
