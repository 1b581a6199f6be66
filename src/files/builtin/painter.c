// Paints textures: strokes and leaves on a clear ground, and bark.
#include "builtin/painter.h"

#include "builtin/noise.h"

#include <stdlib.h>

#define BLEED 2.0 // pixels that a shape's colour reaches under the clear ground round it

static void set_pixel(uint8_t *pixel, fol_vec3 color, double alpha) {
  const double channels[4] = {color.x, color.y, color.z, alpha * 255};
  for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)FOL_CLAMP(channels[i] + 0.5, 0, 255);
}

static uint8_t *pixel_at(fol_image image, uint32_t column, uint32_t row) {
  return &image.pixels[((size_t)row * image.width + column) * 4];
}

fol_image fol_begin_painted_part(fol_builder *builder, fol_material material, uint32_t size,
                                 fol_vec3 ground) {
  material.texture = (uint32_t)builder->images.count;
  fol_begin_part(builder, material);
  fol_image image = {malloc((size_t)size * size * 4), size, size};
  if (!image.pixels || !fol_push(&builder->images, image)) {
    free(image.pixels);
    builder->out_of_memory = true;
    return (fol_image){0};
  }
  for (size_t i = 0; i < (size_t)size * size; i++) set_pixel(&image.pixels[i * 4], ground, 0);
  return image;
}

fol_material fol_cutout(float roughness, float translucency) {
  fol_material material = fol_matt(FOL_WHITE, roughness);
  material.alpha_cutoff = 0.5f;
  material.translucency = translucency;
  return material;
}

fol_vec3 fol_bearing(double degrees) {
  return (fol_vec3){fol_sin_degrees(degrees), fol_cos_degrees(degrees), 0};
}

// Lays `color` over a pixel whose centre is `depth` pixels inside a shape.
static void cover_pixel(uint8_t *pixel, fol_vec3 color, double depth) {
  if (depth < -BLEED) return;
  double cover = FOL_CLAMP(depth + 0.5, 0, 1), alpha = cover + pixel[3] / 255.0 * (1 - cover);
  fol_vec3 under = {pixel[0], pixel[1], pixel[2]};
  set_pixel(pixel, alpha > 0 ? fol_blend(under, color, cover / alpha) : color, alpha);
}

// A shape along a line. `depth` is given a point in units of the line's length, with x along it
// and y across. It returns how far inside the shape that is, and sets the colour there.
typedef struct brush {
  fol_vec3 from, to;
  double reach; // of the shape from the line, as a share of the image
  double (*depth)(const void *shape, double x, double y, fol_vec3 *color);
  const void *shape;
} brush;

static uint32_t clip(double pixels, double size) { return (uint32_t)FOL_CLAMP(pixels, 0, size); }

static void paint(fol_image image, const brush *tool) {
  double size = image.width, margin = tool->reach * size + BLEED + 1;
  fol_vec3 from = {tool->from.x * size, (1 - tool->from.y) * size, 0};
  fol_vec3 to = {tool->to.x * size, (1 - tool->to.y) * size, 0};
  uint32_t left = clip(FOL_MIN(from.x, to.x) - margin, size);
  uint32_t right = clip(FOL_MAX(from.x, to.x) + margin, size);
  uint32_t top = clip(FOL_MIN(from.y, to.y) - margin, size);
  uint32_t bottom = clip(FOL_MAX(from.y, to.y) + margin, size);
  double length = fol_length(fol_sub(to, from));
  fol_vec3 axis = fol_scale(fol_normalize(fol_sub(to, from)), 1 / length);
  for (uint32_t row = top; row < bottom; row++)
    for (uint32_t column = left; column < right; column++) {
      fol_vec3 offset = {column + 0.5 - from.x, row + 0.5 - from.y, 0}, color;
      double across = fol_cross(axis, offset).z;
      if (fabs(across) * length > margin) continue;
      double depth = tool->depth(tool->shape, fol_dot(axis, offset), across, &color);
      cover_pixel(pixel_at(image, column, row), color, depth * length);
    }
}

typedef struct stroke {
  double from_radius, to_radius;
  fol_vec3 color;
} stroke;

static double stroke_depth(const void *shape, double x, double y, fol_vec3 *color) {
  const stroke *line = shape;
  double t = FOL_CLAMP(x, 0, 1);
  *color = line->color;
  return line->from_radius * (1 - t) + line->to_radius * t - sqrt((x - t) * (x - t) + y * y);
}

void fol_paint_stroke(fol_image image, fol_vec3 from, fol_vec3 to, double from_radius,
                      double to_radius, fol_vec3 color) {
  double length = fol_length(fol_sub(to, from));
  stroke line = {from_radius / length, to_radius / length, color};
  paint(image, &(brush){from, to, FOL_MAX(from_radius, to_radius), stroke_depth, &line});
}

static double leaf_depth(const void *shape, double x, double y, fol_vec3 *color) {
  const fol_leaf *leaf = shape;
  double t = FOL_CLAMP(x, 0, 1), half_width = leaf->width / 2;
  // Lobes and veins both sweep towards the tip.
  double sweep = (t - 0.7 * fabs(y)) * (leaf->lobes ? leaf->lobes : 6);
  double gap = fabs(2 * (sweep - floor(sweep)) - 1);
  double edge = half_width * 2.6 * sqrt(t) * (1 - t) * (1 + 0.35 * t) / 1.12;
  // One half is darker, as if the leaf were creased along its pale midrib.
  double shade = (y > 0 ? 1.04 : 0.92) + 0.1 * t - 0.07 * gap;
  *color = fol_scale(leaf->color, shade + 0.16 * fol_ease(0.03, 0, fabs(y)));
  return edge * (1 - leaf->cut * gap * gap) - fabs(y) - fabs(x - t);
}

void fol_paint_leaf(fol_image image, const fol_leaf *leaf) {
  double reach = 0.55 * leaf->width * fol_length(fol_sub(leaf->tip, leaf->base));
  paint(image, &(brush){leaf->base, leaf->tip, reach, leaf_depth, leaf});
}

void fol_paint_all(fol_image image, fol_vec3 (*shader)(double u, double v)) {
  for (uint32_t row = 0; row < image.height; row++)
    for (uint32_t column = 0; column < image.width; column++)
      set_pixel(pixel_at(image, column, row),
                shader((column + 0.5) / image.width, (row + 0.5) / image.height), 1);
}

static fol_vec3 bark_color(double u, double v) {
  double ridge = fol_ease(0, 0.35, fabs(fol_tiling_noise(1, u, v, 16, 2, 3)));
  double grain = fol_tiling_noise(2, u, v, 64, 32, 1);
  fol_vec3 color = fol_blend((fol_vec3){72, 62, 52}, (fol_vec3){136, 126, 110}, ridge);
  return fol_scale(color, 1 + 0.18 * grain);
}

void fol_begin_bark(fol_builder *builder, fol_vec3 tint) {
  fol_material bark = fol_matt(tint, 0.9f);
  fol_paint_all(fol_begin_painted_part(builder, bark, 256, FOL_WHITE), bark_color);
}
