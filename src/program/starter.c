// The scene that init writes: measuring a terrain, and plants to suit it.
#include "starter.h"

#include <math.h>

#define USUAL_SPAN 2000.0  // metres across, for a heightmap that does not say
#define USUAL_GRADIENT 0.2 // along a row, on average, of hills that look natural
#define FULL_SIZE_SPAN 120 // metres: on smaller ground, plants are scaled down to match

// To two significant digits.
static double round_off(double value) {
  double unit = pow(10, floor(log10(value)) - 1);
  return round(value / unit) * unit;
}

// Of the values, for each sample east or south. It is measured over a hundredth of the raster's
// side, so that it follows the hills and not the roughness on them.
static double get_mean_rise(const fol_raster *raster) {
  size_t stride = (raster->width < raster->height ? raster->width : raster->height) / 100 + 1;
  double sum = 0, count = 0;
  for (size_t y = 0; y + stride < raster->height; y += stride)
    for (size_t x = 0; x + stride < raster->width; x += stride) {
      const float *at = raster->values + y * raster->width + x;
      float rise = fabsf(at[stride] - *at) + fabsf(at[stride * raster->width] - *at);
      if (isnan(rise)) continue;
      sum += rise;
      count += 2;
    }
  return count > 0 ? sum / count / (double)stride : 0;
}

// Whatever the file leaves out is chosen to give it natural slopes.
static void guess_scale(const fol_raster *raster, ground *land) {
  double rise = get_mean_rise(raster), unit = raster->unit;
  double cells = fmax(fmax(raster->width, raster->height) - 1, 1);
  land->in_metres = unit == 0 && raster->full_scale == 1 && fmaxf(raster->max, -raster->min) > 4;
  if (land->in_metres) unit = 1;
  double cell[] = {raster->cell_size[0], raster->cell_size[1]};
  if (cell[0] == 0) {
    double guess = unit != 0 ? rise * unit / USUAL_GRADIENT : USUAL_SPAN / cells;
    cell[0] = cell[1] = land->cell_size = round_off(fmin(fmax(guess, 1), 1000));
  }
  if (unit == 0) {
    // A lone hill on a plain has a low mean rise, but must not become a spike.
    double relief = (raster->max - raster->min) / raster->full_scale;
    double top =
        fmin(USUAL_GRADIENT * cell[0] * raster->full_scale / rise, cell[0] * cells / 4 / relief);
    land->top = rise > 0 ? round_off(fmin(top, 8000)) : 100;
    unit = land->top / raster->full_scale;
  }
  land->width = cell[0] * (raster->width - 1);
  land->depth = cell[1] * (raster->height - 1);
  land->low = INFINITY;
  land->high = -INFINITY;
  bool filled = !land->reading.has_no_data && fol_count_fill(raster);
  for (size_t i = 0; i < (size_t)raster->width * raster->height; i++) {
    double height = raster->values[i] * unit;
    if (!(fabs(height) <= FOL_MAX_HEIGHT) || (filled && height == 0)) continue;
    if (height < land->low) land->low = height;
    if (height > land->high) land->high = height;
  }
}

static bool measure_raster(const char *path, ground *land, fol_error *error) {
  fol_raster raster;
  fol_raster_def *reading = &land->reading;
  if (!fol_read_raster_as(path, reading, &raster, error)) return false;
  if (!reading->encoding && !reading->channel.number && !reading->channel.named) {
    reading->encoding = fol_find_encoding(path, &raster);
    if (reading->encoding) {
      fol_free_raster(&raster);
      return measure_raster(path, land, error);
    }
  }
  guess_scale(&raster, land);
  fol_free_raster(&raster);
  return true;
}

static bool measure_mesh(const char *path, ground *land, fol_error *error) {
  fol_mesh_def mesh = fol_default_mesh("ground");
  if (!fol_read_ground(path, &mesh, error)) return false;
  float min[3], max[3];
  fol_get_model_bounds(
      &(fol_model){.vertices = (fol_vertex *)mesh.positions, .vertex_count = mesh.vertex_count},
      min, max);
  *land = (ground){.is_mesh = true,
                   .width = max[0] - min[0],
                   .depth = max[2] - min[2],
                   .low = min[1],
                   .high = max[1]};
  fol_free_ground(&mesh);
  return true;
}

bool measure_ground(const char *path, const fol_raster_def *reading, ground *land,
                    fol_error *error) {
  *land = (ground){.reading = *reading};
  return (fol_is_raster(path) ? measure_raster : measure_mesh)(path, land, error);
}

static void write_reading(FILE *file, const fol_raster_def *def) {
  if (def->channel.named) fprintf(file, "    channel: %c\n", "rgba"[def->channel.number]);
  if (!def->channel.named && def->channel.number)
    fprintf(file, "    channel: %u\n", def->channel.number + 1);
  if (def->encoding) fprintf(file, "    encoding: %s\n", fol_encoding_names[def->encoding]);
  if (def->has_no_data) fprintf(file, "    no_data: %.17g\n", def->no_data);
  if (def->flip) fputs("    flip: true\n", file);
  if (def->size[0]) fprintf(file, "    size: [%u, %u]\n", def->size[0], def->size[1]);
  if (def->header) fprintf(file, "    header: %u\n", def->header);
  if (def->sample_type)
    fprintf(file, "    sample_type: %s\n", fol_sample_type_names[def->sample_type]);
  if (def->byte_order) fprintf(file, "    byte_order: %s\n", fol_byte_order_names[def->byte_order]);
}

static void write_surface(FILE *file, const char *terrain, const ground *land) {
  fprintf(file, "surfaces:\n  ground: # %.0f × %.0f m, from %.0f to %.0f m high\n    %s: '",
          land->width, land->depth, land->low, land->high, land->is_mesh ? "mesh" : "heightmap");
  for (const char *c = terrain; *c; c++) fprintf(file, "%c%s", *c, *c == '\'' ? "'" : "");
  fputs("'\n", file);
  write_reading(file, &land->reading);
  if (land->cell_size != 0)
    fprintf(file, "    cell_size: %g # a guess: the metres between samples\n", land->cell_size);
  if (land->top != 0)
    fprintf(file,
            "    height_range: [0, %g] # a guess: the metres that black and white stand for\n",
            land->top);
  if (land->in_metres)
    fputs("    height_range: [0, 1] # takes the file's values for metres\n", file);
  fputs("    # image: photo.jpg # colours the ground\n\n", file);
}

// Starts a species. `size` is 1, or less on small ground; the rest are for full size.
static void write_species(FILE *file, double size, const char *name, const char *mesh,
                          double density, double least, double most) {
  fprintf(file,
          "  %s:\n    mesh: builtin:%s\n    density: %g\n    min_scale: %g\n    max_scale: %g\n",
          name, mesh, round_off(density / size / size), round_off(least * size),
          round_off(most * size));
}

static void write_undergrowth(FILE *file, double size) {
  write_species(file, size, "grass", "grass", 20, 0.6, 1.1);
  fputs("    max_slope: 42 # degrees\n"
        "    slope_falloff: 10 # thins out over the last of them\n"
        "    cull_distance: 80 # is not drawn further from the camera\n\n",
        file);
  write_species(file, size, "flower", "flower", 1.5, 0.8, 1.3);
  fprintf(file,
          "    max_slope: 30\n"
          "    noise: {size: %g, coverage: 0.25, softness: 0.6} # in drifts\n"
          "    tilt: 12\n    cull_distance: 70\n\n",
          round_off(9 * size));
  write_species(file, size, "bush", "bush", 0.005, 0.6, 1.6);
  fprintf(file,
          "    max_slope: 40\n    noise: {size: %g, coverage: 0.3, scale: 0.6, seed: 1}\n"
          "    cull_distance: 400\n\n",
          round_off(40 * size));
  write_species(file, size, "rock", "rock", 0.006, 0.6, 2.6);
  fprintf(file,
          "    max_slope: 55\n    noise: {size: %g, coverage: 0.25, seed: 2}\n"
          "    tilt: 20\n    cull_distance: 250\n\n",
          round_off(25 * size));
}

// Broadleaves keep to the low ground. Only real mountains have a tree line.
static void write_trees(FILE *file, double size, const ground *land) {
  double relief = land->high - land->low;
  double wood = round_off(fmin(180, fmax(fmax(land->width, land->depth), 1) / 4));
  bool mountains = relief > 200 * size;
  write_species(file, size, "oak", "broadleaf", 0.004, 0.65, 1.25);
  if (mountains)
    fprintf(file, "    max_altitude: %.0f\n    altitude_falloff: %.0f\n", land->low + 0.45 * relief,
            0.15 * relief);
  fprintf(file,
          "    max_slope: 25\n    spacing: %g # no two stand closer\n"
          "    noise: {size: %g, coverage: 0.3, seed: 3} # in groves\n"
          "    align_to_surface: false # upright\n"
          "    base_radius: 0.5 # sunk until a trunk this thick touches the slope\n"
          "    tint: [[0.8, 1, 0.85], [1, 0.9, 0.6]] # each is a colour between these\n"
          "    cull_distance: 2500\n\n",
          round_off(8 * size), round_off(0.7 * wood));
  write_species(file, size, "spruce", "conifer", 0.02, 0.55, 1.35);
  if (mountains)
    fprintf(file, "    max_altitude: %.0f # the tree line\n    altitude_falloff: %.0f\n",
            land->low + 0.8 * relief, 0.2 * relief);
  fprintf(file,
          "    max_slope: 40\n    spacing: %g\n    noise: {size: %g, coverage: 0.45, scale: 0.5}\n"
          "    # mask: forest.png # grows where this is white\n"
          "    align_to_surface: false\n    base_radius: 0.4\n    cull_distance: 2500\n\n",
          round_off(3.5 * size), wood);
}

void write_starter(FILE *file, const char *terrain, const ground *land) {
  double size = fmin(1, fmax(fmax(land->width, land->depth) / FULL_SIZE_SPAN, 0.1));
  fputs("# A Foliage scene, in metres and degrees. Y is up, and north is -Z. Try:\n"
        "#   foliage view THIS_FILE\n"
        "#   foliage render THIS_FILE -o view.png\n"
        "#   foliage map THIS_FILE -o plan.png\n"
        "#   foliage scatter THIS_FILE -o plants.glb --region=-50,-50,50,50\n\n",
        file);
  write_surface(file, terrain, land);
  fputs("# A mesh may also be your own .glb, .gltf, .obj or .fbx. Density is plants per square "
        "metre.\n",
        file);
  if (size < 1) fputs("# The ground is small, so the plants are scaled down to suit it.\n", file);
  fputs("species:\n", file);
  write_undergrowth(file, size);
  write_trees(file, size, land);
  fputs("volumes:\n"
        "  everywhere: # or give it a center and half_extents\n"
        "    species: [grass, flower, bush, rock, oak, spruce]\n"
        "    # exclude:\n"
        "    #   - path: {points: [[0, 0], [40, 10]], width: 4, falloff: 2}\n\n"
        "sun: {azimuth: 240, elevation: 27} # stands at this compass bearing\n"
        "camera: {fov: 45} # finds a good view, unless you add eye and look_at\n",
        file);
}
