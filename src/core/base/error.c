// Filling in a fol_error.
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void fol_set_error(fol_error *error, fol_status status, const char *field, const char *format,
                   ...) {
  // Built aside, so that the arguments may point into the error that they replace.
  fol_error made = {.status = status};
  snprintf(made.field, sizeof made.field, "%s", field ? field : "");
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(made.message, sizeof made.message, format, arguments);
  va_end(arguments);
  *error = made;
}
