// Keeps every library loaded, for a build that looks for leaks. Mesa holds a few blocks in globals,
// which look lost once the Vulkan loader unloads it, and then have no name to suppress them by.
#include <dlfcn.h>

int dlclose(void *handle) {
  (void)handle;
  return 0;
}

// When it checks synchronization, version 1.3.239 of the layer never frees its record of a command
// buffer. The layer itself reports any Vulkan object that we leak.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's hook
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) { return "leak:libVkLayer_khronos_validation.so"; }
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
