// From the mouse and the keys to the camera, the tools and the actions.
#include "viewer.h"

#include "editor/pick.h"

#define SHIFT GLFW_MOD_SHIFT
#define CONTROL GLFW_MOD_CONTROL
#define ALT GLFW_MOD_ALT

#define TURN_A_PIXEL (0.22 * DEGREE)
#define DWELL 0.08 // seconds between the dabs of a brush that is held still

// ---- The mouse ----------------------------------------------------------------------------------

// Over the sky, the pivot keeps its distance and moves to the middle of the view.
static void find_pivot(viewer *it, const gaze *view) {
  rig *own = &it->rig;
  fol_ground_hit under = ground_under(it->stage.palette.world, view, it->hands.cursor);
  const double middle[2] = {view->left + view->width / 2, view->top + view->height / 2};
  if (!under.found) under = ground_under(it->stage.palette.world, view, middle);
  own->pivot = under.found ? vec_of(under.position)
                           : advance(own->now.eye, ray_through(view, middle),
                                     clamp(apart(own->now.eye, own->pivot), 5, 2000));
}

// What the picture shows under the cursor, which may be a plant. False over the sky.
static bool find_seen(viewer *it, vec *point) {
  const gaze *view = &it->drawn;
  const double *cursor = it->hands.cursor;
  if (!it->pictures) return false;
  float depth = read_depth(&it->screen, (cursor[0] - view->left) / view->width,
                           (cursor[1] - view->top) / view->height);
  *point = advance(view->from.eye, ray_through(view, cursor), depth);
  return isfinite(depth);
}

static void select_plant(viewer *it, int mods) {
  tools *own = &it->tools;
  grip how = MOVING;
  if (mods & (CONTROL | SHIFT)) how = mods & CONTROL ? TURNING : SCALING;
  if (how == MOVING || !own->has_selection) {
    vec point;
    fol_plant plant;
    double coarseness = it->drawn.height / fmax(it->screen.picture.height, 1);
    own->has_selection = find_seen(it, &point) &&
                         pick_plant(&it->stage.palette, it->drawn.from.eye, point,
                                    0.05 + 2 * coarseness * pixel_size(&it->drawn, point), &plant);
    if (own->has_selection) own->selection = plant.id;
  }
  grab_selection(own, it->stage.palette.world, how, it->hands.cursor);
}

// Otherwise the tool would seem to do nothing.
static void warn_if_culled(viewer *it, const gaze *view) {
  const palette *all = &it->stage.palette;
  fol_ground_hit under = ground_under(all->world, view, it->hands.cursor);
  const fol_species_def *furthest = NULL;
  for (size_t i = 0; i < all->count; i++) {
    bool used = it->tools.in_hand == PLANT ? i == all->current : all->swatches[i].ticked;
    if (used && (!furthest || species_of(all, i)->cull_distance > furthest->cull_distance))
      furthest = species_of(all, i);
  }
  if (furthest && under.found && under.distance > furthest->cull_distance)
    say(it, "culled", UI_WARNING,
        "This is %.0f m away, and %s is drawn only within %g m. Go closer to see it, or press O "
        "for its density.",
        under.distance, furthest->name, furthest->cull_distance);
}

static void use_tool(viewer *it, const gaze *view, int mods) {
  tools *own = &it->tools;
  const palette *with = &it->stage.palette;
  const double *cursor = it->hands.cursor;
  fol_error error;
  it->hands.last_dab = glfwGetTime();
  if (own->in_hand == SELECT) {
    select_plant(it, mods);
    return;
  }
  warn_if_culled(it, view);
  mind(it,
       own->in_hand == PLANT ? start_planting(own, with, view, cursor, &error)
                             : start_brushing(own, with, view, cursor, mods & SHIFT, &error),
       &error);
  note_change(it);
}

// Unreal's with Alt or the right button, and Blender's with the middle one.
static drag choose_drag(const viewer *it, int button, int mods) {
  bool navigates = button != GLFW_MOUSE_BUTTON_LEFT || mods & ALT || it->tools.in_hand == LOOK;
  if (!navigates) return USING_TOOL;
  if (it->rig.walking) return LOOKING;
  if (button == GLFW_MOUSE_BUTTON_RIGHT) return mods & ALT ? DOLLYING : LOOKING;
  if (mods & SHIFT || (mods & ALT && button == GLFW_MOUSE_BUTTON_MIDDLE)) return PANNING;
  return mods & CONTROL ? DOLLYING : ORBITING;
}

static void press(viewer *it, const event *input) {
  gaze view = get_gaze(it, it->rig.now);
  it->hands.button = input->code;
  it->hands.drag = choose_drag(it, input->code, input->mods);
  if (it->hands.drag == USING_TOOL)
    use_tool(it, &view, input->mods);
  else
    find_pivot(it, &view);
}

void let_go(viewer *it) {
  it->hands.drag = NO_DRAG;
  if (it->tools.grip == NO_GRIP) return;
  end_stroke(&it->tools, it->stage.palette.world);
  if (it->tools.changes) note_edit(it);
}

static void drag_tool(viewer *it) {
  gaze view = get_gaze(it, it->rig.now);
  uint32_t before = it->tools.changes;
  fol_error error;
  if (it->tools.grip == NO_GRIP) return;
  mind(it, drag_stroke(&it->tools, &it->stage.palette, &view, it->hands.cursor, &error), &error);
  if (it->tools.changes != before) note_change(it);
}

// A drag follows the hand exactly, and only jumps are eased.
static void drag_by(viewer *it, double right, double down) {
  rig *own = &it->rig;
  gaze view = get_gaze(it, own->now);
  double angle = TURN_A_PIXEL / it->scale;
  switch (it->hands.drag) {
  case NO_DRAG: return;
  case USING_TOOL: drag_tool(it); return;
  case LOOKING:
    angle *= fmin(own->now.fov / 60, 1);
    turn(own, right * angle, -down * angle);
    break;
  case ORBITING: orbit(own, right * angle, -down * angle); break;
  case PANNING: pan(own, &view, right, down); break;
  case DOLLYING: dolly(own, exp(1.5 * angle * (down - right))); break;
  }
  settle(own, it->stage.scene);
  own->shown = own->now;
  it->changed = true;
}

static void roll_wheel(viewer *it, const event *input) {
  rig *own = &it->rig;
  if (input->mods & CONTROL) {
    resize_brush(&it->tools, pow(1.15, input->wheel));
  } else if (it->hands.drag == LOOKING || own->walking) {
    own->speed = (float)clamp(own->speed * pow(1.25, input->wheel), 0.05, 50);
    say(it, NULL, UI_PLAIN, "Speed × %.2g", own->speed);
  } else if (it->hands.drag == NO_DRAG) {
    gaze view = get_gaze(it, own->now);
    find_pivot(it, &view);
    dolly(own, pow(0.85, input->wheel));
    settle(own, it->stage.scene);
  }
}

// ---- The keys -----------------------------------------------------------------------------------

static void focus_on_cursor(viewer *it) {
  gaze view = get_gaze(it, it->rig.now);
  fol_ground_hit under = ground_under(it->stage.palette.world, &view, it->hands.cursor);
  vec point;
  if (!find_seen(it, &point)) {
    if (!under.found) return;
    point = vec_of(under.position);
  }
  it->rig.walking = false;
  focus(&it->rig, point, fmax(apart(point, view.from.eye) / 3, 3));
  settle(&it->rig, it->stage.scene);
}

static void look_from_above(viewer *it) {
  rig *own = &it->rig;
  gaze view = get_gaze(it, own->now);
  find_pivot(it, &view);
  own->walking = false;
  own->now.eye = advance(own->pivot, UP, clamp(apart(own->pivot, own->now.eye), 50, 5000));
  focus(own, own->pivot, INFINITY);
}

static void step_species(viewer *it, size_t by) {
  palette *own = &it->stage.palette;
  if (!own->count) return;
  choose_species(own, (own->current + by) % own->count);
  note_change(it);
  say(it, "chosen", UI_PLAIN, "Chose %s.", species_of(own, own->current)->name);
}

static void adjust(viewer *it, double degrees, double factor) {
  fol_error error;
  let_go(it);
  if (it->tools.has_selection &&
      mind(it,
           adjust_selection(&it->tools, it->stage.palette.world, degrees * DEGREE, factor, &error),
           &error))
    note_edit(it);
}

static void back_out(viewer *it) {
  if (it->shows_keys)
    it->shows_keys = false;
  else if (it->tools.has_selection && it->tools.grip == NO_GRIP)
    it->tools.has_selection = false;
  else
    take_tool(it, LOOK);
}

// Those that repeat while they are held.
static void repeat_key(viewer *it, int key, int mods) {
  if (mods & CONTROL) {
    if (key == GLFW_KEY_Z) (mods & SHIFT ? redo : undo)(it);
    if (key == GLFW_KEY_Y) redo(it);
    return;
  }
  switch (key) {
  case GLFW_KEY_LEFT_BRACKET: resize_brush(&it->tools, 1 / 1.25); break;
  case GLFW_KEY_RIGHT_BRACKET: resize_brush(&it->tools, 1.25); break;
  case GLFW_KEY_R: adjust(it, mods & SHIFT ? -15 : 15, 1); break;
  case GLFW_KEY_EQUAL:
  case GLFW_KEY_KP_ADD: adjust(it, 0, 1.1); break;
  case GLFW_KEY_MINUS:
  case GLFW_KEY_KP_SUBTRACT: adjust(it, 0, 1 / 1.1); break;
  default: break;
  }
}

static void press_plain_key(viewer *it, int key, int mods) {
  if (key >= GLFW_KEY_1 && key < GLFW_KEY_1 + TOOL_COUNT) take_tool(it, (tool)(key - GLFW_KEY_1));
  switch (key) {
  case GLFW_KEY_0: tick_all(&it->stage.palette); break;
  case GLFW_KEY_COMMA: step_species(it, it->stage.palette.count - 1); break;
  case GLFW_KEY_PERIOD: step_species(it, 1); break;
  case GLFW_KEY_X:
  case GLFW_KEY_DELETE: remove_selection(it); break;
  case GLFW_KEY_ESCAPE: back_out(it); break;
  case GLFW_KEY_F:
  case GLFW_KEY_KP_DECIMAL: focus_on_cursor(it); break;
  case GLFW_KEY_T:
  case GLFW_KEY_KP_7: look_from_above(it); break;
  case GLFW_KEY_HOME: go_home(it); break;
  case GLFW_KEY_G: toggle_walking(it); break;
  case GLFW_KEY_L: toggle_frozen(it); break;
  case GLFW_KEY_I: it->hides_hover = !it->hides_hover; break;
  case GLFW_KEY_O:
    it->guides.overlay = (it->guides.overlay + 1) % (FOL_OVERLAY_CELLS + 1);
    note_change(it);
    break;
  case GLFW_KEY_TAB:
    it->hides_panels ^= !(mods & ALT);
    note_change(it);
    break;
  case GLFW_KEY_H:
  case GLFW_KEY_SLASH:
  case GLFW_KEY_F1: it->shows_keys = !it->shows_keys; break;
  case GLFW_KEY_F5: it->wants_load = true; break;
  case GLFW_KEY_F12: it->wanted_shot = mods & SHIFT ? WINDOW_SHOT : PICTURE_SHOT; break;
  default: break;
  }
}

static void press_key(viewer *it, const event *input) {
  int key = input->code, mods = input->mods;
  repeat_key(it, key, mods);
  if (input->action == GLFW_REPEAT) return;
  it->hands.held[key] = !(mods & CONTROL);
  if (!(mods & CONTROL)) {
    press_plain_key(it, key, mods);
    return;
  }
  if (key == GLFW_KEY_S) save(it);
  if (key == GLFW_KEY_E) copy_export(it);
  if (key == GLFW_KEY_C) (mods & SHIFT ? copy_camera : copy_tuning)(it);
  if (key >= GLFW_KEY_1 && key < GLFW_KEY_1 + TAB_COUNT) it->tab = (tab)(key - GLFW_KEY_1);
}

// Discarding has no plain key: a hand that is still flying would find it.
static void answer_by_key(viewer *it, const event *input) {
  int key = input->code;
  bool control = input->mods & CONTROL;
  if (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER ||
      (control && key == GLFW_KEY_S && it->asks_to_close))
    give_answer(it, ACCEPT);
  if (control && key == GLFW_KEY_D) give_answer(it, DISCARD);
  if (control && key == GLFW_KEY_C) copy_tuning(it);
  if (key == GLFW_KEY_ESCAPE) give_answer(it, CANCEL);
}

// ---- Time and events ----------------------------------------------------------------------------

static vec get_wish(const viewer *it) {
  const bool *held = it->hands.held;
  return VEC((held[GLFW_KEY_D] || held[GLFW_KEY_RIGHT]) - (held[GLFW_KEY_A] || held[GLFW_KEY_LEFT]),
             (held[GLFW_KEY_E] || held[GLFW_KEY_PAGE_UP]) -
                 (held[GLFW_KEY_Q] || held[GLFW_KEY_PAGE_DOWN]),
             (held[GLFW_KEY_W] || held[GLFW_KEY_UP]) - (held[GLFW_KEY_S] || held[GLFW_KEY_DOWN]));
}

bool is_steering(const viewer *it) {
  return length(get_wish(it)) > 0 || (it->hands.drag != NO_DRAG && it->hands.drag != USING_TOOL);
}

// Keys move the camera for as long as they were held, however few frames that was.
static void pass_time(viewer *it, double until) {
  double seconds = clamp(until - it->hands.clock, 0, 1);
  vec wish = get_wish(it);
  it->hands.clock = fmax(until, it->hands.clock);
  if (length(wish) == 0) return;
  travel(&it->rig, it->stage.scene, wish,
         seconds * (it->hands.mods & SHIFT ? 4 : 1) / length(wish));
  settle(&it->rig, it->stage.scene);
  if (it->tools.grip == BRUSHING) drag_tool(it);
}

static void act_on(viewer *it, const event *input, bool on_panel, bool typing) {
  hands *own = &it->hands;
  bool down = input->action != GLFW_RELEASE, asks = it->asks_to_close || is_offering(it);
  bool is_key = input->kind == EVENT_KEY, is_button = input->kind == EVENT_BUTTON;
  if (is_key && !down) own->held[input->code] = false;
  if (is_button && !down && input->code == own->button) let_go(it);
  if (input->kind == EVENT_CLOSE ||
      (is_key && down && input->mods & CONTROL && input->code == GLFW_KEY_Q))
    ask_to_close(it);
  else if (asks && is_key && input->action == GLFW_PRESS)
    answer_by_key(it, input);
  if (asks || !it->stage.scene) return;
  if (is_key && down && !typing) press_key(it, input);
  if (on_panel) return;
  if (is_button && down && own->drag == NO_DRAG && input->code <= GLFW_MOUSE_BUTTON_MIDDLE)
    press(it, input);
  if (input->kind == EVENT_WHEEL) roll_wheel(it, input);
}

static void read_event(viewer *it, const event *input) {
  hands *own = &it->hands;
  pass_time(it, input->time);
  own->mods = input->mods;
  own->last_input = input->time;
  it->stirred = true;
  if (input->kind == EVENT_MOVE || input->kind == EVENT_LEAVE) {
    double right = input->x - own->cursor[0], down = input->y - own->cursor[1];
    own->cursor[0] = input->x;
    own->cursor[1] = input->y;
    own->inside = input->kind == EVENT_MOVE;
    ui_feed(input);
    drag_by(it, right, down);
    return;
  }
  run_panels(it, input->time, false); // so that they know where the cursor has come to
  bool on_panel = ui_has_mouse(), typing = ui_has_keys();
  if (input->kind == EVENT_KEY) find_hover(it);
  ui_feed(input);
  run_panels(it, input->time, false);
  act_on(it, input, on_panel, typing);
}

void read_input(viewer *it) {
  for (event next; !it->leaving && take_event(&it->window, &next);) read_event(it, &next);
  double now = glfwGetTime();
  pass_time(it, now);
  if (!builds_up(&it->tools) || now < it->hands.last_dab + DWELL) return;
  gaze view = get_gaze(it, it->rig.now);
  fol_error error;
  it->hands.last_dab = now;
  mind(it, dwell(&it->tools, &it->stage.palette, &view, &error), &error);
  note_change(it);
}
