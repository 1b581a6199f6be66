// What grows under the cursor, and why.
#include "viewer.h"

#include "reasons.h"

enum { MOST_LINES = 12 };

void find_hover(viewer *it) {
  hover *own = &it->hover;
  if (!it->stage.scene) return;
  gaze view = get_gaze(it, it->rig.shown);
  fol_ground_hit under = {0};
  bool points = it->hands.drag == USING_TOOL ||
                (it->hands.inside && !ui_has_mouse() && it->hands.drag == NO_DRAG);
  if (points) under = ground_under(it->stage.palette.world, &view, it->hands.cursor);
  if (under.found != own->ground.found ||
      apart(vec_of(under.position), vec_of(own->ground.position)) > 0)
    own->fresh = false;
  own->ground = under;
  if (own->fresh || !under.found || it->hides_hover || it->hides_panels ||
      it->hands.drag != NO_DRAG || is_steering(it))
    return;
  own->fresh = fol_explain(it->stage.palette.world, under.position[0], under.position[2],
                           &own->list, &own->count);
}

// Of the volumes that hold the point, the one that gives most. Null if there is none.
static const fol_explanation *find_best(const hover *own, fol_species_id species) {
  const fol_explanation *best = NULL;
  for (size_t i = 0; i < own->count; i++) {
    const fol_explanation *found = &own->list[i];
    if (found->species.value == species.value &&
        found->surface.value == own->ground.surface.value &&
        (!best || found->density > best->density))
      best = found;
  }
  return best;
}

// The rule that stops it, or else the one that thins it most.
static void spell_reason(const fol_world *world, const fol_explanation *found, char *text,
                         size_t size) {
  fol_rule rule = find_stopping_rule(found);
  float least = 0.995f;
  for (fol_rule each = 0; found->density > 0 && each < FOL_RULE_COUNT; each++)
    if (found->weights[each] < least) least = found->weights[rule = each];
  FILE *out = fmemopen(text, size - 1, "w");
  if (!out) return;
  if (found->painted > 0) fputs(rule < FOL_RULE_COUNT ? "painted; " : "painted", out);
  if (rule == FOL_RULE_SLOPE || rule == FOL_RULE_ALTITUDE) fprintf(out, "%s ", fol_rule_name(rule));
  if (rule < FOL_RULE_COUNT)
    print_reason(out, world, found, rule);
  else if (found->painted == 0)
    fputs(found->density > 0 ? "no rule thins it" : "its density is 0", out);
  fclose(out);
}

static void show_species(const viewer *it, size_t index) {
  const palette *own = &it->stage.palette;
  const fol_explanation *found = find_best(&it->hover, own->swatches[index].id);
  bool grows = found && found->density > 0;
  char reason[256] = "no volume or paint has it here";
  if (found) spell_reason(own->world, found, reason, sizeof reason);
  const char *name = species_of(own, index)->name;
  ui_text(grows ? UI_GOOD : UI_FAINT, "%s", name);
  ui_beside(fmaxf(5.5f * ui_em(), ui_width_of(name) + 1.2f * ui_em()));
  if (grows)
    ui_text(UI_PLAIN, "%.3g %s: %s", found->density, get_density_unit(own->scene, found), reason);
  else
    ui_text(UI_FAINT, "%s", reason);
}

static bool is_overhung(const hover *own) {
  for (size_t i = 0; i < own->count; i++)
    if (own->list[i].surface.value == own->ground.surface.value &&
        own->list[i].position[1] > own->ground.position[1] + 0.5)
      return true;
  return false;
}

void show_hover(viewer *it, VkRect2D viewport) {
  const hover *own = &it->hover;
  const palette *all = &it->stage.palette;
  if (!own->fresh || it->hides_hover || it->hides_panels || it->shows_keys) return;
  float em = ui_em(), width = fminf(30 * em, (float)viewport.extent.width - em);
  float right = (float)it->size[0] - em / 2, top = (float)viewport.offset.y + em / 2;
  float bottom = top + (float)viewport.extent.height - em;
  // It keeps out of the cursor's way.
  bool low =
      (it->hands.cursor[1] < (top + bottom) / 2 && it->hands.cursor[0] > right - width - 2 * em) ||
      *it->mistake.message || *it->fault.message;
  ui_begin_panel("hover", UI_LABEL, (ui_place){{right, low ? bottom : top}, {1, low}, {width}});
  const double *at = own->ground.position;
  ui_text(UI_PLAIN, "x %.1f   z %.1f   altitude %.1f m", at[0], at[2], at[1]);
  ui_beside(0);
  ui_text(UI_PLAIN, "  slope %.0f°", acos(clamp(own->ground.normal[1], -1, 1)) / DEGREE);
  ui_rule();
  if (is_overhung(own)) ui_text(UI_WARNING, "This explains the top of the mesh, above the cursor.");
  size_t shown = 0, hidden = 0;
  for (size_t i = 0; i < all->count; i++) {
    if (it->tools.in_hand != LOOK && !all->swatches[i].ticked) continue;
    bool fits = i == all->current || shown++ < MOST_LINES;
    if (fits) show_species(it, i);
    hidden += !fits;
  }
  if (hidden) ui_text(UI_FAINT, "Choose a species to see any of %zu more.", hidden);
  ui_end_panel();
}
