// A renderer for a test, plain models to put before it, and ways to measure its pictures.
#include "vulkan/studio.h"

#include "foliage/files.h"

void make_card(card *out, float width, float height) {
  *out = (card){.indices = {0, 1, 2, 2, 1, 3}};
  for (int i = 0; i < 4; i++) {
    float u = (float)(i & 1), v = (float)(i >> 1);
    out->vertices[i] =
        (fol_vertex){{width * (u - 0.5f), height * (1 - v), 0}, {0, 0, 1}, {u, v}, {1, 1, 1}};
  }
  for (uint32_t i = 0; i < 2; i++) {
    out->parts[i] = (fol_part){3 * i, 3, fol_default_material()};
    out->parts[i].material.color[1] = out->parts[i].material.color[2] = 0;
  }
  out->model =
      (fol_model){out->vertices, out->indices, out->parts, NULL, 4, 6, 2, .image_count = 0};
}

void make_specimen(specimen *out, const char *path) {
  assert_done(fol_read_model(path, &out->model, &error) &&
              fol_stand_model(&out->model, 0, &error) &&
              fol_make_levels(&out->model, 1, &out->levels, &error));
}

void free_specimen(specimen *made) {
  fol_free_levels(&made->levels);
  fol_free_model(&made->model);
}

fol_world *lone_plant(const fol_heightfield_def *field, double x, double z, fol_plant *plant) {
  fol_world *world = fol_world_create(NULL);
  fol_species_def species = hardy_species("lone", 0);
  species.min_scale = species.max_scale = 1;
  species.align_to_surface = false;
  fol_pose pose = fol_default_pose((double[]){x, 0, z});
  uint64_t id = 0;
  assert_true((!field || fol_add_heightfield(world, field).value) &&
              fol_plant_by_hand(world, fol_add_species(world, &species), &pose, &id) &&
              fol_find_plant(world, id, plant));
  return world;
}

studio open_studio_with(fol_world *world, fol_renderer_def def) {
  studio made = {world, open_gpu(world), NULL};
  assert_done(made.renderer = fol_renderer_create(made.gpu, &def, &error));
  return made;
}

studio open_studio(fol_world *world, const fol_model *model) {
  fol_species_id ids[RULES_SPECIES];
  fol_look looks[RULES_SPECIES];
  size_t count = fol_list_species(world, ids, RULES_SPECIES);
  for (size_t i = 0; i < count; i++) looks[i] = (fol_look){ids[i], model, .variant = 0};
  return open_studio_with(world, (fol_renderer_def){looks, .look_count = count});
}

void close_studio(studio *made) {
  fol_renderer_destroy(made->renderer);
  close_gpu(made->gpu, made->world);
}

fol_picture_def shot_from(fol_camera camera) {
  fol_picture_def def = fol_default_picture();
  def.camera = camera;
  def.width = def.height = SIZE;
  def.samples = 1;
  def.shadow_size = 256;
  def.outputs |= FOL_OUTPUT_DEPTH | FOL_OUTPUT_IDS;
  return def;
}

fol_picture take(const studio *in, fol_picture_def def) {
  fol_picture picture = {0};
  assert_done(fol_render(in->renderer, &def, &picture, &error));
  assert_true(picture.stats.complete);
  return picture;
}

fol_picture shoot(const studio *in, fol_camera camera) {
  fol_picture_def def = shot_from(camera);
  def.shadow_distance = 0;
  return take(in, def);
}

void keep_print(print *out, fol_picture picture) {
  assert_true(picture.image.pixels && picture.depths && picture.plants);
  memcpy(out->colors, picture.image.pixels, sizeof out->colors);
  memcpy(out->depths, picture.depths, sizeof out->depths);
  memcpy(out->plants, picture.plants, sizeof out->plants);
}

changes compare_prints(const print *before, fol_picture after) {
  changes found = {0};
  assert_true(after.image.pixels && after.depths && after.plants);
  for (size_t i = 0; i < PIXELS; i++) {
    bool differs = false;
    for (size_t k = 0; k < 3; k++)
      differs |= abs(before->colors[i][k] - after.image.pixels[4 * i + k]) > 2;
    found.colors += differs;
    found.depths += before->depths[i] != after.depths[i] &&
                    !(fabsf(after.depths[i] / before->depths[i] - 1) < 0.01f);
    found.plants += before->plants[i] != after.plants[i];
  }
  return found;
}

const uint8_t *pixel_at(const fol_picture *picture, size_t x, size_t y) {
  return picture->image.pixels + 4 * (y * picture->image.width + x);
}

int brightness_at(const fol_picture *picture, size_t x, size_t y) {
  const uint8_t *pixel = pixel_at(picture, x, y);
  return pixel[0] + pixel[1] + pixel[2];
}

int count_plant_pixels(const fol_picture *picture) {
  int count = 0;
  for (size_t i = 0; i < (size_t)picture->image.width * picture->image.height; i++)
    count += shows_plant(picture, i, 0);
  return count;
}

int count_sky(const fol_picture *picture) {
  int count = 0;
  for (size_t i = 0; i < PIXELS; i++) count += picture->depths[i] == INFINITY;
  return count;
}

int count_red_plants(const fol_picture *picture) {
  int count = 0;
  for (size_t i = 0; i < PIXELS; i++)
    count +=
        shows_plant(picture, i, 0) && pixel_at(picture, i, 0)[0] > 2 * pixel_at(picture, i, 0)[1];
  return count;
}
