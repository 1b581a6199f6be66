// Printing the text of a JSON or USD file, or only measuring it.
#include "export/text.h"

#include <errno.h>
#include <stdarg.h>

void fol_print_bytes(fol_text *text, const void *bytes, size_t size) {
  text->size += size;
  if (text->output) fol_write_output(text->output, bytes, size);
}

void fol_print(fol_text *text, const char *format, ...) {
  fol_output *output = text->output;
  if (output && output->failure) return;
  va_list arguments;
  va_start(arguments, format);
  int size =
      output ? vfprintf(output->file, format, arguments) : vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  if (size >= 0) text->size += (uint64_t)size;
  if (size < 0 && output) output->failure = errno;
}

void fol_print_string(fol_text *text, fol_language language, const char *string) {
  fol_print(text, "\"");
  for (const unsigned char *c = (const unsigned char *)string; *c; c++) {
    if (*c == '"' || *c == '\\') fol_print(text, "\\");
    if (*c >= ' ')
      fol_print_bytes(text, c, 1);
    else
      fol_print(text, language == FOL_JSON ? "\\u%04x" : "\\%03o", *c);
  }
  fol_print(text, "\"");
}
