// Running the built program, and reading what it printed.
#ifndef TESTS_PROGRAM_RUNNER_H
#define TESTS_PROGRAM_RUNNER_H

#include "foliage/files.h"
#include "support/sandbox.h"

#include <fcntl.h>
#include <libfyaml.h>
#include <spawn.h>
#include <sys/wait.h>

typedef struct outcome {
  int status;
  char out[4096], err[4096];
} outcome;

static inline void copy_file_text(const char *path, char text[4096]) {
  char *held = read_file(path, NULL);
  snprintf(text, 4096, "%s", held);
  free(held);
}

// The arguments are `line`'s words.
static inline pid_t start(char *program, const char *line) {
  char words[1024], *rest = words, *arguments[32] = {program};
  snprintf(words, sizeof words, "%s", line);
  for (int i = 1; rest && *rest; i++) arguments[i] = strsep(&rest, " ");
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, 1, "out.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&streams, 2, "err.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t child;
  assert_int_equal(posix_spawnp(&child, program, &streams, NULL, arguments, environ), 0);
  posix_spawn_file_actions_destroy(&streams);
  return child;
}

static inline outcome finish(pid_t child) {
  int status;
  assert_true(waitpid(child, &status, 0) == child && WIFEXITED(status));
  outcome result = {.status = WEXITSTATUS(status)};
  copy_file_text("out.txt", result.out);
  copy_file_text("err.txt", result.err);
  return result;
}

static inline outcome run(const char *line) { return finish(start(PROGRAM, line)); }

static inline outcome succeed(const char *line) {
  outcome result = run(line);
  assert_string_equal(result.err, "");
  assert_int_equal(result.status, 0);
  return result;
}

static inline void assert_fails(const char *line, int status, const char *words) {
  outcome result = run(line);
  assert_contains(result.err, words);
  assert_string_equal(result.out, "");
  assert_int_equal(result.status, status);
}

// From a report that must be strict JSON, by a path such as "/species/pine/placed".
static inline double get_number(const outcome *result, const char *path) {
  struct fy_parse_cfg strict = {.flags = FYPCF_JSON_FORCE};
  struct fy_document *report = fy_document_build_from_string(&strict, result->out, FY_NT);
  assert_non_null(report);
  const char *text =
      fy_node_get_scalar0(fy_node_by_path(fy_document_root(report), path, FY_NT, FYNWF_PTR_YAML));
  assert_non_null(text);
  double number = strtod(text, NULL);
  fy_document_destroy(report);
  return number;
}

static inline void assert_same_files(const char *first, const char *second) {
  size_t size, other_size;
  char *bytes = read_file(first, &size), *other = read_file(second, &other_size);
  assert_true(size > 1000 && size == other_size && memcmp(bytes, other, size) == 0);
  free(bytes);
  free(other);
}

// meadow.yaml has two species on a heightmap and on a mesh.
static inline int enter_program_sandbox(void **state) {
  if (enter_sandbox(state) != 0) return -1;
  uint8_t pixels[9 * 9 * 4];
  for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)(i * i / 16 % 251);
  write_text("slab.obj", "v 0 9 0\nv 0 9 9\nv 9 12 0\nf 1 2 3\n");
  write_text("meadow.yaml",
             "surfaces:\n  hills: {heightmap: hills.png, height_range: [0, 3], cell_size: 8}\n"
             "  slab: {mesh: slab.obj}\n"
             "species:\n  grass: {mesh: builtin:quad, density: 5, max_slope: 20}\n"
             "  'a \"tall\\\" one': {mesh: builtin:quad, height: 3, density: 0.05}\n"
             "volumes: {all: {species: [grass, 'a \"tall\\\" one']}}\n");
  return fol_write_png("hills.png", &(fol_image){pixels, 9, 9}, &(fol_error){0}) ? 0 : -1;
}

#endif
