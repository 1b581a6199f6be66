// The viewer's parts that need no window.
#include "editor/document.h"
#include "editor/pace.h"
#include "editor/pick.h"
#include "editor/tools.h"
#include "viewer/lawn.h"

static fol_error error;

static palette open_palette(const char *path) {
  palette made;
  assert_true(make_palette(&made, load_scene(path)));
  return made;
}

static void close_palette(palette *own) {
  fol_scene_destroy(own->scene);
  free_palette(own);
}

static const knob *find_knob(const knob *knobs, const char *key) {
  while (strcmp(knobs->key, key) != 0) knobs++;
  return knobs;
}

TEST(orbiting_and_zooming_keep_the_pivot_on_its_pixel_and_panning_carries_it_along) {
  unsigned short seed[3] = {1};
  for (int i = 0; i < 200; i++) {
    rig own = {
        .now = {VEC(5e6 * erand48(seed), 90, -7), 7 * erand48(seed), 2 * erand48(seed) - 1, 50}};
    gaze view = {own.now, 300, 40, 900, 700};
    double pixel[2] = {300 + 900 * erand48(seed), 40 + 700 * erand48(seed)}, after[2];
    own.pivot = advance(own.now.eye, ray_through(&view, pixel), 1 + 500 * erand48(seed));
    orbit(&own, 6 * erand48(seed), 4 * erand48(seed) - 2);
    dolly(&own, 0.5);
    view.from = own.now;
    pan(&own, &view, 30, -20);
    view.from = own.now;
    assert_true(project(&view, own.pivot, after));
    assert_near(hypot(after[0] - pixel[0] - 30, after[1] - pixel[1] + 20), 0, 0.01);
  }
}

TEST(a_walker_keeps_to_eye_height_on_a_slope_and_stops_at_its_edge) {
  write_text("ramp.obj", "v -9 0 9\nv 9 0 9\nv 9 9 -9\nv -9 9 -9\nf 1 2 3\nf 1 3 4\n");
  write_text("ramp.yaml", "surfaces: {ramp: {mesh: ramp.obj}}\nspecies: {}\nedits: none\n");
  fol_scene *scene = load_scene("ramp.yaml");
  rig own = {.now = {VEC(0, 30, 8), .pitch = -1}, .speed = 1, .walking = true};
  for (int step = 0; step < 50; step++) {
    travel(&own, scene, VEC(0, 0, 1), 0.25);
    assert_true(settle(&own, scene));
    assert_near(own.now.eye.y, (9 - own.now.eye.z) / 2 + EYE_HEIGHT, 0.005);
  }
  assert_near(own.now.eye.z, -8.75, 0.3);
  fol_scene_destroy(scene);
}

TEST(one_jump_of_the_cursor_erases_an_unbroken_line_at_a_low_angle_as_one_step) {
  palette all = open_palette("lawn.yaml");
  gaze view = {{VEC(0, 1.7, 28), 0, -0.2, 60}, 0, 0, 800, 600};
  tools own = default_tools();
  own.in_hand = ERASE;
  own.radius = 1.5f;
  size_t before = count_in(all.world, "grass", 0, 0, 99).count;
  double from[2], to[2];
  assert_true(project(&view, VEC(0, 0, 24), from) && project(&view, VEC(0, 0, -25), to));
  assert_true(start_brushing(&own, &all, &view, from, false, &error) &&
              drag_stroke(&own, &all, &view, to, &error));
  end_stroke(&own, all.world);
  for (int z = -24; z <= 24; z++)
    assert_int_equal(count_in(all.world, "grass", 0, z, 0.5).count, 0);
  assert_in_range(before - count_in(all.world, "grass", 0, 0, 99).count, 400, 700);
  assert_true(fol_undo(all.world));
  assert_int_equal(count_in(all.world, "grass", 0, 0, 99).count, before);
  close_palette(&all);
}

TEST(smoothing_builds_up_while_held_and_brings_plants_back_inside_a_hard_edge) {
  palette all = open_palette("lawn.yaml");
  gaze view = {{VEC(0, 40, 0), 0, -89.9 * DEGREE, 60}, 0, 0, 800, 600};
  const double middle[2] = {400, 300};
  tools own = {PAINT, .radius = 6, .strength = 1};
  assert_true(start_brushing(&own, &all, &view, middle, true, &error) && !builds_up(&own));
  end_stroke(&own, all.world);
  assert_int_equal(count_in(all.world, "grass", 0, 0, 5).count, 0);
  own = (tools){SMOOTH, .radius = 12, .strength = 1};
  assert_true(start_brushing(&own, &all, &view, middle, false, &error) && builds_up(&own));
  size_t once = count_in(all.world, "grass", 0, 0, 5).count;
  for (int i = 0; i < 4; i++) assert_true(dwell(&own, &all, &view, &error));
  assert_in_range(once, 1, count_in(all.world, "grass", 0, 0, 5).count / 2);
  close_palette(&all);
}

TEST(a_point_picks_the_plant_that_it_lies_on_and_not_one_whose_box_holds_it) {
  palette all = open_palette("lawn.yaml");
  fol_pose pose = {.position = {3, 0, 4}, .yaw = 1, .scale = 5};
  fol_plant tent, picked, grass = count_in(all.world, "grass", 3, 4, 0.7).first;
  uint64_t id;
  assert_true(fol_plant_by_hand(all.world, all.swatches[1].id, &pose, &id) &&
              fol_find_plant(all.world, id, &tent));
  assert_true(pick_plant(&all, UP, place_on_plant(&tent, VEC(0.5, 1, 0.5)), 0.01, &picked) &&
              picked.id == id);
  assert_true(pick_plant(&all, UP, place_on_plant(&grass, VEC(0, 0.2, 0)), 0.01, &picked) &&
              picked.id == grass.id);
  assert_false(pick_plant(&all, VEC(0, 200, 0), vec_of(grass.position), 0.01, &picked));
  assert_false(pick_plant(&all, UP, place_on_plant(&tent, VEC(0.9, 1.9, 0.9)), 0.01, &picked));
  close_palette(&all);
}

static void tune_at_random(palette *all, unsigned short seed[3]) {
  for (const knob *own = species_knobs; own->key; own++) {
    double value = own->min + (0.01 + 0.5 * erand48(seed)) * (own->max - own->min);
    if (own->kind == KNOB_SWITCH) value = erand48(seed) < 0.5;
    // The core refuses some, such as a nearness that would hold too many plants.
    if (knob_applies(own, species_of(all, 0))) tune_species(all, 0, own, value, &error);
  }
  for (const knob *own = sky_knobs; own->key; own++)
    assert_true(tune_sky(all, own, own->min + erand48(seed) * (own->max - own->min), &error));
}

TEST(copied_yaml_gives_every_tuned_value_exactly_and_resetting_gives_the_files) {
#define OTHER "  'a: \"b\\': {density: 0.001}\n"
  write_text(
      "rich.yaml",
      "edits: none\nspecies:\n  'null #1': {per_triangle: 1, curvature: {radius: 5, min: 0}, "
      "near: {species: 'a: \"b\\', radius: 2}}\n" OTHER);
  palette all = open_palette("rich.yaml");
  unsigned short seed[3] = {9};
  for (int round = 0; round < 10; round++) {
    tune_at_random(&all, seed);
    char *text = spell_tuning(&all), *sky_keys = strstr(text, "\nsun:"), merged[4096];
    assert_non_null(sky_keys);
    snprintf(merged, sizeof merged, "edits: none\n%.*s\n" OTHER "%s", (int)(sky_keys - text), text,
             sky_keys);
    free(text);
    write_text("merged.yaml", merged);
    palette pasted = open_palette("merged.yaml");
    assert_string_equal(species_of(&pasted, 0)->name, "null #1");
    assert_false(is_tuned(species_knobs, species_of(&all, 0), species_of(&pasted, 0)));
    assert_false(is_tuned(sky_knobs, &all.sky, &pasted.sky));
    close_palette(&pasted);
    assert_true(has_tuning(&all));
    reset_tuning(&all);
    assert_false(has_tuning(&all));
  }
  close_palette(&all);
}

TEST(tuning_outlives_a_reload_unless_the_file_has_changed_that_value) {
  palette old = open_palette("lawn.yaml");
  assert_true(tune_species(&old, 0, find_knob(species_knobs, "min_scale"), 3, &error));
  assert_true(tune_species(&old, 0, find_knob(species_knobs, "tilt"), 9, &error));
  assert_false(tune_species(&old, 0, find_knob(species_knobs, "density"), -1, &error));
  assert_false(tune_sky(&old, find_knob(sky_knobs, "speed"), 1000, &error));
  choose_species(&old, 1);
  write_text("lawn.yaml", LAWN(", tilt: 20", ""));
  palette all = open_palette("lawn.yaml");
  carry_palette(&all, &old);
  char *text = spell_tuning(&all);
  assert_string_equal(text, "species:\n  grass:\n    min_scale: 3\n    max_scale: 3\n");
  assert_true(species_of(&all, 0)->tilt == 20 && all.current == 1 && !all.swatches[0].ticked);
  free(text);
  close_palette(&old);
  close_palette(&all);
}

static void erase_at(fol_world *world, double x) {
  fol_brush brush = {FOL_ERASE, fol_find_species(world, "grass"), .radius = 3, .strength = 1};
  assert_true(fol_dab(world, &brush, (double[]){x, 0, 0}));
}

TEST(an_edit_file_that_another_program_writes_is_loaded_or_set_aside_but_never_lost) {
  fol_scene *ours = load_scene("lawn.yaml"), *theirs = load_scene("lawn.yaml");
  fol_world *world = fol_scene_world(ours), *other = fol_scene_world(theirs);
  document own = {0};
  open_document(&own, world, "lawn.yaml.edits");
  erase_at(other, -10);
  assert_true(fol_save_edits(other, own.path, &error));
  assert_int_equal(follow_document(&own, world, &error), FILE_LOADED);
  assert_int_equal(count_in(world, "grass", -10, 0, 2).count, 0);

  erase_at(world, 0);
  note_edits(&own, world);
  assert_true(keep_edits(&own, world, &error) && count_files("*.autosave") == 1 && fol_undo(world));
  note_edits(&own, world);
  assert_true(keep_edits(&own, world, &error) && count_files("*.autosave") == 0 && !own.unsaved &&
              fol_redo(world));
  note_edits(&own, world);
  erase_at(other, 10);
  assert_true(fol_save_edits(other, own.path, &error));
  assert_int_equal(follow_document(&own, world, &error), FILE_IN_CONFLICT);
  assert_true(save_edits(&own, world, &error));
  assert_int_equal(follow_document(&own, world, &error), NO_NEWS);
  assert_int_equal(count_saved("grass", 0, 0, 2).count, 0);
  assert_true(fol_load_edits(world, "lawn.yaml.edits.other", &error));
  assert_int_equal(count_in(world, "grass", 10, 0, 2).count, 0);
  close_document(&own);
  fol_scene_destroy(ours);
  fol_scene_destroy(theirs);
}

// On a device that takes `best` seconds at the best rung, and stalls once in a while.
static pace run_device(double best, bool starts_slow) {
  pace own = start_pace(starts_slow);
  for (int picture = 0; picture < 400; picture++)
    note_picture(&own, false, picture % 50 == 7 ? 3 : best / pow(1.6, get_rung(&own, false)));
  for (int picture = 0; !own.live && can_improve(&own); picture++) {
    assert_in_range(picture, 0, 30);
    note_picture(&own, true, best / pow(1.6, get_rung(&own, true)));
  }
  return own;
}

TEST(quality_settles_where_the_device_keeps_up_and_a_slow_one_rests_at_a_better) {
  for (int slow = 0; slow < 2; slow++) {
    pace quick = run_device(0.008, slow), middling = run_device(0.1, slow),
         crawling = run_device(3, slow);
    assert_true(quick.live && quick.moving == 0 && middling.live);
    assert_in_range(middling.moving, 2, 3);
    assert_true(!crawling.live && crawling.moving >= 6);
    assert_in_range(get_rung(&crawling, true), 2, 4);
  }
}

TEST(a_quick_device_comes_back_to_full_quality_after_a_long_stall) {
  pace own = start_pace(false);
  for (int picture = 0; picture < 5; picture++) note_picture(&own, false, 2);
  assert_false(own.live);
  for (int picture = 0; picture < 100; picture++) note_picture(&own, !own.live, 0.008);
  assert_true(own.live && own.moving == 0);
}

#define ON_LAWN(test) cmocka_unit_test_setup(test, lay_lawn)

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(
          orbiting_and_zooming_keep_the_pivot_on_its_pixel_and_panning_carries_it_along),
      cmocka_unit_test(a_walker_keeps_to_eye_height_on_a_slope_and_stops_at_its_edge),
      ON_LAWN(one_jump_of_the_cursor_erases_an_unbroken_line_at_a_low_angle_as_one_step),
      ON_LAWN(smoothing_builds_up_while_held_and_brings_plants_back_inside_a_hard_edge),
      ON_LAWN(a_point_picks_the_plant_that_it_lies_on_and_not_one_whose_box_holds_it),
      cmocka_unit_test(copied_yaml_gives_every_tuned_value_exactly_and_resetting_gives_the_files),
      ON_LAWN(tuning_outlives_a_reload_unless_the_file_has_changed_that_value),
      ON_LAWN(an_edit_file_that_another_program_writes_is_loaded_or_set_aside_but_never_lost),
      cmocka_unit_test(a_quick_device_comes_back_to_full_quality_after_a_long_stall),
      cmocka_unit_test(quality_settles_where_the_device_keeps_up_and_a_slow_one_rests_at_a_better),
  };
  return cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
}
