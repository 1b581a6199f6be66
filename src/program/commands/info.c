// foliage info: says how a raster or a model was read.
#include "commands.h"
#include "json.h"
#include "raster_flags.h"

#include <inttypes.h>
#include <stdio.h>

static void print_raster_json(const fol_raster *raster, fol_encoding packed, uint64_t fill) {
  printf("{\n  \"kind\": \"raster\",\n  \"width\": %u,\n  \"height\": %u,\n  \"bands\": %u,\n",
         raster->width, raster->height, raster->bands);
  printf("  \"min\": %.9g,\n  \"max\": %.9g,\n  \"holes\": %" PRIu64 ",\n", raster->min,
         raster->max, raster->holes);
  if (raster->cell_size[0] != 0)
    printf("  \"cell_size\": [%.12g, %.12g],\n", raster->cell_size[0], raster->cell_size[1]);
  else
    puts("  \"cell_size\": null,");
  if (raster->unit != 0)
    printf("  \"unit\": %.12g,\n", raster->unit);
  else
    puts("  \"unit\": null,");
  printf("  \"full_scale\": %.17g,\n  \"fill\": %" PRIu64 ",\n  \"system\": ", raster->full_scale,
         fill);
  print_string(raster->place.system[0] ? raster->place.system : NULL);
  fputs(",\n  \"likely_encoding\": ", stdout);
  print_string(packed ? fol_encoding_names[packed] : NULL);
  puts("\n}");
}

static const char *explain_cells(const fol_map_place *place) {
  if (place->assumed) return ", from cells that must be degrees, though the file does not say";
  if (place->kind == FOL_DEGREES_MAP) return ", from degrees at the middle row's latitude";
  if (place->kind == FOL_WEB_MERCATOR_MAP) return " on the ground, from Web Mercator";
  if (!place->kind) return ", taking the file's unit for metres";
  return place->metres != 1 ? ", converted from the map's unit" : "";
}

static void print_raster(const fol_raster *raster, fol_encoding packed, uint64_t fill) {
  printf("Samples: %u × %u, in %u channel%s\n", raster->width, raster->height, raster->bands,
         raster->bands == 1 ? "" : "s");
  printf("Values:  %g to %g", raster->min, raster->max);
  if (raster->unit == 0)
    printf(" of %g, in no unit: a heightmap needs height_range\n", raster->full_scale);
  else
    printf("; as heights, %g to %g m\n", raster->min * raster->unit, raster->max * raster->unit);
  printf("Holes:   %" PRIu64 "\n", raster->holes);
  const double *cell = raster->cell_size;
  if (cell[0] == 0)
    puts("Cells:   not in the file: 1 m, unless a scene gives cell_size");
  else
    printf("Cells:   %g × %g m%s\nExtent:  %g × %g m\n", cell[0], cell[1],
           explain_cells(&raster->place), cell[0] * (raster->width - 1),
           cell[1] * (raster->height - 1));
  if (raster->place.system[0]) printf("System:  %s\n", raster->place.system);
  if (fill)
    printf("%" PRIu64 " samples are 0, far below all the rest. As a heightmap, they are holes.\n",
           fill);
  if (packed)
    printf("These are the values of red. Its colours are heights: add --encoding=%s.\n",
           fol_encoding_names[packed]);
}

static bool describe_raster(const raster_options *given) {
  fol_raster raster;
  fol_error error;
  fol_raster_def reading = given->reading;
  // A palette of a TIFF has no values but its indices.
  reading.channel.as_classes = has_extension(given->all.input, ".tif|.tiff");
  if (!fol_read_raster_as(given->all.input, &reading, &raster, &error)) return complain(&error);
  bool plain = !reading.encoding && !reading.channel.number && !reading.channel.named;
  (given->all.json ? print_raster_json : print_raster)(
      &raster, plain ? fol_find_encoding(given->all.input, &raster) : FOL_PLAIN,
      reading.has_no_data ? 0 : fol_count_fill(&raster));
  fol_free_raster(&raster);
  return true;
}

// `problem` says why the model cannot be a plant, and is null if it can.
static void print_model(const options *given, const fol_model *model, const char *problem) {
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  if (given->json) {
    printf("{\n  \"kind\": \"model\",\n  \"triangles\": %u,\n  \"vertices\": %u,\n",
           model->index_count / 3, model->vertex_count);
    printf("  \"parts\": %u,\n  \"images\": %u,\n", model->part_count, model->image_count);
    printf("  \"bounds\": [[%.9g, %.9g, %.9g], [%.9g, %.9g, %.9g]],\n  \"problem\": ", min[0],
           min[1], min[2], max[0], max[1], max[2]);
    print_string(problem);
    puts("\n}");
    return;
  }
  printf("Triangles: %u, of %u vertices\n", model->index_count / 3, model->vertex_count);
  printf("Size:      %g × %g m, and %g m tall\n", max[0] - min[0], max[2] - min[2],
         max[1] - min[1]);
  printf("Bounds:    %g, %g, %g to %g, %g, %g\n", min[0], min[1], min[2], max[0], max[1], max[2]);
  if (problem)
    printf("It can be ground, but its materials cannot be read: %s\n", problem);
  else
    printf("Parts:     %u\nImages:    %u\n", model->part_count, model->image_count);
}

static bool describe_model(const options *given) {
  fol_model model;
  fol_error error;
  if (fol_read_model(given->input, &model, &error)) {
    print_model(given, &model, NULL);
    fol_free_model(&model);
    return true;
  }
  // Ground needs no materials. Its positions are the start of an array of whole vertices.
  fol_mesh_def ground = fol_default_mesh("ground");
  if (!fol_read_ground(given->input, &ground, &(fol_error){0})) {
    complain(&error);
    if (!has_extension(given->input, ".gltf|.glb|.obj|.fbx"))
      fputs("A raster may be " FOL_RASTER_EXTENSIONS ".\n", stderr);
    return false;
  }
  model = (fol_model){.vertices = (fol_vertex *)ground.positions,
                      .vertex_count = ground.vertex_count,
                      .index_count = 3 * ground.triangle_count};
  print_model(given, &model, error.message);
  fol_free_ground(&ground);
  return true;
}

static status run(const command *self, int argc, char **argv) {
  raster_options given = {0};
  status outcome;
  if (!parse_call(self, argc, argv, &given.all, &outcome)) return outcome;
  bool ok = fol_is_raster(given.all.input) ? describe_raster(&given) : describe_model(&given.all);
  return ok ? DONE : FAILED;
}

const command info_command = {.name = "info",
                              .usage = "FILE",
                              .summary = "Says how a heightmap, a mask or a model is read.",
                              .input = "raster or model",
                              .flags = raster_flags,
                              .run = run};
