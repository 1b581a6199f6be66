// What a layer's rules beyond slope and altitude come to.
#include "cells/terms.h"

#include "place/lanes.h"
#include "rules/conditions.h"
#include "world/world.h"

// Of a mesh, by discs. Each hundredth more would take an eighth more darts.
#define MOST_COVERAGE 0.36

#define HASH(hash, value) fol_hash_bytes(hash, &(value), sizeof(value))

static bool is_on_mesh(const fol_layer_name *name) {
  return name->surface && name->surface->kind == FOL_ON_MESH;
}

int32_t fol_tile_side_of(const fol_layer_name *name) {
  double spacing = name->species->spacing;
  if (spacing == 0 || is_on_mesh(name)) return 0;
  // Two more steps, for rounding both points to the lattice.
  return (int32_t)ceil((spacing * FOL_STEPS_PER_METRE * (1 + 1e-5) + 2) * 65536 / FOL_TILE_SPACING);
}

float fol_disc_area(const fol_layer_name *name) {
  double spacing = name->species->spacing;
  return is_on_mesh(name) && !fol_counts_per_triangle(name)
             ? (float)(FOL_PI / 4 * spacing * spacing)
             : 0;
}

float fol_capacity_of(const fol_layer_name *name) {
  int32_t side = fol_tile_side_of(name);
  if (side) return (float)(FOL_TILE_POINTS / fol_tile_area(side) * 1.0001);
  return fol_disc_area(name) > 0 ? (float)(MOST_COVERAGE / fol_disc_area(name)) : INFINITY;
}

// A little more than is needed, so that rounding never leaves out one that a program would keep.
float fol_candidate_density(const fol_layer_name *name, float density) {
  density = FOL_MIN(density, fol_capacity_of(name));
  return density / darts_that_stay(density * fol_disc_area(name)) * 1.0002f;
}

void fol_share_lots(const fol_species_def *species, uint32_t lots[FOL_MAX_VARIANTS + 1]) {
  double total = 0, sum = 0;
  for (uint32_t i = 0; i < species->variant_count; i++) total += species->variant_weights[i];
  for (uint32_t i = 0; i <= FOL_MAX_VARIANTS; i++) {
    lots[i] = i < species->variant_count ? (uint32_t)(sum / total * FOL_VARIANT_LOTS + 0.5)
                                         : FOL_VARIANT_LOTS;
    if (i < species->variant_count) sum += species->variant_weights[i];
  }
  lots[0] = 0;
}

fol_stance fol_stance_of(const fol_species_def *species) {
  float alignment = species->align_to_surface ? species->alignment : 0;
  return (fol_stance){
      .leans = species->tilt > 0 || (alignment > 0 && alignment < 1),
      .sinks = species->base_radius > 0 || species->sink[0] != 0 || species->sink[1] != 0,
      .alignment = alignment,
      .tilt = (float)(fol_sin_degrees(species->tilt) / fol_cos_degrees(species->tilt)),
      .base_radius = species->base_radius * FOL_STEPS_PER_METRE,
      .least_sink = species->sink[0] * FOL_STEPS_PER_METRE,
      .sink_spread = (species->sink[1] - species->sink[0]) * FOL_STEPS_PER_METRE,
      .noise_scale = species->noise.size > 0 ? species->noise.scale : 0,
      .habit = fol_habit_of(species)};
}

void fol_set_claim_terms(const fol_world *world, fol_claim *claim) {
  const fol_species_def *species = claim->layer.species;
  const fol_volume_def *volume = claim->volume;
  claim->included = fol_is_included(world, claim->volume_id, species->name);
  claim->terms = 2 * (uint64_t)claim->volume_id + claim->included;
  const float limits[] = {volume->min_slope,     volume->max_slope,    volume->min_altitude,
                          volume->max_altitude,  species->min_slope,   species->max_slope,
                          species->min_altitude, species->max_altitude};
  if (species->slope_falloff > 0 || species->altitude_falloff > 0)
    claim->terms = HASH(claim->terms, limits);
  if (species->mask_count && !claim->layer.surface)
    claim->terms = HASH(HASH(claim->terms, volume->center), volume->half_extents);
}

static bool take_masks(const fol_world *world, fol_layer *layer, fol_error *error) {
  const fol_species_def *species = layer->name.species;
  for (const fol_mask_rule *rule = species->masks; rule < species->masks + species->mask_count;
       rule++) {
    const fol_entry *entry = fol_entry_by_name(&world->masks, rule->name);
    const fol_mask *mask = entry ? entry->thing : NULL;
    layer->terms =
        HASH(fol_hash(layer->terms, mask ? 2 * mask->serial + rule->invert : 0), rule->range);
    layer->terms += fol_hash_bytes(layer->terms, rule->classes, rule->class_count * sizeof(float));
    if (mask && mask->mesh && is_on_mesh(&layer->name) &&
        strcmp(mask->mesh, layer->name.surface->name) == 0 &&
        mask->columns != layer->name.surface->mesh.vertex_count)
      return fol_fail(error, FOL_INVALID, "masks",
                      "mask '%s' has %u values, but mesh '%s' has %u vertices", mask->name,
                      mask->columns, mask->mesh, layer->name.surface->mesh.vertex_count);
  }
  return true;
}

static bool depend_on(fol_layer *layer, const fol_species_def *other, bool near, fol_error *error) {
  const fol_species_def *own = layer->name.species;
  double reach = near ? own->near_to.radius + own->near_to.falloff : fol_clearance_from(own, other);
  if (reach == 0 && !near) return true;
  float density = FOL_MIN(other->density, 1 / FOL_MAX(other->spacing * other->spacing, 1e-9f));
  if (FOL_PI * reach * reach * density > FOL_MAX_NEIGHBOURS)
    return fol_fail(
        error, FOL_OVER_LIMIT, near ? "near_to" : "clearance",
        "%s ties each '%s' to about %.2g plants of '%s' within %g m, and the limit is %d",
        near ? "near_to" : "clearance", own->name, FOL_PI * reach * reach * density, other->name,
        reach, FOL_MAX_NEIGHBOURS);
  layer->dependent = true;
  layer->neighbour_density = FOL_MAX(layer->neighbour_density, density);
  return true;
}

static bool find_dependence(const fol_world *world, fol_layer *layer, fol_error *error) {
  const fol_species_def *own = layer->name.species;
  const fol_entry *near = fol_entry_by_name(&world->species, own->near_to.species);
  layer->dependent = own->spacing > 0 || own->near_to.species;
  bool sound = !near || depend_on(layer, near->thing, true, error);
  for (size_t i = 0; sound && world->census.clearing && i < world->species.entries.count; i++)
    sound = depend_on(layer, world->species.entries.items[i].thing, false, error);
  return sound;
}

bool fol_set_layer_terms(const fol_world *world, float scale, fol_layer *layer, fol_error *error) {
  const fol_species_def *species = layer->name.species;
  uint32_t canvas =
      fol_find_canvas(&world->edits, species->name, fol_canvas_surface(layer->name.surface));
  layer->world = world;
  if (canvas != FOL_ABSENT) layer->canvas = world->edits.canvases.items[canvas];
  if (layer->name.seed == 0) layer->paint_scale = species->gameplay ? 1 : scale;
  layer->tile_side = fol_tile_side_of(&layer->name);
  if (!find_dependence(world, layer, error)) return false;
  fol_stance *stance = &layer->stance;
  *stance = fol_stance_of(species);
  double deepest = 4.0 * stance->base_radius + fabsf(stance->least_sink) + stance->sink_spread;
  if (stance->sinks)
    layer->sink_margin =
        (int32_t)FOL_MIN(deepest * species->max_scale * 1.001, FOL_DEEPEST_SINK) + 2;
  else
    stance->habit = (fol_habit){0}; // so that a change of scale places nothing again
  layer->ruled = layer->dependent || stance->leans || stance->sinks || species->mask_count ||
                 species->slope_falloff > 0 || species->altitude_falloff > 0 ||
                 species->aspect.spread < 180 || species->curvature.radius > 0 ||
                 species->noise.size > 0;
  if (!layer->ruled) return true;
  if (layer->reader && species->curvature.radius > 0)
    return fol_fail(error, FOL_INVALID, "curvature",
                    "species '%s' has a curvature rule, which cannot read the heights of '%s' "
                    "through a callback",
                    species->name, layer->name.surface->name);
  const float numbers[] = {species->spacing, species->slope_falloff, species->altitude_falloff,
                           species->near_to.radius, species->near_to.falloff};
  layer->terms =
      HASH(HASH(HASH(HASH(HASH(1, numbers), species->aspect), species->curvature), species->noise),
           *stance);
  if (species->near_to.species)
    layer->terms = fol_hash_text(layer->terms, species->near_to.species) + 1;
  return take_masks(world, layer, error);
}

bool fol_may_have_conditions(const fol_layer *layer) {
  return layer->ruled || layer->canvas || (layer->world && layer->world->shape_stamps.count);
}

fol_marks fol_marks_on(const fol_layer *layer, fol_region region) {
  fol_marks marks = {.shapes = fol_latest_stamp(&layer->world->shape_stamps, region)};
  region = fol_move_region(region, -layer->origin[0], -layer->origin[2]);
  if (layer->canvas) {
    marks.paint = fol_latest_stamp(&layer->canvas->painted, region);
    marks.struck = fol_latest_stamp(&layer->canvas->struck, region);
  }
  if (layer->kind == FOL_ON_HEIGHTFIELD)
    marks.sculpts =
        fol_latest_stamp(&layer->name.surface->field.stamps,
                         fol_grow_region(region, layer->name.species->curvature.radius));
  return marks;
}

uint64_t fol_sign_conditions(uint64_t signature, const fol_layer *layer, fol_marks marks) {
  marks.struck = 0; // no other plant depends on a hand edit
  signature = HASH(HASH(fol_hash(signature, layer->terms), marks), layer->origin);
  return marks.paint ? HASH(signature, layer->paint_scale) : signature;
}

float fol_most_added(const fol_layer *layer, const fol_box *box) {
  uint32_t bits = (uint32_t)fol_latest_stamp(&layer->canvas->added, fol_region_of_box(box));
  float added = 0;
  memcpy(&added, &bits, sizeof added);
  return added * layer->paint_scale;
}
