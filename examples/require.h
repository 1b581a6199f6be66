// Ends an example with a message when a call fails or a result is wrong.
#ifndef EXAMPLES_REQUIRE_H
#define EXAMPLES_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

// `message` is evaluated only on failure, and after `condition`.
#define require_or(condition, message)                                                             \
  ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, message), abort()))

#define require(condition) require_or(condition, "not true: " #condition)

// For a call into `world`.
#define require_ok(world, call) require_or(call, fol_last_error(world)->message)

#endif
