// Plants as rows of CSV, after RFC 4180 but for its carriage returns.
#include "export/export.h"

#include "base/maths.h"
#include "text/number.h"

#define COLUMNS "id,species,x,y,z,qx,qy,qz,qw,scale,nx,ny,nz,yaw"

enum { POSITION_DECIMALS = 4, TINT_DECIMALS = 4, OTHER_DECIMALS = 6, STRIP = 64 };

typedef struct preset {
  int from[3]; // which of our axes each of its own is
  float sign[3];
  double unit; // of length, per metre
  bool mirrored;
  float turn[4]; // the signs of a quaternion's parts, once they are in that order
} preset;

static const preset presets[] = {
    [FOL_AXES_GLTF] = {{0, 1, 2}, {1, 1, 1}, 1, false, {1, 1, 1, 1}},
    [FOL_AXES_UNREAL] = {{0, 2, 1}, {1, 1, 1}, 100, true, {1, 1, 1, -1}},
    [FOL_AXES_UNITY] = {{0, 1, 2}, {-1, 1, 1}, 1, true, {1, -1, -1, 1}},
    [FOL_AXES_BLENDER] = {{0, 2, 1}, {1, -1, 1}, 1, false, {1, -1, 1, 1}},
};

static size_t find_row_limit(const char *species) {
  // Each counts its separator. The scale and the tint may be as large as a position.
  const size_t id = 21, name = 2 * strlen(species) + 4, large = 18, small = 10;
  return id + name + 7 * large + 9 * small + FOL_PUT_SLACK;
}

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
static char *put_name(char *out, const char *name) {
  bool formula = name[0] && strchr("=+-@\t\r", name[0]);
  bool quoted = formula || strpbrk(name, ",;\"\t\r\n");
  if (quoted) *out++ = '"';
  if (formula) *out++ = '\'';
  for (; *name; name++) {
    if (*name == '"') *out++ = '"';
    *out++ = *name;
  }
  if (quoted) *out++ = '"';
  return out;
}

FOL_PUT char *put_cell(char *out, float value) {
  *out = ',';
  return fol_put_float(out + 1, value, OTHER_DECIMALS);
}

static char *put_transform(char *out, const fol_plant *plant, const float rotation[4],
                           const preset *axes) {
  for (int i = 0; i < 3; i++) {
    *out = ',';
    out = fol_put_fixed(out + 1, plant->position[axes->from[i]] * (axes->sign[i] * axes->unit),
                        POSITION_DECIMALS);
  }
  for (int i = 0; i < 3; i++) out = put_cell(out, rotation[axes->from[i]] * axes->turn[i]);
  out = put_cell(out, rotation[3] * axes->turn[3]);
  out = put_cell(out, plant->scale);
  for (int i = 0; i < 3; i++) out = put_cell(out, plant->up[axes->from[i]] * axes->sign[i]);
  // A mirror turns the other way.
  return put_cell(out,
                  axes->mirrored && plant->yaw > 0 ? (float)(2 * FOL_PI - plant->yaw) : plant->yaw);
}

static char *put_look(char *out, const fol_plant *plant, const fol_species_def *species) {
  *out++ = ',';
  out = fol_put_unsigned(out, plant->variant);
  for (int i = 0; i < 3; i++) {
    *out = ',';
    out = fol_put_fixed(out + 1, fol_tint_of(species, plant, i), TINT_DECIMALS);
  }
  return out;
}

static bool has_looks(const fol_cast *cast) { return cast->tinted || cast->varied; }

static void encode_rows(void *context, fol_batch *batch) {
  const fol_exporter *job = context;
  const fol_cast *cast = &job->cast;
  const fol_species_def *species = cast->prototypes.items[fol_find_prototype(cast, batch)].species;
  const preset axes = presets[job->def->axes];
  char *out = batch->bytes;
  const char *name = NULL; // as the first row has it
  size_t name_length = 0;
  float rotations[STRIP][4];
  for (size_t i = 0; i < batch->count; i++) {
    const fol_plant *plant = &batch->plants[i];
    for (size_t j = 0; i % STRIP == 0 && j < FOL_MIN(STRIP, batch->count - i); j++)
      fol_plant_rotation(plant + j, rotations[j]);
    out = fol_put_unsigned(out, plant->id);
    *out++ = ',';
    if (name) {
      memcpy(out, name, name_length);
    } else {
      name = out;
      name_length = (size_t)(put_name(out, batch->name) - name);
    }
    out = put_transform(out + name_length, plant, rotations[i % STRIP], &axes);
    if (has_looks(cast)) out = put_look(out, plant, species);
    *out++ = '\n';
  }
  batch->byte_count = (size_t)(out - (char *)batch->bytes);
}

static bool write_rows(void *context, const fol_batch *batch) {
  return fol_write_output(&((fol_exporter *)context)->output, batch->bytes, batch->byte_count);
}

bool fol_export_csv(fol_exporter *job) {
  const fol_cast *cast = &job->cast;
  size_t row_limit = 0;
  for (size_t i = 0; i < cast->prototypes.count; i++)
    row_limit = FOL_MAX(row_limit, find_row_limit(cast->prototypes.items[i].species->name));
  const char *header = has_looks(cast) ? COLUMNS ",variant,tint_r,tint_g,tint_b\n" : COLUMNS "\n";
  return fol_open_output(&job->output, job->def->path, job->error) &&
         fol_write_output(&job->output, header, strlen(header)) &&
         fol_run_pass(job, (fol_pass){encode_rows, row_limit, write_rows, 1});
}
