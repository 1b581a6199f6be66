// Pictures of 8-bit colours: whole, with their place on a map, or one channel as a raster.
#include "raster/raster.h"

#include "disk/input.h"
#include "image/image.h"
#include "raster/place.h"
#include "raster/samples.h"

#include <stdlib.h>

#define MAX_PICTURE_BYTES ((size_t)1 << 30)

bool fol_take_band(const fol_image *image, const fol_raster_def *def, fol_raster *raster,
                   fol_error *error) {
  fol_sample_layout layout = {.kind = FOL_UNSIGNED, .bits = 8, .bands = 4};
  raster->bands = 3;
  for (size_t i = 0; raster->bands == 3 && i < (size_t)image->width * image->height; i++)
    raster->bands += image->pixels[4 * i + 3] != UINT8_MAX;
  raster->full_scale = UINT8_MAX;
  if (!fol_find_band(def->channel, raster->bands, &layout.band, error) ||
      !fol_allocate_raster(raster, image->width, image->height, error))
    return false;
  if (fol_is_packed(def->encoding))
    fol_pack_colors(image->pixels, 4, fol_count_samples(raster), raster->values);
  else
    fol_convert_samples(layout, image->pixels, fol_count_samples(raster), raster->values);
  return true;
}

bool fol_read_picture_band(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  fol_bytes file = {0};
  fol_image image = {0};
  bool ok = fol_read_bytes(source->path, MAX_PICTURE_BYTES, &file, error) &&
            fol_decode_image(file.data, file.size, &image, error) &&
            fol_take_band(&image, source->def, raster, error);
  free(file.data);
  free(image.pixels);
  return ok;
}

static bool read_tiff(const char *path, fol_image *image, fol_map_place *place, fol_error *error) {
  FILE *file = fol_open_input(path, NULL, error);
  if (!file) return false;
  bool ok = fol_read_tiff_picture(file, image, place, error);
  fclose(file);
  return ok || fol_blame_file(error, path);
}

bool fol_read_picture(const char *path, fol_image *image, fol_map_place *place, fol_error *error) {
  *place = (fol_map_place){0};
  bool tiff = fol_has_extension(path, ".tif") || fol_has_extension(path, ".tiff");
  if (!(tiff ? read_tiff(path, image, place, error) : fol_read_image(path, image, error)))
    return false;
  if (!fol_is_raster(path) || fol_read_sidecars(path, place, &(double){0}, error)) return true;
  free(image->pixels);
  *image = (fol_image){0};
  return false;
}
