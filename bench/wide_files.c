// The wide cases that read and write files, through the library and the program.
#include "wide.h"

#include "foliage/files.h"
#include "program.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RUN(...) time_program((char *[]){PROGRAM, __VA_ARGS__, NULL})

static size_t count_in_file(const char *path, const char *text) {
  contents file = read_whole(path);
  size_t count = 0;
  for (const char *at = file.bytes, *end = at + file.size;
       (at = memmem(at, (size_t)(end - at), text, strlen(text))); at++)
    count++;
  free(file.bytes);
  return count;
}

// ---- Scenes

// Each volume is 20 m square, and holds 100 plants of one species.
static void write_scene(size_t species, size_t volumes) {
  FILE *file = fopen("wide.yaml", "w");
  require(file);
  fputs("species:\n", file);
  for (size_t i = 0; i < species; i++)
    fprintf(file, "  s%zu: {mesh: 'builtin:grass', density: 0.25}\n", i);
  fputs("volumes:\n", file);
  for (size_t i = 0; i < volumes; i++) {
    double at[3];
    place_in_grid(i, volumes, 25, at);
    fprintf(file, "  v%zu: {species: [s%zu], center: [%g, %g], half_extents: [10, 10]}\n", i,
            i % species, at[0], at[2]);
  }
  require(fclose(file) == 0);
}

static trial load_scene(size_t species, size_t volumes) {
  write_scene(species, volumes);
  fol_error error;
  double start = now_ms();
  fol_scene *scene = fol_scene_load("wide.yaml", NULL, &error);
  require(scene && fol_list_volumes(fol_scene_world(scene), NULL, 0) == volumes);
  for (uint32_t id = 1; id <= volumes; id++)
    require(fol_scene_volume_name(scene, (fol_volume_id){id}));
  fol_scene_destroy(scene);
  return trial_since(start, (double)volumes);
}

static trial load_volumes(size_t count) { return load_scene(1, count); }
static trial load_species(size_t count) { return load_scene(count, count); }

// 50 volumes for each species. The file must name the last species.
static trial export_species(size_t count, char *output) {
  write_scene(count, 50 * count);
  trial done = {RUN("scatter", "wide.yaml", "-o", output), (double)count};
  size_t found = count_in_file(output, numbered_names()[count - 1]);
  require(strstr(output, ".csv") ? is_near((double)found, 5000, 0.05) : found > 0);
  require(unlink(output) == 0);
  return done;
}

static trial species_to_csv(size_t count) { return export_species(count, "wide.csv"); }
static trial species_to_glb(size_t count) { return export_species(count, "wide.glb"); }
static trial species_to_usda(size_t count) { return export_species(count, "wide.usda"); }

static trial scatter_tile(size_t count) {
  write_scene(1, count);
  trial done = {RUN("scatter", "wide.yaml", "--tile=3/10", "-o", "wide.csv"), (double)count};
  require(is_near((double)count_in_file("wide.csv", ",s0,"), 10 * (double)count, 0.2));
  return done;
}

static trial explain_volumes(size_t count) {
  write_scene(1, count);
  trial done = {RUN("explain", "wide.yaml", "--at=12,12"), (double)count};
  require(count_in_file("printed", "s0"));
  return done;
}

static uint32_t width_of_png(const char *path) {
  fol_image image;
  fol_error error;
  require(fol_read_image(path, &image, &error));
  free(image.pixels);
  return image.width;
}

static trial map_species(size_t count) {
  write_scene(count, 50 * count);
  trial done = {RUN("map", "wide.yaml", "-o", "map.png"), (double)count};
  require(width_of_png("map.png") == fol_default_map().width);
  return done;
}

static trial large_map(size_t side) {
  char size[32];
  snprintf(size, sizeof size, "--size=%zux%zu", side, side);
  write_scene(1, 100);
  trial done = {RUN("map", "wide.yaml", size, "-o", "map.png"), (double)(side * side)};
  require(width_of_png("map.png") == side);
  return done;
}

// ---- Heightmaps

// `init`, `info` and `explain`, each of which reads all of it.
static trial large_heightmap(size_t side) {
  FILE *file = fopen("wide.r16", "wb");
  uint16_t *waves = allocate(2 * side, sizeof *waves);
  for (size_t i = 0; i < 2 * side; i++) waves[i] = (uint16_t)(30000 + 9000 * sin((double)i / 300));
  for (size_t row = 0; row < side; row++)
    require(file && fwrite(waves + row, sizeof *waves, side, file) == side);
  require(fclose(file) == 0);
  free(waves);
  char text[16];
  snprintf(text, sizeof text, "%zu", side);
  double ms = RUN("info", "wide.r16", "--json");
  require(count_in_file("printed", text));
  ms += RUN("init", "wide.r16", "-o", "started.yaml") + RUN("explain", "started.yaml", "--at=0,0");
  require(count_in_file("printed", "slope") && unlink("started.yaml") == 0 &&
          unlink("wide.r16") == 0);
  return (trial){ms, (double)(side * side)};
}

// ---- Models

// A crown of loose leaves, each of two triangles. It is 4 m wide, and they cover the same area.
static void write_crown(size_t leaves) {
  FILE *file = fopen("crown.obj", "w");
  require(file);
  double size = 6 / sqrt((double)leaves);
  for (size_t i = 0; i < leaves; i++) {
    double n = (double)i, x = 2 * sin(n * 1.1), y = 3 + 2 * sin(n * 2.3), z = 2 * sin(n * 3.7);
    for (int corner = 0; corner < 4; corner++) {
      double along = corner % 3 ? size : 0;
      fprintf(file, "v %.4f %.4f %.4f\n", x + along * cos(n), y + (corner > 1 ? size : 0),
              z + along * sin(n));
    }
    fputs("f -4 -3 -2 -1\n", file);
  }
  require(fclose(file) == 0);
}

static trial large_model(size_t leaves) {
  write_crown(leaves);
  fol_model model;
  fol_error error;
  double start = now_ms();
  require(fol_read_model("crown.obj", &model, &error) && model.index_count == 6 * leaves);
  fol_free_model(&model);
  return trial_since(start, 2 * (double)leaves);
}

// Copies of a tree, 6 m apart, as one model that borrows its parts' materials and its images.
static fol_model grove_of(const fol_model *tree, uint32_t copies) {
  fol_model grove = *tree;
  grove.vertices = allocate(grove.vertex_count *= copies, sizeof *grove.vertices);
  grove.indices = allocate(grove.index_count *= copies, sizeof *grove.indices);
  grove.parts = allocate(grove.part_count, sizeof *grove.parts);
  for (uint32_t i = 0; i < grove.vertex_count; i++) {
    double at[3];
    place_in_grid(i / tree->vertex_count, copies, 6, at);
    grove.vertices[i] = tree->vertices[i % tree->vertex_count];
    for (int axis = 0; axis < 3; axis++) grove.vertices[i].position[axis] += (float)at[axis];
  }
  for (uint32_t part = 0, next = 0; part < tree->part_count; part++) {
    const fol_part *own = &tree->parts[part];
    grove.parts[part] = (fol_part){
        .first_index = next, .index_count = own->index_count * copies, .material = own->material};
    for (uint32_t i = 0; i < grove.parts[part].index_count; i++)
      grove.indices[next++] = tree->indices[own->first_index + i % own->index_count] +
                              i / own->index_count * tree->vertex_count;
  }
  return grove;
}

static trial large_levels(size_t copies) {
  fol_model tree;
  fol_levels levels;
  fol_error error;
  require(fol_read_model("builtin:conifer", &tree, &error));
  fol_model grove = grove_of(&tree, (uint32_t)copies);
  double start = now_ms();
  require(fol_make_levels(&grove, 1, &levels, &error));
  trial done = trial_since(start, grove.index_count / 3.0);
  require(levels.count && levels.models[0].index_count < grove.index_count &&
          levels.impostor.frames);
  fol_free_levels(&levels);
  free(grove.vertices);
  free(grove.indices);
  free(grove.parts);
  fol_free_model(&tree);
  return done;
}

static trial large_impostor(size_t side) {
  char size[32];
  snprintf(size, sizeof size, "--size=%zu", side);
  trial done = {RUN("impostor", "builtin:conifer", size, "-o", "conifer.png"),
                (double)(side * side)};
  require(width_of_png("conifer.png") == side);
  return done;
}

// With `scatter`, it reads a scene and places 1,000 plants; without, it only prints its version.
static trial start_up(size_t scatter) {
  write_scene(1, 10);
  trial done = {scatter ? RUN("scatter", "wide.yaml") : RUN("--version"), 1};
  require(count_in_file("printed", scatter ? "s0" : FOL_VERSION));
  return done;
}

const wide_case wide_file_cases[] = {
    {"start-up and 1,000 plants", start_up, false, true, "runs"},
    {"loading 10,000 volumes", load_volumes, 100, 10000, "volumes"},
    {"loading 2,000 species", load_species, 200, 2000, "species"},
    {"200 species to .csv", species_to_csv, 20, 200, "species"},
    {"200 species to .glb", species_to_glb, 20, 200, "species"},
    {"200 species to .usda", species_to_usda, 20, 200, "species"},
    {"a tile of 10,000 volumes", scatter_tile, 1024, 10000, "volumes"},
    {"explaining 10,000 volumes", explain_volumes, 1024, 10000, "volumes"},
    {"a map of 200 species", map_species, 20, 200, "species"},
    {"a map of 4,096 pixels a side", large_map, 1200, 4096, "pixels"},
    {"commands on 16k × 16k", large_heightmap, 4096, 16384, "samples"},
    {"reading 500,000 triangles", large_model, 10000, 250000, "triangles"},
    {"levels of 49 trees in one", large_levels, 1, 49, "triangles"},
    {"an impostor of 4,096 texels a side", large_impostor, 1024, 4096, "texels"},
    {0}};
