// Opening files on assimp's behalf, to learn which it reads and which it misses.
#include "model/stream.h"

#include "model/companion.h"
#include "model/obj_text.h"

#include <stdlib.h>
#include <string.h>

typedef struct stream {
  struct aiFile callbacks;
  FILE *file;
  size_t size;
  char *text; // that the file reads, if we own any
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

static FILE *open_materials(const char *path, fol_bytes *text, fol_error *error) {
  if (!fol_read_bytes(path, UINT32_MAX, text, error)) return NULL;
  bool ok = fol_tidy_mtl(text, error) || fol_blame_file(error, path);
  return ok ? fmemopen(text->data, text->size, "rb") : NULL;
}

static FILE *open_companion(fol_streams *streams, const char *path, fol_bytes *own) {
  fol_error outcome = {0};
  // assimp has put the model's folder before the name.
  const char *slash = strrchr(streams->model_path, '/');
  size_t folder = slash ? (size_t)(slash - streams->model_path) + 1 : 0;
  if (strncmp(path, streams->model_path, folder) == 0) path += folder;
  path = fol_find_companion(streams->inputs, streams->model_path, path, &outcome);
  FILE *file = NULL;
  if (path)
    file = streams->are_materials ? open_materials(path, own, &outcome)
                                  : fol_open_input(path, &own->size, &outcome);
  // assimp tries several spellings of a name. The file is missing only if the last fails too, and
  // the first makes the best message.
  if (file) outcome.status = FOL_OK;
  if (file || streams->missing.status == FOL_OK) streams->missing = outcome;
  return file;
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *path, const char *mode) {
  (void)mode;
  fol_streams *streams = (fol_streams *)io;
  fol_bytes own = {NULL, streams->model->size};
  FILE *file = strcmp(path, streams->model_path) == 0
                   ? fmemopen(streams->model->data, own.size, "rb")
                   : open_companion(streams, path, &own);
  stream *opened = file ? malloc(sizeof *opened) : NULL;
  if (!opened) {
    if (file) fclose(file);
    free(own.data);
    return NULL;
  }
  *opened = (stream){.callbacks = {.ReadProc = read_stream,
                                   .TellProc = tell_stream,
                                   .FileSizeProc = measure_stream,
                                   .SeekProc = seek_stream},
                     .file = file,
                     .size = own.size,
                     .text = own.data};
  return &opened->callbacks;
}

static void close_stream(struct aiFileIO *io, struct aiFile *handle) {
  (void)io;
  fclose(((stream *)handle)->file);
  free(((stream *)handle)->text);
  free(handle);
}

void fol_start_streams(fol_streams *streams, const char *model_path, const fol_bytes *model,
                       fol_inputs *inputs) {
  *streams = (fol_streams){.io = {.OpenProc = open_stream, .CloseProc = close_stream},
                           .model_path = model_path,
                           .model = model,
                           .inputs = inputs};
}
