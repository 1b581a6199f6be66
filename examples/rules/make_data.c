// Writes the small files that the scenes of this folder read. Run it in this folder.
#include <foliage/files.h>

#include <math.h>
#include <stdio.h>

enum { COLUMNS = 96, ROWS = 48, MOUND_CELLS = 12 };

// Red is a winding band with soft sides. Green numbers the fields of a patchwork from 1 to 3.
static bool write_mask(fol_error *error) {
  uint8_t pixels[ROWS][COLUMNS][4];
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++) {
      double off = (row - ROWS / 2.0 - 13 * sin(column / 11.0)) / 7;
      int across = (column + row / 3) / 22, down = (row + column / 8) / 20;
      uint8_t *pixel = pixels[row][column];
      pixel[0] = (uint8_t)lround(255 * exp(-off * off));
      pixel[1] = (uint8_t)(1 + (across + 2 * down) % 3);
      pixel[2] = 0;
      pixel[3] = 255;
    }
  return fol_write_png("land.png", &(fol_image){pixels[0][0], COLUMNS, ROWS}, error);
}

// 48 × 24 m, red in a ring about the top and green elsewhere.
static bool write_mound(void) {
  FILE *file = fopen("mound.obj", "w");
  if (!file) return false;
  const int across = 2 * MOUND_CELLS + 1;
  for (int z = -MOUND_CELLS; z <= MOUND_CELLS; z += 2)
    for (int x = -2 * MOUND_CELLS; x <= 2 * MOUND_CELLS; x += 2) {
      double out = hypot(x / 2.0, z);
      int red = out > 4 && out < 8.5;
      fprintf(file, "v %d %.2f %d %d %d 0\n", x, 5 * exp(-out * out / 50), z, red, !red);
    }
  for (int row = 0; row < MOUND_CELLS; row++)
    for (int corner = row * across + 1; corner < (row + 1) * across; corner++)
      fprintf(file, "f %d %d %d %d\n", corner, corner + across, corner + across + 1, corner + 1);
  return fclose(file) == 0;
}

static bool stroke(fol_world *world, const fol_brush *brush, double z, double sway) {
  bool ok = true;
  fol_begin_stroke(world);
  for (int x = -44; ok && x <= 44; x++)
    ok = fol_dab(world, brush, (double[]){x, 0, z + sway * sin(x / 9.0)});
  fol_end_stroke(world);
  return ok;
}

// A stroke of flowers, a track rubbed out of the grass, and a row of oaks.
static bool paint(fol_world *world) {
  fol_brush flowers = fol_default_brush(fol_find_species(world, "flower"));
  flowers.radius = 4;
  fol_brush track = fol_default_brush(fol_find_species(world, "grass"));
  track.mode = FOL_ERASE;
  track.radius = 3.5f;
  bool ok = fol_unpack_edits(world, NULL, 0) && stroke(world, &flowers, -11, 7) &&
            stroke(world, &track, 9, -3);
  for (int x = -36; ok && x <= 36; x += 12) {
    fol_pose pose = fol_default_pose((double[]){x, 0, 16 - 3 * sin(x / 9.0)});
    uint64_t id;
    ok = fol_plant_by_hand(world, fol_find_species(world, "oak"), &pose, &id);
  }
  return ok;
}

static bool write_edits(fol_error *error) {
  fol_scene *scene = fol_scene_load("painting.yaml", NULL, error);
  if (!scene) return false;
  fol_world *world = fol_scene_world(scene);
  bool painted = paint(world);
  if (!painted) *error = *fol_last_error(world);
  bool ok = painted && fol_save_edits(world, fol_scene_edit_file(scene).path, error);
  fol_scene_destroy(scene);
  return ok;
}

int main(void) {
  fol_error error = {.message = "cannot write mound.obj"};
  if (write_mound() && write_mask(&error) && write_edits(&error)) return 0;
  fprintf(stderr, "%s\n", error.message);
  return 1;
}
