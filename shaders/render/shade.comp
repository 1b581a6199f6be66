// Shades each pixel once, from the triangle that the visibility buffer names or the terrain before
// it.
#version 460

#include "render/light.glsl"
#include "render/terrain.glsl"

layout(local_size_x = FOL_SHADE_GROUP, local_size_y = FOL_SHADE_GROUP) in;
layout(binding = FOL_TEXTURE_SIZES) uniform usampler2D visibility;

const float far_away = 1e30;

// Through a pixel, and how it changes from one to the next.
struct pixel_ray {
  vec3 ray, dx, dy;
};

// The weights of the corners where the ray meets their plane.
vec3 weights_at(mat3 corners, vec3 ray) {
  vec3 first = corners[1] - corners[0], second = corners[2] - corners[0];
  vec3 across = cross(ray, second);
  float determinant = dot(first, across);
  vec2 later = vec2(-dot(corners[0], across), dot(ray, cross(first, corners[0]))) /
               (determinant != 0 ? determinant : 1e-20);
  return vec3(1 - later.x - later.y, later);
}

// The rasteriser snaps corners, so a pixel's centre may lie just outside a thin triangle.
vec3 inside(vec3 weights) {
  weights = clamp(weights, 1e-9, 1e9);
  return weights / (weights.x + weights.y + weights.z);
}

vec3 unit_or_up(vec3 vector) { return normalize(vector + vec3(0, 1e-12, 0)); }

surface plant_surface(uvec2 seen, pixel_ray pixel, out vec3 position) {
  fol_instance plant = instance_at(seen.x);
  fol_paint paint = frame.paints.at[frame.paint_of_triangle.at[seen.y - 1]];
  mat3 corners, normals, colors;
  mat3x2 uvs;
  for (uint i = 0; i < 3; i++) {
    fol_model_vertex vertex = frame.vertices.at[frame.indices.at[3 * (seen.y - 1) + i]];
    corners[i] = fol_plant_position(plant, vertex.position);
    normals[i] = vertex.normal;
    colors[i] = vertex.color;
    uvs[i] = vec2(vertex.u, vertex.v);
  }
  vec3 exact = weights_at(corners, pixel.ray), at = inside(exact);
  position = corners * at;
  vec3 texel = sample_texture(paint.texture, uvs * at,
                              uvs * (weights_at(corners, pixel.ray + pixel.dx) - exact),
                              uvs * (weights_at(corners, pixel.ray + pixel.dy) - exact))
                   .rgb;
  // No two plants are quite the same green.
  vec2 chance = unpackSnorm4x8(mix_bits(floatBitsToUint(plant.scale) ^ plant.turn >> 16)).xy;
  vec3 tint = (1 + 0.14 * chance.x) * (1 + chance.y * vec3(0.12, 0, -0.06));
  tint *= mix(paint.tints[0], paint.tints[1], fol_variation(plant));
  vec3 normal = paint.ground_normal != 0 ? fol_ground_normal(plant)
                                         : fol_plant_normal(plant, unit_or_up(normals * at));
  return surface(paint.color * texel * (colors * at) * tint, normal, paint.roughness,
                 paint.translucency);
}

vec3 ground_mesh_normal(uint mesh, uint triangle, vec3 ray, out vec3 position) {
  mat3 corners, normals;
  for (uint i = 0; i < 3; i++) {
    corners[i] = ground_point(mesh, triangle, i);
    normals[i] = ground_row(mesh, triangle, i, 1);
  }
  vec3 at = inside(weights_at(corners, ray));
  position = corners * at;
  float flat_sign = frame.meshes.at[mesh].ground.flat_sign;
  return unit_or_up(flat_sign == 0
                        ? normals * at
                        : flat_sign * cross(corners[1] - corners[0], corners[2] - corners[0]));
}

vec3 shade(pixel_ray pixel, uvec2 seen) {
  surface at;
  vec3 position;
  terrain_hit hit = terrain_hit(far_away, vec3(0));
  if (seen.y >= FOL_GROUND_TRIANGLE)
    hit.normal = ground_mesh_normal(seen.x, seen.y - FOL_GROUND_TRIANGLE, pixel.ray, position);
  else if (seen.y != 0)
    at = plant_surface(seen, pixel, position);
  if (seen.y != 0) hit.t = dot(position, frame.forward);
  cast_at_terrain(pixel.ray, hit);

  vec3 towards = normalize(pixel.ray);
  if (hit.t == far_away) return background(towards);
  if (hit.normal != vec3(0)) {
    float slant = inversesqrt(max(abs(dot(hit.normal, towards)), 0.05));
    at = bare_ground(pixel.ray * hit.t, hit.normal, hit.t * length(pixel.dy) * slant);
  }
  return light_surface(at, towards, hit.t * length(pixel.ray));
}

void main() {
  uvec2 at = gl_GlobalInvocationID.xy, size = uvec2(frame.width, frame.height);
  if (any(greaterThanEqual(at, size))) return;
  vec2 across = 2 * (at + 0.5 + vec2(frame.jitter_x, frame.jitter_y)) / size - 1;
  pixel_ray pixel = pixel_ray(frame.forward + frame.right * across.x + frame.down * across.y,
                              2 * frame.right / size.x, 2 * frame.down / size.y);
  vec4 sum = vec4(tone_map(shade(pixel, texelFetch(visibility, ivec2(at), 0).xy)), 1);

  uint index = at.y * size.x + at.x;
  if (frame.sample_index > 0) sum += frame.sums.at[index];
  if (frame.sample_index + 1 < frame.sample_count)
    frame.sums.at[index] = sum;
  else
    frame.pixels.at[index] = packUnorm4x8(sum / sum.w);
}
