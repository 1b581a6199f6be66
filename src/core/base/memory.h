// A world's memory: its allocator, its limit, and how much it holds.
#ifndef FOLIAGE_BASE_MEMORY_H
#define FOLIAGE_BASE_MEMORY_H

#include "foliage/foliage.h"

#include <stdatomic.h>

#define FOL_HUGE_PAGE ((size_t)2 << 20)
#define FOL_ALLOCATION_HEADER ((size_t)64) // before each allocation; also its alignment

typedef struct fol_memory {
  fol_allocator allocator;
  size_t limit;
  atomic_size_t used;
} fol_memory;

// The C library's.
fol_allocator fol_system_allocator(void);

// Each returns null when memory runs out. Any thread may call them.
void *fol_allocate(fol_memory *memory, size_t size);
void *fol_allocate_zeroed(fol_memory *memory, size_t size);

// In huge pages if it is large: faulting in small ones costs more than placing what fills them.
void *fol_allocate_large(fol_memory *memory, size_t size);

// Takes null too.
void fol_release(void *allocation);

#endif
