// Blends a sample with those before it: the same picture's, or in motion the last picture's.
#version 460

#include "render/frame.glsl"

layout(local_size_x = FOL_PIXEL_GROUP, local_size_y = FOL_PIXEL_GROUP) in;

uint index_of(ivec2 pixel) {
  pixel = clamp(pixel, ivec2(0), ivec2(camera.width, camera.height) - 1);
  return uint(pixel.y) * camera.width + uint(pixel.x);
}

// By Catmull and Rom's spline, which blurs far less than a tent.
vec3 history_at(vec2 at) {
  vec2 t = fract(at);
  vec2 weights[4] = {t * (t * (1 - 0.5 * t) - 0.5), 1 + t * t * (1.5 * t - 2.5),
                     t * (0.5 + t * (2 - 1.5 * t)), t * t * (0.5 * t - 0.5)};
  vec3 sum = vec3(0);
  [[unroll]] for (int i = 0; i < 16; i++) {
    ivec2 pixel = ivec2(floor(at)) + ivec2(i & 3, i >> 2) - 1;
    sum += unpack_color(frame.history.at[index_of(pixel)]) * weights[i & 3].x * weights[i >> 2].y;
  }
  return sum;
}

// Brightness, and the shares of it that are red and blue: a meadow varies much in the first, and
// little in the others, so a flower leaves no trail across it.
vec3 split_color(vec3 color) {
  float sum = color.r + color.g + color.b + 1e-4;
  return vec3(sum, color.rb / sum);
}

vec3 join_color(vec3 parts) {
  return max(parts.x * vec3(parts.y, 1 - parts.y - parts.z, parts.z), 0);
}

// What the pixel showed in the last picture, held to what its neighbours now make likely (Salvi,
// "An excursion in temporal supersampling", 2016).
vec3 reproject(ivec2 pixel, inout float weight) {
  vec3 sum = vec3(0), squares = vec3(0);
  [[unroll]] for (int i = 0; i < 9; i++) {
    vec3 color =
        split_color(unpack_sample(frame.colors.at[index_of(pixel + ivec2(i % 3, i / 3) - 1)]));
    sum += color / 9;
    squares += color * color / 9;
  }
  uint index = index_of(pixel);
  vec2 motion = vec2(frame.motions.at[2 * index], frame.motions.at[2 * index + 1]),
       was = pixel - motion;
  float haste = min(length(motion) / 4, 1);
  vec3 leeway = sqrt(max(squares - sum * sum, 0)) * mix(2.2, 1.2, haste) + 1e-3;
  weight *=
      clamp(was, vec2(-0.5), vec2(camera.width, camera.height) - 0.5) == was ? 1 - 0.1 * haste : 0;
  return join_color(clamp(split_color(max(history_at(was), 0)), sum - leeway, sum + leeway));
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (pixel.x >= camera.width || pixel.y >= camera.height) return;
  uint index = index_of(pixel);
  float weight = frame.history_weight;
  vec3 earlier =
      frame.reprojects != 0 ? reproject(pixel, weight) : unpack_color(frame.history.at[index]);
  vec3 color = mix(unpack_sample(frame.colors.at[index]), earlier, weight);
  frame.blended.at[index] = pack_color(color);
  if (frame.finishes == 0) return;
  color = mix(1.055 * pow(color, vec3(1 / 2.4)) - 0.055, 12.92 * color,
              lessThan(color, vec3(0.0031308)));
  // Half a step of dither keeps bands out of the sky.
  frame.pixels.at[index] = packUnorm4x8(vec4(color + (dither_at(pixel, 0).x - 0.5) / 255, 1));
}
