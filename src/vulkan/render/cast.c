// What there is to draw under the world's rules as they are: the culler's subjects, and the figure
// of each of its batches.
#include "render/renderer.h"

#include "frames/showing.h"

// Smaller plants cast no shadow in a cascade.
#define LEAST_SHADOW_TEXELS 2.5f

static fol_role role_of(const fol_wearer *wearer, const fol_kit *kit,
                        const fol_species_def *species) {
  fol_role role = {
      .kit = wearer->kit,
      .range = kit->levels[0].kind == FOL_BLADES ? FOL_MIN(species->cull_distance, 1e9f) : 0};
  if (role.range > 0) role.min_scale = species->min_scale;
  memcpy(role.tints, species->tints, sizeof role.tints);
  float height = wearer->look.billboard_height, aspect = wearer->look.billboard_aspect;
  role.stretch[1] = height > 0 ? height / kit->size[1] : 1;
  role.stretch[0] = role.stretch[2] =
      role.stretch[1] *
      (aspect > 0 ? aspect * kit->size[1] / FOL_MAX(kit->size[0], kit->size[2]) : 1);
  return role;
}

// Its distances are for pixels of 1 radian: a view's lod_scale is the angle of its own.
static fol_species_def as_drawn(fol_species_def species, const fol_kit *kit, const fol_role *role) {
  bool has_impostor = kit->levels[kit->level_count - 1].kind == FOL_BILLBOARD;
  for (int axis = 0; axis < 3; axis++) {
    float stretch = has_impostor ? FOL_MAX(role->stretch[axis], 1) : 1,
          blur = has_impostor ? 0.05f * kit->diagonal : 0;
    species.bounds_min[axis] = (FOL_MIN(kit->min[axis], 0) - blur) * stretch;
    species.bounds_max[axis] = (FOL_MAX(kit->max[axis], 0) + blur) * stretch;
  }
  if (kit->rigid) species.wind_influence = 0;
  species.wind_reach =
      role->range > 0 ? 0 : fol_wind_reach(kit->levels[0].figure.height * species.min_scale);
  float distances[FOL_LEVELS] = {0, INFINITY, INFINITY, INFINITY, INFINITY};
  for (uint32_t i = 1; i < kit->level_count; i++)
    distances[kit->levels[i].lod] = kit->diagonal / kit->levels[i].pixels;
  memcpy(species.lod_distances, distances + 1, sizeof species.lod_distances);
  species.impostor_distance = distances[FOL_IMPOSTOR];
  return species;
}

static bool add_wearer(fol_renderer *renderer, const fol_wearer *wearer) {
  fol_gpu *gpu = renderer->gpu;
  fol_cast *cast = &renderer->cast;
  fol_culler *culler = &renderer->culler;
  const fol_species_def *own = fol_get_species(gpu->world, wearer->look.species);
  if (!own || wearer->look.variant >= fol_variants_of(own)) return true;
  const fol_kit *kit = &renderer->models.kits.items[wearer->kit];
  fol_role role = role_of(wearer, kit, own);
  uint32_t family = 0;
  while (family < cast->roles.count && fol_hash_bytes(0, &cast->roles.items[family], sizeof role) !=
                                           fol_hash_bytes(0, &role, sizeof role))
    family++;
  if (family == cast->roles.count && !fol_push_in(gpu->device.host_memory, &cast->roles, role))
    return fol_fail_memory(gpu->device.error);
  fol_species_def drawn = as_drawn(*own, kit, &role);
  size_t first = culler->subjects.count;
  if (!fol_add_subjects(gpu, culler, wearer->look.species, &drawn, wearer->look.variant, family))
    return false;
  // Blades go from level to level with no fading, since they thin out one by one.
  for (size_t i = first; role.range > 0 && i < culler->subjects.count; i++)
    for (uint32_t lod = 1; lod < kit->level_count; lod++) {
      culler->subjects.items[i].showing.lod_starts[lod - 1] =
          kit->diagonal / kit->levels[lod].pixels;
      culler->subjects.items[i].showing.per_lod_fades[lod - 1] = 1e12f;
    }
  if (own->cast_shadows) cast->shadow_range = FOL_MAX(cast->shadow_range, own->cull_distance);
  return true;
}

static bool add_plant_figures(fol_renderer *renderer, uint32_t kind) {
  fol_cast *cast = &renderer->cast;
  for (uint32_t family = 0; family < cast->roles.count; family++) {
    const fol_role *role = &cast->roles.items[family];
    const fol_kit *kit = &renderer->models.kits.items[role->kit];
    for (const fol_kit_level *level = kit->levels; level < kit->levels + kit->level_count;
         level++) {
      fol_figure figure = level->figure;
      figure.batch = family * FOL_LEVELS + level->lod;
      figure.id_count = fol_groups_for(figure.triangle_count, FOL_BUNDLE(kind)) * FOL_BUNDLE(kind);
      figure.range = role->range;
      figure.min_scale = role->min_scale;
      memcpy(figure.tints, role->tints, sizeof figure.tints);
      memcpy(figure.stretch, role->stretch, sizeof figure.stretch);
      if (level->kind == kind &&
          !fol_push_in(renderer->gpu->device.host_memory, &cast->figures, figure))
        return false;
    }
  }
  return true;
}

static bool add_ground_figures(fol_renderer *renderer) {
  fol_cast *cast = &renderer->cast;
  const fol_registry *surfaces = &renderer->gpu->world->surfaces;
  for (uint32_t i = 0; i < surfaces->entries.count; i++) {
    const fol_surface *surface = surfaces->entries.items[i].thing;
    if (surface->kind != FOL_ON_MESH) continue;
    fol_box box = fol_box_of_triangles(&surface->mesh.nodes[1].bounds);
    for (int axis = 0; axis < 3; axis++)
      cast->shadow_range =
          FOL_MAX(cast->shadow_range, 3 * (float)(box.max[axis] - box.min[axis]) * FOL_STEP);
    fol_figure figure = {.batch = FOL_NO_BATCH,
                         .triangle_count = surface->mesh.triangle_count,
                         .id_count = surface->mesh.triangle_count,
                         .first = i};
    if (!fol_push_in(renderer->gpu->device.host_memory, &cast->figures, figure)) return false;
  }
  return true;
}

bool fol_update_cast(fol_renderer *renderer) {
  fol_cast *cast = &renderer->cast;
  fol_culler *culler = &renderer->culler;
  uint64_t revision = renderer->gpu->world->revision;
  if (cast->revision == revision) return true;
  cast->revision = cast->roles.count = cast->figures.count = culler->subjects.count =
      culler->edition = 0;
  cast->shadow_range = 0;
  for (size_t i = 0; i < renderer->models.wearers.count; i++)
    if (!add_wearer(renderer, &renderer->models.wearers.items[i])) return false;
  for (uint32_t kind = 0; kind < FOL_KINDS; kind++) {
    if (!(kind == FOL_GROUND_MESH ? add_ground_figures(renderer)
                                  : add_plant_figures(renderer, kind)))
      return fol_fail_memory(renderer->gpu->device.error);
    renderer->frame.first_figure[kind + 1] = (uint32_t)cast->figures.count;
  }
  culler->family_count = (uint32_t)cast->roles.count;
  cast->revision = revision;
  return true;
}

// One level for the whole cascade: that of the species' largest plant.
static fol_showing shadow_showing(fol_showing showing, const fol_kit *kit, fol_lens *lens) {
  bool blades = kit->levels[0].kind == FOL_BLADES;
  float per_metre = showing.habit.max_scale / lens->texel, pixels = kit->diagonal * per_metre;
  uint32_t level = blades;
  while (level + 1 < kit->level_count &&
         pixels * (blades ? 1 : 0.5f) < kit->levels[level + 1].pixels)
    level++;
  showing.batches[0] = showing.batches[level];
  showing.level_count = 1;
  if (blades ? kit->levels[0].figure.height * per_metre * FOL_BLADE_WIDTH < 0.3f
             : pixels < LEAST_SHADOW_TEXELS)
    showing.cast_shadows = false;
  lens->has_blades |= blades && showing.cast_shadows;
  return showing;
}

bool fol_cast_shadows(fol_renderer *renderer) {
  fol_cast *cast = &renderer->cast;
  fol_culler *culler = &renderer->culler;
  size_t count = culler->subjects.count;
  if (!fol_reserve_in(renderer->gpu->device.host_memory, &cast->showings, FOL_CASCADES * count))
    return fol_fail_memory(renderer->gpu->device.error);
  for (uint32_t cascade = 0; cascade < renderer->frame.cascade_count; cascade++) {
    fol_showing *showings = cast->showings.items + cascade * count;
    culler->views[1 + cascade].showings = showings;
    for (size_t i = 0; i < count; i++) {
      const fol_showing *own = &culler->subjects.items[i].showing;
      const fol_kit *kit =
          &renderer->models.kits.items[cast->roles.items[own->batches[0] / FOL_LEVELS].kit];
      showings[i] = shadow_showing(*own, kit, &renderer->frame.lenses[1 + cascade]);
    }
  }
  return true;
}

void fol_free_cast(fol_cast *cast) {
  fol_release(cast->roles.items);
  fol_release(cast->figures.items);
  fol_release(cast->showings.items);
}
