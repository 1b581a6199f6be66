// Explaining a point, by running the very program that placement would on a candidate there.
#include "base/check.h"
#include "cells/patch.h"
#include "place/lanes.h"
#include "rules/conditions.h"
#include "surface/probe.h"
#include "world/world.h"

static bool touch_ground(const fol_layer *layer, double x, double z, fol_touch *touch) {
  const fol_surface *surface = layer->name.surface;
  *touch = (fol_touch){{x - layer->origin[0], 0, z - layer->origin[2]}, {0, 1, 0}, .solid = true};
  if (layer->kind == FOL_ON_MESH)
    return fol_highest_on_mesh(surface, touch->point.x, touch->point.z, touch);
  return !surface || fol_touch_heightfield(surface, x, z, touch);
}

// A cell of the one point, under the one claim.
static fol_planned_cell cell_at(const fol_layer *layer, const fol_touch *touch, candidate *it) {
  const int64_t at[3] = {llrint(touch->point.x * FOL_STEPS_PER_METRE),
                         llrint(touch->point.y * FOL_STEPS_PER_METRE),
                         llrint(touch->point.z * FOL_STEPS_PER_METRE)};
  fol_planned_cell planned = {.cell.filter_count = 1,
                              .layer = layer,
                              .box = {{at[0], at[1], at[2]}, {at[0] + 1, at[1] + 1, at[2] + 1}}};
  for (int axis = 0; axis < 3; axis++) planned.base[axis] = at[axis] & -(1 << FOL_PLAN_BITS);
  *it = (candidate){.where = {.u = (float)touch->u, .v = (float)touch->v},
                    .at = {(int32_t)(at[0] - planned.base[0]), (int32_t)(at[1] - planned.base[1]),
                           (int32_t)(at[2] - planned.base[2]), (float)touch->normal.x,
                           (float)touch->normal.y, (float)touch->normal.z, touch->solid},
                    .triangle = touch->triangle};
  planned.cell.first_filter = (fol_filter){
      .min_x = it->at.x, .max_x = it->at.x + 1, .min_z = it->at.z, .max_z = it->at.z + 1};
  planned.painted = fol_marks_on(layer, fol_region_in_world(layer, &planned.box)).paint != 0;
  return planned;
}

// Paint picks among its samples by chance, so this is the mean of some draws.
static float_pair mean_paint(const fol_program *program, candidate it) {
  enum { DRAWS = 64 };
  float_pair sum = {0};
  for (uint32_t random = 0; random < DRAWS; random++) {
    float_pair paint = paint_of(*program, it.at, random);
    sum = (float_pair){sum.first + paint.first / DRAWS, sum.second + paint.second / DRAWS};
  }
  return sum;
}

static void weigh(const fol_layer *layer, const fol_claim *claim, const fol_program *program,
                  candidate it, fol_explanation *out) {
  float_pair paint = mean_paint(program, it);
  out->painted = paint.first;
  out->weights[FOL_RULE_PAINT] = paint.second;
  float joined = 0;
  for (const fol_op *op = &ITEM(fol_op, program->ops, first_filter_op(*program));
       op->kind != FOL_OP_END; op++) {
    float weight = op->kind == FOL_OP_ANY ? joined : weight_of(*op, layer->ground, *program, it);
    if (!op->joins) out->weights[op->verdict - (int32_t)FOL_IN_HOLE] *= weight;
    joined = op->joins ? FOL_MAX(joined, weight) : 0;
  }
  float own = claim->density, all = 1;
  for (int32_t rule = 0; rule < FOL_RULE_COUNT; rule++)
    *(spares_paint(rule + (int32_t)FOL_IN_HOLE) ? &own : &all) *= out->weights[rule];
  out->density = FOL_MIN((own + out->painted) * all, fol_capacity_of(&layer->name));
  if (claim->asked > claim->density)
    out->weights[FOL_RULE_SPACING] *= claim->density / claim->asked;
}

static bool explain_claim(fol_world *world, const fol_layer *layer, const fol_claim *claim,
                          const fol_touch *touch) {
  candidate it;
  fol_planned_cell planned = cell_at(layer, touch, &it);
  fol_generator *generator = world->workers[0].generator;
  if (!fol_overlap_in_plan(&claim->box, &planned.box)) return true;
  if (!fol_prepare_program(generator, &(fol_plan){.cell_claims.items = &claim}, &planned))
    return false;
  const fol_surface *surface = layer->name.surface;
  fol_vec3 at = fol_add(touch->point, fol_vec3_of(layer->origin));
  fol_explanation out = {{layer->name.species_id},
                         {claim->volume_id},
                         {surface ? fol_entry_by_name(&world->surfaces, surface->name)->id : 0},
                         {at.x, at.y, at.z},
                         (float)(acos(FOL_CLAMP(touch->normal.y, -1, 1)) * (180 / FOL_PI)),
                         .asked = claim->asked};
  for (int rule = 0; rule < FOL_RULE_COUNT; rule++) out.weights[rule] = 1;
  double level = touch->normal.y * fabs(touch->normal.y);
  out.weights[FOL_RULE_HOLE] = touch->solid;
  out.weights[FOL_RULE_ALTITUDE] =
      (float)(planned.box.min[1] >= claim->box.min[1] && planned.box.min[1] < claim->box.max[1]);
  out.weights[FOL_RULE_SLOPE] = (float)(level > claim->min_level && level < claim->max_level);
  weigh(layer, claim, &generator->script.program, it, &out);
  return (!claim->volume_id && out.painted == 0) ||
         fol_push_in(world->crew.memory, &world->explanations, out);
}

bool fol_explain(fol_world *world, double x, double z, const fol_explanation **list,
                 size_t *count) {
  *count = world->explanations.count = 0;
  if (!fol_check_range(&world->error, "x", x, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE) ||
      !fol_check_range(&world->error, "z", z, -FOL_MAX_COORDINATE, FOL_MAX_COORDINATE))
    return false;
  fol_layers layers = {0};
  fol_selection selection = {fol_region_around((double[]){x, 0, z}, 0.01, 0.01),
                             .rules_only = true};
  bool done = fol_build_layers(world, &selection, &layers, &world->error) &&
              (fol_equip_worker(world, &world->workers[0]) || fol_fail_memory(&world->error));
  for (size_t i = 0; done && i < layers.layers.count; i++) {
    const fol_layer *layer = &layers.layers.items[i];
    fol_touch touch;
    size_t claims = touch_ground(layer, x, z, &touch) ? layer->claim_count : 0;
    for (size_t j = 0; done && j < claims; j++)
      done =
          explain_claim(world, layer, &layer->claims[j], &touch) || fol_fail_memory(&world->error);
  }
  fol_free_layers(&layers);
  *list = world->explanations.items;
  *count = done ? world->explanations.count : 0;
  return done;
}
