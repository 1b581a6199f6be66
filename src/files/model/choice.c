// Choosing among a file's nodes by name, and sorting them into the levels that their names give.
#include "model/choice.h"

#include "base/error.h"
#include "base/maths.h"

#include <ctype.h>
#include <stdlib.h>

#define SEPARATORS " _-."

enum { NO_LEVEL = -1, MOST_NUMBERS = 32 };

// Reads "Oak_LOD1", "oak lod 1" and "OakLOD1", but not "clod1". `stem` is the length before it.
static int read_level(const char *name, size_t *stem) {
  for (const char *at = name; (at = strcasestr(at, "lod")); at++) {
    bool starts_word = at == name || !isalpha((unsigned char)at[-1]) ||
                       (at[0] == 'L' && islower((unsigned char)at[-1]));
    const char *digits = at + 3 + strspn(at + 3, SEPARATORS);
    long number = isdigit((unsigned char)*digits) ? strtol(digits, NULL, 10) : MOST_NUMBERS;
    if (!starts_word || number >= MOST_NUMBERS) continue;
    while (at > name && strchr(SEPARATORS, at[-1])) at--;
    *stem = (size_t)(at - name);
    return (int)number;
  }
  return NO_LEVEL;
}

// That of the nearest node above it that has one. The root is often named after the file.
static int get_level(const fol_mesh_use *use) {
  int level = NO_LEVEL;
  for (const struct aiNode *node = use->node; node && level == NO_LEVEL; node = node->mParent)
    if (node == use->node || node->mParent) level = read_level(node->mName.data, &(size_t){0});
  return level;
}

static bool is_within(const struct aiNode *node, const char *name) {
  for (; node; node = node->mParent) {
    const char *own = node->mName.data;
    size_t stem = 0;
    if (strcmp(own, name) == 0 || (read_level(own, &stem) != NO_LEVEL && stem == strlen(name) &&
                                   strncmp(own, name, stem) == 0))
      return true;
  }
  return false;
}

// As Unreal and Godot have artists name them.
static bool is_collider(const struct aiNode *node) {
  static const char *const prefixes[] = {"UCX_", "UBX_", "USP_", "UCP_"};
  for (size_t i = 0; i < FOL_COUNT_OF(prefixes); i++)
    if (strncmp(node->mName.data, prefixes[i], 4) == 0) return true;
  return strstr(node->mName.data, "-colonly") || strstr(node->mName.data, "-convcolonly");
}

static bool refuse_name(const fol_mesh_uses *uses, const char *name, fol_error *error) {
  char known[500] = "";
  for (size_t i = 0, used = 0; i < uses->count && used < sizeof known - 100; i++) {
    if (i && uses->items[i].node == uses->items[i - 1].node) continue;
    used += (size_t)snprintf(known + used, sizeof known - used, "%s\"%.80s\"", used ? ", " : "",
                             uses->items[i].node->mName.data);
    if (used >= sizeof known - 100) memcpy(known + used, ", ...", sizeof ", ...");
  }
  return fol_fail(error, FOL_NOT_FOUND, "node",
                  "it has no node \"%.80s\" with a mesh; its meshes are in %s", name, known);
}

bool fol_choose_node(fol_import *import, const char *name, fol_error *error) {
  fol_mesh_uses *uses = &import->instances;
  size_t kept = 0;
  for (size_t i = 0; i < uses->count; i++) {
    const struct aiNode *node = uses->items[i].node;
    if ((!name || is_within(node, name)) && !is_collider(node))
      uses->items[kept++] = uses->items[i];
  }
  if (name && !kept) return refuse_name(uses, name, error);
  uses->count = kept;
  return true;
}

fol_level_numbers fol_find_levels(const fol_mesh_uses *uses) {
  bool present[MOST_NUMBERS + 1] = {false};
  for (size_t i = 0; i < uses->count; i++) present[1 + get_level(&uses->items[i])] = true;
  fol_level_numbers levels = {.shared = present[1]};
  int numbers[MOST_NUMBERS + 1] = {NO_LEVEL};
  uint32_t count = 0;
  for (int number = levels.shared ? 0 : NO_LEVEL; number < MOST_NUMBERS; number++)
    if (present[1 + number]) numbers[count++] = number;
  // Of too many, the first, the last, and some evenly between.
  levels.count = FOL_CLAMP(count, 1, FOL_MAX_LODS);
  for (uint32_t i = 0; i < levels.count; i++)
    levels.numbers[i] = numbers[count > FOL_MAX_LODS ? i * (count - 1) / (FOL_MAX_LODS - 1) : i];
  return levels;
}

bool fol_is_in_level(const fol_mesh_use *use, const fol_level_numbers *levels, uint32_t level) {
  int own = get_level(use);
  return own == levels->numbers[level] || (own == NO_LEVEL && levels->shared);
}
