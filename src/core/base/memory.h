// Allocating large arrays.
#ifndef FOLIAGE_BASE_MEMORY_H
#define FOLIAGE_BASE_MEMORY_H

#include <stddef.h>

#define FOL_HUGE_PAGE ((size_t)2 << 20)

// Aligned for any vector, and in huge pages if large: faulting in small ones costs more than
// placing the plants that fill them. Null when memory runs out; free() it.
void *fol_allocate_large(size_t size);

#endif
