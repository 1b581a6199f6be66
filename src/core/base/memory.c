// A world's memory. Each allocation starts with a header, so that releasing needs only its address.
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

typedef struct header {
  fol_memory *memory;
  size_t size;
} header;

static void *system_allocate(void *context, size_t size, size_t alignment) {
  (void)context;
  void *start = aligned_alloc(alignment, size);
#ifdef __linux__
  if (start && alignment == FOL_HUGE_PAGE) madvise(start, size, MADV_HUGEPAGE);
#endif
  return start;
}

static void system_release(void *context, void *start, size_t size) {
  (void)context;
  (void)size;
  free(start);
}

fol_allocator fol_system_allocator(void) {
  return (fol_allocator){system_allocate, system_release, NULL};
}

static void *allocate_aligned(fol_memory *memory, size_t size, size_t alignment) {
  if (size > SIZE_MAX / 2) return NULL;
  size = (size + FOL_ALLOCATION_HEADER + alignment - 1) / alignment * alignment;
  size_t used = atomic_fetch_add(&memory->used, size) + size;
  header *start = memory->limit && used > memory->limit
                      ? NULL
                      : memory->allocator.allocate(memory->allocator.context, size, alignment);
  if (!start) {
    memory->used -= size;
    return NULL;
  }
  *start = (header){memory, size};
  return (char *)start + FOL_ALLOCATION_HEADER;
}

void *fol_allocate(fol_memory *memory, size_t size) {
  return allocate_aligned(memory, size, FOL_ALLOCATION_HEADER);
}

void *fol_allocate_zeroed(fol_memory *memory, size_t size) {
  void *allocation = fol_allocate(memory, size);
  return allocation ? memset(allocation, 0, size) : NULL;
}

void *fol_allocate_large(fol_memory *memory, size_t size) {
  return allocate_aligned(memory, size,
                          size >= FOL_HUGE_PAGE / 4 ? FOL_HUGE_PAGE : FOL_ALLOCATION_HEADER);
}

void fol_release(void *allocation) {
  if (!allocation) return;
  header *start = (header *)((char *)allocation - FOL_ALLOCATION_HEADER), own = *start;
  own.memory->used -= own.size;
  own.memory->allocator.release(own.memory->allocator.context, start, own.size);
}
