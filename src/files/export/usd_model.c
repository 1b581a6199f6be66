// Models as USD meshes, with materials of UsdPreviewSurface.
#include "export/usd_model.h"

#include "base/error.h"
#include "base/maths.h"
#include "export/strips.h"
#include "text/number.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

// Beside the file. A texture is named by its contents, so that tiles share them and no export
// replaces another's.
#define TEXTURES "textures"
#define TEXTURE TEXTURES "/foliage_%016" PRIx64 ".png"

// ---- Arrays

// An array of tuples that is being printed, a strip at a time.
typedef struct tuples {
  fol_text *text;
  int size;
  size_t total, count;
  fol_figures figures[3];
} tuples;

static void start_tuples(tuples *array, const char *declaration, int size, size_t total) {
  fol_print(array->text, "%s = [", declaration);
  array->size = size;
  array->total = total;
  array->count = 0;
}

// The last ends the array.
static void add_tuple(tuples *array, const float *values) {
  size_t first = array->count / FOL_STRIP * FOL_STRIP, count = ++array->count - first;
  for (int i = 0; i < array->size; i++) array->figures[i].values[count - 1] = values[i];
  if (count < FOL_STRIP && array->count < array->total) return;
  for (int i = 0; i < array->size; i++) fol_spell(&array->figures[i], count, 6);
  char strip[FOL_STRIP * 3 * (FOL_FIGURE_LIMIT + 2) + FOL_FIGURE_SLACK], *out = strip;
  for (size_t i = 0; i < count; i++) {
    if (i % 4 == 0) *out++ = '\n';
    out = fol_put_tuple(out, array->figures, array->size, i);
    *out++ = first + i + 1 < array->total ? ',' : ']';
  }
  fol_print_bytes(array->text, strip, (size_t)(out - strip));
}

// `indices` may be null, for the numbers from `first` on in steps of `step`.
static void print_integers(fol_text *text, const char *name, const uint32_t *indices,
                           uint32_t first, uint32_t step, uint32_t total) {
  enum { LINE = 24 };
  fol_print(text, "int[] %s = [", name);
  for (uint32_t start = 0; start < total; start += LINE) {
    char line[LINE * 12 + 8] = {'\n'}, *out = line + 1;
    for (uint32_t i = start; i < FOL_MIN(start + LINE, total); i++) {
      out = fol_put_unsigned(out, indices ? indices[i] : first + i * step);
      if (i + 1 < total) *out++ = ',';
    }
    fol_print_bytes(text, line, (size_t)(out - line));
  }
  fol_print(text, "]\n");
}

#define PER_VERTEX " (interpolation = \"vertex\")\n"

// The material's colour is folded in, since a preview surface cannot multiply.
static bool print_colors(fol_text *text, const fol_model *model) {
  uint32_t *part_of = calloc(model->vertex_count, sizeof *part_of);
  if (!part_of) return false;
  for (uint32_t part = 0; part < model->part_count; part++)
    for (uint32_t i = 0; i < model->parts[part].index_count; i++)
      part_of[model->indices[model->parts[part].first_index + i]] = part;
  tuples array = {.text = text};
  start_tuples(&array, "color3f[] primvars:displayColor", 3, model->vertex_count);
  for (uint32_t i = 0; i < model->vertex_count; i++) {
    const float *own = model->vertices[i].color, *base = model->parts[part_of[i]].material.color;
    add_tuple(&array, (float[]){own[0] * base[0], own[1] * base[1], own[2] * base[2]});
  }
  fol_print(text, PER_VERTEX);
  free(part_of);
  return true;
}

static void print_geometry(fol_text *text, const fol_model *model) {
  const fol_vertex *vertices = model->vertices;
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  fol_print(text, "uniform token subdivisionScheme = \"none\"\nuniform bool doubleSided = 1\n");
  print_integers(text, "faceVertexCounts", NULL, 3, 0, model->index_count / 3);
  print_integers(text, "faceVertexIndices", model->indices, 0, 0, model->index_count);
  tuples array = {.text = text};
  start_tuples(&array, "float3[] extent", 3, 2);
  add_tuple(&array, min);
  add_tuple(&array, max);
  start_tuples(&array, "\npoint3f[] points", 3, model->vertex_count);
  for (uint32_t i = 0; i < model->vertex_count; i++) add_tuple(&array, vertices[i].position);
  start_tuples(&array, "\nnormal3f[] normals", 3, model->vertex_count);
  for (uint32_t i = 0; i < model->vertex_count; i++) add_tuple(&array, vertices[i].normal);
  start_tuples(&array, PER_VERTEX "texCoord2f[] primvars:st", 2, model->vertex_count);
  // USD counts from the bottom of an image.
  for (uint32_t i = 0; i < model->vertex_count; i++)
    add_tuple(&array, (float[]){vertices[i].uv[0], 1 - vertices[i].uv[1]});
  fol_print(text, PER_VERTEX);
}

// ---- Materials

typedef struct shading {
  fol_text *text;
  const fol_palette *palette;
  const fol_model *model;
  const char *path;
  uint32_t part;
} shading;

#define MATERIAL "%s/Material_%u"

static void connect(const shading *job, const char *input, const char *output) {
  fol_print(job->text, "%s.connect = <" MATERIAL "/%s>\n", input, job->path, job->part, output);
}

static void start_shader(const shading *job, const char *name, const char *kind) {
  fol_print(job->text, "def Shader \"%s\" {\nuniform token info:id = \"%s\"\n", name, kind);
}

static void print_reader(const shading *job, const char *name, const char *primvar, int size) {
  start_shader(job, name, size == 2 ? "UsdPrimvarReader_float2" : "UsdPrimvarReader_float3");
  fol_print(job->text, "string inputs:varname = \"%s\"\nfloat%d outputs:result\n}\n", primvar,
            size);
}

static void print_texture(const shading *job, const char *name, uint32_t image, const char *space,
                          fol_vec3 scale, double bias) {
  if (image == FOL_NO_IMAGE) return;
  size_t texture = fol_find_texture(job->palette, &job->model->images[image]);
  start_shader(job, name, "UsdUVTexture");
  connect(job, "float2 inputs:st", "Coordinates.outputs:result");
  fol_print(job->text,
            "asset inputs:file = @./" TEXTURE "@\n"
            "token inputs:sourceColorSpace = \"%s\"\n"
            "token inputs:wrapS = \"repeat\"\ntoken inputs:wrapT = \"repeat\"\n"
            "float4 inputs:scale = (%g, %g, %g, 1)\nfloat4 inputs:bias = (%g, %g, %g, 0)\n"
            "float3 outputs:rgb\nfloat outputs:g\nfloat outputs:a\n}\n",
            job->palette->textures.items[texture].hash, space, scale.x, scale.y, scale.z, bias,
            bias, bias);
}

// A texture cannot be multiplied by the vertices' colours, so it takes their mean.
static fol_vec3 mean_color(const fol_model *model, const fol_part *part) {
  fol_vec3 sum = {0};
  for (uint32_t i = part->first_index; i < part->first_index + part->index_count; i++)
    sum = fol_add(sum, fol_vec3_of_floats(model->vertices[model->indices[i]].color));
  const float *base = part->material.color;
  return fol_scale((fol_vec3){sum.x * base[0], sum.y * base[1], sum.z * base[2]},
                   1.0 / FOL_MAX(part->index_count, 1));
}

static void print_material(const shading *job, bool colored) {
  fol_text *text = job->text;
  const fol_material *material = &job->model->parts[job->part].material;
  fol_vec3 color = mean_color(job->model, &job->model->parts[job->part]);
  bool textured = material->texture != FOL_NO_IMAGE;
  fol_print(text, "def Material \"Material_%u\" {\n", job->part);
  connect(job, "token outputs:surface", "Surface.outputs:surface");
  start_shader(job, "Surface", "UsdPreviewSurface");
  fol_print(text, "color3f inputs:diffuseColor = (%g, %g, %g)\nfloat inputs:roughness = %g\n",
            color.x, color.y, color.z, material->roughness);
  if (textured || colored)
    connect(job, "color3f inputs:diffuseColor",
            textured ? "Color.outputs:rgb" : "Color.outputs:result");
  if (textured && material->alpha_cutoff > 0) {
    connect(job, "float inputs:opacity", "Color.outputs:a");
    fol_print(text, "float inputs:opacityThreshold = %g\n", material->alpha_cutoff);
  }
  if (material->normal_map != FOL_NO_IMAGE)
    connect(job, "normal3f inputs:normal", "Normal.outputs:rgb");
  if (material->roughness_map != FOL_NO_IMAGE)
    connect(job, "float inputs:roughness", "Roughness.outputs:g");
  fol_print(text, "token outputs:surface\n}\n");
  if (job->model->image_count) print_reader(job, "Coordinates", "st", 2);
  if (colored && !textured) print_reader(job, "Color", "displayColor", 3);
  print_texture(job, "Color", material->texture, "sRGB", color, 0);
  print_texture(job, "Normal", material->normal_map, "raw", (fol_vec3){2, 2, 2}, -1);
  print_texture(job, "Roughness", material->roughness_map, "raw",
                (fol_vec3){1, material->roughness, 1}, 0);
  fol_print(text, "}\n");
}

// ---- Meshes

#define BOUND "(prepend apiSchemas = [\"MaterialBindingAPI\"])"

static void print_subsets(fol_text *text, const fol_model *model, const char *path) {
  fol_print(text, "uniform token subsetFamily:materialBind:familyType = \"nonOverlapping\"\n");
  for (uint32_t i = 0; i < model->part_count; i++) {
    fol_print(text,
              "def GeomSubset \"Part_%u\" " BOUND " {\nuniform token elementType = \"face\"\n"
              "uniform token familyName = \"materialBind\"\n"
              "rel material:binding = <" MATERIAL ">\n",
              i, path, i);
    const fol_part *part = &model->parts[i];
    print_integers(text, "indices", NULL, part->first_index / 3, 1, part->index_count / 3);
    fol_print(text, "}\n");
  }
}

bool fol_print_usd_model(fol_text *text, const fol_palette *palette, const fol_model *model,
                         const char *path) {
  bool colored = fol_has_colors(model);
  fol_print(text, "def Mesh \"Mesh\" " BOUND " {\nrel material:binding = <" MATERIAL ">\n", path,
            0);
  print_geometry(text, model);
  if (colored && !print_colors(text, model)) return false;
  if (model->part_count > 1) print_subsets(text, model, path);
  fol_print(text, "}\n");
  for (uint32_t part = 0; part < model->part_count; part++)
    print_material(&(shading){text, palette, model, path, part}, colored);
  return true;
}

// ---- Textures

static bool write_texture(char *path, const fol_png *png, fol_error *error) {
  char *slash = strrchr(path, '/');
  *slash = 0;
  if (mkdir(path, ACCESSPERMS) != 0 && errno != EEXIST)
    return fol_fail(error, FOL_SYSTEM, NULL, "cannot make the folder %s: %s", path,
                    strerror(errno));
  *slash = '/';
  fol_output output;
  return fol_open_output(&output, path, error) &&
         fol_close_output(&output, fol_write_output(&output, png->bytes, png->size), error);
}

bool fol_write_usd_textures(const fol_palette *palette, const char *path, fol_error *error) {
  const char *slash = strrchr(path, '/');
  int folder = slash ? (int)(slash + 1 - path) : 0;
  bool ok = true;
  for (size_t i = 0; ok && i < palette->textures.count; i++) {
    char *own = NULL;
    if (asprintf(&own, "%.*s" TEXTURE, folder, path, palette->textures.items[i].hash) < 0)
      return fol_fail_memory(error);
    ok = write_texture(own, &palette->textures.items[i].png, error);
    free(own);
  }
  return ok;
}
