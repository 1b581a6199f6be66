// Finding and reading the files that come in.
#include "disk/input.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool fol_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path, '.');
  return dot && strcasecmp(dot, extension) == 0;
}

const char *fol_builtin_name(const char *path) {
  static const char prefix[] = "builtin:";
  return strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : NULL;
}

FILE *fol_open_input(const char *path, size_t *size, fol_error *error) {
  // Looks before opening, because opening a pipe would wait for its writer.
  struct stat status;
  bool exists = stat(path, &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    fol_set_error(error, FOL_INVALID, NULL, "cannot read %s: it is %s", path,
                  S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    return NULL;
  }
  FILE *file = exists ? fopen(path, "rbe") : NULL;
  if (!file)
    fol_set_error(error, errno == ENOENT ? FOL_NOT_FOUND : FOL_SYSTEM, NULL, "cannot read %s: %s",
                  path, strerror(errno));
  else if (size)
    *size = (size_t)status.st_size;
  return file;
}

static bool read_whole(FILE *file, size_t size, fol_bytes *bytes, fol_error *error) {
  char *data = malloc(size + 1);
  if (!data) return fol_fail_memory(error);
  size_t count = fread(data, 1, size, file);
  if (ferror(file)) {
    fol_set_error(error, FOL_SYSTEM, NULL, "%s", strerror(errno));
    free(data);
    return false;
  }
  data[count] = 0;
  *bytes = (fol_bytes){data, count};
  return true;
}

bool fol_read_bytes(const char *path, size_t max_size, fol_bytes *bytes, fol_error *error) {
  size_t size = 0;
  FILE *file = fol_open_input(path, &size, error);
  if (!file) return false;
  bool ok = size <= max_size ? read_whole(file, size, bytes, error)
                             : fol_fail(error, FOL_OVER_LIMIT, NULL,
                                        "%zu bytes is over the limit of %zu", size, max_size);
  fclose(file);
  if (!ok) fol_blame_file(error, path);
  return ok;
}

size_t fol_measure_mark(const char *text) { return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; }

// Respells the name that starts at `name` and ends the path, if just one in its folder differs
// from it only in case.
static void match_case(char *path, char *name) {
  char kept = *name, match[NAME_MAX + 1];
  *name = 0;
  DIR *folder = opendir(name == path ? "." : path);
  *name = kept;
  if (!folder) return;
  int count = 0;
  for (const struct dirent *entry; (entry = readdir(folder));)
    if (strcasecmp(entry->d_name, name) == 0 && !count++)
      snprintf(match, sizeof match, "%s", entry->d_name);
  closedir(folder);
  if (count == 1) memcpy(name, match, strlen(name));
}

// Files saved on Windows name one another with backslashes, and in any case.
static char *join_path(const char *referrer, const char *name) {
  const char *slash = name[0] == '/' ? NULL : strrchr(referrer, '/');
  int folder_length = slash ? (int)(slash - referrer) + 1 : 0;
  char *path = NULL;
  if (asprintf(&path, "%.*s%s", folder_length, referrer, name) < 0) return NULL;
  for (char *part = path + folder_length; *part;) {
    char *end = part + strcspn(part, "/\\");
    bool last = !*end;
    *end = 0;
    if (*part && access(path, F_OK) != 0) match_case(path, part);
    if (!last) *end++ = '/';
    part = end;
  }
  return path;
}

const char *fol_name_input(fol_inputs *inputs, const char *referrer, const char *name,
                           fol_error *error) {
  char *path = referrer ? join_path(referrer, name) : strdup(name);
  if (path && fol_push(inputs, path)) return path;
  free(path);
  (void)fol_fail_memory(error);
  return NULL;
}

const char *fol_add_input(fol_inputs *inputs, const char *referrer, const char *name,
                          fol_error *error) {
  const char *path = fol_name_input(inputs, referrer, name, error);
  FILE *file = path ? fol_open_input(path, NULL, error) : NULL;
  if (!file) return NULL;
  fclose(file);
  return path;
}

bool fol_is_same_file(const char *path, const char *other) {
  struct stat a, b;
  return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
         a.st_ino == b.st_ino;
}

bool fol_is_input(const fol_inputs *inputs, const char *path) {
  for (size_t i = 0; i < inputs->count; i++)
    if (fol_is_same_file(path, inputs->items[i])) return true;
  return false;
}

void fol_free_inputs(fol_inputs *inputs) {
  for (size_t i = 0; i < inputs->count; i++) free(inputs->items[i]);
  free(inputs->items);
  *inputs = (fol_inputs){0};
}

bool fol_blame_file(fol_error *error, const char *path) {
  return fol_fail(error, error->status, error->field, "%s: %s", path, error->message);
}
