// A temporary folder for a group of tests to work in, and the files that they put there.
#ifndef TESTS_SUPPORT_SANDBOX_H
#define TESTS_SUPPORT_SANDBOX_H

#include "support/test.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

// A group's set-up. Makes FOLIAGE_TEST_DATA absolute before it leaves the working directory.
static inline int enter_sandbox(void **state) {
  char path[PATH_MAX];
  const char *data = getenv("FOLIAGE_TEST_DATA"), *parent = getenv("TMPDIR");
  if (data && *data && (!realpath(data, path) || setenv("FOLIAGE_TEST_DATA", path, 1) != 0)) {
    print_error("FOLIAGE_TEST_DATA names %s, which does not exist\n", data);
    return -1;
  }
  snprintf(path, sizeof path, "%s/foliage-test-XXXXXX", parent ? parent : "/tmp");
  if (!mkdtemp(path) || chdir(path) != 0) return -1;
  *state = getcwd(NULL, 0);
  return 0;
}

static inline int remove_entry(const char *path, const struct stat *status, int kind,
                               struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

static inline int leave_sandbox(void **state) {
  int result = *state ? nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) : 0;
  free(*state);
  return result;
}

static inline void write_bytes(const char *path, const void *bytes, size_t size) {
  FILE *file = fopen(path, "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(bytes, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

static inline void write_text(const char *path, const char *text) {
  write_bytes(path, text, strlen(text));
}

// Ends with a zero byte that `size` leaves out. free() it. `size` may be null.
static inline char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  assert_int_equal(fseek(file, 0, SEEK_END), 0);
  size_t length = (size_t)ftell(file);
  rewind(file);
  char *bytes = calloc(length + 1, 1);
  assert_non_null(bytes);
  assert_int_equal(fread(bytes, 1, length, file), length);
  fclose(file);
  if (size) *size = length;
  return bytes;
}

static inline void assert_file_holds(const char *path, const char *text) {
  char *held = read_file(path, NULL);
  assert_string_equal(held, text);
  free(held);
}

static inline size_t count_files(const char *pattern) {
  glob_t found = {0};
  glob(pattern, 0, NULL, &found);
  size_t count = found.gl_pathc;
  globfree(&found);
  return count;
}

#endif
