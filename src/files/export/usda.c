// Plants as a USD PointInstancer, in text. Each of its arrays must be whole, so the plants are
// placed twice: once to count them, and once to fill gaps that were left for entries of one width.
#include "export/export.h"

#include "base/map.h"
#include "base/region.h"
#include "export/ground.h"
#include "export/groups.h"
#include "export/tile.h"
#include "export/usd_entries.h"
#include "export/usd_model.h"
#include "world/world.h"

#include <stdlib.h>

// Positions are floats, right to half a millimetre within this many metres of their instancer. A
// larger world has an instancer for each block of this side.
#define BLOCK 16384.0

#define PLANTS "/Foliage/Plants"

enum { NAME_LIMIT = 64, PATH_LIMIT = 192 };

// Readers that know orientationsf prefer it. The older attribute is half precision.
static const char *const declarations[FOL_USD_ARRAYS] = {
    "int[] protoIndices",   "int64[] ids",     "point3f[] positions",    "quatf[] orientationsf",
    "quath[] orientations", "float3[] scales", "color3f[] primvars:tint"};

typedef struct instancer {
  double origin[3];
  double min[3], max[3]; // of the feet, from the origin
  uint64_t count, written;
  uint64_t gaps[FOL_USD_ARRAYS]; // where each array starts in the file
} instancer;

typedef struct prim_name {
  char text[NAME_LIMIT + 32];
} prim_name;

typedef struct usda {
  fol_text text;
  double anchor[3]; // the origin of the middle block
  FOL_ARRAY(instancer) instancers;
  fol_map places; // of the instancers, by their blocks
  FOL_ARRAY(prim_name) names;
  float largest_scale;
  fol_usd_entries entries; // only their widths
  size_t piece_count;
  bool out_of_memory;
} usda;

// ---- Counting

static fol_groups form_groups(const fol_batch *batch) {
  return fol_form_groups(batch, (fol_grouping){.widest = BLOCK, .wide = BLOCK});
}

// Returns a key for the block.
static uint64_t find_block(const usda *file, const fol_group *group, double origin[3]) {
  uint64_t key = 0;
  for (int axis = 0; axis < 3; axis++) {
    double middle = fol_middle_of(group, axis) - file->anchor[axis];
    // The highest mountains are still in the lowest block.
    double block = axis == 1 ? trunc(middle / (0.75 * BLOCK)) * 0.75 : rint(middle / BLOCK);
    origin[axis] = file->anchor[axis] + block * BLOCK;
    key = key << 20 | (uint64_t)(4 * block + 0x1p19);
  }
  return key;
}

static void survey_batch(void *context, fol_batch *batch) {
  (void)context;
  float largest = 0;
  for (size_t i = 0; i < batch->count; i++) largest = FOL_MAX(largest, batch->plants[i].scale);
  memcpy(form_groups(batch).rest, &largest, sizeof largest);
}

static bool count_group(usda *file, fol_memory *memory, const fol_group *group) {
  instancer added = {.min = {INFINITY, INFINITY, INFINITY},
                     .max = {-INFINITY, -INFINITY, -INFINITY}};
  uint64_t key = find_block(file, group, added.origin);
  if (!fol_fit_map(memory, &file->places, file->instancers.count + 1)) return false;
  if (fol_map_get(&file->places, key) == FOL_ABSENT) {
    if (!fol_push(&file->instancers, added)) return false;
    fol_map_put(&file->places, key, (uint32_t)file->instancers.count - 1);
  }
  instancer *own = &file->instancers.items[fol_map_get(&file->places, key)];
  own->count += group->count;
  for (int axis = 0; axis < 3; axis++) {
    own->min[axis] = FOL_MIN(own->min[axis], group->min[axis] - own->origin[axis]);
    own->max[axis] = FOL_MAX(own->max[axis], group->max[axis] - own->origin[axis]);
  }
  return true;
}

static bool count_batch(void *context, const fol_batch *batch) {
  fol_exporter *job = context;
  usda *file = job->format;
  fol_groups groups = fol_groups_of(batch);
  float largest;
  memcpy(&largest, groups.rest, sizeof largest);
  file->largest_scale = FOL_MAX(file->largest_scale, largest);
  for (size_t i = 0; i < *groups.count; i++)
    file->out_of_memory |= !count_group(file, job->world->crew.memory, &groups.items[i]);
  return !file->out_of_memory;
}

static void choose_widths(usda *file, const fol_palette *palette) {
  double min[3] = {0}, max[3] = {0};
  for (size_t i = 0; i < file->instancers.count; i++)
    for (int axis = 0; axis < 3; axis++) {
      min[axis] = FOL_MIN(min[axis], file->instancers.items[i].min[axis]);
      max[axis] = FOL_MAX(max[axis], file->instancers.items[i].max[axis]);
    }
  fol_choose_usd_widths(&file->entries, palette, min, max, file->largest_scale);
}

// A world near the origin stays where it is.
static bool choose_anchor(const fol_exporter *job, usda *file) {
  fol_region extent;
  if (!fol_find_extent(job->world, job->def->region, &extent, job->error)) return false;
  if (fol_region_holds(fol_region_around((double[3]){0}, BLOCK / 2, BLOCK / 2), extent))
    return true;
  file->anchor[0] = rint((extent.min_x + extent.max_x) / 2);
  file->anchor[2] = rint((extent.min_z + extent.max_z) / 2);
  return true;
}

static bool lay_out(fol_exporter *job, usda *file) {
  fol_pass survey = {survey_batch, FOL_GROUP_BYTES + sizeof(float), count_batch,
                     .until = FOL_SURVEY_SHARE};
  if (!choose_anchor(job, file)) return false;
  if (!fol_run_pass(job, survey)) return file->out_of_memory && fol_fail_memory(job->error);
  if (!file->instancers.count && !fol_push(&file->instancers, (instancer){0}))
    return fol_fail_memory(job->error);
  choose_widths(file, &job->palette);
  // Every prototype is there even if none of it grows, so that all tiles number them alike.
  for (size_t i = 0; i < job->palette.prototypes.count; i++)
    job->palette.prototypes.items[i].wanted = true;
  return fol_make_textures(&job->palette, job->world, job->error);
}

// ---- Entries

// Each array of a batch is followed by room to overrun.
static char *column_of(const usda *file, const fol_batch *batch, int column) {
  char *start = fol_groups_of(batch).rest;
  for (int i = 0; i < column; i++) start += file->entries.widths[i] * batch->count + FOL_USD_SLACK;
  return start;
}

static void encode_batch(void *context, fol_batch *batch) {
  const fol_exporter *job = context;
  const usda *file = job->format;
  fol_groups groups = form_groups(batch);
  fol_usd_entries entries = file->entries;
  for (int i = 0; i < FOL_USD_ARRAYS; i++) entries.next[i] = column_of(file, batch, i);
  for (const fol_group *group = groups.items; group < groups.items + *groups.count; group++) {
    double origin[3];
    find_block(file, group, origin);
    fol_put_usd_entries(&entries, &job->palette, batch, groups.order + group->first, group->count,
                        origin);
  }
}

static bool write_batch(void *context, const fol_batch *batch) {
  fol_exporter *job = context;
  usda *file = job->format;
  fol_groups groups = fol_groups_of(batch);
  for (const fol_group *group = groups.items; group < groups.items + *groups.count; group++) {
    uint64_t key = find_block(file, group, (double[3]){0});
    instancer *own = &file->instancers.items[fol_map_get(&file->places, key)];
    for (int i = 0; i < FOL_USD_ARRAYS && file->entries.widths[i]; i++) {
      size_t width = file->entries.widths[i], size = group->count * width;
      char *entries = column_of(file, batch, i) + group->first * width;
      if (own->written + group->count == own->count) entries[size - 2] = ' '; // the last comma
      fol_write_output_at(&job->output, own->gaps[i] + own->written * width, entries, size);
    }
    own->written += group->count;
  }
  return !job->output.failure;
}

// ---- Prims

static bool is_taken(const usda *file, const prim_name *name) {
  for (size_t i = 0; i < file->names.count; i++)
    if (strcmp(file->names.items[i].text, name->text) == 0) return true;
  return false;
}

// A prim's name is an identifier. The species' own name goes in an attribute.
static prim_name name_prototype(const usda *file, const fol_prototype *prototype) {
  const char *given = prototype->species->name;
  prim_name name = {{'_'}};
  size_t length = *given >= '0' && *given <= '9';
  for (; *given && length < NAME_LIMIT; given++) {
    int letter = *given | 0x20;
    bool allowed = (letter >= 'a' && letter <= 'z') || (*given >= '0' && *given <= '9');
    name.text[length++] = (char)(allowed ? *given : '_');
  }
  if (prototype->species->variant_count > 1)
    length += (size_t)sprintf(name.text + length, "_%u", prototype->variant);
  for (uint32_t twin = 2; is_taken(file, &name); twin++) sprintf(name.text + length, "_%u", twin);
  return name;
}

static bool print_prototypes(const fol_palette *palette, usda *file) {
  fol_text *text = &file->text;
  fol_print(text, "def Scope \"Prototypes\" {\n");
  for (size_t i = 0; i < palette->prototypes.count; i++) {
    const fol_prototype *prototype = &palette->prototypes.items[i];
    prim_name name = name_prototype(file, prototype);
    char path[PATH_LIMIT];
    snprintf(path, sizeof path, PLANTS "/Prototypes/%s", name.text);
    fol_print(text, "def Xform \"%s\" {\ncustom int foliage:variant = %u\n", name.text,
              prototype->variant);
    fol_print(text, "custom string foliage:species = ");
    fol_print_string(text, FOL_USD, prototype->species->name);
    fol_print(text, "\n");
    if (!fol_push(&file->names, name) ||
        !fol_print_usd_model(text, palette, prototype->model, path))
      return false;
    fol_print(text, "}\n");
  }
  fol_print(text, "}\n");
  return true;
}

static void print_translation(fol_text *text, const double origin[3]) {
  fol_print(text,
            "double3 xformOp:translate = (%.0f, %.0f, %.0f)\n"
            "uniform token[] xformOpOrder = [\"xformOp:translate\"]\n",
            origin[0], origin[1], origin[2]);
}

static bool print_ground(fol_exporter *job, const fol_ground_piece *piece) {
  usda *file = job->format;
  char path[PATH_LIMIT];
  snprintf(path, sizeof path, "/Foliage/Ground/Piece_%zu", file->piece_count);
  fol_print(&file->text, "def Xform \"Piece_%zu\" {\n", file->piece_count++);
  print_translation(&file->text, piece->origin);
  fol_print(&file->text, "custom string foliage:surface = ");
  fol_print_string(&file->text, FOL_USD, piece->surface);
  fol_print(&file->text, "\n");
  if (!fol_print_usd_model(&file->text, &job->palette, &piece->model, path))
    return fol_fail_memory(job->error);
  fol_print(&file->text, "}\n");
  return !job->output.failure;
}

// The farthest that any vertex is from its plant's foot, at scale 1.
static double find_reach(const fol_palette *palette) {
  double square = 0;
  for (size_t i = 0; i < palette->prototypes.count; i++) {
    const fol_model *model = palette->prototypes.items[i].model;
    for (uint32_t j = 0; j < model->vertex_count; j++) {
      fol_vec3 at = fol_vec3_of_floats(model->vertices[j].position);
      square = FOL_MAX(square, fol_dot(at, at));
    }
  }
  return sqrt(square);
}

static void print_arrays(usda *file, instancer *own, double reach) {
  fol_text *text = &file->text;
  print_translation(text, own->origin);
  fol_print(text, "float3[] extent = [(%.2f, %.2f, %.2f), (%.2f, %.2f, %.2f)]\n",
            own->min[0] - reach, own->min[1] - reach, own->min[2] - reach, own->max[0] + reach,
            own->max[1] + reach, own->max[2] + reach);
  for (int i = 0; i < FOL_USD_ARRAYS && file->entries.widths[i]; i++) {
    // OpenUSD refuses an empty list with a line break in it.
    fol_print(text, "%s = [%s", declarations[i], own->count ? "\n" : "");
    own->gaps[i] = fol_skip_output(text->output, own->count * file->entries.widths[i]);
    fol_print(text, i == FOL_USD_TINTS ? "] (interpolation = \"vertex\")\n" : "]\n");
  }
}

// The first instancer holds the prototypes, and the others refer to them.
static bool print_instancers(const fol_palette *palette, usda *file) {
  fol_text *text = &file->text;
  double reach = find_reach(palette) * file->largest_scale + 0.01;
  for (size_t i = 0; i < file->instancers.count; i++) {
    char suffix[32] = "";
    if (i) snprintf(suffix, sizeof suffix, "_%zu", i);
    fol_print(text, "def PointInstancer \"Plants%s\" {\n", suffix);
    if (i)
      fol_print(text, "def \"Prototypes\" (prepend references = <" PLANTS "/Prototypes>) {\n}\n");
    else if (!print_prototypes(palette, file))
      return false;
    for (size_t j = 0; j < file->names.count; j++)
      fol_print(text, "%s<" PLANTS "%s/Prototypes/%s>%s", j ? "" : "rel prototypes = [\n", suffix,
                file->names.items[j].text, j + 1 < file->names.count ? ",\n" : "\n]\n");
    print_arrays(file, &file->instancers.items[i], reach);
    fol_print(text, "}\n");
  }
  return true;
}

// ---- The file

static bool print_stage(fol_exporter *job, usda *file) {
  fol_text *text = &file->text;
  fol_print(text, "#usda 1.0\n(\ndefaultPrim = \"Foliage\"\nmetersPerUnit = 1\nupAxis = \"Y\"\n"
                  "doc = \"Foliage " FOL_VERSION "\"\n)\n\ndef Xform \"Foliage\" {\n");
  if (job->def->ground) {
    fol_print(text, "def Xform \"Ground\" {\n");
    if (!fol_visit_ground(job, print_ground)) return false;
    fol_print(text, "}\n");
  }
  if (!print_instancers(&job->palette, file)) return fol_fail_memory(job->error);
  fol_print(text, "}\n");
  return !job->output.failure;
}

bool fol_export_usda(fol_exporter *job) {
  usda file = {.text.output = &job->output};
  job->format = &file;
  bool ok = lay_out(job, &file) && fol_open_output(&job->output, job->def->path, job->error) &&
            print_stage(job, &file);
  size_t bytes_per_plant = FOL_GROUP_BYTES;
  for (int i = 0; i < FOL_USD_ARRAYS; i++)
    bytes_per_plant += file.entries.widths[i] + FOL_USD_SLACK;
  // The textures come last, so that an export that is stopped leaves none behind.
  ok = ok &&
       fol_run_pass(job, (fol_pass){encode_batch, bytes_per_plant, write_batch, .until = 1}) &&
       fol_write_usd_textures(&job->palette, job->def->path, job->error);
  job->format = NULL;
  free(file.instancers.items);
  free(file.names.items);
  fol_release(file.places.entries);
  return ok;
}
