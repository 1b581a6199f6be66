// Checking the species' models, and joining them at all their levels into one set of buffers.
#include "render/renderer.h"

#include "base/check.h"

enum { LARGEST_TEXTURE = 2048, LARGEST_GROUND_IMAGE = 4096 };

// Until the atlas is packed, a paint's textures are indices into `sources`.
typedef struct joined {
  fol_memory *memory;
  fol_error *error;
  FOL_ARRAY(fol_model_vertex) vertices;
  FOL_ARRAY(uint32_t) indices;
  FOL_ARRAY(fol_paint) paints;
  FOL_ARRAY(fol_texture_source) sources;
  FOL_ARRAY(uint32_t) copy_of; // each of a model's vertices
} joined;

static bool add_texture(joined *all, const fol_image *image, fol_texture_source wanted,
                        uint32_t *index) {
  if (!image || !image->pixels || !image->width || !image->height)
    return fol_fail(all->error, FOL_INVALID, "texture", "a texture is missing or empty");
  wanted.image = *image;
  while (wanted.side / 2 >= FOL_MAX(FOL_MAX(image->width, image->height), 4 * FOL_SMALLEST_MIP))
    wanted.side /= 2;
  for (*index = 0; *index < all->sources.count; ++*index) {
    const fol_texture_source *other = &all->sources.items[*index];
    if (other->image.pixels == image->pixels && other->use == wanted.use &&
        other->alpha_cutoff == wanted.alpha_cutoff)
      return true;
  }
  return fol_push_in(all->memory, &all->sources, wanted) || fol_fail_memory(all->error);
}

static bool add_map(joined *all, const fol_model *model, uint32_t image, fol_texture_use use,
                    float cutoff, uint32_t *index) {
  *index = FOL_UNTEXTURED;
  return image == FOL_NO_IMAGE ||
         add_texture(
             all, image < model->image_count ? &model->images[image] : NULL,
             (fol_texture_source){.use = use, .alpha_cutoff = cutoff, .side = LARGEST_TEXTURE},
             index);
}

static bool add_paint(joined *all, const fol_model *model, const fol_material *material) {
  fol_paint paint = {.alpha_cutoff = material->texture == FOL_NO_IMAGE ? 0 : material->alpha_cutoff,
                     .roughness = material->roughness,
                     .translucency = material->translucency,
                     .ground_normal = material->ground_normal,
                     .rounded = material->rounded};
  memcpy(paint.color, material->color, sizeof paint.color);
  return fol_check_range(all->error, "roughness", material->roughness, 0, 1) &&
         fol_check_range(all->error, "alpha_cutoff", material->alpha_cutoff, 0, 1) &&
         fol_check_range(all->error, "translucency", material->translucency, 0, 1) &&
         add_map(all, model, material->texture, paint.alpha_cutoff > 0 ? FOL_CUT_OUT : FOL_OPAQUE,
                 paint.alpha_cutoff, &paint.texture) &&
         add_map(all, model, material->normal_map, FOL_NUMBERS, 0, &paint.normal_map) &&
         add_map(all, model, material->roughness_map, FOL_NUMBERS, 0, &paint.roughness_map) &&
         (fol_push_in(all->memory, &all->paints, paint) || fol_fail_memory(all->error));
}

// Each part gets its own copies of the vertices that it uses, and they name its paint.
static bool add_part(joined *all, const fol_model *model, const fol_part *part) {
  if (part->index_count % 3 || (uint64_t)part->first_index + part->index_count > model->index_count)
    return fol_fail(all->error, FOL_INVALID, "parts",
                    "one of a model's parts is not whole triangles within its indices");
  uint32_t paint =
      (uint32_t)all->paints.count | (part->material.translucency > 0 ? FOL_LEAF_BIT : 0);
  size_t first_copy = all->vertices.count;
  if (!add_paint(all, model, &part->material)) return false;
  if (all->paints.items[all->paints.count - 1].alpha_cutoff > 0) paint |= FOL_CUT_OUT_BIT;
  for (uint32_t i = 0; i < part->index_count; i++) {
    uint32_t index = model->indices[part->first_index + i];
    if (index >= model->vertex_count)
      return fol_fail(all->error, FOL_INVALID, "indices",
                      "a model's indices go past its last vertex");
    uint32_t *copy = &all->copy_of.items[index];
    if (*copy == UINT32_MAX || *copy < first_copy) {
      const fol_vertex *own = &model->vertices[index];
      fol_model_vertex vertex = {.paint = paint, .u = own->uv[0], .v = own->uv[1]};
      memcpy(vertex.position, own->position, sizeof vertex.position);
      memcpy(vertex.normal, own->normal, sizeof vertex.normal);
      memcpy(vertex.color, own->color, sizeof vertex.color);
      *copy = (uint32_t)all->vertices.count;
      if (!fol_push_in(all->memory, &all->vertices, vertex)) return fol_fail_memory(all->error);
    }
    if (!fol_push_in(all->memory, &all->indices, *copy)) return fol_fail_memory(all->error);
  }
  return true;
}

static bool add_mesh(joined *all, const fol_model *model, float pixels, fol_kit *kit) {
  if (!model || !model->vertex_count || !model->part_count)
    return fol_fail(all->error, FOL_INVALID, "model", "a look's model is null or empty");
  if (!fol_reserve_in(all->memory, &all->copy_of, model->vertex_count))
    return fol_fail_memory(all->error);
  memset(all->copy_of.items, 0xff, model->vertex_count * sizeof(uint32_t));
  fol_kit_level level = {
      FOL_MESH, kit->level_count, pixels, {.first = (uint32_t)all->indices.count}};
  size_t first_vertex = all->vertices.count;
  for (uint32_t i = 0; i < model->part_count; i++)
    if (!add_part(all, model, &model->parts[i])) return false;
  level.figure.triangle_count = ((uint32_t)all->indices.count - level.figure.first) / 3;
  if (!level.figure.triangle_count)
    return fol_fail(all->error, FOL_INVALID, "model", "a look's model has no triangles");
  for (size_t i = first_vertex; i < all->vertices.count; i++) {
    const float *at = all->vertices.items[i].position;
    for (int axis = 0; axis < 3; axis++) {
      if (!fol_check_range(all->error, "position", at[axis], -1e6, 1e6)) return false;
      kit->min[axis] = FOL_MIN(kit->min[axis], at[axis]);
      kit->max[axis] = FOL_MAX(kit->max[axis], at[axis]);
    }
    level.figure.width = FOL_MAX(level.figure.width, sqrtf(at[0] * at[0] + at[2] * at[2]));
  }
  kit->levels[kit->level_count++] = level;
  return true;
}

// From points spread over its triangles, each weighted by its triangle's area.
static void find_mean_color(const joined *all, fol_kit *kit) {
  const fol_figure *figure = &kit->levels[0].figure;
  const uint32_t samples = 4096;
  double sums[3] = {0}, total = 1e-30;
  for (uint32_t i = 0; i < samples; i++) {
    const uint32_t *indices =
        &all->indices.items[figure->first + 3 * ((uint64_t)i * figure->triangle_count / samples)];
    const fol_model_vertex *a = &all->vertices.items[indices[0]],
                           *b = &all->vertices.items[indices[1]],
                           *c = &all->vertices.items[indices[2]];
    const fol_paint *paint = &all->paints.items[a->paint & FOL_PAINT_MASK];
    fol_vec3 from = fol_vec3_of_floats(a->position);
    double weight = fol_length(fol_cross(fol_sub(fol_vec3_of_floats(b->position), from),
                                         fol_sub(fol_vec3_of_floats(c->position), from)));
    const uint8_t *texel = (const uint8_t[]){255, 255, 255, 255};
    if (paint->texture != FOL_UNTEXTURED) {
      const fol_image *image = &all->sources.items[paint->texture].image;
      double out = sqrt(fmod(i * 0.7548776662, 1)), side = fmod(i * 0.5698402910, 1);
      double u = a->u + out * (b->u - a->u + side * (c->u - b->u)),
             v = a->v + out * (b->v - a->v + side * (c->v - b->v));
      size_t x = (size_t)fmin((u - floor(u)) * image->width, image->width - 1),
             y = (size_t)fmin((v - floor(v)) * image->height, image->height - 1);
      texel = image->pixels + 4 * (y * image->width + x);
    }
    if ((float)texel[3] < 255 * paint->alpha_cutoff) continue;
    for (int k = 0; k < 3; k++)
      sums[k] += weight * paint->color[k] * b->color[k] * pow(texel[k] / 255.0, 2.2);
    total += weight;
  }
  for (int k = 0; k < 3; k++) kit->color[k] = (float)(sums[k] / total);
}

// A level takes over once widening has left no more blades than it has: see blade_width().
static void turn_to_blades(const joined *all, uint32_t blades, fol_kit *kit) {
  static const uint32_t segments[FOL_LEVELS] = {6, 3, 2, 1, 1};
  fol_figure figure = kit->levels[0].figure;
  figure.first = all->vertices.items[all->indices.items[figure.first]].paint & FOL_PAINT_MASK;
  figure.blades = blades;
  memcpy(kit->color, all->paints.items[figure.first].color, sizeof kit->color);
  float height = FOL_MAX(kit->max[1], 1e-3f), per_height = kit->diagonal / height;

  for (uint32_t lod = 0, count = blades; lod < FOL_LEVELS; lod++, count = figure.least_blades) {
    figure.segments = segments[lod];
    figure.triangle_count = count * (2 * figure.segments - 1);
    figure.least_blades = lod == FOL_LEVELS - 1 ? 1 : lod ? (count + 1) / 2 : count;
    float pixels =
        lod == 1 ? 110 : 0.99f * FOL_BLADE_PIXELS / FOL_BLADE_WIDTH * (float)count / (float)blades;
    kit->levels[lod] = (fol_kit_level){FOL_BLADES, lod, pixels * per_height, figure};
  }
  kit->level_count = FOL_LEVELS;
  // They lean out by up to their length, and are widened.
  double reach = 0.7f * figure.width + height * (1.1f + 0.65f * FOL_BLADE_WIDTH * (float)blades);
  fol_store_floats(kit->min, (fol_vec3){-0.71 * reach, -0.1 * height, -0.71 * reach});
  fol_store_floats(kit->max, (fol_vec3){0.71 * reach, 1.1 * height, 0.71 * reach});
}

// The narrowest, of some slopes, that holds the first level about the impostor's axis.
static void fit_cone(const joined *all, const fol_figure *mesh, fol_figure *impostor) {
  enum { SLOPES = 8 };
  float bases[SLOPES] = {0}, step = 1.5f * impostor->width / SLOPES;
  for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
    const float *at = all->vertices.items[all->indices.items[mesh->first + i]].position;
    float x = at[0] - impostor->center[0], z = at[2] - impostor->center[2],
          out = sqrtf(x * x + z * z);
    float up = 0.5f + (at[1] - impostor->center[1]) / (2 * impostor->half_height + 1e-9f);
    for (int k = 0; k < SLOPES; k++) bases[k] = FOL_MAX(bases[k], out + up * step * (float)k);
  }
  impostor->width = impostor->cone[0] = impostor->cone[1] = bases[0];
  for (int k = 1; k < SLOPES; k++) {
    float top = FOL_MAX(bases[k] - step * (float)k, 0);
    if (bases[k] + top >= impostor->cone[0] + impostor->cone[1]) continue;
    impostor->cone[0] = bases[k];
    impostor->cone[1] = top;
  }
}

static bool add_impostor(joined *all, const fol_levels *levels, fol_kit *kit) {
  const fol_impostor *impostor = &levels->impostor;
  const fol_texture_source numbers = {.use = FOL_NUMBERS, .side = LARGEST_TEXTURE},
                           colors = {.use = FOL_COVERING, .side = LARGEST_TEXTURE};
  fol_paint paint = {.alpha_cutoff = 1, .color = {1, 1, 1}, .roughness = 1};
  fol_figure figure = {.triangle_count = 2,
                       .first = (uint32_t)all->paints.count,
                       .radius = impostor->radius,
                       .frames = (float)impostor->frames};
  memcpy(figure.center, impostor->center, sizeof figure.center);
  figure.half_height = FOL_MAX(kit->max[1] - figure.center[1], figure.center[1] - kit->min[1]);
  figure.width = kit->levels[0].figure.width;
  fit_cone(all, &kit->levels[0].figure, &figure);
  kit->levels[kit->level_count++] =
      (fol_kit_level){FOL_BILLBOARD, FOL_IMPOSTOR, levels->impostor_pixels, figure};
  return fol_check_range(all->error, "frames", impostor->frames, 2, 64) &&
         fol_check_positive(all->error, "radius", impostor->radius, 1e7) &&
         add_texture(all, &impostor->color, colors, &paint.texture) &&
         add_texture(all, &impostor->normals, numbers, &paint.normal_map) &&
         add_texture(all, &impostor->surface, numbers, &paint.roughness_map) &&
         (fol_push_in(all->memory, &all->paints, paint) || fol_fail_memory(all->error));
}

static bool add_levels(joined *all, const fol_levels *levels, fol_kit *kit) {
  if (!fol_check_range(all->error, "count", levels->count, 0, FOL_MAX_LODS - 1)) return false;
  for (uint32_t i = 0; i < levels->count; i++)
    if (!add_mesh(all, &levels->models[i], levels->pixels[i], kit)) return false;
  if (levels->impostor.frames && !add_impostor(all, levels, kit)) return false;
  for (uint32_t i = 1; i < kit->level_count; i++)
    if (!fol_check_positive(all->error, "pixels", kit->levels[i].pixels,
                            i > 1 ? kit->levels[i - 1].pixels : 1e9))
      return false;
  return true;
}

static bool make_kit(joined *all, const fol_look *look, fol_kit *kit) {
  *kit = (fol_kit){.min = {INFINITY, INFINITY, INFINITY}, .max = {-INFINITY, -INFINITY, -INFINITY}};
  if (!add_mesh(all, look->model, 0, kit) ||
      !fol_check_range(all->error, "blades", look->model->blades, 0, FOL_MAX_BLADES))
    return false;
  float height = FOL_MAX(kit->max[1], 1e-3f);
  kit->rigid = look->model->rigid;
  kit->leafy = look->model->blades > 0;
  for (uint32_t i = 0; i < look->model->part_count; i++)
    kit->leafy |= look->model->parts[i].material.translucency > 0;
  for (int axis = 0; axis < 3; axis++)
    kit->size[axis] = FOL_MAX(kit->max[axis] - kit->min[axis], 1e-6f);
  kit->diagonal = (float)fol_length(fol_vec3_of_floats(kit->size));
  find_mean_color(all, kit);
  if (look->model->blades)
    turn_to_blades(all, look->model->blades, kit);
  else if (look->levels && !add_levels(all, look->levels, kit))
    return false;
  for (uint32_t i = 0; i < kit->level_count; i++) kit->levels[i].figure.height = height;
  return true;
}

static bool add_look(const fol_world *world, joined *all, const fol_look *looks, size_t index,
                     fol_models *models) {
  const fol_look *look = &looks[index];
  const fol_species_def *species = fol_get_species(world, look->species);
  if (!species) return fol_fail_unknown(all->error, "species", look->species.value);
  if (!fol_check_range(all->error, "billboard_height", look->billboard_height, 0, 1e6) ||
      !fol_check_range(all->error, "billboard_aspect", look->billboard_aspect, 0, 1e6))
    return false;
  size_t twin = 0;
  while (looks[twin].model != look->model || looks[twin].levels != look->levels) twin++;
  fol_wearer wearer = {*look, twin < index ? models->wearers.items[twin].kit
                                           : (uint32_t)models->kits.count};
  fol_kit kit;
  if (twin == index && !make_kit(all, look, &kit)) return false;
  return ((twin < index || fol_push_in(all->memory, &models->kits, kit)) &&
          fol_push_in(all->memory, &models->wearers, wearer)) ||
         fol_fail_memory(all->error);
}

static bool join(const fol_world *world, joined *all, const fol_renderer_def *def,
                 fol_models *models) {
  for (size_t i = 0; i < def->look_count; i++)
    if (!add_look(world, all, def->looks, i, models)) return false;
  for (size_t i = 0; i < def->ground_image_count; i++) {
    fol_drape drape = {def->ground_images[i].surface, 0};
    if (!add_texture(all, &def->ground_images[i].image,
                     (fol_texture_source){.side = LARGEST_GROUND_IMAGE}, &drape.texture))
      return false;
    if (!fol_push_in(all->memory, &models->drapes, drape)) return fol_fail_memory(all->error);
  }
  return true;
}

static void place_texture(const joined *all, uint32_t *texture) {
  if (*texture < all->sources.count) *texture = all->sources.items[*texture].place;
}

#define UPLOAD(array, buffer)                                                                      \
  fol_upload_buffer(&gpu->device, (array).items, (array).count * sizeof *(array).items, buffer)

bool fol_upload_models(fol_gpu *gpu, const fol_renderer_def *def, fol_models *models) {
  joined all = {.memory = gpu->device.host_memory, .error = gpu->device.error};
  bool done = join(gpu->world, &all, def, models) &&
              fol_upload_atlas(gpu, all.sources.items, all.sources.count, models);
  for (size_t i = 0; done && i < all.paints.count; i++) {
    place_texture(&all, &all.paints.items[i].texture);
    place_texture(&all, &all.paints.items[i].normal_map);
    place_texture(&all, &all.paints.items[i].roughness_map);
  }
  for (size_t i = 0; done && i < models->drapes.count; i++)
    place_texture(&all, &models->drapes.items[i].texture);
  done = done && UPLOAD(all.vertices, &models->vertices) && UPLOAD(all.indices, &models->indices) &&
         UPLOAD(all.paints, &models->paints);
  void *owned[] = {all.vertices.items, all.indices.items, all.paints.items, all.sources.items,
                   all.copy_of.items};
  for (size_t i = 0; i < FOL_COUNT_OF(owned); i++) fol_release(owned[i]);
  return done;
}

void fol_free_models(fol_device *device, fol_models *models) {
  fol_destroy_buffer(device, &models->vertices);
  fol_destroy_buffer(device, &models->indices);
  fol_destroy_buffer(device, &models->paints);
  fol_destroy_texture(device, &models->atlas);
  fol_release(models->kits.items);
  fol_release(models->wearers.items);
  fol_release(models->drapes.items);
}
