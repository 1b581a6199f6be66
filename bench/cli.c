// cli: the whole process of exporting the large world, against fprintf() and a plain write. The
// baselines are given their plants and bytes in memory, and pay only for writing them.
#include "program.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tiffio.h>
#include <unistd.h>

enum { TEXT_REPEATS = 3, GLB_REPEATS = 15, BLOCK = 1 << 20 };

typedef struct row {
  fol_plant plant;
  float rotation[4];
  const char *species;
  bool seen;
} row;

typedef FOL_ARRAY(row) rows;

// ---- The scene

static void write_hills(const fol_heightfield_def *hills) {
  TIFF *tiff = TIFFOpen("hills.tif", "w");
  require(tiff);
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, hills->columns);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, hills->rows);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 16);
  for (uint32_t y = 0; y < hills->rows; y++)
    require(TIFFWriteScanline(tiff, (void *)(hills->heights + (size_t)y * hills->columns), y, 0) ==
            1);
  TIFFClose(tiff);
}

static void write_scene(const example *rules, const char *grass, const char *pine) {
  const char *meshes[EXAMPLE_SPECIES] = {grass, pine};
  FILE *file = fopen("large.yaml", "w");
  require(file);
  fputs("surfaces: {hills: {heightmap: hills.tif, cell_size: 1}}\nspecies:\n", file);
  for (size_t i = 0; i < EXAMPLE_SPECIES; i++) {
    const fol_species_def *own = &rules->species[i];
    fprintf(
        file,
        "  %s: {mesh: 'builtin:%s', density: %g, min_scale: %g, max_scale: %g, max_slope: %g}\n",
        own->name, meshes[i], own->density, own->min_scale, own->max_scale, own->max_slope);
  }
  fputs("volumes:\n", file);
  for (size_t i = 0; i < rules->volume_count; i++) {
    const fol_volume_def *own = &rules->volumes[i];
    fprintf(file,
            "  v%zu: {species: [%s, %s], seed: %u, center: [%g, %g], half_extents: [%g, %g]}\n", i,
            own->species[0], own->species[1], own->seed, own->center[0], own->center[2],
            own->half_extents[0], own->half_extents[2]);
  }
  require(fclose(file) == 0);
}

static bool keep_rows(void *context, const fol_batch *batch) {
  for (size_t i = 0; i < batch->count; i++) {
    row each = {.plant = batch->plants[i], .species = batch->name};
    fol_plant_rotation(&each.plant, each.rotation);
    if (!fol_push((rows *)context, each)) return false;
  }
  return true;
}

// ---- Timing

// Each run makes a new file, so that none pays for freeing the last.
static double time_export(char *output) {
  unlink(output);
  return time_program((char *[]){PROGRAM, "scatter", "large.yaml", "-o", output, NULL});
}

static double time_plain_write(contents file) {
  double start = now_ms();
  int descriptor = open("baseline", O_WRONLY | O_CREAT | O_EXCL, 0600);
  for (size_t done = 0; done < file.size; done += BLOCK) {
    size_t size = file.size - done < BLOCK ? file.size - done : BLOCK;
    require(write(descriptor, file.bytes + done, size) == (ssize_t)size);
  }
  require(close(descriptor) == 0);
  return now_ms() - start;
}

static void report_case(const bench_run *run, bench_result result, size_t count, size_t size) {
  snprintf(result.note, sizeof result.note, "%zu plants, %.0f MB, %.1f ns a plant", count,
           (double)size / 1e6, result.ours_ms * 1e6 / (double)count);
  report(run, &result);
}

// ---- Text

static void print_csv(FILE *file, const rows *all) {
  fputs("id,species,x,y,z,qx,qy,qz,qw,scale,nx,ny,nz,yaw\n", file);
  for (const row *each = all->items; each < all->items + all->count; each++) {
    const fol_plant *plant = &each->plant;
    const float *q = each->rotation;
    fprintf(file, "%" PRIu64 ",%s,%.4f,%.4f,%.4f,%.6f,%.6f,%.6f,%.6f,%.6f,%.6f,%.6f,%.6f,%.6f\n",
            plant->id, each->species, plant->position[0], plant->position[1], plant->position[2],
            q[0], q[1], q[2], q[3], plant->scale, plant->up[0], plant->up[1], plant->up[2],
            plant->yaw);
  }
}

// Only the instancer's arrays, and none of the prototypes.
static void print_usda(FILE *file, const rows *all) {
#define ARRAY(declaration, format, ...)                                                            \
  fputs(declaration " = [\n", file);                                                               \
  for (const row *each = all->items, *end = each + all->count; each < end; each++)                 \
  fprintf(file, each + 1 < end ? format ",\n" : format "\n]\n", __VA_ARGS__)
  ARRAY("int[] protoIndices", "%d", each->species != all->items->species);
  ARRAY("int64[] ids", "%" PRId64, (int64_t)each->plant.id);
  ARRAY("point3f[] positions", "(%.4f,%.4f,%.4f)", each->plant.position[0], each->plant.position[1],
        each->plant.position[2]);
  ARRAY("quatf[] orientationsf", "(%.6f,%.6f,%.6f,%.6f)", each->rotation[3], each->rotation[0],
        each->rotation[1], each->rotation[2]);
  ARRAY("quath[] orientations", "(%.4f,%.4f,%.4f,%.4f)", each->rotation[3], each->rotation[0],
        each->rotation[1], each->rotation[2]);
  ARRAY("float3[] scales", "(%.6f,%.6f,%.6f)", each->plant.scale, each->plant.scale,
        each->plant.scale);
#undef ARRAY
  fputs("}\n}\n", file);
}

static const char *skip_blanks_and_sign_of_zero(const char *text) {
  while (*text == ' ') text++;
  return text + (*text == '-' && !isdigit((unsigned char)text[1 + strspn(text + 1, "0.")]));
}

// From where the baseline starts, ours must have the same text.
static size_t check_text(const char *output) {
  contents ours = read_whole(output), theirs = read_whole("baseline");
  const char *a = memmem(ours.bytes, ours.size, theirs.bytes, strcspn(theirs.bytes, "\n"));
  const char *b = theirs.bytes;
  require(a);
  do {
    a = skip_blanks_and_sign_of_zero(a);
    b = skip_blanks_and_sign_of_zero(b);
    require(*a == *b);
    b++;
  } while (*a++);
  free(ours.bytes);
  free(theirs.bytes);
  return ours.size;
}

static void run_text(const bench_run *run, char *output, void (*print)(FILE *, const rows *),
                     const rows *all) {
  static char buffer[BLOCK];
  double ours[TEXT_REPEATS], baseline[TEXT_REPEATS];
  size_t size = 0;
  double plain = 0;
  for (int i = 0; i < TEXT_REPEATS; i++) {
    double start = now_ms();
    FILE *file = fopen("baseline", "w");
    require(file && setvbuf(file, buffer, _IOFBF, sizeof buffer) == 0);
    print(file, all);
    require(fclose(file) == 0);
    baseline[i] = now_ms() - start;
    // Each side then writes to pages that the other has just freed. In a virtual machine, untouched
    // pages can cost ten times as much.
    if (i > 0) require(unlink("baseline") == 0);
    ours[i] = time_export(output);
    if (i == 0) {
      size = check_text(output);
      contents written = read_whole(output);
      require(unlink("baseline") == 0);
      plain = time_plain_write(written);
      free(written.bytes);
      require(unlink("baseline") == 0);
    }
    require(unlink(output) == 0);
  }
  bench_result result = {.ours_ms = median(ours, TEXT_REPEATS),
                         .baseline_ms = median(baseline, TEXT_REPEATS),
                         .target = 5,
                         .limit_ms = plain};
  snprintf(result.name, sizeof result.name, "large to %s", strchr(output, '.'));
  report_case(run, result, all->count, size);
}

// ---- GLB

static int compare_ids(const void *first, const void *second) {
  uint64_t a = ((const row *)first)->plant.id, b = ((const row *)second)->plant.id;
  return (a > b) - (a < b);
}

// The number after the next `key`.
static double read_after(char **json, const char *key) {
  *json = strstr(*json, key);
  require(*json);
  return strtod(*json + strlen(key), json);
}

// The rows are sorted by id.
static void check_cell(const char *data, size_t count, const double origin[3], rows *all) {
  const float *translations = (const float *)data, *rotations = translations + 3 * count;
  const float *scales = rotations + 4 * count;
  for (size_t i = 0; i < count; i++) {
    row key;
    memcpy(&key.plant.id, scales + 3 * count + 2 * i, sizeof key.plant.id);
    row *found = bsearch(&key, all->items, all->count, sizeof key, compare_ids);
    require(found && !found->seen);
    found->seen = true;
    for (size_t j = 0; j < 3; j++)
      require(fabs(origin[j] + translations[3 * i + j] - found->plant.position[j]) < 1e-4 &&
              scales[3 * i + j] == found->plant.scale);
    for (size_t j = 0; j < 4; j++) require(fabsf(rotations[4 * i + j] - found->rotation[j]) < 1e-6);
  }
}

// The cells end the file, in the order of their nodes and of the accessors of their ids.
static void check_glb(contents file, rows *all) {
  const size_t instance_size = 48;
  uint32_t header[5];
  memcpy(header, file.bytes, sizeof header);
  require(header[2] == file.size && file.size > all->count * instance_size);
  char *nodes = strndup(file.bytes + sizeof header, header[3]), *node = nodes, *ids = nodes;
  require(nodes);
  qsort(all->items, all->count, sizeof(row), compare_ids);
  for (size_t i = 0; i < all->count; i++) all->items[i].seen = false;
  const char *data = file.bytes + file.size - all->count * instance_size;
  while (data < file.bytes + file.size) {
    double origin[3];
    for (int i = 0; i < 3; i++) origin[i] = read_after(&node, i ? "," : "\"translation\":[");
    size_t count = (size_t)read_after(&ids, "5123,\"type\":\"VEC4\",\"count\":");
    check_cell(data, count, origin, all);
    data += count * instance_size;
  }
  free(nodes);
}

static void run_glb(const bench_run *run, const char *name, rows *all) {
  double ours[GLB_REPEATS], baseline[GLB_REPEATS];
  time_export("large.glb");
  contents file = read_whole("large.glb");
  check_glb(file, all);
  for (int i = 0; i < GLB_REPEATS; i++) {
    ours[i] = time_export("large.glb");
    require(unlink("large.glb") == 0);
    baseline[i] = time_plain_write(file);
    require(unlink("baseline") == 0);
  }
  bench_result result = {.ours_ms = median(ours, GLB_REPEATS),
                         .baseline_ms = median(baseline, GLB_REPEATS),
                         .target = 0.5};
  result.limit_ms = result.baseline_ms;
  snprintf(result.name, sizeof result.name, "%s", name);
  report_case(run, result, all->count, file.size);
  free(file.bytes);
}

static void run_exports(const bench_run *run) {
  fol_heightfield_def hills = example_hills();
  example rules = example_of(&hills, 4);
  write_hills(&hills);
  write_scene(&rules, "grass", "conifer");
  fol_world *world = build_example(&rules, NULL);
  rows all = {0};
  fol_scatter_def def = {fol_everywhere(), .deliver = keep_rows, .context = &all};
  require(fol_scatter(world, &def, NULL));

  run_text(run, "large.csv", print_csv, &all);
  run_text(run, "large.usda", print_usda, &all);
  run_glb(run, "large to .glb", &all);
  // Building the two models is a fixed cost, which this case leaves out.
  write_scene(&rules, "quad", "quad");
  run_glb(run, "large to .glb, with quads", &all);

  free(all.items);
  fol_world_destroy(world);
  free_heightfield(&hills);
}

void bench_cli(const bench_run *run) { in_scratch_folder(run, run_exports); }
