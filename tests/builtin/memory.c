// Running out of memory while generating is an error, whichever allocation fails.
#include "support/test.h"

#include "builtin/builtin.h"

// The linker's --wrap sends the library's allocations through these.
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *memory, size_t size) __asm__("__wrap_realloc");

static int until_failure = -1; // allocations that succeed before one fails; negative afterwards

void *failing_malloc(size_t size) { return failing_realloc(NULL, size); }

void *failing_calloc(size_t count, size_t size) {
  return until_failure-- == 0 ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *memory, size_t size) {
  return until_failure-- == 0 ? NULL : real_realloc(memory, size);
}

static void fail_each_allocation(bool (*generate)(fol_error *error)) {
  for (int allowed = 0;; allowed++) {
    fol_error error = {0};
    until_failure = allowed;
    if (generate(&error)) {
      assert_true(allowed > 0 && until_failure >= 0);
      until_failure = -1;
      return;
    }
    assert_int_equal(error.status, FOL_OUT_OF_MEMORY);
  }
}

// A bush takes every kind of allocation: geometry, textures, branches and the shading grid.
static bool generate_bush(fol_error *error) {
  fol_model model;
  if (!fol_builtin_model("bush", &model, error)) return false;
  fol_free_model(&model);
  return true;
}

static bool generate_valley(fol_error *error) {
  fol_heightfield_def terrain;
  if (!fol_builtin_terrain("valley", &terrain, error)) return false;
  free((void *)terrain.heights);
  return true;
}

TEST(a_model_reports_every_failed_allocation) { fail_each_allocation(generate_bush); }

TEST(the_valley_reports_every_failed_allocation) { fail_each_allocation(generate_valley); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_model_reports_every_failed_allocation),
      cmocka_unit_test(the_valley_reports_every_failed_allocation),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
