// A coarse map of the ground and the plants on it, around one point.
#include "view/survey.h"

#include "base/maths.h"

#define PROBES_PER_PLOT 6

static const fol_plot nothing = {-INFINITY, -INFINITY};

typedef struct surveyor {
  const fol_scene *scene;
  fol_survey *survey;
  fol_species_id species; // whose stature this is
  fol_stature stature;
} surveyor;

static int find_index(const fol_survey *survey, double offset) {
  return (int)FOL_CLAMP(offset / survey->plot_size, 0.0, FOL_SURVEY_SIZE - 1.0);
}

fol_plot fol_get_plot(const fol_survey *survey, double x, double z) {
  const fol_region *region = &survey->region;
  if (x < region->min_x || x >= region->max_x || z < region->min_z || z >= region->max_z)
    return nothing;
  return survey
      ->plots[find_index(survey, z - region->min_z)][find_index(survey, x - region->min_x)];
}

fol_stature fol_measure_species(const fol_scene *scene, fol_species_id species) {
  const fol_model *model = fol_scene_model(scene, species, 0);
  if (!model) return (fol_stature){-INFINITY, 0};
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  return (fol_stature){max[1], fmaxf(fmaxf(-min[0], max[0]), fmaxf(-min[2], max[2]))};
}

static void map_plant(const surveyor *self, const fol_plant *plant) {
  fol_survey *survey = self->survey;
  double x = plant->position[0] - survey->region.min_x;
  double z = plant->position[2] - survey->region.min_z;
  fol_plot *own = &survey->plots[find_index(survey, z)][find_index(survey, x)];
  own->ground = fmaxf(own->ground, (float)plant->position[1]);
  double spread = self->stature.spread * plant->scale;
  float top = (float)(plant->position[1] + self->stature.top * plant->scale);
  int first_column = find_index(survey, x - spread), last_column = find_index(survey, x + spread);
  for (int row = find_index(survey, z - spread); row <= find_index(survey, z + spread); row++)
    for (int column = first_column; column <= last_column; column++)
      survey->plots[row][column].canopy = FOL_MAX(survey->plots[row][column].canopy, top);
}

static bool map_batch(void *context, const fol_batch *batch) {
  surveyor *self = context;
  if (batch->plants[0].species.value != self->species.value) {
    self->species = batch->plants[0].species;
    self->stature = fol_measure_species(self->scene, self->species);
  }
  for (size_t i = 0; i < batch->count; i++) map_plant(self, &batch->plants[i]);
  return true;
}

// The core has no other way to say where the ground is, whatever kind of surface that is.
static fol_species_def describe_probes(const fol_world *world, const fol_survey *survey) {
  fol_species_def probes = fol_default_species("(probes of the ground)");
  double density = PROBES_PER_PLOT / (survey->plot_size * survey->plot_size);
  probes.density = (float)fmin(density / fol_get_density_scale(world), FOL_MAX_DENSITY / 2);
  probes.max_slope = 89; // a ceiling is not ground
  return probes;
}

static bool take(const fol_scene *scene, const double center[3], double radius, bool bare,
                 fol_survey *survey, fol_error *error) {
  survey->region = fol_square_region(center[0], center[2], radius);
  survey->plot_size = 2 * radius / FOL_SURVEY_SIZE;
  for (int row = 0; row < FOL_SURVEY_SIZE; row++)
    for (int column = 0; column < FOL_SURVEY_SIZE; column++) survey->plots[row][column] = nothing;

  fol_world *world = scene->world;
  fol_species_def probes = describe_probes(world, survey);
  fol_volume_def area = fol_default_volume();
  area.species = &probes.name;
  area.species_count = 1;
  for (int axis = 0; axis < 3; axis++) {
    area.center[axis] = center[axis];
    area.half_extents[axis] = axis == 1 ? INFINITY : radius;
  }
  fol_scatter_def def = fol_default_scatter();
  def.region = survey->region;
  def.deliver = map_batch;
  def.context = &(surveyor){.scene = scene, .survey = survey};

  fol_species_id species = fol_add_species(world, &probes);
  fol_volume_id volume = species.value ? fol_add_volume(world, &area) : (fol_volume_id){0};
  if (bare) def.volume = volume;
  bool ok = volume.value && fol_scatter(world, &def, NULL);
  if (!ok) *error = *fol_last_error(world);
  if (volume.value) fol_remove_volume(world, volume);
  if (species.value) fol_remove_species(world, species);
  return ok;
}

bool fol_take_survey(const fol_scene *scene, const double center[3], double radius,
                     fol_survey *survey, fol_error *error) {
  return take(scene, center, radius, false, survey, error);
}

bool fol_survey_ground(const fol_scene *scene, const double center[3], double radius,
                       fol_survey *survey, fol_error *error) {
  return take(scene, center, radius, true, survey, error);
}
