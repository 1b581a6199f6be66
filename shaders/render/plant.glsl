// The surface of a plant, at the point of one of its triangles that a pixel sees.
#ifndef FOLIAGE_RENDER_PLANT_GLSL
#define FOLIAGE_RENDER_PLANT_GLSL

#include "render/light.glsl"
#include "render/triangle.glsl"

struct plant_point {
  mat3 corners, details;
  vec3 weights;
  float area; // of the pixel, in details
};

// The weights of the corners where a ray meets their plane. The rasterisers snap corners, so it may
// pass just outside a thin triangle.
vec3 weights_at(mat3 corners, vec3 ray) {
  vec3 first = corners[1] - corners[0], second = corners[2] - corners[0];
  vec3 across = cross(ray, second);
  float determinant = dot(first, across);
  vec2 later = vec2(-dot(corners[0], across), dot(ray, cross(first, corners[0]))) /
               (determinant != 0 ? determinant : 1e-20);
  vec3 weights = clamp(vec3(1 - later.x - later.y, later), 1e-9, 1e9);
  return weights / (weights.x + weights.y + weights.z);
}

vec3 face_of(mat3 corners) { return cross(corners[1] - corners[0], corners[2] - corners[0]); }

// Along the triangle, the ways that u grows and v falls.
vec3 bend_normal(vec3 normal, vec3 bump, plant_point point) {
  vec3 first = point.corners[1] - point.corners[0], second = point.corners[2] - point.corners[0];
  vec2 a = point.details[1].xy - point.details[0].xy, b = point.details[2].xy - point.details[0].xy;
  float hand = a.x * b.y < a.y * b.x ? -1 : 1;
  vec3 along_u = (first * b.y - second * a.y) * hand,
       against_v = (first * b.x - second * a.x) * hand;
  return unit_or_up(normal * bump.z + unit_or_up(along_u - normal * dot(along_u, normal)) * bump.x +
                    unit_or_up(against_v - normal * dot(against_v, normal)) * bump.y);
}

// No two plants are quite the same green.
vec3 tint_of(piece it) {
  vec2 chance = 2 * chances_of(it.seed ^ 0x51u).xy - 1;
  return (1 + 0.14 * chance.x) * (1 + chance.y * vec3(0.12, 0, -0.06)) *
         mix(it.figure.tints[0], it.figure.tints[1], fol_variation(it.plant));
}

// A mesh and an impostor both read a colour, a normal and a roughness from textures.
surface textured_surface(uint kind, piece it, plant_point point, vec3 ray, ivec2 pixel) {
  uint paint_index = it.figure.first;
  vec3 detail = point.details * point.weights, normal = vec3(0), color = vec3(1);
  if (kind == FOL_MESH) {
    color = vec3(0);
    [[unroll]] for (uint i = 0; i < 3; i++) {
      fol_model_vertex vertex = frame.vertices.at[mesh_vertex(it, i)];
      normal += vertex.normal * point.weights[i];
      color += vertex.color * point.weights[i];
      paint_index = vertex.paint & FOL_PAINT_MASK;
    }
  } else {
    impostor_view view = billboard_view(billboard_facing(it), it.figure.frames, pixel,
                                        billboard_pattern(it), it.seed);
    uint depths = frame.paints.at[paint_index].normal_map;
    float mip = round(billboard_mip(depths, point.area, it.figure.frames));
    detail = abs(billboard_hit(view, detail, it.figure.frames, depths, mip));
    point.area = min(point.area / 4, 1.0 / 256) / (it.figure.frames * it.figure.frames);
  }
  fol_paint paint = frame.paints.at[paint_index];
  color *= from_srgb(sample_texture(paint.texture, detail.xy, point.area, vec4(1)).rgb);
  vec3 bump =
      2 * sample_texture(paint.normal_map, detail.xy, point.area, vec4(0.5, 0.5, 1, 1)).xyz - 1;
  vec3 finish = sample_texture(paint.roughness_map, detail.xy, point.area, vec4(1)).xyz;
  normal = fol_plant_normal(it.plant, kind == FOL_MESH ? unit_or_up(normal) : bump);
  if (kind == FOL_MESH) {
    vec3 face = face_of(point.corners);
    float side = paint.rounded == 0 && dot(face, ray) * dot(face, normal) > 0 ? -1 : 1;
    normal =
        side * (paint.normal_map == FOL_UNTEXTURED ? normal : bend_normal(normal, bump, point));
    finish.xz = vec2(paint.translucency, paint.ground_normal);
  }
  return surface(paint.color * color * tint_of(it),
                 mix(normal, fol_ground_normal(it.plant), finish.z), paint.roughness * finish.y,
                 finish.x, 1, 1);
}

// Its colour is that of a meadow before meadow_tint().
surface blade_surface(piece it, blade made, plant_point point, vec3 ray) {
  fol_paint paint = frame.paints.at[it.figure.first];
  vec2 at = (point.details * point.weights).xy;
  vec3 along = normalize(made.start + made.bend * (1.2 * at.y)),
       normal = unit_or_up(cross(made.side, along));
  normal = normalize((dot(normal, ray) > 0 ? -normal : normal) + made.side * (0.6 * at.x));
  float rise = dot(point.corners * point.weights - made.base, fol_ground_normal(it.plant)) /
               (it.figure.height * it.plant.scale);
  vec3 color = paint.color * tint_of(it) * (0.7 + 0.5 * made.chances.y) *
               mix(vec3(0.75, 0.88, 1), vec3(1.1, 1.02, 1), made.chances.w);
  float dry = made.chances.x > 0.95 ? 0.8 : 0.4 * made.chances.x * at.y * at.y,
        height = smoothstep(0, 0.7, rise);
  color = mix(color, vec3(1.5, 1.25, 0.6) * color.g, dry) *
          mix(vec3(0.5, 0.62, 0.55), vec3(1.12, 1.18, 1.1), at.y);
  return surface(color,
                 mix(normal, fol_ground_normal(it.plant), paint.ground_normal != 0 ? 0.45 : 0),
                 0.65 * paint.roughness, min(1.35 * paint.translucency, 1), mix(0.28, 1.1, height),
                 mix(0.2, 1, height));
}

#endif
