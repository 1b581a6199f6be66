// The values that sliders change: of a species, and of the sun and wind.
#ifndef FOLIAGE_VIEWER_KNOBS_H
#define FOLIAGE_VIEWER_KNOBS_H

#include "foliage/foliage.h"

#include <stdio.h>

typedef struct sky {
  fol_sun sun;
  fol_wind wind;
} sky;

typedef enum knob_kind {
  KNOB_LINEAR,
  KNOB_LOGARITHMIC,
  KNOB_ALTITUDE, // its range is the terrain's
  KNOB_SWITCH,
  KNOB_SEED,
  KNOB_ALIGNMENT, // one key for two members
} knob_kind;

typedef struct knob {
  const char *section;     // set on the first of each
  const char *group, *key; // as the scene file spells them; most have no group
  const char *label, *help;
  size_t offset;
  knob_kind kind;
  float min, max;
  const char *format;
} knob;

// Each ends with one that has no key. The first are of a fol_species_def, and the others of a sky.
extern const knob species_knobs[], sky_knobs[];

double read_knob(const knob *it, const void *owner);

// A lower limit pushes its upper one before it, and the reverse.
void set_knob(const knob *it, void *owner, double value);

// False for one that has no effect on the species as it is.
bool knob_applies(const knob *it, const fol_species_def *species);

bool is_tuned(const knob *knobs, const void *now, const void *filed);

// Repeats in `now` each change from `old_filed` to `old`, unless the file has changed that value.
void carry_knobs(const knob *knobs, void *now, const void *old, const void *old_filed);

// Writes a line of YAML for each key that differs from the file's. A group is written whole.
void write_knobs(FILE *out, const knob *knobs, const void *now, const void *filed, int indent);

// In quotes, unless it is a plain word.
void write_name(FILE *out, const char *name);

#endif
