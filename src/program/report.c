// What scatter prints on standard output, as text or as JSON.
#include "report.h"

#include "commands.h"
#include "json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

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

// JSON has no infinity, so a side with no limit is null.
static void print_region_as_json(fol_region region) {
  const double edges[] = {region.min_x, region.min_z, region.max_x, region.max_z};
  for (int i = 0; i < 4; i++) {
    fputs(i ? ", " : "  \"region\": [", stdout);
    if (isfinite(edges[i]))
      printf("%.17g", edges[i]);
    else
      fputs("null", stdout);
  }
  puts("],");
}

void report_scatter(const options *given, const fol_scene *scene, const scatter_result *result) {
  const fol_report *report = &result->report;
  const char *gpu_name = result->gpu_name;
  const fol_world *world = fol_scene_world(scene);
  uint64_t placed = 0;
  for (size_t i = 0; i < report->count; i++) placed += report->tallies[i].placed;
  if (given->json) {
    begin_json(given, scene, gpu_name ? gpu_name : "cpu");
    print_region_as_json(result->region);
    printf("  \"placed\": %" PRIu64 ",\n  \"species\": {", placed);
    print_tallies_as_json(world, report);
    puts("\n  }\n}");
    return;
  }
  print_table(world, report);
  explain_empty_species(world, report);
  explain_crowded_species(world, report);
  printf("Placed %" PRIu64 " plants on %s", placed, gpu_name ? gpu_name : "the CPU");
  if (given->output) printf(", and wrote %s", given->output);
  puts(".");
}
