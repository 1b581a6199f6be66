// A scene's species and sky as the artist has them.
#include "editor/palette.h"

#include "editor/failure.h"

#include <math.h>
#include <stdlib.h>

static void bound_models(const fol_scene *scene, swatch *own) {
  const fol_model *model;
  for (uint32_t variant = 0; (model = fol_scene_model(scene, own->id, variant)); variant++) {
    float min[3], max[3];
    fol_get_model_bounds(model, min, max);
    for (int axis = 0; axis < 3; axis++) {
      own->min[axis] = fminf(own->min[axis], min[axis]);
      own->max[axis] = fmaxf(own->max[axis], max[axis]);
    }
  }
}

static void find_altitudes(palette *it) {
  double low = INFINITY, high = -INFINITY, min[3], max[3];
  for (fol_surface_id id = {1}; fol_get_surface_bounds(it->world, id, min, max); id.value++) {
    low = fmin(low, min[1]);
    high = fmax(high, max[1]);
  }
  it->altitudes[0] = low <= high ? (float)floor(low) - 1 : -10;
  it->altitudes[1] = low <= high ? (float)ceil(high) + 1 : 10;
}

bool make_palette(palette *it, fol_scene *scene) {
  *it = (palette){scene, fol_scene_world(scene),
                  .sky = {fol_scene_sun(scene), fol_scene_wind(scene)}};
  it->filed_sky = it->sky;
  find_altitudes(it);
  size_t count = fol_list_species(it->world, NULL, 0);
  it->swatches = calloc(count + 1, sizeof *it->swatches);
  for (fol_species_id id = {1}; it->swatches && it->count < count; id.value++) {
    const fol_species_def *species = fol_get_species(it->world, id);
    if (!species) continue;
    it->swatches[it->count] = (swatch){id, *species, .ticked = true};
    bound_models(scene, &it->swatches[it->count++]);
  }
  return it->swatches != NULL;
}

void free_palette(palette *it) {
  free(it->swatches);
  *it = (palette){0};
}

const fol_species_def *species_of(const palette *it, size_t index) {
  return fol_get_species(it->world, it->swatches[index].id);
}

const swatch *find_swatch(const palette *it, fol_species_id species) {
  for (size_t i = 0; i < it->count; i++)
    if (it->swatches[i].id.value == species.value) return &it->swatches[i];
  return NULL;
}

void choose_species(palette *it, size_t index) {
  it->current = index;
  it->has_choice = true;
  for (size_t i = 0; i < it->count; i++) it->swatches[i].ticked = i == index;
}

void suggest_ticks(palette *it, bool all) {
  for (size_t i = 0; !it->has_choice && i < it->count; i++)
    it->swatches[i].ticked = all || i == it->current;
}

void tick_all(palette *it) {
  it->has_choice = true;
  for (size_t i = 0; i < it->count; i++) it->swatches[i].ticked = true;
}

bool tune_species(palette *it, size_t index, const knob *which, double value, fol_error *error) {
  fol_species_def def = *species_of(it, index);
  set_knob(which, &def, value);
  return fol_replace_species(it->world, it->swatches[index].id, &def) ||
         fail_as_world(it->world, error);
}

bool tune_sky(palette *it, const knob *which, double value, fol_error *error) {
  sky tuned = it->sky;
  set_knob(which, &tuned, value);
  if (fabsf(tuned.sun.elevation) > 90 || fabsf(tuned.sun.azimuth) > 360)
    return fail(error, "%s is %g, but must be from %g to %g", which->key, value, which->min,
                which->max);
  if (!fol_advance_air(&(fol_air){0}, tuned.wind, NULL, 0, 0, error)) return false;
  it->sky = tuned;
  return true;
}

static bool is_species_tuned(const palette *it, size_t index) {
  return is_tuned(species_knobs, species_of(it, index), &it->swatches[index].filed);
}

bool has_tuning(const palette *it) {
  for (size_t i = 0; i < it->count; i++)
    if (is_species_tuned(it, i)) return true;
  return is_tuned(sky_knobs, &it->sky, &it->filed_sky);
}

// The first pass may be refused, where one species' clearance only fits once another's is back.
void reset_tuning(palette *it) {
  it->sky = it->filed_sky;
  for (size_t turn = 0; turn < 2 * it->count; turn++) {
    size_t i = turn % it->count;
    fol_species_def def = *species_of(it, i);
    carry_knobs(species_knobs, &def, &it->swatches[i].filed, species_of(it, i));
    fol_replace_species(it->world, it->swatches[i].id, &def);
  }
}

char *spell_tuning(const palette *it) {
  char *text = NULL;
  size_t size = 0;
  FILE *out = open_memstream(&text, &size);
  if (!out) return NULL;
  for (size_t i = 0, written = 0; i < it->count; i++) {
    if (!is_species_tuned(it, i)) continue;
    fputs(written++ ? "  " : "species:\n  ", out);
    write_name(out, species_of(it, i)->name);
    fputs(":\n", out);
    write_knobs(out, species_knobs, species_of(it, i), &it->swatches[i].filed, 4);
  }
  write_knobs(out, sky_knobs, &it->sky, &it->filed_sky, 0);
  fclose(out);
  return text;
}

void carry_palette(palette *it, const palette *old) {
  carry_knobs(sky_knobs, &it->sky, &old->sky, &old->filed_sky);
  it->has_choice = old->has_choice;
  bool all = true;
  for (size_t i = 0; i < old->count; i++) all &= old->swatches[i].ticked;
  for (size_t i = 0; i < it->count; i++) {
    fol_species_def def = *species_of(it, i);
    const swatch *was = find_swatch(old, fol_find_species(old->world, def.name));
    it->swatches[i].ticked = was ? was->ticked : all;
    if (!was) continue;
    if (was == &old->swatches[old->current]) it->current = i;
    carry_knobs(species_knobs, &def, fol_get_species(old->world, was->id), &was->filed);
    // If the new rules refuse the tuning, the file's values stand.
    fol_replace_species(it->world, it->swatches[i].id, &def);
  }
}

// A species that only paint is to place has no density, and gets one that suits its width.
float get_paint_density(const palette *it, size_t index, fol_surface_id surface) {
  const fol_species_def *species = species_of(it, index);
  const swatch *own = &it->swatches[index];
  if (species->per_triangle != FOL_BY_AREA && fol_scene_surface_is_mesh(it->scene, surface))
    return species->per_triangle > 0 ? species->per_triangle : 1;
  float width = species->max_scale * fmaxf(own->max[0] - own->min[0], own->max[2] - own->min[2]);
  return species->density > 0 ? species->density : 1 / fmaxf(width * width, 0.05f);
}
