// cmocka, the headers that it needs before it, and the assertions that it lacks.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// Tells the static analyser that a failed assertion does not return.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                   \
  do {                                                                                             \
    double actual_ = (double)(actual), expected_ = (double)(expected);                             \
    if (!(fabs(actual_ - expected_) <= (tolerance)))                                               \
      fail_msg("%s is %.9g, not within %g of %.9g", #actual, actual_, (double)(tolerance),         \
               expected_);                                                                         \
  } while (0)

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    if (!strstr(text, part)) fail_msg("\"%s\" does not contain \"%s\"", text, part);               \
  } while (0)

#endif
