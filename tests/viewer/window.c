// The real window, driven by xdotool. Each step waits for the line that the viewer prints of it.
#include "viewer/display.h"
#include "viewer/lawn.h"

#include <poll.h>

enum { PATIENCE_MS = 120000 };

static struct {
  pid_t id;
  int output;
  double size[2];
} viewer;

// The next line of that event. Any failure that the viewer reports on the way fails the test.
static const char *await(const char *event) {
  static char line[4096];
  char start[64];
  snprintf(start, sizeof start, "{\"event\": \"%s\"", event);
  for (size_t length = 0;;) {
    if (poll(&(struct pollfd){viewer.output, POLLIN, 0}, 1, PATIENCE_MS) != 1 ||
        read(viewer.output, &line[length], 1) != 1)
      fail_msg("the viewer did not report \"%s\"", event);
    if (line[length++] != '\n' && length + 1 < sizeof line) continue;
    line[length] = 0;
    length = 0;
    if (strncmp(line, start, strlen(start)) == 0) return line;
    if (strstr(line, "\"event\": \"failed\"") || strstr(line, "foliage: ")) fail_msg("%s", line);
  }
}

__attribute__((format(printf, 1, 2))) static void act(const char *format, ...) {
  char line[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  assert_int_equal(finish(start("xdotool", line)).status, 0);
}

// With the panels hidden, the camera looks down on the origin from 40 m.
static void point_at(double x, double z) {
  double pixels_a_metre = viewer.size[1] / (2 * 40 * tan(M_PI / 6));
  act("mousemove %.0f %.0f", viewer.size[0] / 2 + x * pixels_a_metre,
      viewer.size[1] / 2 + z * pixels_a_metre);
}

static void click_at(double x, double z) {
  point_at(x, z);
  act("click 1");
}

static void stroke(double x, double z, double to_x, double to_z) {
  point_at(x, z);
  act("mousedown 1");
  point_at(to_x, to_z);
  act("mouseup 1");
}

static void save(void) {
  act("key ctrl+s");
  await("saved");
}

static void open_viewer(const char *first_event) {
  int ends[2];
  assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
  viewer.id =
      launch((char *[]){PROGRAM, "view", "lawn.yaml", "--size=640x400", "--json", NULL}, ends[1]);
  close(ends[1]);
  viewer.output = ends[0];
  viewer.size[0] = 640;
  viewer.size[1] = 400;
  await(first_event);
  act("mousemove 1 1 mousemove 400 200");
}

static int await_exit(void) {
  int status = -1;
  char rest[256];
  while (poll(&(struct pollfd){viewer.output, POLLIN, 0}, 1, PATIENCE_MS) == 1 &&
         read(viewer.output, rest, sizeof rest) > 0) {
  }
  kill(viewer.id, SIGKILL); // only one that has hung is still there to feel it
  waitpid(viewer.id, &status, 0);
  close(viewer.output);
  viewer.id = 0;
  return status;
}

static int kill_viewer(void **state) {
  (void)state;
  if (viewer.id && kill(viewer.id, SIGKILL) == 0) await_exit();
  return 0;
}

static void await_file(const char *path) {
  for (int waited = 0; access(path, F_OK) != 0; waited += 10) {
    assert_in_range(waited, 0, PATIENCE_MS);
    poll(NULL, 0, 10);
  }
}

// As many editors save.
static void replace_file(const char *path, const char *text) {
  write_text("new.tmp", text);
  assert_int_equal(rename("new.tmp", path), 0);
}

static size_t grass_at(double x, double z) { return count_saved("grass", x, z, 2).count; }

TEST(strokes_are_painted_undone_redone_saved_and_there_on_reopening) {
  size_t beside = grass_at(0, 8), painted_on = grass_at(-10, -12);
  open_viewer("opened");
  act("key Tab 3");
  stroke(-20, 0, 20, 0);
  save();
  for (int x = -20; x <= 20; x += 2) assert_int_equal(grass_at(x, 0), 0);
  assert_int_equal(grass_at(0, 8), beside);

  act("key 2 period");
  stroke(-15, -12, -5, -12);
  save();
  size_t tents = count_saved("tent", -10, -12, 10).count;
  assert_in_range(tents, 8, 30);
  assert_int_equal(count_saved("tent", 0, 0, 99).count, tents);
  assert_int_equal(grass_at(-10, -12), painted_on);
  act("key ctrl+z");
  save();
  assert_int_equal(count_saved("tent", 0, 0, 99).count + grass_at(0, 0), 0);
  act("key ctrl+shift+z");
  save();
  assert_int_equal(count_saved("tent", 0, 0, 99).count, tents);
  act("key ctrl+q");
  assert_int_equal(await_exit(), 0);

  open_viewer("opened");
  act("key Tab 3");
  click_at(0, 14);
  act("key ctrl+q");
  await("asked");
  act("key Return");
  assert_int_equal(await_exit(), 0);
  assert_int_equal(grass_at(0, 0) + grass_at(0, 14), 0);
  assert_int_equal(count_saved("tent", 0, 0, 99).count, tents);
  assert_int_equal(count_files("*.autosave"), 0);
  assert_file_holds("lawn.yaml", LAWN("", FROM_ABOVE));
}

TEST(work_is_offered_after_a_kill_and_closing_can_be_called_off_or_discard_it) {
  open_viewer("opened");
  act("key Tab 3");
  click_at(10, 10);
  await_file("lawn.yaml.edits.autosave");
  kill_viewer(NULL);
  assert_true(grass_at(10, 10) > 30);

  open_viewer("offered");
  act("key Return");
  await("recovered");
  act("key Tab ctrl+q");
  await("asked");
  act("key Escape");
  save();
  assert_int_equal(grass_at(10, 10), 0);
  act("key 3");
  click_at(-10, 10);
  await_file("lawn.yaml.edits.autosave");
  act("key ctrl+q ctrl+d");
  assert_int_equal(await_exit(), 0);
  assert_true(grass_at(-10, 10) > 30);
  assert_int_equal(count_files("*.autosave"), 0);
}

TEST(files_saved_elsewhere_reload_and_keep_the_camera_the_edits_and_their_undo) {
  open_viewer("opened");
  act("key Tab 3");
  click_at(-10, 0);
  click_at(10, 0);
  await_file("lawn.yaml.edits.autosave");
  replace_file("lawn.yaml", LAWN(", densty: 9", ""));
  assert_contains(await("mistake"), "lawn.yaml:2: unknown key");
  click_at(0, -10); // on the last good world
  write_text("lawn.yaml",
             LAWN(", mask: later.png", "camera: {eye: [90, 2, 0], look_at: [0, 0, 0]}"));
  while (!strstr(await("mistake"), "later.png")) {
  }
  uint8_t white[16];
  assert_true(fol_write_png("later.png", &(fol_image){memset(white, 255, sizeof white), 2, 2},
                            &(fol_error){0}));
  await("reloaded");
  act("key ctrl+z ctrl+shift+z ctrl+z");
  click_at(0, 10);
  save();
  assert_int_equal(grass_at(-10, 0) + grass_at(10, 0) + grass_at(0, 10), 0);
  assert_true(grass_at(0, -10) > 30);

  // The brush paints at the density that the viewer has read.
  replace_file("lawn.yaml", "species: {grass: {}, tent: {mesh: tent.obj, density: 2}, third: "
                            "{}}\nedits: lawn.yaml.edits\n");
  while (!strstr(await("reloaded"), "3 species")) {
  }
  act("key 2 period");
  click_at(20, 10);
  save();
  assert_in_range(count_saved("tent", 20, 10, 2).count, 20, 30);
  replace_file("tent.obj", "nonsense");
  assert_contains(await("mistake"), "tent.obj");
}

TEST(one_plant_is_planted_selected_moved_turned_scaled_and_deleted_in_a_resized_window) {
  open_viewer("opened");
  act("search --name lawn.yaml windowunmap --sync windowsize 480 300 windowmap --sync");
  viewer.size[0] = 480;
  viewer.size[1] = 300;
  act("mousemove 9 9 key F12");
  await("screenshot");
  act("key Tab period 5");
  click_at(-8, 5);
  click_at(8, 5);
  save();
  fol_plant planted = count_saved("tent", -8, 5, 0.3).first;
  assert_int_equal(count_saved("tent", 0, 0, 99).count, 2);
  act("key 1 6 F12"); // selecting goes by the picture
  await("screenshot");
  fol_image shot;
  assert_true(fol_read_image("lawn-002.png", &shot, &(fol_error){0}));
  assert_true(shot.width == 480 && shot.height == 300);
  free(shot.pixels);

  stroke(-8, 5, -2, -9);
  act("key r equal");
  click_at(8, 5);
  act("key Delete");
  save();
  assert_int_equal(count_saved("tent", 0, 0, 99).count, 1);
  fol_plant moved = count_saved("tent", -2, -9, 0.4).first;
  assert_true(planted.id && moved.id == planted.id);
  assert_near(remainder(moved.yaw - planted.yaw, 2 * M_PI), M_PI / 12, 0.001);
  assert_near(moved.scale / planted.scale, 1.1, 0.005);
}

TEST(a_typed_slider_is_copied_as_yaml_and_the_camera_zooms_and_walks) {
  open_viewer("opened");
  act("key ctrl+2 mousemove 200 228 keydown ctrl click 1 keyup ctrl key 2 period 5 Return");
  act("mousemove 470 200 key ctrl+c");
  assert_contains(await("tuning"), "\"species:\\u000a  grass:\\u000a    density: 2.5\\u000a\"");
  act("key Tab mousemove 320 200 click 4 key ctrl+shift+c");
  assert_contains(await("camera"), ", 34.00, ");
  act("key g ctrl+shift+c");
  assert_contains(await("camera"), ", 1.70, ");
  act("key ctrl+q");
  await("asked");
  act("key Return");
  assert_int_equal(await_exit(), 0);
  assert_file_holds("lawn.yaml", LAWN("", FROM_ABOVE));
  assert_int_equal(count_files("*.edits"), 0);
}

#define DRIVEN(test) cmocka_unit_test_setup_teardown(test, lay_lawn, kill_viewer)

int main(void) {
  const struct CMUnitTest tests[] = {
      DRIVEN(strokes_are_painted_undone_redone_saved_and_there_on_reopening),
      DRIVEN(work_is_offered_after_a_kill_and_closing_can_be_called_off_or_discard_it),
      DRIVEN(files_saved_elsewhere_reload_and_keep_the_camera_the_edits_and_their_undo),
      DRIVEN(one_plant_is_planted_selected_moved_turned_scaled_and_deleted_in_a_resized_window),
      DRIVEN(a_typed_slider_is_copied_as_yaml_and_the_camera_zooms_and_walks),
  };
  if (!is_installed("Xvfb") || !is_installed("xdotool")) return SKIPPED;
  pid_t server = open_display();
  int failed = cmocka_run_group_tests(tests, enter_sandbox, leave_sandbox);
  close_display(server);
  return failed;
}
