// Impostors, and levels of detail that are made or that an artist gives.
#include "files/scene_fixtures.h"
#include "files/silhouettes.h"

enum { MOST_VERTICES = 20000, FRAMES = 3, SIDE = 32 };

// A model of one part or two, built in place.
typedef struct workbench {
  fol_model model;
  fol_vertex vertices[MOST_VERTICES];
  uint32_t indices[3 * MOST_VERTICES];
  fol_part parts[2];
  unsigned short seed[3];
} workbench;

static workbench *start_model(unsigned short seed) {
  workbench *bench = calloc(1, sizeof *bench);
  assert_non_null(bench);
  bench->model = (fol_model){bench->vertices, bench->indices, .parts = bench->parts};
  bench->seed[1] = seed;
  return bench;
}

static fol_material *start_part(workbench *bench, float red, float green, float blue) {
  fol_part *part = &bench->parts[bench->model.part_count++];
  *part = (fol_part){bench->model.index_count, 0, fol_default_material()};
  memcpy(part->material.color, (float[]){red, green, blue}, sizeof part->material.color);
  return &part->material;
}

static void add_quad(workbench *bench, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
  memcpy(&bench->indices[bench->model.index_count], (uint32_t[]){a, b, c, a, c, d}, 24);
  bench->model.index_count += 6;
  bench->parts[bench->model.part_count - 1].index_count += 6;
}

// Its normals are +Z.
static void add_card(workbench *bench, const float center[3], const float right[3],
                     const float up[3]) {
  uint32_t first = bench->model.vertex_count;
  for (int i = 0; i < 4; i++) {
    float u = (float)(i == 1 || i == 2), v = (float)(i < 2);
    fol_vertex *vertex = &bench->vertices[bench->model.vertex_count++];
    *vertex = (fol_vertex){.normal = {0, 0, 1}, .uv = {u, v}, .color = {1, 1, 1}};
    for (int k = 0; k < 3; k++)
      vertex->position[k] = center[k] + (2 * u - 1) * right[k] + (1 - 2 * v) * up[k];
  }
  add_quad(bench, first, first + 1, first + 2, first + 3);
}

static void add_square(workbench *bench, float x, float y, float z, float half) {
  add_card(bench, (float[]){x, y, z}, (float[]){half, 0, 0}, (float[]){0, half, 0});
}

static float pick(workbench *bench, double reach) {
  return (float)(reach * (2 * erand48(bench->seed) - 1));
}

// From (x, y, z), leaning by `lean` in x and z for each metre that it rises.
static void add_stick(workbench *bench, const float foot[3], float height, float lean, float radius,
                      uint32_t sides, uint32_t rings) {
  uint32_t first = bench->model.vertex_count;
  float leans[2] = {pick(bench, lean), pick(bench, lean)};
  for (uint32_t ring = 0; ring < rings; ring++)
    for (uint32_t side = 0; side < sides; side++) {
      float rise = height * (float)ring / (float)(rings - 1);
      float turn = 6.2831853f * (float)side / (float)sides, x = cosf(turn), z = sinf(turn);
      bench->vertices[bench->model.vertex_count++] =
          (fol_vertex){{foot[0] + leans[0] * rise + radius * x, foot[1] + rise,
                        foot[2] + leans[1] * rise + radius * z},
                       {x, 0, z},
                       .color = {1, 1, 1}};
      uint32_t row = first + ring * sides, next = (side + 1) % sides;
      if (ring) add_quad(bench, row - sides + side, row + side, row + next, row - sides + next);
    }
}

static workbench *grow_tree(unsigned short seed, int twigs, int leaves, double leaf_size) {
  workbench *bench = start_model(seed);
  start_part(bench, 0.3f, 0.15f, 0.05f);
  add_stick(bench, (float[]){0, 0, 0}, 8, 0.1f, 0.15f, 16, 12);
  for (int i = 0; i < twigs; i++)
    add_stick(bench, (float[]){pick(bench, 1.5), 6 + pick(bench, 2), pick(bench, 1.5)}, 1, 0.7f,
              0.012f, 3, 2);
  if (leaves) start_part(bench, 0.05f, 0.3f, 0.04f)->alpha_cutoff = 0.5f;
  for (int i = 0; i < leaves; i++) {
    float v[9];
    for (int k = 0; k < 9; k++) v[k] = pick(bench, k < 3 ? 2 : leaf_size);
    v[1] += 7;
    add_card(bench, v, v + 3, v + 6);
  }
  return bench;
}

// In a grid of three, the corner frames look level along -Z, +X, -X and +Z.
enum { FROM_BEHIND = 0, FROM_FRONT = 8 };

// Of the point that is `right` and `up` of the sphere's middle, in metres.
static size_t find_texel(const fol_impostor *impostor, size_t frame, double right, double up) {
  size_t x = (size_t)(SIDE * (1 + right / impostor->radius) / 2);
  size_t y = (size_t)(SIDE * (1 - up / impostor->radius) / 2);
  return 4 * ((frame / FRAMES * SIDE + y) * FRAMES * SIDE + frame % FRAMES * SIDE + x);
}

static void assert_bytes(const uint8_t *bytes, double first, double second, double third) {
  assert_near(bytes[0], first, 1.5);
  assert_near(bytes[1], second, 1.5);
  assert_near(bytes[2], third, 1.5);
}

TEST(an_impostor_shows_the_nearest_surface_where_it_is) {
  workbench *bench = start_model(0);
  start_part(bench, 1, 0, 0)->translucency = 0.2f;
  add_square(bench, 0, 5, -1, 2);
  fol_material *small = start_part(bench, 0, 0.2159f, 0);
  small->roughness = 0.4f;
  small->ground_normal = true;
  add_square(bench, 1, 6, 1, 0.5f);
  fol_impostor made = bake(&bench->model, FRAMES, FRAMES * SIDE);
  size_t near = find_texel(&made, FROM_FRONT, 1, 1), far = find_texel(&made, FROM_FRONT, -1, 1);
  assert_bytes(&made.color.pixels[near], 0, 128, 0);
  assert_bytes(&made.color.pixels[far], 255, 0, 0);
  assert_bytes(&made.color.pixels[find_texel(&made, FROM_BEHIND, -1, 1)], 255, 0, 0);
  assert_bytes(&made.surface.pixels[near], 0, 102, 255);
  assert_bytes(&made.surface.pixels[far], 51, 255, 0);
  assert_near(made.normals.pixels[near + 3], 127.5 * (1 + 1 / made.radius), 1);
  assert_near(made.normals.pixels[far + 3], 127.5 * (1 - 1 / made.radius), 1);
  assert_true(made.center[1] == 5 && made.color.pixels[near + 3] == 255);
  // What is empty has its neighbour's values.
  size_t empty = find_texel(&made, FROM_FRONT, -2.8, 0);
  assert_memory_equal(&made.color.pixels[empty], "\xff\0\0\0", 4);
  assert_memory_equal(&made.normals.pixels[empty], &made.normals.pixels[far], 4);
  assert_memory_equal(&made.surface.pixels[empty], &made.surface.pixels[far], 4);
  fol_free_impostor(&made);
  free(bench);
}

TEST(an_impostors_normals_face_the_viewer_unless_they_are_rounded) {
  workbench *bench = start_model(0);
  fol_material *material = start_part(bench, 1, 1, 1);
  add_square(bench, 0, 0, 0, 1);
  bench->model.images = &(fol_image){(uint8_t[]){128, 204, 230, 255}, 1, 1}; // tilted up the image
  bench->model.image_count = 1;
  material->normal_map = material->roughness_map = 0;
  for (int rounded = 0; rounded < 2; rounded++) {
    material->rounded = rounded;
    fol_impostor made = bake(&bench->model, FRAMES, FRAMES * SIDE);
    size_t front = find_texel(&made, FROM_FRONT, 0, 0), back = find_texel(&made, FROM_BEHIND, 0, 0);
    assert_bytes(&made.normals.pixels[front], 128, 204, 230);
    assert_bytes(&made.normals.pixels[back], 127.5, rounded ? 204 : 51, rounded ? 230 : 25);
    assert_near(made.surface.pixels[front + 1], 204, 1);
    fol_free_impostor(&made);
  }
  free(bench);
}

TEST(coverage_and_colour_are_true_however_fine_the_texture) {
  // Of every four pixels, one is white, one is black, and two are red but cut out.
  enum { WIDTH = 256 };
  static uint8_t pixels[WIDTH * WIDTH][4];
  for (int i = 0; i < WIDTH * WIDTH; i++)
    memcpy(
        pixels[i],
        (const char *[]){"\xff\xff\xff\xff", "\0\0\0\xff", "\xff\0\0\x40"}[(i & 3) - (i & 3) / 3],
        4);
  workbench *bench = start_model(0);
  bench->model.images = &(fol_image){pixels[0], WIDTH, WIDTH};
  bench->model.image_count = 1;
  fol_material *material = start_part(bench, 1, 1, 1);
  add_square(bench, 0, 0, 0, 1);
  silhouette solid = measure_model(&bench->model);
  // Of the nine frames, two look straight at it, four at 45°, and three along it.
  assert_near(solid.area, 4 * (2 + 4 * sqrt(0.5)) / 9, 0.02);
  material->texture = 0;
  material->alpha_cutoff = 0.5f;
  for (int faces = 1; faces <= 2; faces++) {
    silhouette seen = measure_model(&bench->model);
    assert_near(seen.area / solid.area, 0.5, 0.01);
    assert_near(seen.color[0], 0.5, 0.01);
    add_quad(bench, 0, 3, 2, 1); // a back face covers no more
  }
  free(bench);
}

TEST(an_impostor_of_a_wrong_size_is_refused) {
  workbench *bench = grow_tree(0, 0, 0, 0);
  const uint32_t wrong[][2] = {{1, 64}, {33, 1056}, {8, 100}, {8, 32}, {8, 8192}};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
    fol_error error;
    assert_false(
        fol_bake_impostor(&bench->model, wrong[i][0], wrong[i][1], &(fol_impostor){0}, &error));
    assert_string_equal(error.field, i < 2 ? "frames" : "size");
  }
  free(bench);
}

static fol_levels make_levels(const fol_model *models, uint32_t count) {
  fol_levels levels;
  fol_error error;
  assert_ok(fol_make_levels(models, count, &levels, &error), error);
  return levels;
}

TEST(levels_keep_area_and_colour_with_far_fewer_triangles_inside_the_box) {
  const int shapes[][2] = {{200, 3000}, {1200, 0}}; // in leaf, and bare
  for (unsigned short i = 0; i < 2; i++) {
    workbench *bench = grow_tree(i, shapes[i][0], shapes[i][1], 0.08);
    fol_levels levels = make_levels(&bench->model, 1);
    assert_true(levels.count >= 2 && levels.impostor.frames == FOL_IMPOSTOR_FRAMES);
    const fol_model *last = &levels.models[levels.count - 1];
    assert_true(last->index_count < bench->model.index_count / 6);
    assert_levels_match(&bench->model, &levels);
    float min[3], max[3], low[3], high[3];
    fol_get_model_bounds(&bench->model, min, max);
    fol_get_model_bounds(last, low, high);
    for (int k = 0; k < 3; k++) assert_true(low[k] >= min[k] && high[k] <= max[k]);
    assert_near(low[1], 0, 0.01); // it still has its trunk
    fol_free_levels(&levels);
    free(bench);
  }
}

TEST(a_quad_or_a_tuft_of_blades_gets_no_levels) {
  workbench *tuft = grow_tree(0, 0, 0, 0), *quad = start_model(0);
  tuft->model.blades = 5;
  start_part(quad, 1, 1, 1);
  add_square(quad, 0, 0, 0, 1);
  for (int i = 0; i < 2; i++) {
    fol_levels levels = make_levels(i ? &tuft->model : &quad->model, 1);
    assert_true(levels.count == 0 && levels.impostor.frames == 0);
  }
  free(tuft);
  free(quad);
}

TEST(an_artists_thin_level_is_matched_and_their_billboard_gives_way_to_the_impostor) {
  workbench *benches[3] = {grow_tree(1, 0, 600, 0.2), grow_tree(2, 0, 150, 0.32), start_model(0)};
  benches[1]->parts[1].material.color[1] = 0.26f;
  start_part(benches[2], 1, 1, 1)->alpha_cutoff = 0.5f;
  add_square(benches[2], 0, 4, 0, 4);
  fol_model models[3] = {benches[0]->model, benches[1]->model, benches[2]->model};
  assert_true(measure_model(&models[1]).area < 0.88 * measure_model(models).area);
  fol_levels levels = make_levels(models, 3);
  assert_true(levels.count == 1 && levels.models[0].index_count == models[1].index_count);
  assert_levels_match(models, &levels);
  fol_free_levels(&levels);
  for (int i = 0; i < 3; i++) free(benches[i]);
}

// An object of `count` textured triangles that fill a square, `height` tall, from `x`.
static void put_object(FILE *file, const char *name, int count, double x, double height) {
  fprintf(file, "o %s\nusemtl leaf\n", name);
  for (int i = 0; i < count; i++)
    fprintf(file, "v %g 0 0\nv %g 0 0\nv %g %g 0\nvt 0 0\nf -3/-1 -2/-1 -1/-1\n",
            x - 0.5 + 1.0 * i / count, x - 0.5 + (i + 1.0) / count, x - 0.5 + 1.0 * i / count,
            height);
}

// Two plants in a row, with their levels beside them, and a shape for collision.
static int write_pack(void **state) {
  if (enter_scene_sandbox(state) != 0) return -1;
  write_text("pack.mtl", "newmtl leaf\nmap_Kd leaf.png\n");
  FILE *file = fopen("pack.obj", "w");
  if (!file) return -1;
  fputs("mtllib pack.mtl\n", file);
  put_object(file, "Oak_LOD1", 10, 3, 2);
  put_object(file, "Oak_LOD0", 12, 0.6, 2);
  put_object(file, "oakLOD2", 9, 5, 2);
  put_object(file, "Elm", 11, 8, 4);
  put_object(file, "Elm lod 1", 7, 8, 4);
  put_object(file, "UCX_Elm", 1, 8, 9);
  fclose(file);
  file = fopen("far.obj", "w");
  if (!file) return -1;
  fputs("mtllib pack.mtl\n", file);
  put_object(file, "clod1", 5, 0.6, 200);
  return fclose(file);
}

static const fol_look *get_looks(fol_scene *scene, size_t expected) {
  const fol_look *looks;
  size_t count;
  fol_error error;
  assert_ok(fol_scene_looks(scene, &looks, &count, &error), error);
  assert_int_equal(count, expected);
  return looks;
}

static void assert_stands(const fol_model *model, uint32_t triangles, double half, double height) {
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  assert_int_equal(model->index_count, 3 * triangles);
  assert_near(min[0], -half, 1e-4);
  assert_near(max[0], half, 1e-4);
  assert_near(max[1], height, 1e-4);
}

TEST(nodes_named_as_levels_become_levels_with_the_same_height_and_material) {
  fol_scene *scene = load_scene("species:\n  grass: {mesh: pack.obj, node: Oak, height: 6, "
                                "material: {roughness: 0.25, normal_map: ramp.png}}\n"
                                "  elm: {mesh: pack.obj, node: Elm}\n" MEADOW);
  const fol_look *looks = get_looks(scene, 2);
  assert_true(looks[0].levels->count == 1 && looks[1].levels->count == 1);
  const fol_model *oak = looks[0].model, *level = looks[0].levels->models;
  assert_stands(oak, 12, 1.5, 6);
  assert_stands(level, 10, 1.5, 6);
  assert_true(level->images == oak->images && oak->image_count == 2);
  assert_true(level->parts->material.roughness == 0.25f);
  assert_int_equal(level->images[level->parts->material.normal_map].width, 3);
  assert_stands(looks[1].model, 11, 0.5, 4);
  assert_stands(looks[1].levels->models, 7, 0.5, 4);
  fol_scene_destroy(scene);
  fol_model whole;
  assert_true(fol_read_model("pack.obj", &whole, &(fol_error){0}));
  assert_int_equal(whole.index_count, 3 * 50);
  fol_free_model(&whole);
}

TEST(lods_lists_nodes_and_files_which_share_their_images) {
  fol_scene *scene = load_scene(
      "species:\n  grass: {mesh: pack.obj, node: Oak_LOD0, lods: [oakLOD2, far.obj]}\n"
      "  twin: {mesh: pack.obj, node: Oak_LOD0, lods: [{node: oakLOD2}, {mesh: far.obj}], "
      "billboard_height: 3}\n  own: {mesh: pack.obj, node: Oak, lods: []}\n" MEADOW);
  const fol_look *looks = get_looks(scene, 3);
  assert_true(looks[0].levels == looks[1].levels && looks[0].levels->count == 2);
  assert_int_equal(looks[0].levels->models[0].index_count, 3 * 9);
  assert_stands(&looks[0].levels->models[1], 5, 0.005, 2);
  assert_int_equal(looks[0].model->image_count, 1);
  assert_true(looks[0].billboard_height == 0 && looks[1].billboard_height == 3);
  assert_true(looks[1].billboard_aspect == 0);
  assert_true(looks[2].levels->count == 0 && looks[2].model->index_count == 3 * 12);
  fol_scene_destroy(scene);
}

TEST(blades_follow_their_key_and_give_way_to_a_texture) {
  fol_scene *scene =
      load_scene("species:\n  grass: {material: {texture: leaf.png}, fade: 0.5, thin_distance: 7}\n"
                 "  card: {mesh: card.obj, blades: 9}\n  plain: {mesh: card.obj}\n" MEADOW);
  const fol_look *looks = get_looks(scene, 3);
  assert_true(looks[0].model->blades == 0 && looks[1].model->blades == 9);
  assert_true(looks[2].model->blades == 0 && !looks[1].levels && !looks[2].levels);
  assert_true(get_species(scene, "grass")->fade == 0.5f);
  assert_true(get_species(scene, "grass")->thin_distance == 7);
  fol_scene_destroy(scene);
}

TEST(a_wrong_node_level_or_count_of_blades_is_refused_at_its_line) {
  const char *cases[][2] = {
      {"node: Ash", "no node \"Ash\" with a mesh; its meshes are in \"Oak_LOD1\", \"Oak_LOD0\""},
      {"lods: [Ash]", "no node \"Ash\""},
      {"lods: [absent.glb]", "absent.glb"},
      {"lods: [Elm, Elm, Elm, Elm]", "may list up to 3"},
      {"lods: [{}]", "needs a mesh or a node"},
      {"blades: 65", "from 0 to 64"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    char text[256];
    snprintf(text, sizeof text, "species:\n  grass:\n    mesh: pack.obj\n    %s\n" MEADOW,
             cases[i][0]);
    write_text("scene.yaml", text);
    fol_error error;
    fol_scene *scene = fol_scene_load("scene.yaml", NULL, &error);
    assert_false(scene && fol_scene_load_models(scene, &error));
    assert_contains(error.message, "scene.yaml:4: ");
    assert_contains(error.message, cases[i][1]);
    fol_scene_destroy(scene);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_impostor_shows_the_nearest_surface_where_it_is),
      cmocka_unit_test(an_impostors_normals_face_the_viewer_unless_they_are_rounded),
      cmocka_unit_test(coverage_and_colour_are_true_however_fine_the_texture),
      cmocka_unit_test(an_impostor_of_a_wrong_size_is_refused),
      cmocka_unit_test(levels_keep_area_and_colour_with_far_fewer_triangles_inside_the_box),
      cmocka_unit_test(a_quad_or_a_tuft_of_blades_gets_no_levels),
      cmocka_unit_test(
          an_artists_thin_level_is_matched_and_their_billboard_gives_way_to_the_impostor),
      cmocka_unit_test(nodes_named_as_levels_become_levels_with_the_same_height_and_material),
      cmocka_unit_test(lods_lists_nodes_and_files_which_share_their_images),
      cmocka_unit_test(blades_follow_their_key_and_give_way_to_a_texture),
      cmocka_unit_test(a_wrong_node_level_or_count_of_blades_is_refused_at_its_line),
  };
  return cmocka_run_group_tests(tests, write_pack, leave_sandbox);
}
