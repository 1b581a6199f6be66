// A world's painting and hand edits, with a version, a checksum and compression. The same edits
// give the same bytes. A path may have any extension.
#ifndef FOLIAGE_FILES_EDITS_H
#define FOLIAGE_FILES_EDITS_H

#include "foliage/foliage.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_MAX_EDIT_BYTES (1u << 30) // of an edit file's payload, before compression

// Returns once the file is on the disk.
bool fol_save_edits(fol_world *world, const char *path, fol_error *error);

// Replaces the world's edits. If the file is damaged, cut short or too new, nothing changes.
bool fol_load_edits(fol_world *world, const char *path, fol_error *error);

// The same bytes as the file's, for a saved game. Release them with free().
bool fol_save_edits_to_memory(fol_world *world, void **bytes, size_t *size, fol_error *error);
bool fol_load_edits_from_memory(fol_world *world, const void *bytes, size_t size, fol_error *error);

#ifdef __cplusplus
}
#endif

#endif
