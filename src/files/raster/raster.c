// Choosing a raster's reader, and finishing what it read.
#include "raster/raster.h"

#include "base/error.h"
#include "base/memory.h"
#include "builtin/builtin.h"
#include "disk/input.h"
#include "raster/place.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *extension;
  fol_raster_reader *read;
} formats[] = {
    {".png", fol_read_png_band},      {".tif", fol_read_tiff_band},
    {".tiff", fol_read_tiff_band},    {".exr", fol_read_exr},
    {".asc", fol_read_asc},           {".hgt", fol_read_hgt},
    {".raw", fol_read_raw},           {".r8", fol_read_raw},
    {".r16", fol_read_raw},           {".r32", fol_read_raw},
    {".jpg", fol_read_picture_band},  {".jpeg", fol_read_picture_band},
    {".webp", fol_read_picture_band},
};

static fol_raster_reader *find_reader(const char *path) {
  for (size_t i = 0; i < FOL_COUNT_OF(formats); i++)
    if (fol_has_extension(path, formats[i].extension)) return formats[i].read;
  return NULL;
}

bool fol_is_raster(const char *path) {
  return find_reader(path) || strcmp(path, "builtin:valley") == 0;
}

bool fol_check_raster_size(uint64_t width, uint64_t height, fol_error *error) {
  if (!width || !height) return fol_fail(error, FOL_INVALID, NULL, "it has no samples");
  return width <= FOL_MAX_SAMPLES / height ||
         fol_fail(error, FOL_OVER_LIMIT, NULL,
                  "%" PRIu64 " × %" PRIu64 " samples is over the limit of %u", width, height,
                  FOL_MAX_SAMPLES);
}

bool fol_allocate_raster(fol_raster *raster, uint64_t width, uint64_t height, fol_error *error) {
  if (!fol_check_raster_size(width, height, error)) return false;
  raster->width = (uint32_t)width;
  raster->height = (uint32_t)height;
  // Faulting in small pages takes longer than reading a raw file does.
  size_t size = fol_count_samples(raster) * sizeof(float), page = FOL_HUGE_PAGE;
  raster->values =
      size < 2 * page
          ? malloc(size)
          : fol_system_allocator().allocate(NULL, (size + page - 1) / page * page, page);
  return raster->values || fol_fail_memory(error);
}

bool fol_find_band(fol_channel channel, uint32_t band_count, uint32_t *index, fol_error *error) {
  bool alpha = channel.named && channel.number == 3;
  *index = channel.named && band_count <= 2 ? alpha : channel.number;
  if (*index < band_count) return true;
  if (alpha) return fol_fail(error, FOL_INVALID, "channel", "it has no alpha channel");
  return fol_fail(error, FOL_INVALID, "channel", "it has no channel %u, only %u", *index + 1,
                  band_count);
}

static bool check_def(fol_raster_reader *read, const fol_raster_def *def, fol_error *error) {
  if (!read)
    return fol_fail(error, FOL_INVALID, NULL,
                    "this kind of raster cannot be read; use " FOL_RASTER_EXTENSIONS);
  if (read != fol_read_raw && (def->size[0] || def->header || def->sample_type || def->byte_order))
    return fol_fail(error, FOL_INVALID, NULL,
                    "size, header, sample_type and byte_order are only for raw files");
  if (fol_is_packed(def->encoding) && def->channel.number)
    return fol_fail(error, FOL_INVALID, "channel", "%s takes all three colours, not one channel",
                    fol_encoding_names[def->encoding]);
  return true;
}

static bool finish(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  const fol_raster_def *def = source->def;
  if (def->has_no_data) fol_make_holes(raster, (float)def->no_data);
  if (!fol_decode_raster(def->encoding, raster, error) || !fol_find_voids(raster, error) ||
      (source->file && !fol_read_sidecars(source->path, &raster->place, &raster->unit, error)))
    return false;
  fol_turn_north_first(raster);
  if (def->flip) fol_mirror_raster(raster, false, true);
  return fol_measure_cells(raster, error);
}

static bool read_builtin(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  fol_heightfield_def made = {0};
  if (!fol_builtin_terrain(fol_builtin_name(source->path), &made, error)) return false;
  *raster = (fol_raster){.values = (float *)made.heights,
                         .width = made.columns,
                         .height = made.rows,
                         .cell_size = {made.cell_size[0], made.cell_size[1]},
                         .bands = 1,
                         .full_scale = 1,
                         .unit = 1};
  return fol_find_band(source->def->channel, 1, &(uint32_t){0}, error);
}

bool fol_read_raster_as(const char *path, const fol_raster_def *def, fol_raster *raster,
                        fol_error *error) {
  *raster = (fol_raster){.bands = 1, .full_scale = 1};
  fol_raster_source source = {.path = path, .def = def};
  bool builtin = fol_builtin_name(path);
  if (!builtin && !(source.file = fol_open_input(path, &source.size, error))) return false;
  fol_raster_reader *read = builtin ? read_builtin : find_reader(path);
  bool ok = check_def(read, def, error) && read(&source, raster, error) &&
            (!fol_is_packed(def->encoding) || fol_check_packed(raster->bands, 8, error)) &&
            finish(&source, raster, error);
  if (source.file) fclose(source.file);
  if (!ok) fol_free_raster(raster);
  return ok || fol_blame_file(error, path);
}

bool fol_read_raster(const char *path, fol_raster *raster, fol_error *error) {
  return fol_read_raster_as(path, &(fol_raster_def){0}, raster, error);
}

void fol_free_raster(fol_raster *raster) {
  free(raster->values);
  *raster = (fol_raster){0};
}
