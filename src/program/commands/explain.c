// foliage explain: for each species, what lets it grow at a point or stops it.
#include "commands.h"
#include "json.h"
#include "reasons.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct inquiry {
  const fol_scene *scene;
  const fol_world *world;
  const double *at;
  const fol_explanation *list;
  size_t count;
  fol_volume_id *volumes;
  size_t volume_count;
} inquiry;

static const char *name_stopping_rule(const fol_explanation *found) {
  fol_rule rule = find_stopping_rule(found);
  return rule == FOL_RULE_COUNT ? NULL : fol_rule_name(rule);
}

static bool is_of(const fol_explanation *found, fol_species_id species) {
  return found->species.value == species.value;
}

static bool grows(const inquiry *asked, fol_species_id species) {
  for (size_t i = 0; i < asked->count; i++)
    if (is_of(&asked->list[i], species) && asked->list[i].density > 0) return true;
  return false;
}

// Why a volume that lists the species has nothing to say of it. Null for any other volume.
static const char *find_absence(const inquiry *asked, fol_species_id species, fol_volume_id id) {
  for (size_t i = 0; i < asked->count; i++)
    if (is_of(&asked->list[i], species) && asked->list[i].volume.value == id.value) return NULL;
  const fol_volume_def *volume = fol_get_volume(asked->world, id);
  bool listed = false;
  for (uint32_t i = 0; i < volume->species_count; i++)
    listed |= fol_find_species(asked->world, volume->species[i]).value == species.value;
  if (!listed) return NULL;
  if (!volume->enabled) return "is not enabled";
  if (fabs(asked->at[0] - volume->center[0]) >= volume->half_extents[0] ||
      fabs(asked->at[1] - volume->center[2]) >= volume->half_extents[2])
    return "does not reach this point";
  return "has no ground at this point";
}

static void print_place(const inquiry *asked, const fol_explanation *found) {
  const char *volume = fol_scene_volume_name(asked->scene, found->volume);
  const char *surface = fol_scene_surface_name(asked->scene, found->surface);
  const char *unit = get_density_unit(asked->scene, found), *stopper = name_stopping_rule(found);
  printf("  %s%s, on %s: ", volume ? "In " : "Painted", volume ? volume : "",
         surface ? surface : "the plane");
  if (stopper)
    printf("stopped by %s.\n", stopper);
  else
    printf("%.3g %s.\n", found->density, unit);
  printf("    %-10s %.3g %s asked", "density", found->asked, unit);
  if (found->painted > 0) printf(", and %.3g painted", found->painted);
  putchar('\n');
  for (int rule = 0; rule < FOL_RULE_COUNT; rule++) {
    float weight = found->weights[rule];
    if (weight == 1 && rule != FOL_RULE_ALTITUDE && rule != FOL_RULE_SLOPE) continue;
    printf("    %-10s ", fol_rule_name((fol_rule)rule));
    print_reason(stdout, asked->world, found, (fol_rule)rule);
    if (weight < 1) printf(" (× %.2g)", weight);
    putchar('\n');
    if (rule == FOL_RULE_HOLE) break; // there is no ground for the others to judge
  }
}

static void print_species(const inquiry *asked, fol_species_id species) {
  printf("\n%s %s here.\n", fol_get_species(asked->world, species)->name,
         grows(asked, species) ? "grows" : "does not grow");
  bool mentioned = false;
  for (size_t i = 0; i < asked->count; i++)
    if (is_of(&asked->list[i], species)) {
      print_place(asked, &asked->list[i]);
      mentioned = true;
    }
  for (size_t i = 0; i < asked->volume_count; i++) {
    const char *absence = find_absence(asked, species, asked->volumes[i]);
    if (!absence) continue;
    printf("  The volume %s %s.\n", fol_scene_volume_name(asked->scene, asked->volumes[i]),
           absence);
    mentioned = true;
  }
  if (!mentioned) puts("  No volume lists it, and it is not painted here.");
}

static void print_number(const char *key, double value) {
  printf(isfinite(value) ? ", \"%s\": %.7g" : ", \"%s\": null", key, value);
}

static void print_place_as_json(const inquiry *asked, const fol_explanation *found) {
  fputs("{\"volume\": ", stdout);
  print_string(fol_scene_volume_name(asked->scene, found->volume));
  fputs(", \"surface\": ", stdout);
  print_string(fol_scene_surface_name(asked->scene, found->surface));
  bool hole = found->weights[FOL_RULE_HOLE] == 0;
  print_number("altitude", hole ? NAN : found->position[1]);
  print_number("slope", hole ? NAN : found->slope);
  print_number("asked", found->asked);
  print_number("painted", found->painted);
  print_number("density", found->density);
  fputs(", \"stopped_by\": ", stdout);
  print_string(name_stopping_rule(found));
  fputs(", \"weights\": {", stdout);
  for (int rule = 0; rule < FOL_RULE_COUNT; rule++)
    printf("%s\"%s\": %.6g", rule ? ", " : "", fol_rule_name((fol_rule)rule), found->weights[rule]);
  fputs("}}", stdout);
}

static void print_species_as_json(const inquiry *asked, fol_species_id species) {
  print_string(fol_get_species(asked->world, species)->name);
  printf(": {\"grows\": %s, \"places\": [", grows(asked, species) ? "true" : "false");
  for (size_t i = 0, printed = 0; i < asked->count; i++)
    if (is_of(&asked->list[i], species)) {
      fputs(printed++ ? ",\n      " : "\n      ", stdout);
      print_place_as_json(asked, &asked->list[i]);
    }
  fputs("], \"other_volumes\": {", stdout);
  for (size_t i = 0, printed = 0; i < asked->volume_count; i++) {
    const char *absence = find_absence(asked, species, asked->volumes[i]);
    if (!absence) continue;
    fputs(printed++ ? ", " : "", stdout);
    print_string(fol_scene_volume_name(asked->scene, asked->volumes[i]));
    printf(": \"%s\"", absence);
  }
  fputs("}}", stdout);
}

static void print_inquiry(const inquiry *asked, const fol_species_id *species, size_t count,
                          bool json) {
  if (!json) {
    printf("At x = %.10g, z = %.10g:\n", asked->at[0], asked->at[1]);
    for (size_t i = 0; i < count; i++) print_species(asked, species[i]);
    return;
  }
  printf("{\n  \"at\": [%.12g, %.12g],\n  \"species\": {", asked->at[0], asked->at[1]);
  for (size_t i = 0; i < count; i++) {
    fputs(i ? ",\n    " : "\n    ", stdout);
    print_species_as_json(asked, species[i]);
  }
  puts("\n  }\n}");
}

typedef struct explain_options {
  options all;
  double at[2]; // x and z
} explain_options;

static bool parse_at(const char *text, void *field) {
  double *at = field;
  return parse_numbers(text, ',', at, 2) && fmax(fabs(at[0]), fabs(at[1])) <= FOL_MAX_COORDINATE;
}

static bool act(const void *own, fol_scene *scene) {
  const explain_options *given = own;
  fol_world *world = fol_scene_world(scene);
  inquiry asked = {.scene = scene, .world = world, .at = given->at};
  if (!prepare_scene(&given->all, scene)) return false;
  if (!fol_explain(world, given->at[0], given->at[1], &asked.list, &asked.count))
    return complain(fol_last_error(world));
  size_t count = fol_list_species(world, NULL, 0);
  asked.volume_count = fol_list_volumes(world, NULL, 0);
  fol_species_id *species = calloc(count + 1, sizeof *species);
  asked.volumes = calloc(asked.volume_count + 1, sizeof *asked.volumes);
  bool ok = species && asked.volumes;
  if (ok) {
    fol_list_species(world, species, count);
    fol_list_volumes(world, asked.volumes, asked.volume_count);
    print_inquiry(&asked, species, count, given->all.json);
  }
  free(species);
  free(asked.volumes);
  return ok || complain(&OUT_OF_MEMORY);
}

static status run(const command *self, int argc, char **argv) {
  explain_options given = {.at = {NAN}};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  if (isnan(given.at[0])) return refuse("explain needs --at=X,Z");
  return run_on_scene(&given.all, act);
}

static const flag flags[] = {
    {"at", "X,Z", "the point, in metres", parse_at, offsetof(explain_options, at)},
    {0},
};

const command explain_command = {.name = "explain",
                                 .usage = "SCENE --at=X,Z",
                                 .summary =
                                     "Says what lets each species grow at a point, or stops it.",
                                 .flags = flags,
                                 .run = run};
