// The values that sliders change, and how the scene file spells them.
#include "editor/knobs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define AT(member) offsetof(fol_species_def, member)
#define SHARE KNOB_LINEAR, 0, 1, "%.2f"
#define DEGREES(least, most) KNOB_LINEAR, least, most, "%.0f°"
#define METRES(least, most) KNOB_LOGARITHMIC, least, most, "%.1f m"

// clang-format off
const knob species_knobs[] = {
    {"Amount and size", NULL, "density", "Density", "Plants per square metre.",
     AT(density), KNOB_LOGARITHMIC, 0, 1000, "%.4g /m²"},
    {NULL, NULL, "per_triangle", "Per triangle", "On meshes, in place of the density.",
     AT(per_triangle), KNOB_LOGARITHMIC, 0, 1000, "%.3g"},
    {NULL, NULL, "min_scale", "Smallest", "Each plant's size lies between this and the next.",
     AT(min_scale), KNOB_LOGARITHMIC, 0.05f, 10, "× %.2f"},
    {NULL, NULL, "max_scale", "Largest", "Each plant's size lies between the last and this.",
     AT(max_scale), KNOB_LOGARITHMIC, 0.05f, 10, "× %.2f"},
    {NULL, NULL, "spacing", "Spacing", "No two of this species stand closer. It moves them all.",
     AT(spacing), METRES(0, 50)},
    {NULL, NULL, "clearance", "Clearance", "Other species keep this far from each plant.",
     AT(clearance), METRES(0, 20)},

    {"Slope and altitude", NULL, "min_slope", "Least slope", "It grows on nothing flatter.",
     AT(min_slope), DEGREES(0, 90)},
    {NULL, NULL, "max_slope", "Most slope", "It grows on nothing steeper. Type up to 180 for ceilings.",
     AT(max_slope), DEGREES(0, 90)},
    {NULL, NULL, "slope_falloff", "Slope fade", "It thins out over this much, inside each limit.",
     AT(slope_falloff), DEGREES(0, 45)},
    {NULL, NULL, "min_altitude", "Lowest", "It grows on nothing lower.",
     AT(min_altitude), KNOB_ALTITUDE, 0, 0, "%.1f m"},
    {NULL, NULL, "max_altitude", "Highest", "It grows on nothing higher.",
     AT(max_altitude), KNOB_ALTITUDE, 0, 0, "%.1f m"},
    {NULL, NULL, "altitude_falloff", "Height fade", "It thins out over this much, inside each limit.",
     AT(altitude_falloff), METRES(0, 500)},

    {"Clumps", "noise", "size", "Size", "Across a clump and its glade. 0 is no clumps.",
     AT(noise.size), METRES(0, 1000)},
    {NULL, "noise", "coverage", "Coverage", "The share of the ground that is in clumps.",
     AT(noise.coverage), SHARE},
    {NULL, "noise", "softness", "Softness", "Of their edges.", AT(noise.softness), SHARE},
    {NULL, "noise", "scale", "Taller middles", "How far the largest plants keep to a clump's middle.",
     AT(noise.scale), SHARE},
    {NULL, "noise", "seed", "Seed", "Species of one seed and size share their clumps.",
     AT(noise.seed), KNOB_SEED, 0, 20, "%.0f"},

    {"Surroundings", "aspect", "spread", "Facing within", "Of a compass bearing. 180° is any ground.",
     AT(aspect.spread), DEGREES(0, 180)},
    {NULL, "aspect", "direction", "Of bearing", "That the ground should face.",
     AT(aspect.direction), DEGREES(0, 360)},
    {NULL, "aspect", "falloff", "Facing fade", "It thins out over this much more.",
     AT(aspect.falloff), DEGREES(0, 180)},
    {NULL, "near", "radius", "Near within", "Of the species that it grows near.",
     AT(near_to.radius), METRES(0.1f, 100)},
    {NULL, "near", "falloff", "Near fade", "It thins out over this much more.",
     AT(near_to.falloff), METRES(0, 100)},
    {NULL, "curvature", "radius", "Hollow radius", "How far off the ground is compared.",
     AT(curvature.radius), METRES(0.1f, 200)},
    {NULL, "curvature", "min", "Least depth", "Below the ground around. Above 0 keeps to hollows.",
     AT(curvature.min), KNOB_LINEAR, -10, 10, "%.2f m"},
    {NULL, "curvature", "max", "Most depth", "Below the ground around. Below 0 keeps to ridges.",
     AT(curvature.max), KNOB_LINEAR, -10, 10, "%.2f m"},
    {NULL, "curvature", "falloff", "Depth fade", "It thins out over this much more.",
     AT(curvature.falloff), KNOB_LINEAR, 0, 10, "%.2f m"},

    {"Stance", NULL, "align_to_surface", "Lean", "From upright to square to the ground.",
     AT(alignment), KNOB_ALIGNMENT, 0, 1, "%.2f"},
    {NULL, NULL, "tilt", "Tilt", "Up to this much more, any way.", AT(tilt), DEGREES(0, 60)},
    {NULL, NULL, "base_radius", "Base radius", "Sinks it until a base this wide touches the slope.",
     AT(base_radius), KNOB_LINEAR, 0, 3, "%.2f m"},
    {NULL, NULL, "random_yaw", "Turned at random", "Otherwise all face one way.",
     AT(random_yaw), KNOB_SWITCH, 0, 1, NULL},

    {"Drawing", NULL, "cull_distance", "Seen to", "It is not drawn further from the camera.",
     AT(cull_distance), KNOB_LOGARITHMIC, 5, 5000, "%.0f m"},
    {NULL, NULL, "wind_influence", "Sway", "How far the wind moves it.",
     AT(wind_influence), KNOB_LINEAR, 0, 2, "%.2f"},
    {NULL, NULL, "cast_shadows", "Casts shadows", "On the ground and on other plants.",
     AT(cast_shadows), KNOB_SWITCH, 0, 1, NULL},
    {0},
};

const knob sky_knobs[] = {
    {"Sun", "sun", "azimuth", "Bearing", "That it stands at: 0° is north, and 90° east.",
     offsetof(sky, sun.azimuth), DEGREES(0, 360)},
    {NULL, "sun", "elevation", "Elevation", "Above the horizon.",
     offsetof(sky, sun.elevation), DEGREES(-90, 90)},
    {"Wind", "wind", "direction", "Towards", "The compass bearing that it blows towards.",
     offsetof(sky, wind.direction), DEGREES(0, 360)},
    {NULL, "wind", "speed", "Speed", "4 is a breeze, and 20 a gale.",
     offsetof(sky, wind.speed), KNOB_LINEAR, 0, 30, "%.1f m/s"},
    {NULL, "wind", "gusts", "Gusts", "0 is steady, and 1 falls to a lull between gusts.",
     offsetof(sky, wind.gusts), SHARE},
    {0},
};
// clang-format on

double read_knob(const knob *it, const void *owner) {
  const void *member = (const char *)owner + it->offset;
  if (it->kind == KNOB_SWITCH) return *(const bool *)member;
  if (it->kind == KNOB_SEED) return *(const uint32_t *)member;
  if (it->kind == KNOB_ALIGNMENT && !((const fol_species_def *)owner)->align_to_surface) return 0;
  return *(const float *)member;
}

static void put_knob(const knob *it, void *owner, double value) {
  void *member = (char *)owner + it->offset;
  if (it->kind == KNOB_SWITCH)
    *(bool *)member = value != 0;
  else if (it->kind == KNOB_SEED)
    *(uint32_t *)member = (uint32_t)fmin(fmax(value, 0), UINT32_MAX);
  else
    *(float *)member = (float)value;
  if (it->kind == KNOB_ALIGNMENT) ((fol_species_def *)owner)->align_to_surface = value > 0;
}

void set_knob(const knob *it, void *owner, double value) {
  put_knob(it, owner, value);
  if (strncmp(it->key, "min", 3) == 0 && read_knob(it + 1, owner) < read_knob(it, owner))
    put_knob(it + 1, owner, value);
  if (strncmp(it->key, "max", 3) == 0 && read_knob(it - 1, owner) > read_knob(it, owner))
    put_knob(it - 1, owner, value);
}

static bool is_in(const knob *it, const char *group) {
  return it->group && strcmp(it->group, group) == 0;
}

bool knob_applies(const knob *it, const fol_species_def *species) {
  if (it->offset == AT(per_triangle)) return species->per_triangle != FOL_BY_AREA;
  if (is_in(it, "noise")) return it->offset == AT(noise.size) || species->noise.size > 0;
  if (is_in(it, "aspect")) return it->offset == AT(aspect.spread) || species->aspect.spread < 180;
  if (is_in(it, "near")) return species->near_to.species != NULL;
  return !is_in(it, "curvature") || species->curvature.radius > 0;
}

static bool differs(const knob *it, const void *a, const void *b) {
  return read_knob(it, a) != read_knob(it, b);
}

bool is_tuned(const knob *knobs, const void *now, const void *filed) {
  for (const knob *it = knobs; it->key; it++)
    if (differs(it, now, filed)) return true;
  return false;
}

void carry_knobs(const knob *knobs, void *now, const void *old, const void *old_filed) {
  for (const knob *it = knobs; it->key; it++)
    if (differs(it, old, old_filed) && !differs(it, now, old_filed))
      put_knob(it, now, read_knob(it, old));
}

void write_name(FILE *out, const char *name) {
  bool plain = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") ==
                   strlen(name) &&
               strcasecmp(name, "null") != 0;
  if (plain) {
    fputs(name, out);
    return;
  }
  fputc('"', out);
  for (const unsigned char *c = (const unsigned char *)name; *c; c++)
    fprintf(out, *c < ' ' || *c == '"' || *c == '\\' ? "\\x%02x" : "%c", *c);
  fputc('"', out);
}

static void write_value(FILE *out, const knob *it, const void *owner) {
  double value = read_knob(it, owner);
  char text[32];
  snprintf(text, sizeof text, "%g", value);
  if (strtof(text, NULL) != value) snprintf(text, sizeof text, "%.10g", value);
  if (it->kind == KNOB_SWITCH || (it->kind == KNOB_ALIGNMENT && value == floor(value)))
    snprintf(text, sizeof text, "%s", value != 0 ? "true" : "false");
  fprintf(out, "%s: %s", it->key, text);
}

static void write_group(FILE *out, const knob *first, const knob *end, const void *owner) {
  if (is_in(first, "noise") && read_knob(first, owner) == 0) {
    fputs("# remove noise", out);
    return;
  }
  fprintf(out, "%s: {", first->group);
  if (is_in(first, "near")) {
    fputs("species: ", out);
    write_name(out, ((const fol_species_def *)owner)->near_to.species);
    fputs(", ", out);
  }
  for (const knob *it = first; it < end; it++) {
    if (isinf(read_knob(it, owner))) continue;
    if (it > first) fputs(", ", out);
    write_value(out, it, owner);
  }
  fputc('}', out);
}

void write_knobs(FILE *out, const knob *knobs, const void *now, const void *filed, int indent) {
  for (const knob *first = knobs, *end; first->key; first = end) {
    bool changed = differs(first, now, filed);
    for (end = first + 1; first->group && is_in(end, first->group); end++)
      changed |= differs(end, now, filed);
    if (!changed) continue;
    fprintf(out, "%*s", indent, "");
    if (first->group)
      write_group(out, first, end, now);
    else
      write_value(out, first, now);
    fputc('\n', out);
  }
}
