// Allocating large arrays.
#include "base/memory.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

void *fol_allocate_large(size_t size) {
  size_t alignment = size >= FOL_HUGE_PAGE / 4 ? FOL_HUGE_PAGE : 64;
  size = (size + alignment - 1) / alignment * alignment;
  void *memory = aligned_alloc(alignment, size);
#ifdef __linux__
  if (memory && alignment == FOL_HUGE_PAGE) madvise(memory, size, MADV_HUGEPAGE);
#endif
  return memory;
}
