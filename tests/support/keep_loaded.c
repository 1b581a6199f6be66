// Keeps every library loaded, for a build that looks for leaks. Mesa holds a few blocks in globals,
// which look lost once the Vulkan loader unloads it, and then have no name to suppress them by.
#include <dlfcn.h>

int dlclose(void *handle) {
  (void)handle;
  return 0;
}
