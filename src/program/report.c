// What each command prints on standard output, as text or as JSON.
#include "report.h"

#include <inttypes.h>
#include <stdio.h>

static void print_string(const char *text) {
  if (!text) {
    fputs("null", stdout);
    return;
  }
  putchar('"');
  for (; *text; text++) {
    if (*text == '"' || *text == '\\') putchar('\\');
    if ((unsigned char)*text < ' ')
      printf("\\u%04x", (unsigned)*text);
    else
      putchar(*text);
  }
  putchar('"');
}

// Leaves the object open, for the command's own members.
static void begin_json(const options *given, const char *device_name) {
  fputs("{\n  \"device\": ", stdout);
  print_string(device_name);
  fputs(",\n  \"output\": ", stdout);
  print_string(given->output);
  fputs(",\n", stdout);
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

static void print_table(const fol_world *world, const fol_report *report) {
  int width = measure("species");
  for (size_t i = 0; i < report->count; i++) {
    int own = measure(get_name(world, &report->tallies[i]));
    if (own > width) width = own;
  }
  printf("%-*s %12s   rejected by:", width, "species", "placed");
  for (int rule = 0; rule < FOL_RULE_COUNT; rule++)
    printf(" %*s", rule ? 12 : 0, fol_rule_name((fol_rule)rule));
  for (size_t i = 0; i < report->count; i++) {
    const fol_tally *tally = &report->tallies[i];
    const char *name = get_name(world, tally);
    printf("\n%s%*s %12" PRIu64, name, width - measure(name), "", tally->placed);
    for (int rule = 0; rule < FOL_RULE_COUNT; rule++)
      printf(" %*" PRIu64, rule ? 12 : 19, tally->rejected[rule]);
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

void report_scatter(const options *given, const fol_world *world, const fol_report *report,
                    const char *device_name) {
  uint64_t placed = 0;
  for (size_t i = 0; i < report->count; i++) placed += report->tallies[i].placed;
  if (given->json) {
    begin_json(given, device_name);
    printf("  \"placed\": %" PRIu64 ",\n  \"species\": {", placed);
    print_tallies_as_json(world, report);
    puts("\n  }\n}");
    return;
  }
  print_table(world, report);
  explain_empty_species(world, report);
  printf("Placed %" PRIu64 " plants on %s", placed, given->on_gpu ? device_name : "the CPU");
  if (given->output) printf(", and wrote %s", given->output);
  puts(".");
}

void report_render(const options *given, const fol_picture_def *def, const fol_picture *picture,
                   const fol_gpu *gpu) {
  const double *eye = def->camera.eye, *at = def->camera.look_at;
  double gpu_ms = fol_gpu_get_stats(gpu).device_ms;
  if (given->json) {
    begin_json(given, fol_gpu_name(gpu));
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
