// Filling in a fol_error.
#ifndef FOLIAGE_BASE_ERROR_H
#define FOLIAGE_BASE_ERROR_H

#include "foliage/foliage.h"

// `field` may be null.
__attribute__((format(printf, 4, 5))) void
fol_set_error(fol_error *error, fol_status status, const char *field, const char *format, ...);

// These evaluate to false, so that a failing function can return them.
#define fol_fail(...) (fol_set_error(__VA_ARGS__), false)
#define fol_fail_memory(error) fol_fail(error, FOL_OUT_OF_MEMORY, NULL, "out of memory")

#endif
