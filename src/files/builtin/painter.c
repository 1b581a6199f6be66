// Paints textures and their normal maps: strokes and leaves on a clear ground, and solid surfaces.
#include "builtin/painter.h"

#include "builtin/noise.h"

#include <stdlib.h>

#define BLEED 3.0 // pixels that a shape's colour, and its shade on others, reach past its edge

static void set_pixel(uint8_t *pixel, fol_vec3 color, double alpha) {
  const double parts[4] = {color.x, color.y, color.z, alpha * 255};
  for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)FOL_CLAMP(parts[i] + 0.5, 0, 255);
}

static inline void set_normal(uint8_t *pixel, double right, double up) {
  float x = (float)right, y = (float)up, scale = 127.5f / sqrtf(x * x + y * y + 1);
  const float parts[3] = {x * scale, y * scale, scale};
  for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)(parts[i] + 128);
  pixel[3] = UINT8_MAX;
}

static uint8_t *pixel_at(fol_image image, uint32_t column, uint32_t row) {
  return &image.pixels[((size_t)row * image.width + column) * 4];
}

static fol_image add_image(fol_builder *builder, uint32_t size, const uint8_t fill[4]) {
  fol_image image = {malloc((size_t)size * size * 4), size, size};
  if (!image.pixels || !fol_push(&builder->images, image)) {
    free(image.pixels);
    builder->out_of_memory = true;
    return (fol_image){0};
  }
  for (size_t i = 0; i < (size_t)size * size; i++) memcpy(&image.pixels[i * 4], fill, 4);
  return image;
}

fol_painting fol_begin_painted_part(fol_builder *builder, fol_material material, uint32_t size,
                                    fol_vec3 ground) {
  material.texture = (uint32_t)builder->images.count;
  material.normal_map = material.texture + 1;
  fol_begin_part(builder, material);
  uint8_t clear[4], flat[4];
  set_pixel(clear, ground, 0);
  set_normal(flat, 0, 0);
  fol_image color = add_image(builder, size, clear);
  fol_image normals = add_image(builder, size, flat);
  return builder->out_of_memory ? (fol_painting){0} : (fol_painting){color, normals};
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

typedef float channels __attribute__((vector_size(16)));
typedef int32_t whole_channels __attribute__((vector_size(16)));

// What a shape is like at one point.
typedef struct dab {
  double depth; // how far inside the shape it is
  channels color;
  double along, across; // the tilt of its normal
} dab;

// Lays `color` over a pixel whose centre is `depth` pixels inside a shape. True if the pixel now
// belongs to the shape. The channels of `color` are from 0 to 255.
static inline bool cover_pixel(uint8_t *pixel, channels color, float depth) {
  float cover = FOL_CLAMP(depth + 0.5f, 0.0f, 1.0f);
  float alpha = cover + (float)pixel[3] * (1.0f / 255) * (1 - cover);
  float near = FOL_MIN(1 + depth * (float)(1 / BLEED), 1.0f);
  channels under =
      __builtin_convertvector((whole_channels){pixel[0], pixel[1], pixel[2], 0}, channels);
  under += (color * 0.6f - under) * (0.25f * near * near * (3 - 2 * near));
  under += (color - under) * ((cover + 1e-20f) / (alpha + 1e-20f));
  whole_channels bytes = __builtin_convertvector(under + 0.5f, whole_channels);
  for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)bytes[i];
  pixel[3] = (uint8_t)(alpha * 255 + 0.5f);
  return cover >= alpha / 2;
}

static inline channels channels_of(fol_vec3 color) {
  return (channels){(float)FOL_CLAMP(color.x, 0, 255), (float)FOL_CLAMP(color.y, 0, 255),
                    (float)FOL_CLAMP(color.z, 0, 255)};
}

// A shape along a line. `at` is given a point, and gives a depth, in units of the line's length,
// with x along it and y across.
typedef struct brush {
  fol_vec3 from, to;
  double reach; // of the shape from the line, as a share of the image
  dab (*at)(const void *shape, double x, double y);
  const void *shape;
} brush;

static uint32_t clip(double pixels, double size) { return (uint32_t)FOL_CLAMP(pixels, 0, size); }

// Inlined, so that each shape's `at` is too.
__attribute__((always_inline)) static inline void paint(fol_painting painting, const brush *tool) {
  double size = painting.color.width, margin = tool->reach * size + BLEED + 1;
  fol_vec3 from = {tool->from.x * size, (1 - tool->from.y) * size, 0};
  fol_vec3 to = {tool->to.x * size, (1 - tool->to.y) * size, 0};
  uint32_t left = clip(FOL_MIN(from.x, to.x) - margin, size);
  uint32_t right = clip(FOL_MAX(from.x, to.x) + margin, size);
  uint32_t top = clip(FOL_MIN(from.y, to.y) - margin, size);
  uint32_t bottom = clip(FOL_MAX(from.y, to.y) + margin, size);
  double length = fol_length(fol_sub(to, from));
  fol_vec3 way = fol_normalize(fol_sub(to, from)), axis = fol_scale(way, 1 / length);
  // Along a row, the band within the margin of the line is this wide either side of it.
  double slant = fabs(way.y) > 1e-6 ? way.x / way.y : 0,
         half = fabs(way.y) > 1e-6 ? margin / fabs(way.y) : INFINITY;
  for (uint32_t row = top; row < bottom; row++) {
    double middle = from.x + (row + 0.5 - from.y) * slant;
    uint32_t end = FOL_MIN(right, clip(middle + half + 0.5, size));
    for (uint32_t column = FOL_MAX(left, clip(middle - half + 0.5, size)); column < end; column++) {
      fol_vec3 offset = {column + 0.5 - from.x, row + 0.5 - from.y, 0};
      double across = fol_cross(axis, offset).z;
      dab it = tool->at(tool->shape, fol_dot(axis, offset), across);
      if (it.depth * length > -BLEED &&
          cover_pixel(pixel_at(painting.color, column, row), it.color, (float)(it.depth * length)))
        set_normal(pixel_at(painting.normals, column, row), it.along * way.x - it.across * way.y,
                   -(it.along * way.y + it.across * way.x));
    }
  }
}

typedef struct stroke {
  double from_radius, to_radius;
  channels color;
} stroke;

static inline dab stroke_at(const void *shape, double x, double y) {
  const stroke *line = shape;
  double t = FOL_CLAMP(x, 0, 1), radius = line->from_radius * (1 - t) + line->to_radius * t;
  double away = sqrt((x - t) * (x - t) + y * y), bulge = 0.6 / FOL_MAX(FOL_MAX(away, radius), 1e-9);
  return (dab){radius - away, line->color, (x - t) * bulge, y * bulge};
}

void fol_paint_stroke(fol_painting painting, fol_vec3 from, fol_vec3 to, double from_radius,
                      double to_radius, fol_vec3 color) {
  double length = fol_length(fol_sub(to, from));
  stroke line = {from_radius / length, to_radius / length, channels_of(color)};
  paint(painting, &(brush){from, to, FOL_MAX(from_radius, to_radius), stroke_at, &line});
}

// Half the width of a leaf that is widest near its base, where that is 1.
static double ovate(double t) { return 2.32 * sqrt(t) * (1 - t) * (1 + 0.35 * t); }

static dab leaf_at(const void *shape, double x, double y) {
  const fol_leaf *leaf = shape;
  double t = FOL_CLAMP(x, 0, 1);
  // Lobes and veins both sweep towards the tip.
  double sweep = (t - 0.7 * fabs(y)) * (leaf->lobes ? leaf->lobes : 6);
  double gap = fabs(2 * (sweep - floor(sweep)) - 1);
  double edge = leaf->width / 2 * (ovate(t) * (1 - leaf->blunt) + ovate(1 - t) * leaf->blunt);
  double veins = fol_ease(0.025, 0, fabs(y)) + 0.4 * fol_ease(0.2, 0, gap);
  // It is creased along its midrib, and curls down at the tip.
  return (dab){edge * (1 - leaf->cut * gap * gap) - fabs(y) - fabs(x - t),
               channels_of(fol_scale(leaf->color, 0.94 + 0.08 * t + 0.14 * veins)),
               leaf->tilt.x + 0.5 * (t - 0.5), leaf->tilt.y + (y > 0 ? -0.25 : 0.25) + y};
}

void fol_paint_leaf(fol_painting painting, const fol_leaf *leaf) {
  double reach = 0.55 * leaf->width * fol_length(fol_sub(leaf->tip, leaf->base));
  paint(painting, &(brush){leaf->base, leaf->tip, reach, leaf_at, leaf});
}

void fol_begin_solid_part(fol_builder *builder, fol_texture *texture, uint32_t size) {
  fol_painting painting =
      fol_begin_painted_part(builder, fol_matt(FOL_WHITE, 0.9f), size, FOL_WHITE);
  float *heights = calloc((size_t)size * size, sizeof *heights);
  if (!heights) builder->out_of_memory = true;
  for (uint32_t row = 0; !builder->out_of_memory && row < size; row++)
    for (uint32_t column = 0; column < size; column++) {
      fol_texel texel = texture((column + 0.5) / size, (row + 0.5) / size);
      set_pixel(pixel_at(painting.color, column, row), texel.color, 1);
      heights[row * size + column] = (float)(texel.height * size / 2);
    }
  for (size_t row = 0; !builder->out_of_memory && row < size; row++) {
    const float *line = heights + row * size, *above = heights + (row + size - 1) % size * size,
                *below = heights + (row + 1) % size * size;
    for (uint32_t column = 0; column < size; column++)
      set_normal(pixel_at(painting.normals, column, (uint32_t)row),
                 line[(column + size - 1) % size] - line[(column + 1) % size],
                 below[column] - above[column]);
  }
  free(heights);
}
