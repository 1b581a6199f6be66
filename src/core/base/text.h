// Copying strings into the end of the allocation that owns them.
#ifndef FOLIAGE_BASE_TEXT_H
#define FOLIAGE_BASE_TEXT_H

#include <string.h>

static inline size_t fol_text_size(const char *text) { return text ? strlen(text) + 1 : 0; }

// Returns the copy, and moves `room` past it. Null stays null.
static inline const char *fol_keep_text(char **room, const char *text) {
  if (!text) return NULL;
  size_t size = fol_text_size(text);
  const char *copy = memcpy(*room, text, size);
  *room += size;
  return copy;
}

#endif
