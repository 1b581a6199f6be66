// The built-in models are well formed, life-sized and cheap enough to scatter.
#include "support/test.h"

#include "base/array.h"
#include "base/maths.h"
#include "builtin/builtin.h"

typedef struct expectation {
  const char *name;
  double height; // metres, within 15%
  uint32_t most_triangles;
} expectation;

static const expectation expected[] = {
    {"grass", 0.45, 60},  {"flower", 0.6, 200},   {"lupin", 0.85, 250},     {"fern", 0.75, 500},
    {"bush", 1.6, 3000},  {"conifer", 15, 12000}, {"broadleaf", 12, 12000}, {"birch", 14, 12000},
    {"rock", 0.55, 1500}, {"quad", 1, 2},
};

static fol_model build(const char *name) {
  fol_model model;
  fol_error error;
  assert_true(fol_builtin_model(name, &model, &error));
  return model;
}

static fol_model models[FOL_COUNT_OF(expected)];

static int build_all(void **state __attribute__((unused))) {
  for (size_t i = 0; i < FOL_COUNT_OF(expected); i++) models[i] = build(expected[i].name);
  return 0;
}

static int free_all(void **state __attribute__((unused))) {
  for (size_t i = 0; i < FOL_COUNT_OF(expected); i++) fol_free_model(&models[i]);
  return 0;
}

static const fol_model *model_named(const char *name) {
  size_t i = 0;
  while (strcmp(expected[i].name, name) != 0) i++;
  return &models[i];
}

static void check_each_model(void (*check)(const fol_model *model, const expectation *wanted)) {
  for (size_t i = 0; i < FOL_COUNT_OF(expected); i++) {
    print_message("builtin:%s\n", expected[i].name);
    check(&models[i], &expected[i]);
  }
}

static const fol_vertex *corner(const fol_model *model, uint32_t index) {
  assert_true(model->indices[index] < model->vertex_count);
  return &model->vertices[model->indices[index]];
}

// Twice its area long.
static fol_vec3 face_of(const fol_model *model, uint32_t first) {
  fol_vec3 at[3];
  for (uint32_t i = 0; i < 3; i++) at[i] = fol_vec3_of_floats(corner(model, first + i)->position);
  return fol_cross(fol_sub(at[1], at[0]), fol_sub(at[2], at[0]));
}

static double triangle_area(const fol_model *model, uint32_t first) {
  return fol_length(face_of(model, first)) / 2;
}

static void check_triangles(const fol_model *model, const expectation *wanted) {
  assert_in_range(model->index_count, 3, 3 * wanted->most_triangles);
  uint32_t covered = 0;
  for (const fol_part *part = model->parts; part < model->parts + model->part_count; part++) {
    assert_int_equal(part->first_index, covered);
    assert_true(part->index_count > 0 && part->index_count % 3 == 0);
    assert_true(part->material.texture == FOL_NO_IMAGE ||
                part->material.texture < model->image_count);
    covered += part->index_count;
  }
  assert_int_equal(covered, model->index_count);
  for (uint32_t i = 0; i < model->index_count; i += 3) assert_true(triangle_area(model, i) > 1e-7);
}

TEST(parts_share_out_real_triangles_within_the_budget) { check_each_model(check_triangles); }

static void check_vertices(const fol_model *model, const expectation *wanted) {
  double lowest = INFINITY, highest = -INFINITY;
  for (const fol_vertex *at = model->vertices; at < model->vertices + model->vertex_count; at++) {
    assert_near(fol_length(fol_vec3_of_floats(at->normal)), 1, 1e-5);
    assert_true(isfinite(at->position[1]) && isfinite(at->uv[0]) && isfinite(at->uv[1]));
    assert_true(hypotf(at->position[0], at->position[2]) < 1.5 * wanted->height);
    for (int i = 0; i < 3; i++) assert_true(at->color[i] > 0 && at->color[i] < 2);
    lowest = fmin(lowest, at->position[1]);
    highest = fmax(highest, at->position[1]);
  }
  assert_near(highest, wanted->height, 0.15 * wanted->height);
  assert_true(lowest <= 0 && lowest > -0.7);
}

TEST(models_stand_on_the_ground_at_life_size) { check_each_model(check_vertices); }

static void check_cutout(const fol_image *image) {
  size_t count = (size_t)image->width * image->height, opaque = 0;
  for (size_t i = 0; i < count; i++) {
    const uint8_t *pixel = &image->pixels[4 * i];
    opaque += pixel[3] > 127;
    // Black under clear texels would be filtered into a dark fringe.
    assert_true(pixel[0] + pixel[1] + pixel[2] > 60);
  }
  assert_in_range(opaque, count / 10, count * 8 / 10);
}

static void check_textures(const fol_model *model, const expectation *wanted) {
  (void)wanted;
  for (const fol_part *part = model->parts; part < model->parts + model->part_count; part++) {
    if (part->material.texture == FOL_NO_IMAGE) continue;
    const fol_image *image = &model->images[part->material.texture];
    assert_true(image->width == image->height && image->width >= 128 && image->width <= 512);
    if (part->material.alpha_cutoff > 0) check_cutout(image);
  }
}

TEST(cutouts_are_partly_clear_with_colour_beneath) { check_each_model(check_textures); }

static void check_winding(const fol_model *model, const expectation *wanted) {
  (void)wanted;
  for (const fol_part *part = model->parts; part < model->parts + model->part_count; part++) {
    uint32_t agreeing = 0;
    for (uint32_t i = part->first_index; i < part->first_index + part->index_count; i += 3)
      agreeing += fol_dot(face_of(model, i), fol_vec3_of_floats(corner(model, i)->normal)) > 0;
    assert_true(part->material.rounded || 3 * agreeing > 0.99 * part->index_count);
  }
}

TEST(triangles_wind_anticlockwise_about_their_normals) { check_each_model(check_winding); }

// Furrows are dark, so by glTF's convention normals tilt from light texels towards darker ones.
TEST(barks_normal_map_has_red_to_the_right_and_green_up) {
  const fol_model *oak = model_named("broadleaf");
  const fol_image *color = &oak->images[oak->parts[0].material.texture];
  const uint8_t *normals = oak->images[oak->parts[0].material.normal_map].pixels;
  size_t row = 4 * (size_t)color->width;
  double right = 0, up = 0;
  for (size_t at = row; at < row * (color->height - 1); at += 4) {
    right += (normals[at] - 127.5) * (color->pixels[at - 4] - color->pixels[at + 4]);
    up += (normals[at + 1] - 127.5) * (color->pixels[at + row] - color->pixels[at - row]);
  }
  assert_true(right > 0 && up > 0);
}

TEST(grass_is_blades_of_its_materials_green_and_only_the_rock_is_rigid) {
  const fol_model *grass = model_named("grass");
  const float *green = grass->parts[0].material.color;
  assert_true(grass->blades == 16 && green[1] > green[0] && green[0] > green[2]);
  for (const fol_vertex *at = grass->vertices; at < grass->vertices + grass->vertex_count; at++) {
    assert_true(at->color[0] == at->color[1] && at->color[1] == at->color[2]);
    assert_true(hypotf(at->position[0], at->position[2]) < 0.32);
  }
  for (size_t i = 0; i < FOL_COUNT_OF(expected); i++)
    assert_int_equal(models[i].rigid, &models[i] == model_named("rock"));
}

static void check_rebuild(const fol_model *model, const expectation *wanted) {
  fol_model again = build(wanted->name);
  assert_int_equal(again.vertex_count, model->vertex_count);
  assert_int_equal(again.index_count, model->index_count);
  assert_int_equal(again.image_count, model->image_count);
  assert_memory_equal(again.vertices, model->vertices, model->vertex_count * sizeof(fol_vertex));
  assert_memory_equal(again.indices, model->indices, model->index_count * sizeof(uint32_t));
  for (uint32_t i = 0; i < model->image_count; i++)
    assert_memory_equal(again.images[i].pixels, model->images[i].pixels,
                        (size_t)model->images[i].width * model->images[i].height * 4);
  fol_free_model(&again);
}

TEST(two_builds_are_identical) { check_each_model(check_rebuild); }

TEST(a_crown_is_darker_below_and_its_normals_face_outwards) {
  const fol_model oak = *model_named("broadleaf");
  const fol_part *leaves = &oak.parts[oak.part_count - 1];
  double light[2] = {0, 0}, count[2] = {0, 0}, outward = 0;
  for (uint32_t i = 0; i < leaves->index_count; i++) {
    const fol_vertex *vertex = corner(&oak, leaves->first_index + i);
    fol_vec3 away = fol_sub(fol_vec3_of_floats(vertex->position), (fol_vec3){0, 6.5, 0});
    light[away.y > 0] += vertex->color[1];
    count[away.y > 0]++;
    outward += fol_dot(fol_normalize(away), fol_vec3_of_floats(vertex->normal));
  }
  assert_true(light[0] / count[0] < 0.8 * light[1] / count[1]);
  assert_true(outward / leaves->index_count > 0.5);
  assert_true(leaves->material.rounded && !oak.parts[0].material.rounded);
}

TEST(the_quad_is_an_opaque_green_square_metre_on_its_lower_edge) {
  fol_model quad = build("quad");
  assert_near(triangle_area(&quad, 0) + triangle_area(&quad, 3), 1, 0);
  for (uint32_t i = 0; i < quad.vertex_count; i++) {
    const float *at = quad.vertices[i].position;
    assert_true(fabsf(at[0]) == 0.5f && (at[1] == 0 || at[1] == 1) && at[2] == 0);
  }
  const fol_material *material = &quad.parts[0].material;
  assert_true(material->alpha_cutoff == 0);
  assert_true(material->color[1] > material->color[0] + material->color[2]);
  fol_free_model(&quad);
}

TEST(an_unknown_name_is_refused_with_the_known_ones) {
  fol_model model;
  fol_error building, checking;
  assert_false(fol_builtin_model("palm", &model, &building));
  assert_false(fol_is_builtin_model("palm", &checking));
  assert_int_equal(building.status, FOL_NOT_FOUND);
  assert_string_equal(building.message, checking.message);
  assert_contains(building.message, "builtin:palm");
  for (size_t i = 0; i < FOL_COUNT_OF(expected); i++) {
    assert_contains(building.message, expected[i].name);
    assert_true(fol_is_builtin_model(expected[i].name, &checking));
  }
}

TEST(a_freed_model_is_empty) {
  fol_model model = build("fern");
  fol_free_model(&model);
  assert_memory_equal(&model, &(fol_model){0}, sizeof model);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(parts_share_out_real_triangles_within_the_budget),
      cmocka_unit_test(models_stand_on_the_ground_at_life_size),
      cmocka_unit_test(cutouts_are_partly_clear_with_colour_beneath),
      cmocka_unit_test(triangles_wind_anticlockwise_about_their_normals),
      cmocka_unit_test(barks_normal_map_has_red_to_the_right_and_green_up),
      cmocka_unit_test(grass_is_blades_of_its_materials_green_and_only_the_rock_is_rigid),
      cmocka_unit_test(two_builds_are_identical),
      cmocka_unit_test(a_crown_is_darker_below_and_its_normals_face_outwards),
      cmocka_unit_test(the_quad_is_an_opaque_green_square_metre_on_its_lower_edge),
      cmocka_unit_test(an_unknown_name_is_refused_with_the_known_ones),
      cmocka_unit_test(a_freed_model_is_empty),
  };
  return cmocka_run_group_tests(tests, build_all, free_all);
}
