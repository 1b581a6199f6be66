// Plants as rows of CSV, after RFC 4180 but for its carriage returns.
#include "export/export.h"

#include "base/maths.h"
#include "export/strips.h"
#include "text/number.h"

#define COLUMNS "id,species,x,y,z,qx,qy,qz,qw,scale,nx,ny,nz,yaw"

// The first of each run of figures in a row.
enum { POSITION = 0, ROTATION = 3, SCALE = 7, UP = 8, YAW = 11, TINT = 12, FIGURES = 15 };

typedef struct preset {
  int from[3]; // which of our axes each of its own is
  float sign[3];
  double unit;   // of length, per metre
  bool mirrored; // so that a yaw turns the other way
  float turn[4]; // the signs of a quaternion's parts, once they are in that order
} preset;

static const preset presets[] = {
    [FOL_AXES_GLTF] = {{0, 1, 2}, {1, 1, 1}, 1, false, {1, 1, 1, 1}},
    [FOL_AXES_UNREAL] = {{0, 2, 1}, {1, 1, 1}, 100, true, {1, 1, 1, -1}},
    [FOL_AXES_UNITY] = {{0, 1, 2}, {-1, 1, 1}, 1, true, {1, -1, -1, 1}},
    [FOL_AXES_BLENDER] = {{0, 2, 1}, {1, -1, 1}, 1, false, {1, -1, 1, 1}},
};

static size_t find_row_limit(const char *species) {
  // Each counts its separator.
  const size_t id = 21, name = 2 * strlen(species) + 4, variant = 2, figure = FOL_FIGURE_LIMIT + 1;
  return id + name + variant + FIGURES * figure + FOL_FIGURE_SLACK;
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

static void spell_transforms(const fol_plant *plants, size_t count, const preset *axes,
                             fol_figures *figures) {
  float rotations[FOL_STRIP][4];
  fol_find_rotations(plants, NULL, count, rotations);
  for (int axis = 0; axis < 3; axis++) {
    int from = axes->from[axis];
    double sign = axes->sign[axis], unit = sign * axes->unit, turn = axes->turn[axis];
    for (size_t i = 0; i < count; i++) {
      figures[POSITION + axis].values[i] = plants[i].position[from] * unit;
      figures[ROTATION + axis].values[i] = rotations[i][from] * turn;
      figures[UP + axis].values[i] = plants[i].up[from] * sign;
    }
  }
  for (size_t i = 0; i < count; i++) {
    double yaw = plants[i].yaw;
    figures[ROTATION + 3].values[i] = rotations[i][3] * axes->turn[3];
    figures[SCALE].values[i] = plants[i].scale;
    figures[YAW].values[i] = axes->mirrored && yaw > 0 ? 2 * FOL_PI - yaw : yaw;
  }
  for (int i = 0; i < TINT; i++) fol_spell(&figures[i], count, i < ROTATION ? 4 : 6);
}

static void spell_tints(const fol_plant *plants, size_t count, const fol_species_def *species,
                        fol_figures *figures) {
  for (int channel = 0; channel < 3; channel++) {
    for (size_t i = 0; i < count; i++)
      figures[TINT + channel].values[i] = fol_tint_of(species, &plants[i], channel);
    fol_spell(&figures[TINT + channel], count, 4);
  }
}

static bool has_looks(const fol_palette *palette) { return palette->tinted || palette->varied; }

static void encode_rows(void *context, fol_batch *batch) {
  const fol_exporter *job = context;
  const fol_palette *palette = &job->palette;
  const fol_species_def *species =
      palette->prototypes.items[fol_find_prototype(palette, batch)].species;
  const bool with_looks = has_looks(palette);
  char *out = batch->bytes;
  const char *name = NULL; // as the first row has it
  size_t name_length = 0;
  fol_figures figures[FIGURES];
  for (size_t first = 0; first < batch->count; first += FOL_STRIP) {
    const fol_plant *plants = batch->plants + first;
    size_t count = FOL_MIN(FOL_STRIP, batch->count - first);
    spell_transforms(plants, count, &presets[job->def->axes], figures);
    if (with_looks) spell_tints(plants, count, species, figures);
    for (size_t i = 0; i < count; i++) {
      out = fol_put_unsigned(out, plants[i].id);
      *out++ = ',';
      if (name) {
        memcpy(out, name, name_length);
      } else {
        name = out;
        name_length = (size_t)(put_name(out, batch->name) - name);
      }
      out += name_length;
      for (int j = 0; j < TINT; j++) out = fol_put_figure(out, ',', &figures[j], i);
      if (with_looks) {
        *out++ = ',';
        out = fol_put_unsigned(out, plants[i].variant);
        for (int j = TINT; j < FIGURES; j++) out = fol_put_figure(out, ',', &figures[j], i);
      }
      *out++ = '\n';
    }
  }
  batch->byte_count = (size_t)(out - (char *)batch->bytes);
}

static bool write_rows(void *context, const fol_batch *batch) {
  return fol_write_output(&((fol_exporter *)context)->output, batch->bytes, batch->byte_count);
}

bool fol_export_csv(fol_exporter *job) {
  const fol_palette *palette = &job->palette;
  size_t row_limit = 0;
  for (size_t i = 0; i < palette->prototypes.count; i++)
    row_limit = FOL_MAX(row_limit, find_row_limit(palette->prototypes.items[i].species->name));
  const char *header =
      has_looks(palette) ? COLUMNS ",variant,tint_r,tint_g,tint_b\n" : COLUMNS "\n";
  return fol_open_output(&job->output, job->def->path, job->error) &&
         fol_write_output(&job->output, header, strlen(header)) &&
         fol_run_pass(job, (fol_pass){encode_rows, row_limit, write_rows, .until = 1});
}
