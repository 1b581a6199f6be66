// The sidebar: the species, and under them the tool, their rules, the sky or the view.
#include "viewer.h"

#include "editor/pick.h"

#include <inttypes.h>

enum { MOST_ROWS = 8 }; // of species, before their list scrolls

static void show_species(viewer *it) {
  palette *own = &it->stage.palette;
  float em = ui_em();
  if (ui_button("All", UI_USUAL, 0)) tick_all(own);
  ui_tip("0: tick every species.");
  ui_beside(0);
  ui_text(UI_FAINT, "Brushes act on the ticked species");
  float rows = fminf((float)own->count, fminf(MOST_ROWS + 0.5f, (float)it->size[1] / (6 * em)));
  ui_begin_list("species", fmaxf(rows, 1) * 1.74f * em);
  for (size_t i = 0; i < own->count; i++) {
    const fol_species_def *species = species_of(own, i);
    ui_push_id((int)i);
    own->has_choice |= ui_check("##ticked", &own->swatches[i].ticked);
    ui_beside(0);
    if (ui_row("##chosen", i == own->current)) {
      choose_species(own, i);
      if (it->guides.overlay == FOL_OVERLAY_DENSITY) note_change(it);
    }
    ui_beside(2 * em);
    ui_text(is_tuned(species_knobs, species, &own->swatches[i].filed) ? UI_WARNING : UI_PLAIN, "%s",
            species->name);
    ui_pop_id();
  }
  ui_end_list();
}

// ---- The tool -----------------------------------------------------------------------------------

// One whose number must stay in its range, even if it is typed.
static bool slide(const char *label, float *value, ui_range range, const char *tip) {
  bool changed = ui_slider(label, UI_PLAIN, value, range);
  ui_tip(tip);
  if (changed) *value = (float)clamp(*value, range.min, range.max);
  return changed;
}

static void show_brush(viewer *it) {
  tools *own = &it->tools;
  const palette *all = &it->stage.palette;
  slide("Radius", &own->radius, (ui_range){FOL_PAINT_STEP, FOL_MAX_BRUSH_RADIUS, "%.1f m", true},
        "[ and ], or Ctrl+wheel.");
  slide("Soft edge", &own->falloff, (ui_range){0, 1, "%.2f", false},
        "The share of the radius over which it fades.");
  slide("Strength", &own->strength, (ui_range){0.01f, 1, "%.2f", true},
        "Below 1 it builds up as you hold or go over it.");
  if (own->in_hand != PAINT) return;
  slide("Amount", &own->amount, (ui_range){0.02f, 100, "× %.2f", true},
        "Times each species' own density.");
  ui_rule();
  for (size_t i = 0; i < all->count; i++)
    if (all->swatches[i].ticked)
      ui_text(UI_FAINT, "Adds %s at %.3g per m²", species_of(all, i)->name,
              own->amount * get_paint_density(all, i, (fol_surface_id){0}));
}

static void show_selection(viewer *it) {
  tools *own = &it->tools;
  fol_world *world = it->stage.palette.world;
  fol_plant plant;
  fol_pose pose;
  if (!find_selection(own, world, &plant, &pose)) {
    ui_text(UI_FAINT, own->in_hand == SELECT ? "Click a plant to select it."
                                             : "Click the ground to plant the chosen species.");
    return;
  }
  const fol_species_def *species = fol_get_species(world, plant.species);
  ui_text(UI_GOOD, "%s", species->name);
  ui_text(UI_FAINT, "at x %.2f, z %.2f\nid %" PRIu64, plant.position[0], plant.position[2],
          plant.id);
  float degrees = (float)(pose.yaw / DEGREE), variant = (float)pose.variant + 1;
  bool changed = slide("Turn", &degrees, (ui_range){0, 359, "%.0f°", false}, "R, or Ctrl+drag.");
  if (changed) pose.yaw = (float)(degrees * DEGREE);
  changed |= slide("Scale", &pose.scale, (ui_range){0.05f, MOST_EASY_SCALE, "× %.2f", true},
                   "+ and -, or Shift+drag.");
  changed |= slide("Lift", &pose.offset, (ui_range){-3, 3, "%.2f m", false}, "Above the ground.");
  if (species->variant_count > 1)
    changed |=
        slide("Variant", &variant, (ui_range){1, (float)species->variant_count, "%.0f", false},
              "Which of its meshes.");
  pose.variant = (uint32_t)variant - 1;
  if (changed) {
    if (own->grip == NO_GRIP) grab_selection(own, world, SLIDING, it->hands.cursor);
    own->changes++;
    mind(it, fol_set_pose(world, plant.id, &pose), fol_last_error(world));
    note_change(it);
  }
  if (ui_button("Delete", UI_USUAL, 0)) remove_selection(it);
}

static void show_tool(viewer *it) {
  if (is_brush(it->tools.in_hand))
    show_brush(it);
  else if (it->tools.in_hand != LOOK)
    show_selection(it);
  else
    ui_text(UI_FAINT,
            "Take a tool from the bar above to paint, erase or plant.\n\nThe other pages tune "
            "the rules. Saving the scene in an editor updates the view.");
}

// ---- Rules --------------------------------------------------------------------------------------

// True, with the new `value`, if it was moved or put back.
static bool show_knob(const palette *all, const knob *own, const void *now, const void *filed,
                      double *value) {
  *value = read_knob(own, now);
  double original = read_knob(own, filed);
  ui_range range = {own->min, own->max, own->format, own->kind == KNOB_LOGARITHMIC};
  if (own->kind == KNOB_ALTITUDE)
    range = (ui_range){all->altitudes[0], all->altitudes[1], own->format, false};
  float number = (float)*value;
  bool on = *value != 0;
  bool changed =
      own->kind == KNOB_SWITCH
          ? ui_check(own->label, &on)
          : ui_slider(own->label, *value != original ? UI_WARNING : UI_PLAIN, &number, range);
  ui_tip(own->help);
  bool resets = ui_was_right_clicked();
  *value = own->kind == KNOB_SWITCH ? (double)on : number;
  if (resets) *value = original;
  return changed || resets;
}

static void show_knobs(viewer *it, const knob *knobs) {
  palette *all = &it->stage.palette;
  bool of_sky = knobs == sky_knobs, open = true;
  for (const knob *own = knobs; own->key; own++) {
    const void *now = of_sky ? (const void *)&all->sky : species_of(all, all->current);
    const void *filed = of_sky ? (const void *)&all->filed_sky : &all->swatches[all->current].filed;
    if (own->section) open = ui_section(own->section, true);
    double value;
    fol_error error;
    if (!open || (!of_sky && !knob_applies(own, now)) || !show_knob(all, own, now, filed, &value))
      continue;
    if (mind(it,
             of_sky ? tune_sky(all, own, value, &error)
                    : tune_species(all, all->current, own, value, &error),
             &error))
      note_change(it);
  }
}

static void show_tuning_buttons(viewer *it) {
  bool tuned = has_tuning(&it->stage.palette);
  if (ui_button("Copy changes as YAML", tuned ? UI_LIT : UI_DISABLED, 0)) copy_tuning(it);
  ui_tip("Ctrl+C. The viewer never writes the scene file.");
  ui_beside(0);
  if (ui_button("Reset all", tuned ? UI_USUAL : UI_DISABLED, 0)) {
    reset_tuning(&it->stage.palette);
    note_change(it);
  }
  ui_tip("Back to the file's values. A right click does that for one slider.");
}

// ---- The view -----------------------------------------------------------------------------------

static void show_figure(const char *label, double value, const char *unit) {
  ui_text(UI_FAINT, "%s", label);
  ui_beside(9 * ui_em());
  if (value >= 1e6)
    ui_text(UI_PLAIN, "%.2f million%s", value / 1e6, unit);
  else
    ui_text(UI_PLAIN, "%.0f%s", value, unit);
}

static void show_figures(const viewer *it) {
  const fol_picture_stats *stats = &it->stats;
  fol_gpu_stats device = fol_gpu_get_stats(it->stage.gpu);
  if (ui_section("Plants and memory", true)) {
    show_figure("In view", (double)stats->visible_plants, "");
    show_figure("  as meshes", (double)stats->meshes, "");
    show_figure("  as impostors", (double)stats->impostors, "");
    show_figure("  as tufts", (double)stats->tufts, "");
    show_figure("Triangles", (double)stats->triangles, "");
    show_figure("Cells", (double)device.resident_cells, "");
    show_figure("GPU memory", (double)device.allocated_bytes / 0x1p20, " MiB");
    show_figure("  for plants", (double)device.pool_bytes / 0x1p20, " MiB");
    show_figure("World's memory",
                (double)fol_get_stats(it->stage.palette.world).allocated_bytes / 0x1p20, " MiB");
  }
  if (!ui_section("Time on the GPU", true)) return;
  double total = 1e-9;
  for (int pass = 0; pass < FOL_PASS_COUNT; pass++) total += stats->pass_ms[pass];
  for (int pass = 0; pass < FOL_PASS_COUNT; pass++) {
    char time[32];
    snprintf(time, sizeof time, "%.2f ms", stats->pass_ms[pass]);
    ui_text(UI_FAINT, "%s", fol_pass_name((fol_pass)pass));
    ui_beside(9 * ui_em());
    ui_meter((float)(stats->pass_ms[pass] / total), time);
  }
  ui_text(UI_FAINT, "%.1f ms in all, and %.1f ms to record, on %s", total, stats->host_ms,
          it->gpu.properties.deviceName);
}

static void show_view(viewer *it) {
  static const char *const overlays[] = {"None", "Density", "Slope", "Levels of detail", "Cells"};
  int overlay = (int)it->guides.overlay;
  bool frozen = it->guides.frozen != NULL,
       changed = ui_choose("Overlay", &overlay, overlays, COUNT_OF(overlays));
  it->guides.overlay = (fol_overlay)overlay;
  slide("Field of view", &it->rig.now.fov, (ui_range){5, 120, "%.0f°", false},
        "From top to bottom.");
  slide("Speed", &it->rig.speed, (ui_range){0.05f, 50, "× %.2f", true}, "Of flying and walking.");
  if (ui_check("Freeze culling", &frozen)) toggle_frozen(it);
  ui_tip("L: plants stay chosen for this view while you move away to look at them.");
  changed |= ui_check("Full quality", &it->pace.full);
  ui_tip("Never lowers resolution, shadows or detail, however slow that is.");
  if (!it->pace.live) {
    ui_check("Keep the wind moving", &it->always_draws);
    ui_tip("This device is slow, so it draws only when something changes.");
  }
  if (ui_button("Copy camera", UI_USUAL, 0)) copy_camera(it);
  ui_tip("Ctrl+Shift+C: as YAML, for the scene file.");
  ui_beside(0);
  if (ui_button("Copy export command", UI_USUAL, 0)) copy_export(it);
  ui_tip("Ctrl+E: one that writes the plants around the middle of the view as GLB.");
  if (changed) note_change(it);
  show_figures(it);
}

void show_sidebar(viewer *it) {
  static const char *const names[TAB_COUNT] = {"Tool", "Rules", "Sky", "View"};
  float width = (ui_width_left() - 1.2f * ui_em()) / TAB_COUNT;
  for (tab each = TOOL_TAB; each < TAB_COUNT; each++) {
    if (each != TOOL_TAB) ui_beside(0);
    if (ui_button(names[each], it->tab == each ? UI_LIT : UI_USUAL, width)) it->tab = each;
  }
  ui_rule();
  if (it->tab == TOOL_TAB || it->tab == RULES_TAB) {
    show_species(it);
    ui_rule();
  }
  if (it->tab == RULES_TAB || it->tab == SKY_TAB) show_tuning_buttons(it);
  ui_begin_list(names[it->tab], 0);
  if (it->tab == TOOL_TAB) show_tool(it);
  if (it->tab == RULES_TAB && it->stage.palette.count) show_knobs(it, species_knobs);
  if (it->tab == SKY_TAB) show_knobs(it, sky_knobs);
  if (it->tab == VIEW_TAB) show_view(it);
  ui_end_list();
}
