// Keeping maps of what grows around the eye, far past the plants that are drawn, to colour the
// ground with.
#include "render/renderer.h"

enum {
  SQUARES = FOL_COVER_TILE * FOL_COVER_TILE,
  TILES_A_LEVEL = FOL_COVER_TILES * FOL_COVER_TILES,
  MOST_AT_ONCE = 64,    // tiles
  STALE_A_PICTURE = 16, // likewise
  TURF = 0,
  CANOPY = 1,
};

#define LEAST_CANOPY_HEIGHT 2.0f

// What one variant of a species adds to the ground.
typedef struct growth {
  int layer;  // TURF or CANOPY
  float area; // that a plant hides, in m²
  float color[3];
} growth;

static growth growth_of(const fol_renderer *renderer, const fol_subject *subject) {
  static const float green[3] = {0.1f, 0.15f, 0.035f};
  const fol_showing *showing = &subject->showing;
  const fol_role *role = &renderer->cast.roles.items[showing->batches[0] / FOL_LEVELS];
  const fol_kit *kit = &renderer->models.kits.items[role->kit];
  float scale = (showing->habit.min_scale + showing->habit.max_scale) / 2;
  float width = scale * FOL_MAX(kit->size[0], kit->size[2]), height = scale * kit->size[1];
  growth made = {.layer = height > LEAST_CANOPY_HEIGHT && role->range == 0};
  made.area = (made.layer == CANOPY ? 0.6f * width : 0.5f * FOL_MAX(width, height)) * width *
              (float)showing->lot_count / FOL_VARIANT_LOTS;
  if (kit->rigid || subject->by_hand || (made.layer == TURF && !kit->leafy)) made.area = 0;
  // A few red flowers do not make a red field.
  float own = made.layer == CANOPY || role->range > 0 ? 1 : 0.25f;
  for (int i = 0; i < 3; i++)
    made.color[i] =
        own * kit->color[i] * (role->tints[0][i] + role->tints[1][i]) / 2 + (1 - own) * green[i];
  return made;
}

// Returns how much of the ground the turf would hide at its species' own densities. Turf counts
// against that, so that even sparse grass has a green ground, and a path through it shows.
static float survey(fol_renderer *renderer) {
  fol_frame *frame = &renderer->frame;
  float turf = 0;
  frame->turf_range = frame->canopy_range = 1e-3f;
  for (size_t i = 0; i < renderer->culler.subjects.count; i++) {
    const fol_subject *subject = &renderer->culler.subjects.items[i];
    growth adds = growth_of(renderer, subject);
    if (adds.layer == TURF)
      turf += adds.area * fol_get_species(renderer->gpu->world, subject->species)->density;
    frame->turf_range =
        FOL_MAX(frame->turf_range,
                renderer->cast.roles.items[subject->showing.batches[0] / FOL_LEVELS].range);
    if (adds.layer == CANOPY && adds.area > 0)
      frame->canopy_range = FOL_MAX(frame->canopy_range, subject->showing.cull_distance);
  }
  frame->bareness = FOL_CLAMP(2 * turf - 0.4f, 0, 1);
  return turf;
}

typedef struct tile_list {
  fol_density_grid grids[MOST_AT_ONCE];
  uint32_t tiles[MOST_AT_ONCE];
  size_t count;
} tile_list;

// Each square's sums are red, green, blue and area, for turf and then for canopy.
static bool add_growth(fol_renderer *renderer, const tile_list *some, fol_species_id species,
                       growth adds) {
  fol_cover *cover = &renderer->cover;
  fol_world *world = renderer->gpu->world;
  size_t first = 0;
  while (adds.layer == CANOPY && first < some->count &&
         some->tiles[first] < FOL_FINEST_CANOPY * TILES_A_LEVEL)
    first++;
  if (adds.area == 0 || first == some->count) return true;
  if (!fol_sample_density(world, species, some->grids + first, some->count - first,
                          cover->densities.items)) {
    *renderer->gpu->device.error = *fol_last_error(world);
    return false;
  }
  const float amounts[4] = {adds.color[0] * adds.area, adds.color[1] * adds.area,
                            adds.color[2] * adds.area, adds.area};
  float *sums = cover->sums.items + 8 * first * SQUARES + 4 * (size_t)adds.layer;
  for (size_t i = 0; i < (some->count - first) * SQUARES; i++)
    for (size_t k = 0; k < 4; k++) sums[8 * i + k] += amounts[k] * cover->densities.items[i];
  return true;
}

// With no `gain`, the area is kept as it is.
static uint32_t pack_square(const float sums[4], float gain) {
  if (sums[3] <= 0) return 0;
  float depth = sums[3] * gain,
        open = 1 / (1 + depth * (1 + depth * (0.5f + depth / 6))); // near exp(-depth)
  if (gain == 0) open = FOL_MAX(1 - sums[3], 0);
  uint32_t word = (uint32_t)(255.5f - 255 * open) << 24;
  for (int k = 0; k < 3; k++)
    word |= (uint32_t)(0.5f + 255 * sqrtf(FOL_CLAMP(sums[k] / sums[3], 0, 1))) << 8 * k;
  return word;
}

static bool fill_tiles(fol_renderer *renderer, tile_list *some, float turf) {
  fol_device *device = &renderer->gpu->device;
  fol_cover *cover = &renderer->cover;
  const size_t squares = some->count * SQUARES, tile_size = sizeof(uint32_t[SQUARES][2]);
  fol_scratch upload;
  if (!squares) return true;
  if (!fol_reserve_in(device->host_memory, &cover->densities, squares) ||
      !fol_reserve_in(device->host_memory, &cover->sums, 8 * squares))
    return fol_fail_memory(device->error);
  if (!fol_take_scratch(device, NULL, some->count * tile_size, &upload)) return false;
  memset(cover->sums.items, 0, 8 * squares * sizeof(float));
  const fol_species_def *shown = fol_get_species(renderer->gpu->world, cover->shown);
  if (shown && !add_growth(renderer, some, cover->shown,
                           (growth){TURF, 1 / FOL_MAX(shown->density, 1e-9f), {0.1f, 0.1f, 0.1f}}))
    return false;
  for (size_t i = 0; !shown && i < renderer->culler.subjects.count; i++) {
    const fol_subject *subject = &renderer->culler.subjects.items[i];
    if (!add_growth(renderer, some, subject->species, growth_of(renderer, subject))) return false;
  }
  const float gains[2] = {shown ? 0 : 3 / FOL_CLAMP(turf, 0.05f, 2), 1.3f};
  for (size_t i = 0; i < 2 * squares; i++)
    ((uint32_t *)upload.mapped)[i] = pack_square(&cover->sums.items[4 * i], gains[i % 2]);
  for (size_t i = 0; i < some->count; i++) {
    device->vk.CmdCopyBuffer(
        device->commands, upload.buffer, cover->squares.buffer, 1,
        &(VkBufferCopy){upload.offset + i * tile_size, some->tiles[i] * tile_size, tile_size});
    cover->tiles[some->tiles[i]] =
        (fol_cover_tile){some->grids[i].column, some->grids[i].row, renderer->cast.revision};
  }
  some->count = 0;
  return true;
}

// The first square of the tile near the eye that wraps to this place in the map.
static int32_t square_for(double eye, double size, uint32_t place) {
  int32_t first =
      (int32_t)floor(eye / (size * FOL_COVER_TILE) + 0.5) - (int32_t)(FOL_COVER_TILES / 2);
  return (first + (int32_t)((place - (uint32_t)first) % FOL_COVER_TILES)) * (int32_t)FOL_COVER_TILE;
}

bool fol_record_cover(fol_renderer *renderer, const fol_picture_def *def) {
  fol_cover *cover = &renderer->cover;
  const double *eye = def->camera.eye;
  fol_species_id shown =
      def->guides.overlay == FOL_OVERLAY_DENSITY ? def->guides.species : (fol_species_id){0};
  if (shown.value != cover->shown.value) memset(cover->tiles, 0, sizeof cover->tiles);
  cover->shown = shown;
  if (!fol_fit_buffer(&renderer->gpu->device, sizeof(uint32_t[FOL_COVER_TILE_COUNT][SQUARES][2]),
                      FOL_ON_DEVICE, &cover->squares))
    return false;
  renderer->frame.cover.address = cover->squares.address;
  float turf = survey(renderer);
  tile_list some = {.count = 0};
  for (uint32_t i = 0; i < FOL_COVER_TILE_COUNT; i++) {
    uint32_t level = i / TILES_A_LEVEL;
    double size = FOL_FINEST_COVER * (double)(1u << 2 * level);
    if (i % TILES_A_LEVEL == 0) {
      renderer->frame.cover_x[level] = (float)remainder(eye[0] / size, FOL_COVER_SIZE);
      renderer->frame.cover_z[level] = (float)remainder(eye[2] / size, FOL_COVER_SIZE);
    }
    fol_density_grid grid = {square_for(eye[0], size, i),
                             square_for(eye[2], size, i / FOL_COVER_TILES), FOL_COVER_TILE,
                             FOL_COVER_TILE, size};
    const fol_cover_tile *tile = &cover->tiles[i];
    bool due = !def->moving || i / STALE_A_PICTURE == cover->turn;
    if (tile->revision && tile->column == grid.column && tile->row == grid.row &&
        (tile->revision == renderer->cast.revision || !due))
      continue;
    some.grids[some.count] = grid;
    some.tiles[some.count++] = i;
    if (some.count == MOST_AT_ONCE && !fill_tiles(renderer, &some, turf)) return false;
  }
  cover->turn = (cover->turn + 1) % (FOL_COVER_TILE_COUNT / STALE_A_PICTURE);
  return fill_tiles(renderer, &some, turf);
}

void fol_free_cover(fol_device *device, fol_cover *cover) {
  fol_destroy_buffer(device, &cover->squares);
  fol_release(cover->densities.items);
  fol_release(cover->sums.items);
}
