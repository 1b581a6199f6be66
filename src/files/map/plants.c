// A map's plants: dots where they can be told apart, and otherwise a wash that shows their density.
#include "map/sample.h"

#include "base/maths.h"

#include <stdlib.h>

#define LEAST_DOT_GAP 2.5  // pixels between neighbours
#define WASH_OPACITY 0.75f // at the most

typedef struct wash_pixel {
  float r, g, b; // each times the weight
  float weight;  // 1 is a species' forecast density
} wash_pixel;

// Only the topmost dot's colour is kept, so that the order of the plants does not matter.
typedef struct dot_pixel {
  uint32_t key;
  uint8_t cover, core; // of the whole dot, and of the part inside its rim
} dot_pixel;

typedef struct plotter {
  const fol_sheet *sheet;
  fol_forecast *forecasts;
  wash_pixel *wash;
  dot_pixel *dots;
} plotter;

// Plants to a pixel, where the species grows.
static double measure_crowding(const plotter *self, size_t key) {
  return self->forecasts[key].density * pow(self->sheet->view->metres_per_pixel, 2);
}

// SIZE_MAX if it is off the map.
static size_t find_pixel(const fol_sheet *sheet, int column, int row) {
  if (column < 0 || row < 0 || column >= sheet->width || row >= sheet->height) return SIZE_MAX;
  return (size_t)row * (size_t)sheet->width + (size_t)column;
}

// A rarer species lies on top of one that is more crowded.
static void add_dot(const plotter *self, uint32_t key, double x, double y, double radius) {
  double core_radius = radius < 2 ? radius : radius - 0.8;
  for (int row = (int)(y - radius - 0.5); row < y + radius + 0.5; row++)
    for (int column = (int)(x - radius - 0.5); column < x + radius + 0.5; column++) {
      size_t at = find_pixel(self->sheet, column, row);
      uint8_t cover = (uint8_t)(255 * fol_disc_cover(x, y, radius, column, row));
      if (at == SIZE_MAX || !cover) continue;
      dot_pixel *held = &self->dots[at];
      bool rarer = self->forecasts[key].density < self->forecasts[held->key].density;
      bool commoner = self->forecasts[key].density > self->forecasts[held->key].density;
      if (commoner ? held->cover < 128 && cover > held->cover
                   : cover > held->cover || (rarer && cover >= 128))
        *held = (dot_pixel){key, cover,
                            (uint8_t)(255 * fol_disc_cover(x, y, core_radius, column, row))};
    }
}

static void add_wash(const plotter *self, fol_rgb color, double x, double y, float weight) {
  size_t at = find_pixel(self->sheet, (int)x, (int)y);
  if (at == SIZE_MAX) return;
  wash_pixel *held = &self->wash[at];
  *held = (wash_pixel){held->r + color.r * weight, held->g + color.g * weight,
                       held->b + color.b * weight, held->weight + weight};
}

static bool plot_batch(void *context, const fol_batch *batch) {
  const plotter *self = context;
  const fol_plan_view *view = self->sheet->view;
  uint32_t index = 0;
  while (view->keys[index].species.value != batch->plants[0].species.value) index++;
  fol_map_key *key = &view->keys[index];
  key->count += batch->count;
  double crowding = measure_crowding(self, index);
  double radius = FOL_CLAMP(0.27 / sqrt(crowding), 0.8, 2 + 1.5 * self->sheet->zoom);
  for (size_t i = 0; i < batch->count; i++) {
    double x = fol_column_at(view, batch->plants[i].position[0]);
    double y = fol_row_at(view, batch->plants[i].position[2]);
    if (key->as_dots)
      add_dot(self, index, x, y, radius);
    else
      add_wash(self, fol_rgb_of(key->color), x, y,
               (float)(1 / (crowding * fol_sampled_share(&self->forecasts[index]))));
  }
  return true;
}

// Blurred a little, since a pixel holds too few plants to give their density.
static void paint_wash(const plotter *self, int column, int row) {
  wash_pixel sum = {0};
  for (int i = 0; i < 9; i++) {
    size_t at = find_pixel(self->sheet, column + i % 3 - 1, row + i / 3 - 1);
    if (at == SIZE_MAX) continue;
    wash_pixel near = self->wash[at];
    sum = (wash_pixel){sum.r + near.r, sum.g + near.g, sum.b + near.b, sum.weight + near.weight};
  }
  if (sum.weight == 0) return;
  fol_rgb mean = {sum.r / sum.weight, sum.g / sum.weight, sum.b / sum.weight};
  // Past that density it darkens ever more slowly, so that the ground's shading always shows.
  float opacity = WASH_OPACITY * (1 - expf(-1.4f * sum.weight / 9));
  fol_blend_pixel(&self->sheet->view->image, column, row, mean, opacity);
}

static void paint(const plotter *self) {
  const fol_sheet *sheet = self->sheet;
  for (int row = 0; row < sheet->height; row++)
    for (int column = 0; column < sheet->width; column++) {
      paint_wash(self, column, row);
      dot_pixel dot = self->dots[find_pixel(sheet, column, row)];
      if (!dot.cover) continue;
      fol_rgb color = fol_rgb_of(sheet->view->keys[dot.key].color);
      color = fol_mix_rgb(color, FOL_INK, 0.55f * (1 - (float)dot.core / (float)dot.cover));
      fol_blend_pixel(&sheet->view->image, column, row, color, (float)dot.cover / 255);
    }
}

static bool plot(plotter *self, fol_error *error) {
  fol_plan_view *view = self->sheet->view;
  fol_forecast_plants(self->sheet, self->forecasts);
  for (size_t i = 0; i < view->key_count; i++) {
    view->keys[i].estimated = fol_sampled_share(&self->forecasts[i]) < 1;
    view->keys[i].as_dots = measure_crowding(self, i) * LEAST_DOT_GAP * LEAST_DOT_GAP <= 1;
  }
  fol_scatter_def def = fol_default_scatter();
  def.region = view->region;
  def.deliver = plot_batch;
  def.context = self;
  if (!fol_scatter_sample(self->sheet, self->forecasts, &def, error)) return false;
  for (size_t i = 0; i < view->key_count; i++)
    view->keys[i].count =
        (uint64_t)round((double)view->keys[i].count / fol_sampled_share(&self->forecasts[i]));
  paint(self);
  return true;
}

bool fol_draw_plants(const fol_sheet *sheet, fol_error *error) {
  size_t pixels = (size_t)sheet->width * (size_t)sheet->height;
  plotter self = {sheet, calloc(sheet->view->key_count + 1, sizeof(fol_forecast)),
                  calloc(pixels, sizeof(wash_pixel)), calloc(pixels, sizeof(dot_pixel))};
  bool ok = self.forecasts && self.wash && self.dots ? plot(&self, error) : fol_fail_memory(error);
  free(self.forecasts);
  free(self.wash);
  free(self.dots);
  return ok;
}
