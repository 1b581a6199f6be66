// Arrays that grow.
#ifndef FOLIAGE_BASE_ARRAY_H
#define FOLIAGE_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

// Starts zeroed; free() its items.
#define FOL_ARRAY(type)                                                                            \
  struct {                                                                                         \
    type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                  \
    size_t count, capacity;                                                                        \
  }

// NOLINTBEGIN(bugprone-sizeof-expression): items may be pointers
#define FOL_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

bool fol_grow_items(void *items_address, size_t *capacity, size_t wanted, size_t item_size);

// Makes room for `wanted` items in all. False when memory runs out, with the array unchanged.
#define fol_reserve(array, wanted)                                                                 \
  ((wanted) <= (array)->capacity ||                                                                \
   fol_grow_items(&(array)->items, &(array)->capacity, (wanted), sizeof((array)->items[0])))

// NOLINTEND(bugprone-sizeof-expression)

// Appends one item. False when memory runs out.
#define fol_push(array, ...)                                                                       \
  (fol_reserve(array, (array)->count + 1) &&                                                       \
   ((array)->items[(array)->count++] = (__VA_ARGS__), true))

#endif
