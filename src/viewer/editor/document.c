// The edit file, and the autosave beside it.
#include "editor/document.h"

#include "editor/failure.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void note_saved(document *it, fol_world *world, stamp seen) {
  const void *bytes;
  free(it->saved);
  it->saved = fol_pack_edits(world, &bytes, &it->saved_size) ? malloc(it->saved_size) : NULL;
  if (it->saved) memcpy(it->saved, bytes, it->saved_size);
  it->seen = seen;
  it->unsaved = it->conflict = false;
}

void open_document(document *it, fol_world *world, const char *path) {
  close_document(it);
  snprintf(it->path, sizeof it->path, "%s", path);
  snprintf(it->autosave, sizeof it->autosave, "%s.autosave", path);
  snprintf(it->aside, sizeof it->aside, "%s.other", path);
  note_saved(it, world, stamp_file(path));
  it->offering = access(it->autosave, F_OK) == 0;
}

void close_document(document *it) {
  free(it->saved);
  *it = (document){0};
}

void note_edits(document *it, fol_world *world) {
  const void *bytes;
  size_t size;
  it->unsaved = !it->saved || !fol_pack_edits(world, &bytes, &size) || size != it->saved_size ||
                memcmp(bytes, it->saved, size) != 0;
  it->unkept = true;
}

void discard_autosave(document *it) {
  unlink(it->autosave);
  it->offering = it->unkept = false;
}

bool keep_edits(document *it, fol_world *world, fol_error *error) {
  if (!it->unkept || it->offering) return true;
  it->unkept = false;
  if (it->unsaved) return fol_save_edits(world, it->autosave, error);
  discard_autosave(it);
  return true;
}

bool save_edits(document *it, fol_world *world, fol_error *error) {
  stamp now = stamp_file(it->path);
  it->conflict = now.changed && (it->conflict || !is_same_stamp(now, it->seen));
  if (it->conflict && rename(it->path, it->aside) != 0)
    return fail(error, "cannot set %.900s aside: %s", it->path, strerror(errno));
  if (!fol_save_edits(world, it->path, error)) {
    if (it->conflict) rename(it->aside, it->path);
    return false;
  }
  note_saved(it, world, stamp_file(it->path));
  discard_autosave(it);
  return true;
}

bool recover_edits(document *it, fol_world *world, fol_error *error) {
  if (!fol_load_edits(world, it->autosave, error)) return false;
  it->offering = false;
  note_edits(it, world);
  return true;
}

news follow_document(document *it, fol_world *world, fol_error *error) {
  stamp now = stamp_file(it->path);
  if (is_same_stamp(now, it->seen)) return NO_NEWS;
  it->seen = now;
  if (it->unsaved && now.changed)
    (void)fail(error,
               "%.400s has changed, but you have unsaved edits; saving will keep it as %.400s",
               it->path, it->aside);
  else if (fol_load_edits(world, it->path, error)) {
    note_saved(it, world, now);
    return FILE_LOADED;
  }
  it->conflict = now.changed != 0;
  if (!it->conflict) { // it has gone, so ours are the only copy
    free(it->saved);
    it->saved = NULL;
    note_edits(it, world);
  }
  return FILE_IN_CONFLICT;
}
