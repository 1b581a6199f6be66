// Shades each pixel once, from what the visibility buffer says that it sees.
#version 460

#include "render/guides.glsl"
#include "render/plant.glsl"
#include "render/shadow.glsl"
#include "render/terrain.glsl"

layout(local_size_x = FOL_PIXEL_GROUP, local_size_y = FOL_PIXEL_GROUP) in;

const uint no_kind = FOL_KINDS;

struct sight {
  uint kind, batch, instance;
  surface plant;
  vec3 ground_normal;
  fol_draping image;
  float groundness; // 1 on the ground; far blades become it, so that no ring shows where they end
  float height;     // of the plant
  vec3 moved;       // since the last picture, by the wind
  float doubt;      // metres that an impostor may lie inside the solid that it stands for
};

plant_point point_on(uint kind, piece it, vec3 ray, float depth, out vec3 moved, out blade made) {
  plant_point point;
  mat3 earlier;
  // The frame before comes first, so that this one's corners are left.
  for (int moment = int(frame.tracks_motion & frame.windy); moment >= 0; moment--) {
    fol_sway sway = sway_of(it, moment);
    earlier = point.corners;
    if (kind == FOL_BLADES) made = blade_of(it, sway);
    [[unroll]] for (uint i = 0; i < 3; i++) {
      corner own = kind == FOL_BLADES ? blade_corner(it, made, i) : corner_of(kind, it, sway, i);
      point.corners[i] = own.position;
      point.details[i] = own.detail;
    }
  }
  point.weights = weights_at(point.corners, ray);
  moved = (frame.tracks_motion & frame.windy) != 0 ? (point.corners - earlier) * point.weights
                                                   : vec3(0);
  float pixel = pixel_width(depth);
  point.area = pixel * pixel * length(face_of(point.details)) /
               max(abs(dot(face_of(point.corners), ray)), 1e-12);
  return point;
}

void see_triangle(uint id, ivec2 pixel, vec3 ray, float depth, inout sight seen) {
  uint figure = figure_of(id, 0, frame.first_figure[FOL_KINDS]);
  uint kind = uint(figure >= frame.first_figure[1]) + uint(figure >= frame.first_figure[2]) +
              uint(figure >= frame.first_figure[3]);
  piece it = piece_in(kind, figure, id - camera.first_ids.at[figure]);
  blade made;
  plant_point point = point_on(kind, it, ray, depth, seen.moved, made);
  seen.kind = kind;
  seen.batch = it.figure.batch;
  seen.instance = it.instance;
  if (kind == FOL_GROUND_MESH) {
    float flat_sign = frame.meshes.at[it.figure.first].ground.flat_sign;
    seen.ground_normal = unit_or_up(flat_sign == 0 ? point.details * point.weights
                                                   : flat_sign * face_of(point.corners));
    seen.image = frame.meshes.at[it.figure.first].image;
    return;
  }
  seen.ground_normal = fol_ground_normal(it.plant);
  if (kind == FOL_BILLBOARD) seen.doubt = 0.2 * it.figure.radius * it.plant.scale;
  seen.height = it.figure.height * it.plant.scale;
  seen.groundness = kind == FOL_BLADES ? blades_gone(foot_of(it), it.figure.range) : 0;
  seen.plant = kind == FOL_BLADES ? blade_surface(it, made, point, ray)
                                  : textured_surface(kind, it, point, ray, pixel);
}

// A blade takes the image of the first heightfield that is under it and has one.
fol_draping image_under(vec3 position) {
  for (uint i = 0; i < frame.field_count; i++) {
    fol_draping image = frame.fields.at[i].image;
    vec2 uv = image.placing.xy + position.xz * image.placing.zw;
    if (image.texture != FOL_UNTEXTURED && clamp(uv, 0, 1) == uv) return image;
  }
  return fol_draping(vec4(0), FOL_UNTEXTURED);
}

// What is in a shadow map is looked up a little off its own surface.
shading shadow_on(sight seen, vec3 position, vec4 dither) {
  float thin = seen.plant.translucency;
  vec3 clear = seen.kind == FOL_GROUND_MESH ? seen.ground_normal
                                            : unit_or_up(mix(seen.plant.normal, frame.sun, thin));
  if (seen.kind == no_kind || seen.kind == FOL_BLADES) clear = vec3(0);
  return plant_shadow(position + frame.sun * (seen.doubt * max(1 - 4 * thin, 0)), clear, dither);
}

// The ground, or a blade on its way to becoming it.
surface on_the_ground(sight seen, vec3 position, float depth, cover grown, float dither) {
  bool is_blade = seen.kind == FOL_BLADES;
  float width = pixel_width(depth) *
                inversesqrt(max(abs(dot(seen.ground_normal, normalize(position))), 0.05));
  patches here = patches_at(position, seen.ground_normal, width, dither, seen.groundness > 0);
  surface ground = ground_surface(position, seen.ground_normal, here, grown, is_blade);
  drape(is_blade ? image_under(position) : seen.image, position, seen.ground_normal, width, here,
        ground);
  seen.plant.albedo *= meadow_tint(here);
  return mix_surfaces(seen.plant, ground, seen.groundness);
}

// The share that crowns and the pixel's neighbours leave. Blades allow for one another already.
float sky_over(sight seen, surface at, ivec2 pixel, vec3 position, float depth, cover grown,
               vec4 dither) {
  bool is_blade = seen.kind == FOL_BLADES;
  float under = (1 - smoothstep(1.5, 5, seen.height)) *
                (1 - smoothstep(0.85, 1, length(position) / frame.canopy_range));
  vec3 facing =
      is_blade ? seen.ground_normal : unit_or_up(at.normal - normalize(position) * at.translucency);
  return (1 - 0.3 * under * grown.canopy.a) *
         mix(openness_at(pixel, position, facing, depth, dither), 1, is_blade ? 0.4 : 0);
}

vec3 shade(ivec2 pixel, uint id, vec3 ray, float depth, out vec3 moved) {
  vec3 position = ray * depth, towards = normalize(ray);
  vec4 dither = dither_at(pixel, camera.dither + 0x5bd1u);
  sight seen = sight(no_kind, FOL_NO_BATCH, 0, surface(vec3(0), vec3(0), 1, 0, 1, 1), vec3(0, 1, 0),
                     fol_draping(vec4(0), FOL_UNTEXTURED), 1, 0, vec3(0), 0);
  if (id >= FOL_FIRST_FIELD + frame.field_count) {
    see_triangle(id, pixel, ray, depth, seen);
  } else if (id >= FOL_FIRST_FIELD) {
    seen.ground_normal = field_normal(id - FOL_FIRST_FIELD, position);
    seen.image = frame.fields.at[id - FOL_FIRST_FIELD].image;
  }
  moved = seen.moved;
  if (id == FOL_SKY) return tone_map(background(towards));

  cover grown = cover_at(position, dither.w);
  shading shadow = shadow_on(seen, position, dither);
  if (seen.kind == FOL_BLADES && shadow.has_blades) seen.plant.sunlit = 1;
  surface at = seen.kind == FOL_MESH || seen.kind == FOL_BILLBOARD
                   ? seen.plant
                   : on_the_ground(seen, position, depth, grown, dither.z);
  at.openness *= sky_over(seen, at, pixel, position, depth, grown, dither);
  shadow.sun *= terrain_shadow(pixel, depth);
  vec3 color =
      tone_map(through_haze(light_surface(at, towards, shadow.sun), towards, length(position)));
  return with_guides(color, position, seen.ground_normal, seen.batch, seen.instance,
                     pixel_width(depth), dither.w);
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (pixel.x >= camera.width || pixel.y >= camera.height) return;
  uint index = pixel.y * camera.width + pixel.x;
  uint64_t seen = frame.visibility.at[index];
  vec3 ray = ray_through(pixel), moved;
  float depth = min(depth_of(seen), 1e9);
  frame.colors.at[index] = pack_sample(shade(pixel, uint(seen), ray, depth, moved));
  if (frame.tracks_motion == 0) return;
  vec4 earlier = vec4(ray * depth - moved, 1);
  vec3 was = earlier * mat3x4(frame.earlier[0], frame.earlier[1], frame.earlier[2]);
  vec2 motion = pixel + 0.5 + vec2(frame.jitter_x, frame.jitter_y) - was.xy / max(was.z, 1e-6);
  frame.motions.at[2 * index] = motion.x;
  frame.motions.at[2 * index + 1] = motion.y;
}
