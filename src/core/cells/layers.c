// Regrouping a world's volumes, species and surfaces into layers.
#include "cells/layers.h"

#include "base/check.h"
#include "cells/by_hand.h"
#include "cells/terms.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

// Slope limits are inclusive. This keeps ground that lies exactly at one from failing by rounding.
#define LEVEL_SLACK 1e-6

enum { FEW = 32 }; // things that are as quick to go through as to look up

double fol_steps_from(double origin, double coordinate) {
  return FOL_CLAMP(coordinate - origin, -4 * FOL_MAX_COORDINATE, 4 * FOL_MAX_COORDINATE) *
         FOL_STEPS_PER_METRE;
}

fol_region fol_everywhere(void) { return (fol_region){-INFINITY, -INFINITY, INFINITY, INFINITY}; }

fol_box fol_box_of_region(const double origin[3], fol_region region) {
  return (fol_box){.min = {(int64_t)ceil(fol_steps_from(origin[0], region.min_x)), INT64_MIN / 2,
                           (int64_t)ceil(fol_steps_from(origin[2], region.min_z))},
                   .max = {(int64_t)ceil(fol_steps_from(origin[0], region.max_x)), INT64_MAX / 2,
                           (int64_t)ceil(fol_steps_from(origin[2], region.max_z))}};
}

fol_box fol_box_of_triangles(const fol_triangle_bounds *bounds) {
  fol_box box;
  for (int axis = 0; axis < 3; axis++) {
    // Interpolating in floats may overshoot the corners by a few units in the last place.
    float largest = FOL_MAX(fabsf(bounds->min[axis]), fabsf(bounds->max[axis]));
    int64_t margin = 2 + (int64_t)(largest * 0x1p-20f);
    box.min[axis] = (int64_t)bounds->min[axis] - margin;
    box.max[axis] = (int64_t)bounds->max[axis] + margin + 1;
  }
  return box;
}

fol_box fol_span_of_claims(const fol_layer *layer) {
  fol_box span = layer->claims[0].box;
  for (size_t i = 1; i < layer->claim_count; i++)
    span = fol_join_boxes(span, &layer->claims[i].box);
  return span;
}

static void find_origin(const fol_layer_name *name, double origin[3]) {
  const double plane[3] = {FOL_FIELD_ORIGIN_X, name->plane_height, FOL_FIELD_ORIGIN_Z};
  memcpy(origin, name->surface ? name->surface->origin : plane, sizeof plane);
}

static fol_box extent_of(const fol_surface *surface, const double origin[3]) {
  const double far = FOL_MAX_COORDINATE;
  if (!surface) return fol_box_of_region(origin, (fol_region){-far, -far, far, far});
  if (surface->kind == FOL_ON_MESH) return fol_box_of_triangles(&surface->mesh.nodes[1].bounds);
  const fol_heightfield *field = &surface->field;
  return fol_box_of_region(
      origin, (fol_region){field->min[0], field->min[1], field->max[0], field->max[1]});
}

static double level_of(double slope) {
  double cosine = fol_cos_degrees(slope);
  return cosine * fabs(cosine);
}

bool fol_counts_per_triangle(const fol_layer_name *name) {
  return name->surface && name->surface->kind == FOL_ON_MESH &&
         name->species->per_triangle != FOL_BY_AREA;
}

static bool set_density(float global_scale, const fol_volume_def *volume, fol_claim *claim,
                        fol_error *error) {
  const fol_species_def *species = claim->layer.species;
  bool per_triangle = fol_counts_per_triangle(&claim->layer);
  const char *field = per_triangle ? "per_triangle" : "density";
  double limit = per_triangle ? FOL_MAX_PER_TRIANGLE : FOL_MAX_DENSITY;
  double density = (double)(per_triangle ? species->per_triangle : species->density) *
                   volume->density_scale * (species->gameplay ? 1 : global_scale);
  if (density > limit)
    return fol_fail(error, FOL_OVER_LIMIT, field,
                    "species '%s': %s × the volume's density_scale × the global one is %g, and the "
                    "limit is %g",
                    species->name, field, density, limit);
  claim->asked = density < 1e-20 ? 0 : (float)density;
  claim->density = FOL_MIN(claim->asked, fol_capacity_of(&claim->layer));
  return true;
}

static void set_limits(const fol_volume_def *volume, double origin_y, fol_claim *claim) {
  const fol_species_def *species = claim->layer.species;
  double low = FOL_MAX(species->min_altitude, volume->min_altitude);
  double high = FOL_MIN(species->max_altitude, volume->max_altitude);
  low = FOL_MAX(low, volume->center[1] - volume->half_extents[1]);
  high = FOL_MIN(high, volume->center[1] + volume->half_extents[1]);
  claim->box.min[1] = (int64_t)ceil(fol_steps_from(origin_y, low));
  claim->box.max[1] = (int64_t)floor(fol_steps_from(origin_y, high)) + 1;
  claim->min_level =
      (float)(level_of(FOL_MIN(species->max_slope, volume->max_slope)) - LEVEL_SLACK);
  claim->max_level =
      (float)(level_of(FOL_MAX(species->min_slope, volume->min_slope)) + LEVEL_SLACK);
}

typedef struct claiming {
  const fol_world *world;
  const fol_selection *selection;
  fol_layers *layers;
  fol_error *error;
  float scale;                   // of density
  const fol_standing *standings; // of the species, if it is for a context
  const fol_volume *volume;      // whose claims are being made
  size_t volumes_met;
  bool partial; // whether the region has left out a claim of any of those
} claiming;

bool fol_is_selected(const fol_selection *selection, uint32_t species) {
  for (size_t i = 0; selection->species && i < selection->species_count; i++)
    if (selection->species[i].value == species) return true;
  return !selection->species;
}

static bool add_claim(const claiming *job, const fol_entry *species, double origin_y,
                      fol_claim claim) {
  const fol_world *world = job->world;
  size_t place = (size_t)(species - world->species.entries.items);
  if (job->standings ? !job->standings[place].affects
                     : !fol_is_selected(job->selection, species->id))
    return true;
  claim.layer.species = species->thing;
  claim.layer.species_id = species->id;
  if (job->standings) claim.layer.depth = job->standings[place].depth;
  set_limits(claim.volume, origin_y, &claim);
  fol_set_claim_terms(world, &claim);
  if (!set_density(job->scale, claim.volume, &claim, job->error)) return false;
  // Paint may yet add to a volume's own plane.
  if (claim.density == 0 && claim.volume_id && !world->edits.canvases.count) return true;
  return fol_push_in(world->crew.memory, &job->layers->claims, claim) ||
         fol_fail_memory(job->error);
}

// In whole squares of the pattern, so that more paint seldom changes the claim.
static bool claim_painted(const claiming *job, const fol_canvas *canvas, fol_surface *surface) {
  static const fol_volume_def open = {.half_extents = {INFINITY, INFINITY, INFINITY},
                                      .max_slope = 180,
                                      .min_altitude = -INFINITY,
                                      .max_altitude = INFINITY};
  const fol_entry *species = fol_entry_by_name(&job->world->species, canvas->species);
  if (!species || strcmp(fol_canvas_surface(surface), canvas->surface) != 0) return true;
  fol_claim claim = {.volume = &open, .layer.surface = surface};
  double origin[3];
  find_origin(&claim.layer, origin);
  const int64_t square = 1 << FOL_PLAN_BITS;
  fol_box painted = fol_box_of_region((double[3]){0}, canvas->added_bounds),
          extent = extent_of(surface, origin),
          selected = fol_box_of_region(origin, job->selection->region);
  for (int axis = 0; axis < 3; axis += 2) {
    painted.min[axis] &= -square;
    painted.max[axis] = (painted.max[axis] + square) & -square;
  }
  claim.box = fol_intersect(painted, &extent);
  return fol_plan_area(&claim.box) == 0 || !fol_overlap_in_plan(&claim.box, &selected) ||
         add_claim(job, species, origin[1], claim);
}

static bool claim_paint(const claiming *job) {
  const fol_registry *surfaces = &job->world->surfaces;
  for (size_t i = 0; i < job->world->edits.canvases.count; i++) {
    const fol_canvas *canvas = job->world->edits.canvases.items[i];
    if (!canvas->added.count) continue;
    if (!surfaces->last_id && !claim_painted(job, canvas, NULL)) return false;
    for (size_t j = 0; j < surfaces->entries.count; j++)
      if (!claim_painted(job, canvas, surfaces->entries.items[j].thing)) return false;
  }
  return true;
}

// A null surface is a plane.
static bool claim_surface(void *context, void *surface) {
  claiming *job = context;
  const fol_volume *own = job->volume;
  const fol_volume_def *volume = &own->def;
  fol_claim claim = {
      .volume_id = own->id, .volume = volume, .layer = {.surface = surface, .seed = volume->seed}};
  // Adding 0 turns -0 into 0, which must name the same plane.
  if (!volume->align_to_terrain) claim.layer.plane_height = volume->center[1] + 0.0;
  double origin[3];
  find_origin(&claim.layer, origin);
  fol_region region =
      fol_region_around(volume->center, volume->half_extents[0], volume->half_extents[2]);
  fol_box extent = extent_of(surface, origin),
          selected = fol_box_of_region(origin, job->selection->region);
  claim.box = fol_intersect(fol_box_of_region(origin, region), &extent);
  if (fol_plan_area(&claim.box) == 0) return true;
  if (!fol_overlap_in_plan(&claim.box, &selected)) {
    job->partial = true;
    return true;
  }
  for (uint32_t i = 0; i < volume->species_count; i++) {
    const fol_entry *species = fol_entry_by_name(&job->world->species, volume->species[i]);
    if (species && !add_claim(job, species, origin[1], claim)) return false;
  }
  return true;
}

static bool claim_volume(void *context, void *thing) {
  claiming *job = context;
  job->volume = thing;
  job->volumes_met++;
  const fol_volume_def *volume = &job->volume->def;
  const fol_registry *surfaces = &job->world->surfaces;
  if (!volume->enabled) return true;
  if (!volume->align_to_terrain || !surfaces->last_id) return claim_surface(job, NULL);
  for (size_t i = 0; i < volume->surface_count; i++) {
    const fol_entry *surface = fol_entry_by_name(surfaces, volume->surfaces[i]);
    if (surface && !claim_surface(job, surface->thing)) return false;
  }
  if (volume->surface_count) return true;
  fol_region region = job->volume->location.region;
  if (surfaces->entries.count > FEW) {
    region = fol_clip_region(region, job->selection->region);
    job->partial = true;
  }
  return fol_visit(&job->world->surface_locator, region, claim_surface, job);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static const char *surface_name(const fol_layer_name *name) {
  return name->surface ? name->surface->name : "";
}

int fol_compare_patterns(const fol_layer_name *a, const fol_layer_name *b) {
  if (a->seed != b->seed) return COMPARE(a->seed, b->seed);
  if (a->surface != b->surface) return strcmp(surface_name(a), surface_name(b));
  return COMPARE(a->plane_height, b->plane_height);
}

static int compare_names(const fol_layer_name *a, const fol_layer_name *b) {
  if (a->depth != b->depth) return COMPARE(a->depth, b->depth);
  return a->species != b->species ? strcmp(a->species->name, b->species->name)
                                  : fol_compare_patterns(a, b);
}

static int compare_claims(const void *first, const void *second) {
  const fol_claim *a = first, *b = second;
  int order = compare_names(&a->layer, &b->layer);
  return order ? order : COMPARE(a->volume_id, b->volume_id);
}

static uint64_t key_of_species(const fol_layer_name *name) {
  return fol_hash(fol_hash_text(0, name->species->name), name->seed);
}

uint64_t fol_id_key_of(const fol_layer_name *name) {
  uint64_t height_bits = 0;
  memcpy(&height_bits, &name->plane_height, sizeof height_bits);
  uint64_t key = fol_hash(fol_hash_text(key_of_species(name), surface_name(name)), height_bits);
  // Tiles of another size put the same address somewhere else.
  int32_t side = fol_tile_side_of(name);
  return side ? fol_hash(key, (uint64_t)side) : key;
}

static fol_layer layer_of(const fol_claim *first) {
  const fol_layer_name *name = &first->layer;
  const fol_species_def *species = name->species;
  fol_layer layer = {.name = *name, .kind = FOL_ON_PLANE, .claims = first};
  find_origin(name, layer.origin);
  if (name->surface) {
    layer.kind = name->surface->kind;
    layer.ground = name->surface->ground;
    if (name->surface->field.reader.read) layer.reader = &name->surface->field.reader;
  }
  layer.id_key = fol_id_key_of(name);
  // Heightfields and planes share one pattern, so that tiles of terrain meet without a seam.
  layer.pattern_key = layer.kind == FOL_ON_MESH ? layer.id_key : key_of_species(name);
  layer.ground.rounding_key = (uint32_t)(layer.pattern_key >> 32);
  layer.ground.per_triangle = fol_counts_per_triangle(name);
  layer.habit = fol_habit_of(species);
  return layer;
}

static bool collect_layers(claiming *job) {
  const fol_world *world = job->world;
  fol_layers *layers = job->layers;
  layers->claims.count = layers->layers.count = layers->revision = 0;
  fol_volume *only = fol_look_up(&world->volumes, job->selection->volume.value);
  if (only ? !claim_volume(job, only)
           : !fol_visit(&world->volume_locator, job->selection->region, claim_volume, job) ||
                 !claim_paint(job))
    return false;

  fol_claim *claims = layers->claims.items;
  if (claims) qsort(claims, layers->claims.count, sizeof *claims, compare_claims);
  for (size_t i = 0; claims && i < layers->claims.count; i++) {
    bool first = i == 0 || compare_names(&claims[i - 1].layer, &claims[i].layer) != 0;
    if (first && !fol_push_in(world->crew.memory, &layers->layers, layer_of(&claims[i])))
      return fol_fail_memory(job->error);
    layers->layers.items[layers->layers.count - 1].claim_count++;
  }
  for (size_t i = 0; i < layers->layers.count; i++) {
    fol_layer *layer = &layers->layers.items[i];
    layer->bounds = fol_span_of_claims(layer);
    layer->span = fol_region_in_world(layer, &layer->bounds);
    if (!fol_set_layer_terms(world, job->scale, layer, job->error)) return false;
  }
  return true;
}

static void free_locators(fol_layers *layers) {
  for (; layers->locators.count; layers->locators.count--)
    fol_release(layers->locators.items[layers->locators.count - 1].buckets);
}

static fol_locator *add_locator(fol_memory *memory, fol_layers *layers, size_t count) {
  fol_locator *locator = &layers->locators.items[layers->locators.count++];
  *locator = (fol_locator){0};
  return fol_fit_locator(memory, locator, count) ? locator : NULL;
}

bool fol_locate_layers(fol_memory *memory, fol_layers *layers) {
  free_locators(layers);
  if (!fol_reserve_in(memory, &layers->locators, layers->claims.count / FEW + 1) ||
      !fol_reserve_in(memory, &layers->locations, layers->layers.count + layers->claims.count) ||
      !add_locator(memory, layers, layers->layers.count))
    return false;
  fol_location *next = layers->locations.items;
  for (size_t i = 0; i < layers->layers.count; i++) {
    fol_layer *layer = &layers->layers.items[i];
    fol_file(layers->locators.items, next++, layer->span, layer);
    if (layer->claim_count <= FEW) continue;
    fol_locator *locator = add_locator(memory, layers, layer->claim_count);
    if (!locator) return false;
    layer->claim_locator = locator;
    for (size_t j = 0; j < layer->claim_count; j++)
      fol_file(locator, next++, fol_region_in_world(layer, &layer->claims[j].box),
               (void *)&layer->claims[j]);
  }
  return true;
}

bool fol_visit_claims(const fol_layer *layer, const fol_box *box, fol_visitor *visit,
                      void *context) {
  if (layer->claim_locator)
    return fol_visit(layer->claim_locator, fol_region_in_world(layer, box), visit, context);
  for (size_t i = 0; i < layer->claim_count; i++)
    if (fol_overlap_in_plan(&layer->claims[i].box, box) &&
        !visit(context, (void *)&layer->claims[i]))
      return false;
  return true;
}

// A wider region may hold more layers, and so a longer chain of them: it grows until it does not.
static bool build_context(claiming *outer) {
  const fol_world *world = outer->world;
  fol_layers *layers = outer->layers;
  if (!layers->context) layers->context = fol_allocate_zeroed(world->crew.memory, sizeof *layers);
  if (!layers->context) return fol_fail_memory(outer->error);
  fol_layers *context = layers->context;
  fol_standing *standings = fol_order_species(world, outer->error);
  bool built = standings != NULL;
  context->layers.count = 0;
  for (double margin = 0; built && margin < fol_longest_chain(world, context);) {
    margin = 2 * fol_longest_chain(world, context);
    fol_selection wider = {.region = fol_grow_region(outer->selection->region, margin)};
    claiming job = {
        world, &wider, context, outer->error, FOL_MAX(outer->scale, 1), .standings = standings};
    built = collect_layers(&job);
    outer->partial |= job.partial;
  }
  fol_release(standings);
  built =
      built && (fol_locate_layers(world->crew.memory, context) || fol_fail_memory(outer->error));
  context->longest_reach = fol_longest_reach(world);
  context->revision = world->revision;
  context->region = outer->selection->region;
  for (size_t i = 0; i < layers->layers.count; i++)
    if (layers->layers.items[i].dependent) layers->layers.items[i].context = layers->context;
  return built;
}

bool fol_build_layers(const fol_world *world, const fol_selection *selection, fol_layers *layers,
                      fol_error *error) {
  layers->claims.count = layers->layers.count = layers->revision = 0;
  if (!fol_check_region(error, selection->region)) return false;
  if (selection->volume.value && !fol_get_volume(world, selection->volume))
    return fol_fail_unknown(error, "volume", selection->volume.value);
  claiming job = {world, selection, layers, error, .scale = world->density_scale};
  if (!collect_layers(&job)) return false;
  bool dependent = false;
  for (size_t i = 0; i < layers->layers.count; i++) dependent |= layers->layers.items[i].dependent;
  if (dependent && !build_context(&job)) return false;
  if (!selection->volume.value && !selection->rules_only &&
      !fol_add_hand_layers(world, selection, layers))
    return fol_fail_memory(error);
  layers->revision = world->revision;
  bool whole = !job.partial && job.volumes_met == world->volume_locator.count &&
               !world->edits.canvases.count;
  layers->region = whole ? fol_everywhere() : selection->region;
  return true;
}

void fol_free_layers(fol_layers *layers) {
  if (layers->context) fol_free_layers(layers->context);
  fol_release(layers->context);
  free_locators(layers);
  fol_release(layers->locators.items);
  fol_release(layers->locations.items);
  fol_release(layers->layers.items);
  fol_release(layers->claims.items);
  fol_release(layers->by_hand.items);
}
