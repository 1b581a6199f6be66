// What each command prints on standard output, as text or as JSON.
#include "report.h"

#include "json.h"

#include <inttypes.h>
#include <stdio.h>

// Leaves the object open, for the command's own members.
static void begin_json(const options *given, const fol_scene *scene, const char *device_name) {
  fputs("{\n  \"device\": ", stdout);
  print_string(device_name);
  fputs(",\n  \"output\": ", stdout);
  print_string(given->output);
  fol_edit_file edits = fol_scene_edit_file(scene);
  fputs(",\n  \"edits\": ", stdout);
  print_string(edits.path);
  printf(",\n  \"edits_found\": %s,\n", edits.found ? "true" : "false");
}

// The rule that rejected the most, if the rules rejected all. Otherwise null.
static const char *find_emptying_rule(const fol_tally *tally) {
  int worst = 0;
  for (int rule = 1; rule < FOL_RULE_COUNT; rule++)
    if (tally->rejected[rule] > tally->rejected[worst]) worst = rule;
  return !tally->placed && tally->rejected[worst] ? fol_rule_name((fol_rule)worst) : NULL;
}

static const char *get_name(const fol_world *world, const fol_tally *tally) {
  return fol_get_species(world, tally->species)->name;
}

static void print_tallies_as_json(const fol_world *world, const fol_report *report) {
  for (size_t i = 0; i < report->count; i++) {
    const fol_tally *tally = &report->tallies[i];
    fputs(i ? ",\n    " : "\n    ", stdout);
    print_string(get_name(world, tally));
    printf(": {\"placed\": %" PRIu64 ", \"rejected\": {", tally->placed);
    for (int rule = 0; rule < FOL_RULE_COUNT; rule++)
      printf("%s\"%s\": %" PRIu64, rule ? ", " : "", fol_rule_name((fol_rule)rule),
             tally->rejected[rule]);
    fputs("}, \"emptied_by\": ", stdout);
    print_string(find_emptying_rule(tally));
    putchar('}');
  }
}

// In characters, which in UTF-8 are the bytes that do not continue another.
static int measure(const char *text) {
  int width = 0;
  for (; *text; text++) width += (*text & 0xc0) != 0x80;
  return width;
}

static void print_rejections(const fol_tally *tally) {
  const char *before = "   ";
  for (int rule = 0; rule < FOL_RULE_COUNT; rule++) {
    if (!tally->rejected[rule]) continue;
    printf("%s%s %" PRIu64, before, fol_rule_name((fol_rule)rule), tally->rejected[rule]);
    before = ", ";
  }
}

static void print_table(const fol_world *world, const fol_report *report) {
  int width = measure("species");
  for (size_t i = 0; i < report->count; i++) {
    int own = measure(get_name(world, &report->tallies[i]));
    if (own > width) width = own;
  }
  printf("%-*s %12s   rejected by", width, "species", "placed");
  for (size_t i = 0; i < report->count; i++) {
    const fol_tally *tally = &report->tallies[i];
    const char *name = get_name(world, tally);
    printf("\n%s%*s %12" PRIu64, name, width - measure(name), "", tally->placed);
    print_rejections(tally);
  }
  putchar('\n');
}

static void explain_empty_species(const fol_world *world, const fol_report *report) {
  for (size_t i = 0; i < report->count; i++) {
    const fol_tally *tally = &report->tallies[i];
    const char *name = get_name(world, tally), *rule = find_emptying_rule(tally);
    if (rule)
      printf("Nothing of %s grows: the %s rule emptied it.\n", name, rule);
    else if (!tally->placed)
      printf("Nothing of %s grows: its density is too low, or no enabled volume that lists it "
             "covers any ground here.\n",
             name);
  }
}

static void explain_crowded_species(const fol_world *world, const fol_report *report) {
  for (size_t i = 0; i < report->count; i++) {
    const fol_tally *tally = &report->tallies[i];
    const fol_species_def *species = fol_get_species(world, tally->species);
    if (tally->rejected[FOL_RULE_SPACING])
      printf("The density of %s does not fit its spacing of %g m: about %" PRIu64
             " plants have no room. Lower one or the other.\n",
             species->name, species->spacing, tally->rejected[FOL_RULE_SPACING]);
  }
}

void report_scatter(const options *given, const fol_scene *scene, const fol_report *report,
                    const char *device_name) {
  const fol_world *world = fol_scene_world(scene);
  uint64_t placed = 0;
  for (size_t i = 0; i < report->count; i++) placed += report->tallies[i].placed;
  if (given->json) {
    begin_json(given, scene, device_name);
    printf("  \"placed\": %" PRIu64 ",\n  \"species\": {", placed);
    print_tallies_as_json(world, report);
    puts("\n  }\n}");
    return;
  }
  print_table(world, report);
  explain_empty_species(world, report);
  explain_crowded_species(world, report);
  printf("Placed %" PRIu64 " plants on %s", placed, given->on_gpu ? device_name : "the CPU");
  if (given->output) printf(", and wrote %s", given->output);
  puts(".");
}

void report_render(const options *given, const fol_scene *scene, const fol_picture_def *def,
                   const fol_picture *picture, const fol_gpu *gpu) {
  const double *eye = def->camera.eye, *at = def->camera.look_at;
  double gpu_ms = fol_gpu_get_stats(gpu).device_ms;
  if (given->json) {
    begin_json(given, scene, fol_gpu_name(gpu));
    printf("  \"width\": %u,\n  \"height\": %u,\n  \"samples\": %u,\n", def->width, def->height,
           def->samples);
    printf("  \"eye\": [%.3f, %.3f, %.3f],\n  \"look_at\": [%.3f, %.3f, %.3f],\n", eye[0], eye[1],
           eye[2], at[0], at[1], at[2]);
    printf("  \"visible_plants\": %" PRIu64 ",\n  \"draws\": %u,\n  \"gpu_ms\": %.3f\n}\n",
           picture->visible_plants, picture->draws, gpu_ms);
    return;
  }
  printf("Wrote %s, %ux%u, with %" PRIu64 " visible plants.\n", given->output, def->width,
         def->height, picture->visible_plants);
  printf("Device: %s, %.1f ms of GPU time.\n", fol_gpu_name(gpu), gpu_ms);
  printf("Camera: --eye=%.2f,%.2f,%.2f --look-at=%.2f,%.2f,%.2f\n", eye[0], eye[1], eye[2], at[0],
         at[1], at[2]);
  if (!picture->visible_plants)
    puts("No plant is in view within its cull_distance; foliage scatter shows whether any grow.");
}

void report_map(const options *given, const fol_scene *scene, const fol_plan_view *view) {
  const fol_region *region = &view->region;
  if (!given->json) {
    printf("Wrote %s, %ux%u, at %.3g m a pixel: --region=%.2f,%.2f,%.2f,%.2f\n", given->output,
           view->image.width, view->image.height, view->metres_per_pixel, region->min_x,
           region->min_z, region->max_x, region->max_z);
    return;
  }
  begin_json(given, scene, "cpu");
  printf("  \"width\": %u,\n  \"height\": %u,\n  \"metres_per_pixel\": %.9g,\n", view->image.width,
         view->image.height, view->metres_per_pixel);
  printf("  \"origin\": [%.4f, %.4f],\n  \"region\": [%.4f, %.4f, %.4f, %.4f],\n  \"species\": {",
         view->origin[0], view->origin[1], region->min_x, region->min_z, region->max_x,
         region->max_z);
  for (size_t i = 0; i < view->key_count; i++) {
    const fol_map_key *key = &view->keys[i];
    fputs(i ? ",\n    " : "\n    ", stdout);
    print_string(fol_get_species(fol_scene_world(scene), key->species)->name);
    printf(": {\"placed\": %" PRIu64 ", \"estimated\": %s, \"color\": \"#%02x%02x%02x\"}",
           key->count, key->estimated ? "true" : "false", key->color[0], key->color[1],
           key->color[2]);
  }
  puts("\n  }\n}");
}
