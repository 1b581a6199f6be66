// Finding a file that a model names, which may have been saved on another machine.
#include "model/companion.h"

#include "base/error.h"

#include <ctype.h>
#include <glob.h>
#include <limits.h>
#include <string.h>

#define SLASHES "/\\"

typedef struct pattern {
  char text[4 * PATH_MAX];
  size_t length;
} pattern;

static void add_text(pattern *to, const char *text, size_t length, bool any_case) {
  for (size_t i = 0; i < length && to->length + 5 < sizeof to->text; i++) {
    int c = (unsigned char)text[i];
    char *end = to->text + to->length;
    if (c == '/' || (any_case && c == '\\'))
      to->length += (size_t)snprintf(end, 5, "/");
    else if (any_case && c < 128 && isalpha(c))
      to->length += (size_t)snprintf(end, 5, "[%c%c]", tolower(c), toupper(c));
    else
      to->length += (size_t)snprintf(end, 5, strchr("*?[\\", c) ? "\\%c" : "%c", c);
  }
}

// Where exporters and asset shops put a model's textures. An FBX unpacks its own into the last.
static const char *const folders[] = {"", "textures/", "../textures/", "../", "*.fbm/"};

static const char *look_in(fol_inputs *inputs, const char *referrer, size_t folder,
                           const char *tail) {
  pattern wanted = {.length = 0};
  const char *slash = strrchr(referrer, '/'), *own = slash ? slash + 1 : referrer;
  add_text(&wanted, referrer, (size_t)(own - referrer), false);
  bool named = folders[folder][0] == '*';
  if (named) add_text(&wanted, own, (size_t)(strrchr(own, '.') - own), true);
  add_text(&wanted, folders[folder] + named, strlen(folders[folder] + named), true);
  add_text(&wanted, tail, strlen(tail), true);
  glob_t found = {0};
  const char *path = glob(wanted.text, 0, NULL, &found) == 0
                         ? fol_add_input(inputs, NULL, found.gl_pathv[0], &(fol_error){0})
                         : NULL;
  globfree(&found);
  return path;
}

const char *fol_find_companion(fol_inputs *inputs, const char *referrer, const char *name,
                               fol_error *error) {
  const char *path = fol_add_input(inputs, referrer, name, error);
  // Less and less of the path, so that the folders that it names settle between two of one name.
  for (const char *tail = name; !path && *(tail += strspn(tail, SLASHES));) {
    size_t first = strcspn(tail, SLASHES);
    for (size_t i = 0; !path && i < FOL_COUNT_OF(folders); i++)
      path = look_in(inputs, referrer, i, tail);
    tail += first;
  }
  return path;
}
