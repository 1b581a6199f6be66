// Where a picture is seen from: the camera's lens, the sun's light, and its cascades of shadow.
#include "render/renderer.h"

#define NEAREST_CASCADE 12.0 // metres that it reaches
#define FARTHEST_SHADOW 30e3

static void set_row(float row[4], fol_vec3 along, double offset) {
  fol_store_floats(row, along);
  row[3] = (float)offset;
}

// Straight up or down, east is to the right.
static fol_vec3 right_of(fol_vec3 forward) {
  fol_vec3 right = fol_normalize(fol_cross(forward, (fol_vec3){0, 1, 0}));
  return fol_length(right) > 0 ? right : (fol_vec3){1, 0, 0};
}

static double eased(double from, double to, double value) {
  double share = FOL_CLAMP((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

static fol_vec3 blend(fol_vec3 from, fol_vec3 to, double share) {
  return fol_add(from, fol_scale(fol_sub(to, from), share));
}

// A low sun is redder through its longer path, and warms the horizon. The eye makes up some of
// the light that it loses.
static fol_vec3 set_light(fol_frame *frame, fol_sun sun) {
  double level = fol_cos_degrees(sun.elevation), rise = fol_sin_degrees(sun.elevation);
  fol_vec3 towards = {level * fol_sin_degrees(sun.azimuth), rise,
                      -level * fol_cos_degrees(sun.azimuth)};
  double path = 1 / (FOL_MAX(rise, 0) + 0.08), day = 0.04 + 0.96 * eased(-0.18, 0.25, rise);
  fol_store_floats(frame->sun, towards);
  fol_store_floats(
      frame->sunlight,
      fol_scale((fol_vec3){exp(-0.035 * path), exp(-0.08 * path), exp(-0.18 * path)},
                3.5 * eased(-0.01, 0.04, rise) * sqrt(1.1 / (0.5 + FOL_MAX(rise, 0)))));
  fol_store_floats(frame->zenith, fol_scale((fol_vec3){0.075, 0.22, 0.6}, day));
  fol_store_floats(frame->horizon,
                   fol_scale(blend((fol_vec3){0.85, 0.66, 0.56}, (fol_vec3){0.58, 0.72, 0.9},
                                   eased(0, 0.3, rise)),
                             day));
  return towards;
}

// A sequence that is even at any length (Roberts' R2), and starts at the pixel's centre.
void fol_jitter_camera(fol_frame *frame, uint32_t sample_index) {
  fol_lens *lens = &frame->lenses[0];
  frame->jitter_x = (float)remainder(sample_index * 0.7548776662466927, 1);
  frame->jitter_y = (float)remainder(sample_index * 0.5698402909980532, 1);
  lens->dither = sample_index;
  fol_vec3 forward = fol_vec3_of_floats(frame->forward), right = fol_vec3_of_floats(frame->right),
           down = fol_vec3_of_floats(frame->down);
  double half_width = lens->width / 2.0, half_height = lens->height / 2.0;
  set_row(lens->x,
          fol_add(fol_scale(right, half_width / fol_dot(right, right)),
                  fol_scale(forward, half_width - frame->jitter_x)),
          0);
  set_row(lens->y,
          fol_add(fol_scale(down, half_height / fol_dot(down, down)),
                  fol_scale(forward, half_height - frame->jitter_y)),
          0);
  set_row(lens->w, forward, 0);
  set_row(lens->depth, forward, 0);
}

// A pixel wider each way than the lens, for jitter. The camera's has no plane of depth.
static fol_view view_of(const fol_lens *lens, const fol_picture_def *def, bool shadow) {
  fol_view view = fol_default_view(def->camera.eye);
  view.shadow = shadow;
  if (!shadow) view.lod_scale = lens->spread;
  for (size_t i = 0; i < 4 && def->culling; i++) {
    float *column = &view.view_projection[4 * i];
    column[0] = (2 * lens->x[i] - (float)lens->width * lens->w[i]) / (float)(lens->width + 2);
    column[1] = (2 * lens->y[i] - (float)lens->height * lens->w[i]) / (float)(lens->height + 2);
    column[2] = shadow ? lens->depth[i] + (1 - lens->farthest) * lens->w[i] : 0;
    column[3] = lens->w[i];
  }
  return view;
}

// Around all that the camera sees within `reach`. Its size depends on no position or bearing, and
// it slides by whole texels of a grid that is fixed to the world, so shadows keep still. Returns
// its centre.
static fol_vec3 aim_cascade(const fol_frame *frame, const fol_picture_def *def, fol_vec3 sun,
                            double reach, fol_lens *lens) {
  double tangent = fol_sin_degrees(def->camera.fov / 2) / fol_cos_degrees(def->camera.fov / 2) *
                   hypot(1, (double)def->width / def->height);
  double cosine = 1 / hypot(1, tangent);
  double ahead = reach * (tangent > 1 ? cosine : 0.5 / cosine),
         radius = 1.08 * (tangent > 1 ? ahead * tangent : ahead);
  fol_vec3 center = fol_scale(fol_vec3_of_floats(frame->forward), ahead), axes[2] = {right_of(sun)};
  axes[1] = fol_cross(sun, axes[0]);
  double texel = 2 * radius / def->shadow_size;
  *lens = (fol_lens){.w = {0, 0, 0, 1},
                     .width = def->shadow_size,
                     .height = def->shadow_size,
                     .texel = (float)texel,
                     .farthest = (float)(radius - fol_dot(center, sun))};
  for (int i = 0; i < 2; i++) {
    double eye = fol_dot(fol_vec3_of(def->camera.eye), axes[i]) / texel;
    double corner = floor(eye + (fol_dot(center, axes[i]) - radius) / texel);
    set_row(i ? lens->y : lens->x, fol_scale(axes[i], 1 / texel), eye - corner);
    *(i ? &lens->corner_y : &lens->corner_x) = (int32_t)fmod(corner, 0x1p30);
  }
  set_row(lens->depth, fol_scale(sun, -1), 0);
  return center;
}

// In motion the far cascades take turns, since what they show moves by less than a texel. One that
// rests is seen from the new eye. Returns whether to draw it.
static bool take_turn(fol_renderer *renderer, const fol_picture_def *def, uint32_t index,
                      fol_vec3 center) {
  static const uint32_t periods[FOL_CASCADES] = {1, 2, 4, 16}, turns[FOL_CASCADES] = {0, 0, 1, 3};
  fol_cascade *kept = &renderer->cascades[index];
  fol_lens *lens = &renderer->frame.lenses[1 + index];
  const float terms[] = {def->sun.azimuth, def->sun.elevation, lens->texel, (float)lens->width};
  fol_cascade now = {fol_hash_bytes(renderer->cast.revision, terms, sizeof terms), *lens,
                     fol_vec3_of(def->camera.eye), center};
  now.center = fol_add(now.eye, center);
  if (!def->moving || now.key != kept->key ||
      renderer->last.count % periods[index] == turns[index] ||
      fol_length(fol_sub(now.center, kept->center)) > 0.03 * lens->texel * lens->width) {
    *kept = now;
    return true;
  }
  *lens = kept->lens;
  float *rows[] = {lens->x, lens->y, lens->depth};
  for (int i = 0; i < 3; i++)
    rows[i][3] += (float)fol_dot(fol_sub(now.eye, kept->eye), fol_vec3_of_floats(rows[i]));
  return false;
}

static fol_view aim_camera(fol_frame *frame, const fol_picture_def *def) {
  const fol_camera *camera = &def->camera;
  fol_vec3 forward = fol_normalize(fol_sub(fol_vec3_of(camera->look_at), fol_vec3_of(camera->eye))),
           right = right_of(forward);
  double half_height = fol_sin_degrees(camera->fov / 2) / fol_cos_degrees(camera->fov / 2);
  fol_store_floats(frame->forward, forward);
  fol_store_floats(frame->right, fol_scale(right, half_height * def->width / def->height));
  fol_store_floats(frame->down, fol_scale(fol_cross(forward, right), half_height));
  fol_store_floats(frame->eye,
                   (fol_vec3){remainder(camera->eye[0], FOL_GROUND_TEXTURE_PERIOD), camera->eye[1],
                              remainder(camera->eye[2], FOL_GROUND_TEXTURE_PERIOD)});
  frame->lenses[0] = (fol_lens){.width = def->width,
                                .height = def->height,
                                .farthest = 1e30f,
                                .spread = (float)(2 * half_height / def->height / def->detail)};
  fol_jitter_camera(frame, 0);
  return view_of(&frame->lenses[0], def, false);
}

// Its instances still count from the eye that draws them.
static fol_view frozen_view(fol_frame *frame, const fol_picture_def *def) {
  fol_picture_def then = *def;
  then.camera = *def->guides.frozen;
  fol_view view = aim_camera(frame, &then);
  for (size_t axis = 0; axis < 3; axis++) {
    for (size_t row = 0; row < 4; row++)
      view.view_projection[12 + row] +=
          view.view_projection[4 * axis + row] * (float)(def->camera.eye[axis] - view.origin[axis]);
    view.origin[axis] = def->camera.eye[axis];
  }
  return view;
}

void fol_aim_lenses(fol_renderer *renderer, const fol_picture_def *def,
                    fol_view views[FOL_LENSES]) {
  fol_frame *frame = &renderer->frame;
  const fol_guides *guides = &def->guides;
  if (guides->frozen) views[0] = frozen_view(frame, def);
  fol_view own = aim_camera(frame, def);
  if (!guides->frozen) views[0] = own;
  set_row(frame->ring, fol_sub(fol_vec3_of(guides->ring_center), fol_vec3_of(def->camera.eye)),
          guides->ring_radius);
  memcpy(frame->ring_color, guides->ring_color, sizeof frame->ring_color);
  frame->overlay = guides->overlay;

  fol_vec3 sun = set_light(frame, def->sun);
  double range = FOL_MIN(def->shadow_distance, renderer->cast.shadow_range);
  frame->cascade_count = frame->sunlight[0] > 0 && range > 0 ? FOL_CASCADES : 0;
  range = FOL_CLAMP(range, 1, FARTHEST_SHADOW);
  renderer->frame.drawing = 1;
  double nearest = FOL_MIN(NEAREST_CASCADE, range / 8);
  for (uint32_t i = 0; i < FOL_CASCADES; i++) {
    fol_vec3 center =
        aim_cascade(frame, def, sun, nearest * pow(range / nearest, i / (FOL_CASCADES - 1.0)),
                    &frame->lenses[1 + i]);
    views[1 + i] = view_of(&frame->lenses[1 + i], def, true);
    if (i < frame->cascade_count && take_turn(renderer, def, i, center))
      renderer->frame.drawing |= 2u << i;
    memcpy(views[1 + i].eye, views[0].eye, sizeof own.eye);
  }
}

void fol_recall_pyramids(fol_renderer *renderer, const fol_picture_def *def) {
  fol_vec3 eye = fol_vec3_of(def->camera.eye);
  for (uint32_t i = 0; i < FOL_LENSES; i++) {
    fol_lens *lens = &renderer->frame.lenses[i];
    fol_lens_lists *lists = &renderer->lists[i];
    if (!(renderer->frame.drawing >> i & 1)) continue;
    const fol_lens *then = &lists->built;
    const float *rows[] = {then->x, then->y, then->w, then->depth};
    for (int k = 0; k < 4; k++) {
      fol_vec3 along = fol_vec3_of_floats(rows[k]);
      set_row(lens->was[k], along, rows[k][3] + fol_dot(fol_sub(eye, lists->eye), along));
    }

    lens->predicts = def->culling && then->width == lens->width && then->height == lens->height;
    lists->built = *lens;
    lists->eye = eye;
  }
}
