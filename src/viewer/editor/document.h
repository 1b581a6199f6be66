// The edit file: whether the world's edits differ from it, saving them, and the autosave that holds
// them until then.
#ifndef FOLIAGE_VIEWER_DOCUMENT_H
#define FOLIAGE_VIEWER_DOCUMENT_H

#include "editor/watch.h"
#include "foliage/files.h"

#include <limits.h>

// Starts zeroed.
typedef struct document {
  char path[PATH_MAX], autosave[PATH_MAX + 16];
  char aside[PATH_MAX + 16]; // where a save puts a file that it would otherwise destroy unread
  void *saved;               // the file's edits, packed; null if they are not known
  size_t saved_size;
  stamp seen;
  bool unsaved;  // the world's edits differ from the file's
  bool unkept;   // the autosave is behind the world
  bool conflict; // another program has written the file, and we have not loaded it
  bool offering; // an earlier run's autosave waits to be recovered or discarded
} document;

// For a world that holds the edits of the file at `path`, or none if that does not exist.
void open_document(document *it, fol_world *world, const char *path);
void close_document(document *it);

// Call after any edit, undo or redo.
void note_edits(document *it, fol_world *world);

// Brings the autosave up to date, or removes it if nothing is unsaved.
bool keep_edits(document *it, fol_world *world, fol_error *error);

bool save_edits(document *it, fol_world *world, fol_error *error);
bool recover_edits(document *it, fol_world *world, fol_error *error);
void discard_autosave(document *it);

typedef enum news { NO_NEWS, FILE_LOADED, FILE_IN_CONFLICT } news;

// Loads the file if another program has written it, unless that would lose edits. `error` explains
// a conflict.
news follow_document(document *it, fol_world *world, fol_error *error);

#endif
