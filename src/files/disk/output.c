// Writing a file that takes its name only once it is complete.
#include "disk/output.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

// mkstemp() is no use here: its files are private, whatever the umask says.
static FILE *open_partial(fol_output *output) {
  uint32_t tag = 0;
  char *name = NULL;
  if (getentropy(&tag, sizeof tag) != 0) return NULL;
  if (asprintf(&name, "%s.%08x.partial", output->target, tag) < 0) return NULL;
  FILE *file = fopen(name, "wbxe");
  if (file)
    output->partial = name;
  else
    free(name);
  return file;
}

static FILE *open_target(fol_output *output) {
  struct stat old;
  bool exists = stat(output->path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) return fopen(output->path, "wbe");
  if (exists && access(output->path, W_OK) != 0) return NULL;
  output->target = exists ? realpath(output->path, NULL) : strdup(output->path);
  FILE *file = output->target ? open_partial(output) : NULL;
  if (file && exists) fchmod(fileno(file), old.st_mode & ACCESSPERMS);
  return file;
}

bool fol_open_output(fol_output *output, const char *path, fol_error *error) {
  *output = (fol_output){.path = path};
  output->file = open_target(output);
  if (output->file) return true;
  output->failure = errno;
  return fol_close_output(output, false, error);
}

bool fol_write_output(fol_output *output, const void *bytes, size_t size) {
  if (!output->failure && fwrite(bytes, 1, size, output->file) != size) output->failure = errno;
  return !output->failure;
}

// Pipes and some file systems cannot, which is no failure.
void fol_reserve_output(fol_output *output, uint64_t offset, uint64_t size) {
  if (!output->failure && fallocate(fileno(output->file), 0, (off_t)offset, (off_t)size) != 0 &&
      (errno == ENOSPC || errno == EDQUOT || errno == EFBIG))
    output->failure = errno;
}

uint64_t fol_skip_output(fol_output *output, uint64_t size) {
  off_t start = ftello(output->file);
  if (!output->failure && fseeko(output->file, (off_t)size, SEEK_CUR) != 0) output->failure = errno;
  fol_reserve_output(output, (uint64_t)start, size);
  return (uint64_t)start;
}

bool fol_write_output_at(fol_output *output, uint64_t offset, const void *bytes, size_t size) {
  for (size_t done = 0; !output->failure && done < size;) {
    ssize_t written = pwrite(fileno(output->file), (const char *)bytes + done, size - done,
                             (off_t)(offset + done));
    if (written < 0)
      output->failure = errno;
    else
      done += (size_t)written;
  }
  return !output->failure;
}

// A new name lasts only once its folder is on the disk. The file is already in place, so a system
// that cannot do this is no failure. It cuts `path` short.
static void sync_folder(char *path) {
  int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);
  close(folder);
}

bool fol_close_output(fol_output *output, bool complete, fol_error *error) {
  int failure = output->failure;
  bool sync = output->durable && output->partial && complete;
  if (sync && !failure && (fflush(output->file) != 0 || fsync(fileno(output->file)) != 0))
    failure = errno;
  if (output->file && fclose(output->file) != 0 && !failure) failure = errno;
  if (output->partial) {
    if (complete && !failure && rename(output->partial, output->target) != 0) failure = errno;
    if (!complete || failure) unlink(output->partial);
    if (sync && !failure) sync_folder(output->partial);
  }
  free(output->partial);
  free(output->target);
  if (!failure) return complete;
  return fol_fail(error, FOL_SYSTEM, NULL, "cannot write %s: %s", output->path, strerror(failure));
}
