// Plants as a USD PointInstancer, in text. Each of its arrays must be whole, so the plants are
// placed twice: once to count them, and once to fill gaps that were left for entries of one width.
#include "export/export.h"

#include "base/map.h"
#include "base/region.h"
#include "export/ground.h"
#include "export/groups.h"
#include "export/tile.h"
#include "export/usd_model.h"
#include "text/number.h"
#include "world/world.h"

// Positions are floats, right to half a millimetre within this many metres of their instancer. A
// larger world has an instancer for each block of this side.
#define BLOCK 16384.0

#define PLANTS "/Foliage/Plants"

enum { INDICES, IDS, POSITIONS, ROTATIONS, HALF_ROTATIONS, SCALES, TINTS, COLUMN_COUNT };
enum { POSITION_DECIMALS = 4, HALF_DECIMALS = 4, TINT_DECIMALS = 4, OTHER_DECIMALS = 6 };
enum { PADDING = 64, NAME_LIMIT = 64, PATH_LIMIT = 192 };

// Readers that know orientationsf prefer it. The older attribute is half precision.
static const char *const declarations[COLUMN_COUNT] = {
    "int[] protoIndices", "int64[] ids",     "point3f[] positions",    "quatf[] orientationsf",
    "quath[] orientations", "float3[] scales", "color3f[] primvars:tint"};

typedef struct instancer {
  double origin[3];
  double min[3], max[3]; // of the feet, from the origin
  uint64_t count, written;
  uint64_t gaps[COLUMN_COUNT]; // where each array starts in the file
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
  size_t widths[COLUMN_COUNT]; // of an entry, with its comma and line end; 0 leaves the array out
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

static size_t width_of(double value, int decimals) {
  return (size_t)snprintf(NULL, 0, "%.*f", decimals, value);
}

static void choose_widths(usda *file, const fol_cast *cast) {
  size_t position[3] = {0}, tint = 0;
  for (const instancer *own = file->instancers.items;
       own < file->instancers.items + file->instancers.count; own++)
    for (int axis = 0; axis < 3; axis++)
      position[axis] = FOL_MAX(position[axis], FOL_MAX(width_of(own->min[axis], POSITION_DECIMALS),
                                                       width_of(own->max[axis], POSITION_DECIMALS)));
  for (size_t i = 0; i < cast->prototypes.count; i++)
    for (int j = 0; j < 6; j++)
      tint = FOL_MAX(tint,
                     width_of(cast->prototypes.items[i].species->tints[j / 3][j % 3], TINT_DECIMALS));
  // A tuple has brackets and a comma for each number. All end in a line feed.
  file->widths[INDICES] = width_of((double)cast->prototypes.count, 0) + 2;
  file->widths[IDS] = sizeof "-9223372036854775808" + 1;
  file->widths[POSITIONS] = position[0] + position[1] + position[2] + 6;
  file->widths[ROTATIONS] = 4 * width_of(-1, OTHER_DECIMALS) + 7;
  file->widths[HALF_ROTATIONS] = 4 * width_of(-1, HALF_DECIMALS) + 7;
  file->widths[SCALES] = 3 * width_of(file->largest_scale, OTHER_DECIMALS) + 6;
  file->widths[TINTS] = cast->tinted ? 3 * tint + 6 : 0;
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
  fol_pass survey = {survey_batch, FOL_GROUP_BYTES + sizeof(float), count_batch, FOL_SURVEY_SHARE};
  if (!choose_anchor(job, file)) return false;
  if (!fol_run_pass(job, survey)) return file->out_of_memory && fol_fail_memory(job->error);
  if (!file->instancers.count && !fol_push(&file->instancers, (instancer){0}))
    return fol_fail_memory(job->error);
  choose_widths(file, &job->cast);
  // Every prototype is there even if none of it grows, so that all tiles number them alike.
  for (size_t i = 0; i < job->cast.prototypes.count; i++)
    job->cast.prototypes.items[i].wanted = true;
  return fol_make_textures(&job->cast, job->world, job->error);
}

// ---- Entries

// Each array of a batch is followed by room to overrun.
static char *column_of(const usda *file, const fol_batch *batch, int column) {
  char *start = fol_groups_of(batch).rest;
  for (int i = 0; i < column; i++) start += file->widths[i] * batch->count + PADDING;
  return start;
}

// Pads the entry that starts at `*entry` and has reached `out`, and moves on to the next.
FOL_PUT void end_entry(char **entry, size_t width, char *out) {
  memset(out, ' ', PADDING / 2);
  *entry += width;
  (*entry)[-2] = ',';
  (*entry)[-1] = '\n';
}

FOL_PUT char *put_doubles(char *out, double x, double y, double z, int decimals) {
  *out = '(';
  out = fol_put_fixed(out + 1, x, decimals);
  *out = ',';
  out = fol_put_fixed(out + 1, y, decimals);
  *out = ',';
  out = fol_put_fixed(out + 1, z, decimals);
  *out = ')';
  return out + 1;
}

// USD puts the real part first.
FOL_PUT char *put_rotation(char *out, const float rotation[4], int decimals) {
  for (int i = 0; i < 4; i++) {
    *out = i ? ',' : '(';
    out = fol_put_float(out + 1, rotation[(i + 3) % 4], decimals);
  }
  *out = ')';
  return out + 1;
}

static char *put_scale(char *out, float scale) {
  char number[16 + FOL_PUT_SLACK] = {0};
  size_t length = (size_t)(fol_put_float(number, scale, OTHER_DECIMALS) - number);
  for (int i = 0; i < 3; i++, out += length + 1) {
    *out = i ? ',' : '(';
    memcpy(out + 1, number, 16);
  }
  *out = ')';
  return out + 1;
}

// USD's ids are signed: these have the same 64 bits as ours.
static char *put_id(char *out, uint64_t id) {
  uint64_t negative = id >> 63;
  *out = '-';
  return fol_put_unsigned(out + negative, negative ? -id : id);
}

static void encode_batch(void *context, fol_batch *batch) {
  const fol_exporter *job = context;
  const usda *file = job->format;
  size_t first_variant = fol_find_prototype(&job->cast, batch), widths[COLUMN_COUNT];
  const fol_species_def *species = job->cast.prototypes.items[first_variant].species;
  fol_groups groups = form_groups(batch);
  char *at[COLUMN_COUNT];
  for (int i = 0; i < COLUMN_COUNT; i++) at[i] = column_of(file, batch, i);
  memcpy(widths, file->widths, sizeof widths);
#define ENTRY(column, put, ...) end_entry(&at[column], widths[column], put(at[column], __VA_ARGS__))
  for (const fol_group *group = groups.items; group < groups.items + *groups.count; group++) {
    double origin[3];
    find_block(file, group, origin);
    for (uint32_t i = group->first; i < group->first + group->count; i++) {
      const fol_plant *plant = &batch->plants[groups.order[i]];
      float rotation[4];
      fol_plant_rotation(plant, rotation);
      ENTRY(INDICES, fol_put_unsigned, first_variant + plant->variant);
      ENTRY(IDS, put_id, plant->id);
      ENTRY(POSITIONS, put_doubles, plant->position[0] - origin[0], plant->position[1] - origin[1],
            plant->position[2] - origin[2], POSITION_DECIMALS);
      ENTRY(SCALES, put_scale, plant->scale);
      ENTRY(ROTATIONS, put_rotation, rotation, OTHER_DECIMALS);
      ENTRY(HALF_ROTATIONS, put_rotation, rotation, HALF_DECIMALS);
      if (widths[TINTS])
        ENTRY(TINTS, put_doubles, fol_tint_of(species, plant, 0), fol_tint_of(species, plant, 1),
              fol_tint_of(species, plant, 2), TINT_DECIMALS);
    }
  }
#undef ENTRY
}

static bool write_batch(void *context, const fol_batch *batch) {
  fol_exporter *job = context;
  usda *file = job->format;
  fol_groups groups = fol_groups_of(batch);
  for (const fol_group *group = groups.items; group < groups.items + *groups.count; group++) {
    uint64_t key = find_block(file, group, (double[3]){0});
    instancer *own = &file->instancers.items[fol_map_get(&file->places, key)];
    for (int i = 0; i < COLUMN_COUNT && file->widths[i]; i++) {
      size_t width = file->widths[i], size = group->count * width;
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

static bool print_prototypes(const fol_cast *cast, usda *file) {
  fol_text *text = &file->text;
  fol_print(text, "def Scope \"Prototypes\" {\n");
  for (size_t i = 0; i < cast->prototypes.count; i++) {
    const fol_prototype *prototype = &cast->prototypes.items[i];
    prim_name name = name_prototype(file, prototype);
    char path[PATH_LIMIT];
    snprintf(path, sizeof path, PLANTS "/Prototypes/%s", name.text);
    fol_print(text, "def Xform \"%s\" {\ncustom int foliage:variant = %u\n", name.text,
              prototype->variant);
    fol_print(text, "custom string foliage:species = ");
    fol_print_string(text, FOL_USD, prototype->species->name);
    fol_print(text, "\n");
    if (!fol_push(&file->names, name) || !fol_print_usd_model(text, cast, prototype->model, path))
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
  if (!fol_print_usd_model(&file->text, &job->cast, &piece->model, path))
    return fol_fail_memory(job->error);
  fol_print(&file->text, "}\n");
  return !job->output.failure;
}

// The farthest that any vertex is from its plant's foot, at scale 1.
static double find_reach(const fol_cast *cast) {
  double square = 0;
  for (size_t i = 0; i < cast->prototypes.count; i++) {
    const fol_model *model = cast->prototypes.items[i].model;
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
  for (int i = 0; i < COLUMN_COUNT && file->widths[i]; i++) {
    fol_print(text, "%s = [\n", declarations[i]);
    own->gaps[i] = fol_skip_output(text->output, own->count * file->widths[i]);
    fol_print(text, i == TINTS ? "] (interpolation = \"vertex\")\n" : "]\n");
  }
}

// The first instancer holds the prototypes, and the others refer to them.
static bool print_instancers(const fol_cast *cast, usda *file) {
  fol_text *text = &file->text;
  double reach = find_reach(cast) * file->largest_scale + 0.01;
  for (size_t i = 0; i < file->instancers.count; i++) {
    char suffix[32] = "";
    if (i) snprintf(suffix, sizeof suffix, "_%zu", i);
    fol_print(text, "def PointInstancer \"Plants%s\" {\n", suffix);
    if (i)
      fol_print(text, "def \"Prototypes\" (prepend references = <" PLANTS "/Prototypes>) {\n}\n");
    else if (!print_prototypes(cast, file))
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
  if (!print_instancers(&job->cast, file)) return fol_fail_memory(job->error);
  fol_print(text, "}\n");
  return !job->output.failure;
}

bool fol_export_usda(fol_exporter *job) {
  usda file = {.text.output = &job->output};
  job->format = &file;
  bool ok = lay_out(job, &file) && fol_open_output(&job->output, job->def->path, job->error) &&
            print_stage(job, &file);
  size_t bytes_per_plant = FOL_GROUP_BYTES;
  for (int i = 0; i < COLUMN_COUNT; i++) bytes_per_plant += file.widths[i] + PADDING;
  // The textures come last, so that an export that is stopped leaves none behind.
  ok = ok && fol_run_pass(job, (fol_pass){encode_batch, bytes_per_plant, write_batch, 1}) &&
       fol_write_usd_textures(&job->cast, job->def->path, job->error);
  job->format = NULL;
  free(file.instancers.items);
  free(file.names.items);
  fol_release(file.places.entries);
  return ok;
}
