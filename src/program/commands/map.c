// foliage map: draws the scene from above to a PNG, and reports.
#include "commands.h"
#include "json.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct map_options {
  options all;
  fol_region region;
  uint32_t size[2];
} map_options;

_Static_assert(FOL_MIN_MAP_SIZE == 64 && FOL_MAX_MAP_SIZE == 8192, "the help states these limits");

static bool parse_map_size(const char *text, void *size) {
  return parse_size(text, FOL_MIN_MAP_SIZE, FOL_MAX_MAP_SIZE, size);
}

static void report_map(const options *given, const fol_scene *scene, const fol_plan_view *view) {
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

static bool act(const void *own, fol_scene *scene) {
  const map_options *given = own;
  if (!prepare_scene(&given->all, scene)) return false;
  fol_map_def def = {given->size[0], given->size[1], given->region};
  fol_error error;
  fol_plan_view view;
  if (!fol_draw_map(scene, &def, &view, &error)) return complain(&error);
  bool ok = fol_write_png(given->all.output, &view.image, &error);
  if (ok) report_map(&given->all, scene, &view);
  fol_free_plan_view(&view);
  return ok || complain(&error);
}

static status run(const command *self, int argc, char **argv) {
  map_options given = {.region = fol_everywhere(), .size = {fol_default_map().width}};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  return run_on_scene(&given.all, act);
}

static const flag flags[] = {
    REGION_FLAG(map_options),
    {"size", "WxH", "pixels, 64 to 8192 each way; default 1200 wide", parse_map_size,
     offsetof(map_options, size)},
    {0},
};

const command map_command = {.name = "map",
                             .usage = "SCENE -o OUT.png",
                             .summary = "Draws the ground and the plants from above; needs no GPU.",
                             .extensions = ".png",
                             .needs_output = true,
                             .flags = flags,
                             .run = run};
