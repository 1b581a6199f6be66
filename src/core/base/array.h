// Arrays that grow.
#ifndef FOLIAGE_BASE_ARRAY_H
#define FOLIAGE_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

struct fol_memory;

// Starts zeroed.
#define FOL_ARRAY(type)                                                                            \
  struct {                                                                                         \
    type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                  \
    size_t count, capacity;                                                                        \
  }

bool fol_grow_items(struct fol_memory *memory, void *items_address, size_t *capacity, size_t wanted,
                    size_t item_size);

// NOLINTBEGIN(bugprone-sizeof-expression): items may be pointers
#define FOL_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

// Makes room for `wanted` items in all, in a world's memory: fol_release() the items. False when
// memory runs out, with the array unchanged.
#define fol_reserve_in(memory, array, wanted)                                                      \
  (((array)->items && (wanted) <= (array)->capacity) ||                                            \
   (fol_grow_items(memory, &(array)->items, &(array)->capacity, (wanted),                          \
                   sizeof((array)->items[0])) &&                                                   \
    (array)->items))
// NOLINTEND(bugprone-sizeof-expression)

// Appends one item.
#define fol_push_in(memory, array, ...)                                                            \
  (fol_reserve_in(memory, array, (array)->count + 1) &&                                            \
   ((array)->items[(array)->count++] = (__VA_ARGS__), true))

// The same for an array that belongs to no world: free() the items.
#define fol_reserve(array, wanted) fol_reserve_in(NULL, array, wanted)
#define fol_push(array, ...) fol_push_in(NULL, array, __VA_ARGS__)

#endif
