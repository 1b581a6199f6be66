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

// On a heightfield the brush is a disc in plan. On a mesh it is a ball, and its rim is looked for
// outwards from the cursor.
static bool find_rim(const viewer *it, const gaze *view, double angle, double radius, vec *rim) {
  const fol_world *world = it->stage.palette.world;
  const fol_ground_hit *center = &it->hover.ground;
  vec middle = vec_of(center->position), out = VEC(cos(angle), 0, sin(angle));
  if (!fol_scene_surface_is_mesh(it->stage.scene, center->surface)) {
    *rim = advance(middle, out, radius);
    vec above = advance(*rim, UP, 10 * radius);
    fol_ground_hit under = fol_find_ground(world, above.at, (double[]){0, -1, 0}, INFINITY);
    if (under.found && !fol_scene_surface_is_mesh(it->stage.scene, under.surface))
      *rim = vec_of(under.position);
    return under.found;
  }
  double pixel[2], inner = 0, outer = 1.5 * radius / pixel_size(view, middle);
  if (!project(view, middle, pixel)) return false;
  *rim = middle;
  for (int halving = 0; halving < 8; halving++) {
    double away = (inner + outer) / 2;
    fol_ground_hit under =
        ground_under(world, view, (double[]){pixel[0] + away * out.x, pixel[1] + away * out.z});
    bool within = under.found && apart(vec_of(under.position), middle) <= radius;
    *(within ? &inner : &outer) = away;
    if (within) *rim = vec_of(under.position);
  }
  return true;
}

static void draw_ring(const viewer *it, pen *with, double radius) {
  for (int i = 0; i <= RING_POINTS; i++) {
    vec rim;
    if (find_rim(it, &with->view, 2 * M_PI * i / RING_POINTS, radius, &rim))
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
