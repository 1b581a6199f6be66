// Exporting from the command line: on any device, on a farm, and when stopped.
#include "program/runner.h"

#include <signal.h>
#include <sys/resource.h>

static const char *const extensions[] = {"csv", "glb", "usda"};

#define LINE_LIMIT 128

// The line, a dot and the extension.
#define WITH(line, extension) with((char[LINE_LIMIT]){0}, line, extension)

static char *with(char *out, const char *before, const char *extension) {
  snprintf(out, LINE_LIMIT, "%s.%s", before, extension);
  return out;
}

TEST(neither_the_threads_nor_the_device_change_a_byte) {
  for (size_t i = 0; i < 3; i++) {
    succeed(WITH("scatter meadow.yaml --threads 1 -o one", extensions[i]));
    succeed(WITH("scatter meadow.yaml --threads 5 -o five", extensions[i]));
    succeed(WITH("scatter meadow.yaml --device gpu -o gpu", extensions[i]));
    assert_same_files(WITH("one", extensions[i]), WITH("five", extensions[i]));
    assert_same_files(WITH("one", extensions[i]), WITH("gpu", extensions[i]));
  }
}

static int compare_lines(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

// Those after the header point into the text, which is returned.
static char *add_rows(const char *path, char **rows, size_t *count) {
  char *text = read_file(path, NULL), *rest = strchr(text, '\n') + 1;
  while (*rest) rows[(*count)++] = strsep(&rest, "\n");
  return text;
}

TEST(tiles_that_gnu_parallel_bakes_add_up_to_the_whole) {
  enum { TILES = 5, MOST_ROWS = 1 << 16 };
  static char *whole[MOST_ROWS], *tiled[MOST_ROWS];
  assert_true(setenv("PARALLEL_HOME", *state, 1) == 0 && symlink(PROGRAM, "foliage") == 0);
  outcome farm = finish(
      start("parallel", "./foliage scatter meadow.yaml --tile {}/5 -o tile-{}.csv ::: 0 1 2 3 4"));
  assert_int_equal(farm.status, 0);
  succeed("scatter meadow.yaml -o whole.csv");
  size_t count = 0, sum = 0;
  char *texts[TILES + 1] = {add_rows("whole.csv", whole, &count)};
  for (int i = 0; i < TILES; i++) {
    char path[32];
    sprintf(path, "tile-%d.csv", i);
    size_t before = sum;
    texts[i + 1] = add_rows(path, tiled, &sum);
    assert_near(sum - before, (double)count / TILES, 0.1 * (double)count / TILES);
  }
  assert_true(count > 1000 && sum == count);
  qsort(whole, count, sizeof *whole, compare_lines);
  qsort(tiled, count, sizeof *tiled, compare_lines);
  for (size_t i = 0; i < count; i++) assert_string_equal(tiled[i], whole[i]);
  for (int i = 0; i <= TILES; i++) free(texts[i]);
}

TEST(the_report_gives_a_tiles_region_exactly) {
  outcome tile = succeed("scatter meadow.yaml --json --region=-99,-99,99,99 --tile 1/3 -o a.csv");
  char line[256];
  sprintf(line, "scatter meadow.yaml -o b.csv --region=%.17g,%.17g,%.17g,%.17g",
          get_number(&tile, "/region/0"), get_number(&tile, "/region/1"),
          get_number(&tile, "/region/2"), get_number(&tile, "/region/3"));
  succeed(line);
  assert_same_files("a.csv", "b.csv");
}

TEST(a_signal_ends_the_program_and_leaves_only_the_old_file) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  // Hours of work, which writes nearly nothing.
  write_text("vast.yaml", "species: {a: {mesh: builtin:quad, min_altitude: 1}}\n"
                          "volumes: {a: {species: [a], half_extents: [200000, 200000]}}\n");
  write_text("vast.csv", "old");
  for (size_t i = 0; i < 3; i++) {
    signal(signals[i], SIG_DFL); // a test that runs in the background may inherit SIG_IGN
    pid_t child = start(PROGRAM, "scatter vast.yaml -o vast.csv");
    int status;
    while (!count_files("vast.csv.*"))
      assert_true(!waitpid(child, &status, WNOHANG) && !usleep(999));
    // Twice, as timeout(1) does.
    assert_true(kill(child, signals[i]) == 0 && kill(child, signals[i]) == 0);
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), signals[i]);
    assert_int_equal(count_files("vast.csv*"), 1);
    assert_file_holds("vast.csv", "old");
  }
}

// In MiB.
static double peak_memory(const char *line) {
  struct rusage usage;
  int status;
  assert_true(wait4(start(PROGRAM, line), &status, 0, &usage) > 0 && status == 0);
  return (double)usage.ru_maxrss / 1024;
}

TEST(memory_does_not_grow_with_the_plants) {
#ifdef __SANITIZE_ADDRESS__
  skip(); // it keeps freed memory
#endif
  write_text("wide.yaml", "species: {a: {mesh: builtin:quad, density: 8}}\n"
                          "volumes: {a: {species: [a], half_extents: [256, 256]}}\n");
  for (size_t i = 0; i < 3; i++) {
    double few = peak_memory(
        WITH("scatter wide.yaml --threads 2 --region=0,0,128,128 -o wide", extensions[i]));
    // Two million more plants, which would take 32 MiB at 16 bytes each.
    assert_near(peak_memory(WITH("scatter wide.yaml --threads 2 -o wide", extensions[i])), few, 6);
    unlink(WITH("wide", extensions[i]));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(memory_does_not_grow_with_the_plants),
      cmocka_unit_test(neither_the_threads_nor_the_device_change_a_byte),
      cmocka_unit_test(tiles_that_gnu_parallel_bakes_add_up_to_the_whole),
      cmocka_unit_test(the_report_gives_a_tiles_region_exactly),
      cmocka_unit_test(a_signal_ends_the_program_and_leaves_only_the_old_file),
  };
  return cmocka_run_group_tests(tests, enter_program_sandbox, leave_sandbox);
}
