// Opening files on assimp's behalf, to learn which it reads and which it misses.
#include "model/stream.h"

#include "model/companion.h"

#include <stdlib.h>
#include <string.h>

typedef struct stream {
  struct aiFile callbacks;
  FILE *file;
  size_t size;
} stream;

static size_t read_stream(struct aiFile *handle, char *bytes, size_t size, size_t count) {
  return fread(bytes, size, count, ((stream *)handle)->file);
}

static size_t tell_stream(struct aiFile *handle) {
  return (size_t)ftello(((stream *)handle)->file);
}

static size_t measure_stream(struct aiFile *handle) { return ((stream *)handle)->size; }

static enum aiReturn seek_stream(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
  static const int origins[] = {
      [aiOrigin_SET] = SEEK_SET, [aiOrigin_CUR] = SEEK_CUR, [aiOrigin_END] = SEEK_END};
  bool moved = fseeko(((stream *)handle)->file, (off_t)offset, origins[origin]) == 0;
  return moved ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static FILE *open_companion(fol_streams *streams, const char *path, size_t *size) {
  fol_error outcome = {0};
  // assimp has put the model's folder before the name.
  const char *slash = strrchr(streams->model_path, '/');
  size_t folder = slash ? (size_t)(slash - streams->model_path) + 1 : 0;
  if (strncmp(path, streams->model_path, folder) == 0) path += folder;
  path = fol_find_companion(streams->inputs, streams->model_path, path, &outcome);
  FILE *file = path ? fol_open_input(path, size, &outcome) : NULL;
  // assimp tries several spellings of a name. The file is missing only if the last fails too, and
  // the first makes the best message.
  if (file || streams->missing.status == FOL_OK) streams->missing = outcome;
  return file;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *path, const char *mode) {
  (void)mode;
  fol_streams *streams = (fol_streams *)io;
  size_t size = streams->model->size;
  FILE *file = strcmp(path, streams->model_path) == 0 ? fmemopen(streams->model->data, size, "rb")
                                                      : open_companion(streams, path, &size);
  stream *opened = file ? malloc(sizeof *opened) : NULL;
  if (!opened) {
    if (file) fclose(file);
    return NULL;
  }
  *opened = (stream){.callbacks = {.ReadProc = read_stream,
                                   .TellProc = tell_stream,
                                   .FileSizeProc = measure_stream,
                                   .SeekProc = seek_stream},
                     .file = file,
                     .size = size};
  return &opened->callbacks;
}

static void close_stream(struct aiFileIO *io, struct aiFile *handle) {
  (void)io;
  fclose(((stream *)handle)->file);
  free(handle);
}

void fol_start_streams(fol_streams *streams, const char *model_path, const fol_bytes *model,
                       fol_inputs *inputs) {
  *streams = (fol_streams){.io = {.OpenProc = open_stream, .CloseProc = close_stream},
                           .model_path = model_path,
                           .model = model,
                           .inputs = inputs};
}
