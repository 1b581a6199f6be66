// A scene's species and sky as the artist has them: what is chosen, and what is tuned away from the
// file.
#ifndef FOLIAGE_VIEWER_PALETTE_H
#define FOLIAGE_VIEWER_PALETTE_H

#include "editor/knobs.h"
#include "foliage/files.h"

typedef struct swatch {
  fol_species_id id;
  fol_species_def filed; // only its numbers: its strings may be gone
  float min[3], max[3];  // around all its models
  bool ticked;           // brushes act on it
} swatch;

typedef struct palette {
  fol_scene *scene;
  fol_world *world;
  swatch *swatches;
  size_t count, current;
  bool has_choice; // the artist has ticked or chosen; until then the ticks suit the tool
  sky sky, filed_sky;
  float altitudes[2]; // of the lowest and the highest ground
} palette;

// For a scene whose models are loaded. False when memory runs out.
bool make_palette(palette *it, fol_scene *scene);
void free_palette(palette *it);

const fol_species_def *species_of(const palette *it, size_t index);
const swatch *find_swatch(const palette *it, fol_species_id species);

// Makes it the current one, and the only one that is ticked.
void choose_species(palette *it, size_t index);
void tick_all(palette *it);

// Ticks all, or just the current one, unless there is a choice.
void suggest_ticks(palette *it, bool all);

// Each changes nothing if the value is refused.
bool tune_species(palette *it, size_t index, const knob *which, double value, fol_error *error);
bool tune_sky(palette *it, const knob *which, double value, fol_error *error);

bool has_tuning(const palette *it);
void reset_tuning(palette *it);

// As YAML, to merge into the scene file. free() it. Null when memory runs out.
char *spell_tuning(const palette *it);

// Takes over the choices and tuning of an earlier load of the scene, by the species' names.
void carry_palette(palette *it, const palette *old);

// What a brush of amount 1 paints, per m² or per triangle.
float get_paint_density(const palette *it, size_t index, fol_surface_id surface);

#endif
