// Finding and reading the files that come in.
#ifndef FOLIAGE_DISK_INPUT_H
#define FOLIAGE_DISK_INPUT_H

#include "base/array.h"
#include "foliage/foliage.h"

#include <stdio.h>

// Followed by a zero byte that `size` leaves out. free() the data.
typedef struct fol_bytes {
  char *data;
  size_t size;
} fol_bytes;

// The paths of the files that have been read. Starts zeroed.
typedef FOL_ARRAY(char *) fol_inputs;

// `extension` includes its dot. Case does not matter.
bool fol_has_extension(const char *path, const char *extension);

// The rest of `path` if it starts with "builtin:", and otherwise null.
const char *fol_builtin_name(const char *path);

// Refuses anything but a regular file. `size` may be null.
FILE *fol_open_input(const char *path, size_t *size, fol_error *error);

bool fol_read_bytes(const char *path, size_t max_size, fol_bytes *bytes, fol_error *error);

// The length of the byte-order mark that UTF-8 text starts with: 3 or 0.
size_t fol_measure_mark(const char *text);

// A path, which `inputs` owns, to the file that `referrer` calls `name`. It need not exist. With a
// null referrer, `name` is already a path.
const char *fol_name_input(fol_inputs *inputs, const char *referrer, const char *name,
                           fol_error *error);

// The same, once the file is known to be readable.
const char *fol_add_input(fol_inputs *inputs, const char *referrer, const char *name,
                          fol_error *error);

bool fol_is_same_file(const char *path, const char *other);
bool fol_is_input(const fol_inputs *inputs, const char *path);
void fol_free_inputs(fol_inputs *inputs);

// Puts "PATH: " before the error's message, and returns false.
bool fol_blame_file(fol_error *error, const char *path);

#endif
