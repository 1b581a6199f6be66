// Finds a built-in model or terrain by its name.
#include "builtin/builtin.h"

#include "base/array.h"
#include "base/error.h"
#include "builtin/models.h"
#include "builtin/valley.h"

#include <stdio.h>
#include <string.h>

typedef struct recipe {
  const char *name;
  void (*build)(fol_builder *builder);
} recipe;

static const recipe recipes[] = {
    {"grass", fol_build_grass}, {"flower", fol_build_flower},   {"fern", fol_build_fern},
    {"bush", fol_build_bush},   {"conifer", fol_build_conifer}, {"broadleaf", fol_build_broadleaf},
    {"lupin", fol_build_lupin}, {"birch", fol_build_birch},     {"rock", fol_build_rock},
    {"quad", fol_build_quad},
};

static const recipe *find_recipe(const char *name, fol_error *error) {
  char known[128] = "";
  for (size_t i = 0; i < FOL_COUNT_OF(recipes); i++) {
    if (strcmp(name, recipes[i].name) == 0) return &recipes[i];
    size_t used = strlen(known);
    snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", recipes[i].name);
  }
  fol_set_error(error, FOL_NOT_FOUND, "mesh", "there is no builtin:%s; the built-in models are %s",
                name, known);
  return NULL;
}

bool fol_is_builtin_model(const char *name, fol_error *error) {
  return find_recipe(name, error) != NULL;
}

bool fol_builtin_model(const char *name, fol_model *model, fol_error *error) {
  const recipe *found = find_recipe(name, error);
  if (!found) return false;
  fol_builder builder = {0};
  found->build(&builder);
  return fol_finish_model(&builder, model) || fol_fail_memory(error);
}

bool fol_builtin_terrain(const char *name, fol_heightfield_def *terrain, fol_error *error) {
  if (strcmp(name, "valley") != 0)
    return fol_fail(error, FOL_NOT_FOUND, "heightmap",
                    "there is no builtin:%s; the built-in terrain is valley", name);
  return fol_build_valley(terrain) || fol_fail_memory(error);
}
