// Printing the text of a JSON or USD file, or only measuring it.
#ifndef FOLIAGE_EXPORT_TEXT_H
#define FOLIAGE_EXPORT_TEXT_H

#include "disk/output.h"

// A write that fails shows when the output is closed.
typedef struct fol_text {
  fol_output *output; // null only measures
  uint64_t size;
} fol_text;

void fol_print_bytes(fol_text *text, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) void fol_print(fol_text *text, const char *format, ...);

typedef enum fol_language { FOL_JSON, FOL_USD } fol_language;

// In quotes, and escaped.
void fol_print_string(fol_text *text, fol_language language, const char *string);

#endif
