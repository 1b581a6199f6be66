// Noticing that another program has saved a file.
#include "editor/watch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static int64_t nanoseconds_of(struct timespec time) {
  return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

stamp stamp_file(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (stamp){0};
  return (stamp){status.st_ino, (uint64_t)status.st_size, nanoseconds_of(status.st_ctim)};
}

bool is_same_stamp(stamp a, stamp b) {
  return a.inode == b.inode && a.size == b.size && a.changed == b.changed;
}

int64_t get_file_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return nanoseconds_of(now);
}

bool watch_file(watch *it, const char *path, int64_t since) {
  struct watched *files = realloc(it->files, (it->count + 1) * sizeof *files);
  if (files) it->files = files;
  char *copy = files ? strdup(path) : NULL;
  if (!copy) return false;
  stamp seen = stamp_file(path);
  files[it->count++] = (struct watched){copy, seen};
  // It may have changed after it was read. A time in the future is another machine's clock.
  it->stirred |= seen.changed >= since && seen.changed <= get_file_time() + 20000000;
  return true;
}

void free_watch(watch *it) {
  for (size_t i = 0; i < it->count; i++) free(it->files[i].path);
  free(it->files);
  *it = (watch){0};
}

bool has_changed(watch *it) {
  bool stirred = it->stirred;
  it->stirred = false;
  for (size_t i = 0; i < it->count; i++) {
    stamp now = stamp_file(it->files[i].path);
    it->stirred |= !is_same_stamp(now, it->files[i].seen);
    it->files[i].seen = now;
  }
  return stirred && !it->stirred;
}
