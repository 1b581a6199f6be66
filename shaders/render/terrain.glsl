// Casting a ray at planes and heightfields. The surface that it finds is the very one that plants
// stand on, at any distance, because both come from rules/ground.h.
#ifndef FOLIAGE_RENDER_TERRAIN_GLSL
#define FOLIAGE_RENDER_TERRAIN_GLSL

#include "render/frame.glsl"
#include "rules/ground.h"

struct terrain_hit {
  float t; // along the ray
  uint id; // as in the visibility buffer
};

struct cell_heights {
  float_pair north, south;
};

cell_heights corners_of(fol_ground ground, ivec2 cell) {
  uint index = uint(cell.y) * ground.columns + uint(cell.x);
  return cell_heights(gather_pair(ground.heights, 0, index),
                      gather_pair(ground.heights, ground.columns, index));
}

relief relief_at(fol_ground ground, ivec2 cell, cell_heights heights, vec2 within) {
  return interpolate(ground.interpolation, cell.x + cell.y, heights.north, heights.south, within.x,
                     within.y);
}

// Averages the slope over a cell's width, so that coarse terrain is not lit in facets.
vec3 smooth_normal(fol_ground ground, ivec2 cell, vec2 within) {
  vec2 rise = vec2(0), from = within - 0.5, share = fract(from);
  ivec2 last = ivec2(ground.columns, ground.rows) - 2;
  float total = 1e-6;
  for (int i = 0; i < 4; i++) {
    ivec2 offset = ivec2(i & 1, i >> 1);
    ivec2 neighbour = clamp(cell + ivec2(floor(from)) + offset, ivec2(0), last);
    cell_heights heights = corners_of(ground, neighbour);
    if (!is_solid(heights.north, heights.south)) continue;
    relief middle = interpolate(0, 0, heights.north, heights.south, 0.5, 0.5);
    vec2 weight = mix(1 - share, share, vec2(offset));
    rise += vec2(middle.rise_u, middle.rise_v) * weight.x * weight.y;
    total += weight.x * weight.y;
  }
  return normalize(vec3(-rise.x * ground.samples_per_x, total, -rise.y * ground.samples_per_z));
}

// The first root in [0, 1] of the parabola through three evenly spaced values, or 2.
float first_root(float start, float middle, float end) {
  float a = 2 * (start + end) - 4 * middle, b = end - start - a;
  float discriminant = b * b - 4 * a * start;
  if (discriminant < 0) return 2;
  float q = -(b + (b < 0 ? -1 : 1) * sqrt(discriminant)) / 2;
  vec2 roots = vec2(a != 0 ? q / a : 2, q != 0 ? start / q : 2);
  roots = mix(roots, vec2(2), lessThan(roots, vec2(0)));
  return min(min(roots.x, roots.y), start * end <= 0 ? 1 : 2);
}

float height_above(fol_ground ground, ivec2 cell, cell_heights heights, vec3 point) {
  return point.y - relief_at(ground, cell, heights, point.xz).height;
}

// How far from `from` to `to` the ray meets the cell, or more than 1. Between the crossings of the
// two diagonals, height along a ray is at most a parabola. `side` is the ray's height above the
// cell before: a change of its sign is a hit on the border, which rounding would let through.
float cross_cell(fol_ground ground, ivec2 cell, cell_heights heights, vec3 from, vec3 to,
                 inout float side) {
  float start = height_above(ground, cell, heights, from);
  if (start * side < 0) return 0;
  vec2 before = vec2(from.x - from.z, from.x + from.z - 1),
       after = vec2(to.x - to.z, to.x + to.z - 1);
  vec2 creases = mix(vec2(1), before / (before - after), lessThan(before * after, vec2(0)));
  if (ground.interpolation == 0) creases = vec2(1);
  vec3 ends = vec3(min(creases.x, creases.y), max(creases.x, creases.y), 1);
  float begin = 0;
  for (int i = 0; i < 3 && begin < 1; i++) {
    float middle = height_above(ground, cell, heights, mix(from, to, (begin + ends[i]) / 2));
    side = height_above(ground, cell, heights, mix(from, to, ends[i]));
    float share = first_root(start, middle, side);
    if (share <= 1) return mix(begin, ends[i], share);
    begin = ends[i];
    start = side;
  }
  return 2;
}

bool may_touch_block(uint index, int level, ivec2 cell, float y0, float y1) {
  uint across = ((frame.fields.at[index].ground.columns - 2) >> level) + 1;
  uint block = frame.fields.at[index].first_block[level] + uint(cell.y >> level) * across +
               uint(cell.x >> level);
  float_buffer pyramid = frame.fields.at[index].pyramid;
  float_pair range = gather_pair(pyramid, 0, 2 * block);
  return min(y0, y1) <= range.second + 0.05 && max(y0, y1) >= range.first - 0.05;
}

// Steps through the pyramid of height ranges, as coarsely as the ray's clearance allows.
void cast_at_field(uint index, vec3 from, vec3 ray, inout terrain_hit hit) {
  fol_ground ground = frame.fields.at[index].ground;
  vec3 eye =
      frame.fields.at[index].eye + from * vec3(ground.samples_per_x, 1, ground.samples_per_z);
  ivec2 home = ivec2(frame.fields.at[index].eye_column, frame.fields.at[index].eye_row);
  int base = int(frame.fields.at[index].base_level), top = int(frame.fields.at[index].top_level);
  ivec2 cells = ivec2(ground.columns, ground.rows) - 1;
  ray.xz *= vec2(ground.samples_per_x, ground.samples_per_z);
  ray.xz = mix(ray.xz, vec2(1e-12), lessThan(abs(ray.xz), vec2(1e-12)));
  bvec2 onwards = greaterThan(ray.xz, vec2(0));

  vec2 near = (vec2(-home) - eye.xz) / ray.xz, far = (vec2(cells - home) - eye.xz) / ray.xz;
  vec2 enter = min(near, far), leave = max(near, far);
  float t = max(max(enter.x, enter.y), 0), end = min(min(leave.x, leave.y), hit.t), side = 0;
  if (t >= end) return;
  ivec2 cell = clamp(home + ivec2(floor(eye.xz + ray.xz * t)), ivec2(0), cells - 1);
  int level = t > 0 ? top : min(base + 1, top); // from within, the ground is likely near
  while (t < end && all(lessThan(uvec2(cell), uvec2(cells)))) {
    ivec2 low = cell >> level << level, high = low + (1 << level);
    ivec2 border = mix(low, high, onwards);
    vec2 exits = (vec2(border - home) - eye.xz) / ray.xz;
    float next = clamp(min(exits.x, exits.y), t, end);
    if (level == 0) {
      cell_heights heights = corners_of(ground, cell);
      vec3 local = eye - vec3(cell.x - home.x, 0, cell.y - home.y);
      float share = 2;
      float highest = max(max(heights.north.first, heights.north.second),
                          max(heights.south.first, heights.south.second));
      if (!is_solid(heights.north, heights.south))
        side = 0;
      else if (side >= 0 && eye.y + min(ray.y * t, ray.y * next) > highest)
        side = 1;
      else
        share = cross_cell(ground, cell, heights, local + ray * t, local + ray * next, side);
      if (share <= 1) {
        hit = terrain_hit(mix(t, next, share), FOL_FIRST_FIELD + index);
        return;
      }
    } else if (may_touch_block(index, level, cell, eye.y + ray.y * t, eye.y + ray.y * next)) {
      level = level == base ? 0 : level - 1;
      continue;
    } else {
      side = 0;
    }
    t = next;
    int axis = exits.x < exits.y ? 0 : 1;
    cell = clamp(home + ivec2(floor(eye.xz + ray.xz * t)), low, high - 1);
    cell[axis] = onwards[axis] ? border[axis] : border[axis] - 1;
    int aligned = findLSB(border[axis] | 1 << top);
    level = aligned < base ? 0 : min(aligned, max(level + 1, base));
  }
}

// The nearest plane or heightfield, or the sky.
terrain_hit cast_at_terrain(vec3 ray) {
  terrain_hit hit = terrain_hit(1e30, FOL_SKY);
  for (uint i = 0; i < frame.plane_count; i++) {
    fol_view_plane plane = frame.planes.at[i];
    float t = plane.height / ray.y;
    if (t > 0 && t < hit.t && clamp(ray.xz * t, plane.extent.xy, plane.extent.zw) == ray.xz * t)
      hit = terrain_hit(t, FOL_PLANE);
  }
  for (uint i = 0; i < frame.field_count; i++) cast_at_field(i, vec3(0), ray, hit);
  return hit;
}

// The ray starts a little above the point, so that the facets of coarse cells do not shade it.
bool terrain_hides(vec3 point, vec3 ray) {
  terrain_hit hit = terrain_hit(1e30, FOL_SKY);
  for (uint i = 0; i < frame.field_count && hit.id == FOL_SKY; i++) {
    float lift = 0.1 + 0.08 / frame.fields.at[i].ground.samples_per_x + 2e-4 * length(point);
    cast_at_field(i, point + vec3(0, lift, 0), ray, hit);
  }
  return hit.id != FOL_SKY;
}

vec3 field_normal(uint index, vec3 point) {
  fol_ground ground = frame.fields.at[index].ground;
  ivec2 home = ivec2(frame.fields.at[index].eye_column, frame.fields.at[index].eye_row);
  vec2 at =
      frame.fields.at[index].eye.xz + point.xz * vec2(ground.samples_per_x, ground.samples_per_z);
  return smooth_normal(ground, home + ivec2(floor(at)), fract(at));
}

#endif
