// Noticing that another program has saved a file. Looking at them works on every file system, and
// however an editor replaces a file.
#ifndef FOLIAGE_VIEWER_WATCH_H
#define FOLIAGE_VIEWER_WATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct stamp {
  uint64_t inode, size;
  int64_t changed; // nanoseconds; 0 if there is no such file
} stamp;

stamp stamp_file(const char *path);
bool is_same_stamp(stamp a, stamp b);

// By the clock that stamps files.
int64_t get_file_time(void);

// Starts zeroed.
typedef struct watch {
  struct watched {
    char *path;
    stamp seen;
  } * files;
  size_t count;
  bool stirred;
} watch;

// For a file that was read at some time after `since`. False when memory runs out.
bool watch_file(watch *it, const char *path, int64_t since);
void free_watch(watch *it);

// True once files have changed and then stayed as they are for one call, so that a save is whole.
bool has_changed(watch *it);

#endif
