// Lines over the picture: the brush's rings and the selection's box. They need no new picture, so
// they keep up with the cursor on any device.
#include "viewer.h"

#include "editor/pick.h"

enum { RING_POINTS = 64 };

typedef struct pen {
  gaze view;
  uint32_t color;
  float width, points[RING_POINTS + 1][2];
  int count;
} pen;

static void lift(pen *it) {
  if (it->count > 1) ui_trace(*it->points, it->count, it->color, it->width);
  it->count = 0;
}

static void line_to(pen *it, vec point) {
  double pixel[2];
  if (!project(&it->view, point, pixel)) {
    lift(it);
    return;
  }
  it->points[it->count][0] = (float)pixel[0];
  it->points[it->count++][1] = (float)pixel[1];
}

uint32_t get_brush_color(const viewer *it) {
  static const uint32_t colors[] = {
      [FOL_ADD] = 0xb8ff70, [FOL_ERASE] = 0xff7a60, [FOL_SMOOTH] = 0x78c8ff};
  const tools *own = &it->tools;
  return colors[own->grip == BRUSHING ? own->mode
                                      : get_brush_mode(own, it->hands.mods & GLFW_MOD_SHIFT)];
}

// A circle is laid on the ground: from above on a heightfield, where the brush is a disc in plan,
// and along the normal on a mesh, where it is a ball.
static bool find_rim(const viewer *it, double angle, double radius, vec *rim) {
  const fol_ground_hit *center = &it->hover.ground;
  bool on_mesh = fol_scene_surface_is_mesh(it->stage.scene, center->surface);
  vec up = on_mesh ? VEC(center->normal[0], center->normal[1], center->normal[2]) : UP;
  vec side = cross(up, fabs(up.x) < 0.9 ? VEC(1, 0, 0) : UP);
  double reach = on_mesh ? radius : 10 * radius, size = radius / length(side);
  *rim = advance(advance(vec_of(center->position), side, size * cos(angle)), cross(up, side),
                 size * sin(angle));
  vec from = advance(*rim, up, reach), down = between(up, VEC(0, 0, 0));
  fol_ground_hit under = fol_find_ground(it->stage.palette.world, from.at, down.at, 2 * reach);
  if (under.found && (on_mesh || !fol_scene_surface_is_mesh(it->stage.scene, under.surface)))
    *rim = vec_of(under.position);
  return under.found || on_mesh;
}

static void draw_ring(const viewer *it, pen *with, double radius) {
  for (int i = 0; i <= RING_POINTS; i++) {
    vec rim;
    if (find_rim(it, 2 * M_PI * i / RING_POINTS, radius, &rim))
      line_to(with, rim);
    else
      lift(with);
  }
  lift(with);
}

// The corners of a box, and a line from its foot that shows which way it faces.
static void draw_box(pen *with, const fol_plant *plant, const swatch *kind) {
  for (int corner = 0; corner < 8; corner++)
    for (int axis = 0; axis < 3; axis++) {
      vec at;
      for (int i = 0; i < 3; i++) at.at[i] = (corner >> i & 1 ? kind->max : kind->min)[i];
      line_to(with, place_on_plant(plant, at));
      at.at[axis] += (corner >> axis & 1 ? -0.2 : 0.2) * (kind->max[axis] - kind->min[axis]);
      line_to(with, place_on_plant(plant, at));
      lift(with);
    }
  line_to(with, vec_of(plant->position));
  line_to(with, place_on_plant(plant, VEC(0, 0, kind->max[2])));
  lift(with);
}

void draw_marks(viewer *it) {
  tools *own = &it->tools;
  const palette *all = &it->stage.palette;
  pen with = {get_gaze(it, it->rig.shown), UI_WARNING, .width = 2 * it->scale};
  fol_plant plant;
  if (find_selection(own, all->world, &plant, &(fol_pose){0}))
    draw_box(&with, &plant, find_swatch(all, plant.species));
  if (!it->hover.ground.found) return;
  if (own->in_hand == PLANT && all->count && own->grip == NO_GRIP) {
    const swatch *kind = &all->swatches[all->current];
    with.color = UI_PLAIN;
    draw_ring(it, &with,
              species_of(all, all->current)->max_scale * (kind->max[0] - kind->min[0]) / 2);
  }
  if (!is_brush(own->in_hand)) return;
  with.color = get_brush_color(it);
  draw_ring(it, &with, own->radius);
  with.width /= 2;
  if (own->falloff > 0 && own->falloff < 1) draw_ring(it, &with, own->radius * (1 - own->falloff));
}
