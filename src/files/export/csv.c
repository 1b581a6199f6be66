// Plants as rows of CSV, after RFC 4180 but for its carriage returns.
#include "export/csv.h"

#include "base/error.h"
#include "base/maths.h"
#include "text/number.h"

#define COLUMNS "id,species,x,y,z,qx,qy,qz,qw,scale,nx,ny,nz,yaw"

enum { POSITION_DECIMALS = 4, TINT_DECIMALS = 4, OTHER_DECIMALS = 6 };

struct fol_csv_species {
  fol_species_id id;
  const fol_species_def *def;
};

static size_t find_row_limit(const char *species) {
  // Each counts its separator. The scale and the tint may be as large as a position.
  const size_t id = 21, name = 2 * strlen(species) + 4, large = 18, small = 10;
  return id + name + 7 * large + 9 * small;
}

static bool has_looks(const fol_species_def *def) {
  for (int i = 0; i < 3; i++)
    if (def->tints[0][i] != 1 || def->tints[1][i] != 1) return true;
  return def->variant_count > 1;
}

bool fol_prepare_csv(fol_csv *csv, const fol_world *world, fol_error *error) {
  *csv = (fol_csv){.row_limit = find_row_limit("")};
  size_t count = fol_list_species(world, NULL, 0);
  fol_species_id *ids = calloc(count + 1, sizeof *ids);
  bool ok = ids && fol_reserve(&csv->species, count + 1);
  if (ok) csv->species.count = fol_list_species(world, ids, count);
  for (size_t i = 0; ok && i < count; i++) {
    const fol_species_def *def = fol_get_species(world, ids[i]);
    csv->species.items[i] = (struct fol_csv_species){ids[i], def};
    csv->row_limit = FOL_MAX(csv->row_limit, find_row_limit(def->name));
    csv->with_looks |= has_looks(def);
  }
  free(ids);
  csv->header = csv->with_looks ? COLUMNS ",variant,tint_r,tint_g,tint_b\n" : COLUMNS "\n";
  return ok || fol_fail_memory(error);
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

// Inlined, so that each division is by a constant.
__attribute__((always_inline)) static inline char *put_cell(char *out, double value, int decimals) {
  *out = ',';
  return fol_put_fixed(out + 1, value, decimals);
}

static char *put_transform(char *out, const fol_plant *plant) {
  float values[9]; // the rotation, the scale, the up vector and the yaw
  fol_plant_rotation(plant, values);
  values[4] = plant->scale;
  memcpy(values + 5, plant->up, sizeof plant->up);
  values[8] = plant->yaw;
  for (int i = 0; i < 3; i++) out = put_cell(out, plant->position[i], POSITION_DECIMALS);
  for (int i = 0; i < 9; i++) out = put_cell(out, values[i], OTHER_DECIMALS);
  return out;
}

static char *put_look(char *out, const fol_plant *plant, const fol_species_def *def) {
  *out++ = ',';
  out = fol_put_unsigned(out, plant->variant);
  for (int i = 0; i < 3; i++) {
    double first = def->tints[0][i];
    out = put_cell(out, first + (def->tints[1][i] - first) * plant->variation, TINT_DECIMALS);
  }
  return out;
}

void fol_encode_csv(const fol_csv *csv, fol_batch *batch) {
  const struct fol_csv_species *species = csv->species.items;
  while (species->id.value != batch->plants[0].species.value) species++;
  char *out = batch->bytes;
  const char *name = NULL; // as the first row has it
  size_t name_length = 0;
  for (size_t i = 0; i < batch->count; i++) {
    out = fol_put_unsigned(out, batch->plants[i].id);
    *out++ = ',';
    if (name) {
      memcpy(out, name, name_length);
    } else {
      name = out;
      name_length = (size_t)(put_name(out, batch->name) - name);
    }
    out = put_transform(out + name_length, &batch->plants[i]);
    if (csv->with_looks) out = put_look(out, &batch->plants[i], species->def);
    *out++ = '\n';
  }
  batch->byte_count = (size_t)(out - (char *)batch->bytes);
}
