// Writing a model's impostor as three PNGs and a JSON that describes them.
#include "model/model.h"

#include "base/error.h"
#include "disk/output.h"
#include "text/number.h"

#include <stdlib.h>
#include <string.h>

enum { COLOR, NORMALS, SURFACE, DESCRIPTION, FILES };

// Checks each name against the files that were read, since a texture is often named as its model
// is.
static bool name_files(const char *path, const fol_inputs *inputs, char *paths[FILES],
                       fol_error *error) {
  const char *dot = fol_has_extension(path, ".png") ? strrchr(path, '.') : strchr(path, 0);
  const char *endings[FILES] = {dot, "_normal.png", "_surface.png", ".json"};
  for (int i = 0; i < FILES; i++) {
    char *name = NULL;
    if (asprintf(&name, "%.*s%s", (int)(dot - path), path, endings[i]) < 0)
      return fol_fail_memory(error);
    paths[i] = name;
    if (fol_is_input(inputs, name))
      return fol_fail(error, FOL_INVALID, NULL,
                      "%s is one of the model's own files; choose another output", name);
  }
  return true;
}

static void print_vector(FILE *out, const char *key, const float *values, int count) {
  fprintf(out, ",\n  \"%s\": %s", key, count > 1 ? "[" : "");
  for (int i = 0; i < count; i++) {
    char number[32];
    *fol_put_fixed(number, values[i], 6) = 0;
    fprintf(out, "%s%s", i ? ", " : "", number);
  }
  fputs(count > 1 ? "]" : "", out);
}

static char *describe(const fol_model *model, const fol_impostor *impostor) {
  char *text = NULL;
  FILE *out = open_memstream(&text, &(size_t){0});
  if (!out) return NULL;
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  fprintf(out, "{\n  \"mapping\": \"hemi-octahedral\",\n  \"frames\": %u,\n  \"size\": %u",
          impostor->frames, impostor->color.width);
  print_vector(out, "center", impostor->center, 3);
  print_vector(out, "radius", &impostor->radius, 1);
  print_vector(out, "bounds_min", min, 3);
  print_vector(out, "bounds_max", max, 3);
  fputs("\n}\n", out);
  if (fclose(out) == 0) return text;
  free(text);
  return NULL;
}

static bool write_text(const char *path, const char *text, fol_error *error) {
  fol_output output;
  return fol_open_output(&output, path, error) &&
         fol_close_output(&output, fol_write_output(&output, text, strlen(text)), error);
}

static char *bake_and_write(const fol_impostor_job *job, const fol_model *model,
                            char *const paths[FILES], fol_error *error) {
  fol_impostor impostor;
  if (!fol_bake_impostor(model, job->frames, job->size, &impostor, error)) return NULL;
  char *text = describe(model, &impostor);
  bool ok = (text || fol_fail_memory(error)) &&
            fol_write_png(paths[COLOR], &impostor.color, error) &&
            fol_write_png(paths[NORMALS], &impostor.normals, error) &&
            fol_write_png(paths[SURFACE], &impostor.surface, error) &&
            write_text(paths[DESCRIPTION], text, error);
  fol_free_impostor(&impostor);
  if (ok) return text;
  free(text);
  return NULL;
}

char *fol_export_impostor(const fol_impostor_job *job, const char *path, fol_error *error) {
  fol_lod_sources sources = {.items = {{job->model, job->node}}, .count = 1, .listed = true};
  fol_inputs inputs = {0};
  fol_lods lods;
  char *paths[FILES] = {NULL}, *text = NULL;
  if (fol_load_lods(&sources, &inputs, &lods, error) &&
      fol_stand_lods(lods.models, 1, job->height, job->node != NULL, error) &&
      name_files(path, &inputs, paths, error))
    text = bake_and_write(job, lods.models, paths, error);
  for (int i = 0; i < FILES; i++) free(paths[i]);
  fol_free_lods(&lods);
  fol_free_inputs(&inputs);
  return text;
}
