// Plants as rows of CSV, after RFC 4180 but for its carriage returns.
#include "export/csv.h"

#include "text/number.h"

enum { POSITION_DECIMALS = 4, OTHER_DECIMALS = 6 };

size_t fol_csv_row_limit(const char *species) {
  // Each counts its separator. The scale is as large as a position, and has more decimals.
  const size_t id = 21, name = 2 * strlen(species) + 4, large = 18, small = 10;
  return id + name + 4 * large + 8 * small;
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

void fol_encode_csv(void *context, fol_batch *batch) {
  (void)context;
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
    *out++ = '\n';
  }
  batch->byte_count = (size_t)(out - (char *)batch->bytes);
}
