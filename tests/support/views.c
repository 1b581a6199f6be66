// Cameras for tests, and a check of a view's instances against a test of every plant.
#include "support/views.h"

#include "base/maths.h"
#include "world/world.h"

lens perspective_lens(const double at[3], const double toward[3], double fov, double far) {
  double half = tan(fov * FOL_PI / 360);
  return (lens){{at[0], at[1], at[2]},
                {toward[0], toward[1], toward[2]},
                half * 16 / 9,
                half,
                0.1,
                far,
                false,
                FOL_DEPTH_0_TO_1};
}

// Right, up and forward.
static void axes_of(const lens *camera, fol_vec3 axes[3]) {
  axes[2] = fol_normalize(fol_sub(fol_vec3_of(camera->toward), fol_vec3_of(camera->at)));
  axes[0] = fol_normalize(fol_cross(axes[2], (fol_vec3){0, 1, 0}));
  axes[1] = fol_cross(axes[0], axes[2]);
}

fol_view view_through(const lens *camera, const double origin[3]) {
  static const double depths[4][2] = {{0, 1}, {1, 0}, {-1, 1}, {1, -1}};
  double at_near = depths[camera->depth][0], at_far = depths[camera->depth][1];
  // Clip z is `slope` × the distance ahead + `offset`.
  double slope = (at_far - at_near) / (camera->far - camera->near),
         offset = at_near - slope * camera->near;
  if (!camera->orthographic) {
    offset = (at_near - at_far) / (1 / camera->near - 1 / camera->far);
    slope = at_near - offset / camera->near;
  }
  fol_vec3 axes[3], from = fol_sub(fol_vec3_of(origin), fol_vec3_of(camera->at));
  axes_of(camera, axes);
  const fol_vec3 rows[4] = {fol_scale(axes[0], 1 / camera->half_width),
                            fol_scale(axes[1], 1 / camera->half_height), fol_scale(axes[2], slope),
                            fol_scale(axes[2], !camera->orthographic)};
  const double constants[4] = {0, 0, offset, camera->orthographic};
  fol_view view = fol_default_view(camera->at);
  memcpy(view.origin, origin, sizeof view.origin);
  view.depth = camera->depth;
  for (int row = 0; row < 4; row++) {
    view.view_projection[row] = (float)rows[row].x;
    view.view_projection[4 + row] = (float)rows[row].y;
    view.view_projection[8 + row] = (float)rows[row].z;
    view.view_projection[12 + row] = (float)(fol_dot(rows[row], from) + constants[row]);
  }
  return view;
}

fol_view random_view(const rules *made, dice *random, lens *camera) {
  double at[3], toward[3], origin[3];
  for (int axis = 0; axis < 3; axis++) {
    at[axis] = made->center[axis] + roll(random, -1, 1) * (axis == 1 ? 8 : 30);
    toward[axis] = made->center[axis] + roll(random, -10, 10);
    origin[axis] = at[axis] + roll(random, -50, 50);
  }
  *camera = perspective_lens(at, toward, roll(random, 10, 120), INFINITY);
  camera->near = roll(random, 0.5, 6);
  camera->depth = (fol_depth)pick(random, 4);
  camera->orthographic = pick(random, 3) == 0;
  if (camera->orthographic || pick(random, 2)) camera->far = roll(random, 10, 50);
  if (camera->orthographic) camera->half_width = camera->half_height = roll(random, 3, 20);
  fol_view view = view_through(camera, origin);
  view.shadow = camera->orthographic;
  if (view.shadow) view.eye[0] += 5; // the camera that it is for
  view.lod_scale = (float)roll(random, 0.5, 1.5);
  return view;
}

void add_random_showing(rules *made, dice *random) {
  for (int i = 0; i < RULES_SPECIES; i++) {
    fol_species_def *species = &made->species[i];
    float size = (float)(i + 1);
    species->cull_distance = 18 * size;
    species->mesh = i ? "leafy" : "blades";
    fol_store_floats(species->bounds_min, (fol_vec3){-0.2 * size, -0.1, -0.3 * size});
    fol_store_floats(species->bounds_max, (fol_vec3){0.4 * size, size, 0.1 * size});
    species->wind_influence = (float)pick(random, 5) / 2;
    species->cast_shadows = pick(random, 4) != 0;
    species->fade = (float)pick(random, 3) / 10;
    if (pick(random, 2)) species->lod_distances[0] = 4 * size;
    if (pick(random, 2)) species->lod_distances[2] = 8 * size;
    if (pick(random, 2)) species->impostor_distance = 12 * size;
    if (pick(random, 3) == 0 && !made->mix) species->thin_distance = 7 * size;
  }
}

static int compare_x(const void *first, const void *second) {
  double a = ((const fol_plant *)first)->position[0], b = ((const fol_plant *)second)->position[0];
  return (a > b) - (a < b);
}

audit start_audit(fol_world *world) {
  audit it = {world, collect(world), NULL};
  if (it.plants.count) qsort(it.plants.items, it.plants.count, sizeof(fol_plant), compare_x);
  it.weights = allocate(it.plants.count, sizeof *it.weights);
  return it;
}

void end_audit(audit *it) {
  free(it->plants.items);
  free(it->weights);
}

static size_t plant_of(const audit *it, const fol_view *view, const fol_instance *instance) {
  fol_vec3 at = fol_add(fol_vec3_of(view->origin), fol_vec3_of_floats(instance->position));
  size_t low = 0;
  for (size_t high = it->plants.count; low < high;)
    if (it->plants.items[(low + high) / 2].position[0] < at.x - 2e-3)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  for (; low < it->plants.count && it->plants.items[low].position[0] < at.x + 2e-3; low++) {
    const fol_plant *plant = &it->plants.items[low];
    // A plant by hand is off the lattice, and between two steps of scale. The last 8 bits of any
    // instance's scale are its variation.
    bool by_hand = fol_map_get(&it->world->edits.hand_places, plant->id) != FOL_ABSENT;
    if (fol_length(fol_sub(fol_vec3_of(plant->position), at)) < (by_hand ? 2e-3 : 1e-4) &&
        fabsf(plant->scale - instance->scale) < (by_hand ? 1e-3f : plant->scale * 0x1p-15f))
      return low;
  }
  fail_msg("no plant is at (%.4f, %.4f, %.4f)", at.x, at.y, at.z);
  return 0;
}

void audit_batch(audit *it, const fol_view *view, uint32_t lod, const fol_instance *instances,
                 size_t count) {
  for (size_t i = 0; i < count; i++) {
    float *weight = &it->weights[plant_of(it, view, &instances[i])][lod];
    assert_true(*weight == 0);
    *weight = (float)abs((int32_t)instances[i].lean >> 23) / 255;
    assert_true(*weight > 0);
  }
}

// In metres: how far inside the view the plant's sphere reaches, or if negative how far it misses.
static double depth_in_view(const lens *camera, const fol_view *view,
                            const fol_species_def *species, const fol_plant *plant) {
  const float *min = species->bounds_min, *max = species->bounds_max;
  double middle = species->align_to_surface || species->tilt > 0 ? 0 : (min[1] + max[1]) / 2;
  double radius = fol_length((fol_vec3){max[0], max[1] - middle, min[2]}) +
                  species->wind_reach * species->wind_influence * (max[1] - min[1]);
  fol_vec3 axes[3], center = fol_sub(fol_vec3_of(plant->position), fol_vec3_of(camera->at));
  center.y += middle * plant->scale;
  axes_of(camera, axes);
  double ahead = fol_dot(center, axes[2]), inside = camera->far - ahead;
  if (!view->shadow) inside = fmin(inside, ahead - camera->near);
  for (int axis = 0; axis < 2; axis++) {
    double half = axis ? camera->half_height : camera->half_width,
           aside = fabs(fol_dot(center, axes[axis]));
    inside =
        fmin(inside, camera->orthographic ? half - aside : (half * ahead - aside) / hypot(1, half));
  }
  return inside + radius * plant->scale;
}

static void judge_levels(const float *weights, const fol_species_def *species,
                         double seen_distance) {
  const float *between = species->lod_distances;
  const double starts[] = {0, between[0], between[1], between[2], species->impostor_distance};
  double end = INFINITY, band = species->fade / 2 + 1e-4;
  for (size_t lod = FOL_COUNT_OF(starts); lod-- > 0;) {
    assert_true(weights[lod] == 0 ||
                (seen_distance >= starts[lod] * (1 - band) && seen_distance <= end * (1 + band)));
    end = fmin(end, starts[lod]);
  }
}

size_t judge_view(audit *it, const lens *camera, const fol_view *view) {
  const double slack = 0.005; // a float matrix holds a far plane no better
  size_t seen = 0;
  double thinned = 0, expected = 0;
  for (size_t i = 0; i < it->plants.count; i++) {
    const fol_plant *plant = &it->plants.items[i];
    const fol_species_def *species = fol_get_species(it->world, plant->species);
    double distance = fol_length(fol_sub(fol_vec3_of(plant->position), fol_vec3_of(view->eye)));
    double inside =
        fmin(depth_in_view(camera, view, species, plant), species->cull_distance - distance);
    if (view->shadow && !species->cast_shadows) inside = -1;
    float total = 0;
    for (uint32_t lod = 0; lod <= FOL_IMPOSTOR; lod++) total += it->weights[i][lod];
    double solid =
        fminf(species->cull_distance, species->thin_distance) * (1 - species->fade) - slack;
    assert_true(inside > -slack || total == 0);
    assert_true(inside < slack || total > 0 || distance > species->thin_distance);
    if (inside > slack && distance < solid) assert_near(total, 1, 1e-6);
    if (inside > slack && distance > species->thin_distance) {
      thinned += total > 0;
      expected += pow(species->thin_distance / distance, 2);
    }
    judge_levels(it->weights[i], species, distance * view->lod_scale / plant->scale);
    seen += total > 0;
  }
  // A sparser volume that shares a cell with a denser one thins later.
  assert_true(thinned > expected - 4 * sqrt(expected) - 2 && thinned < 3 * expected + 10);
  memset(it->weights, 0, it->plants.count * sizeof *it->weights);
  return seen;
}
