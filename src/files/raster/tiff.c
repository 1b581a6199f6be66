// One band of a TIFF, from strips or tiles of integers or floats; or all of its colours.
#include "raster/raster.h"

#include "base/error.h"
#include "base/maths.h"
#include "raster/geotiff.h"
#include "raster/place.h"
#include "raster/samples.h"

#include <stdlib.h>

#define MAX_BLOCK_BYTES ((tmsize_t)FOL_MAX_SAMPLES * 8)
#define MAX_DIRECTORIES 64 // that are searched for a mask

typedef struct reader {
  TIFF *tiff;
  char complaint[256]; // libtiff's latest error
  // How the band that is being read is stored. A block is a strip or a tile.
  uint32_t block_width, block_height;
  uint16_t plane;
  fol_sample_layout layout;
  fol_sample_meaning meaning;
  bool is_coverage; // the band holds no values, but is 0 wherever there is a hole
  char *block;
  float *line;
} reader;

// Returning 1 keeps a message from libtiff's own handlers, which print it.
__attribute__((format(printf, 4, 0))) static int
keep_message(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments) {
  (void)tiff, (void)module;
  reader *from = context;
  if (from) vsnprintf(from->complaint, sizeof from->complaint, format, arguments);
  return 1;
}

static bool fail_damaged(const reader *from, fol_error *error) {
  return fol_fail(error, FOL_INVALID, NULL, "cannot be read as a TIFF: %s",
                  from->complaint[0] ? from->complaint : "it is cut short or damaged");
}

static uint16_t get_short(TIFF *tiff, uint32_t tag) {
  uint16_t value = 0;
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

static uint32_t get_long(TIFF *tiff, uint32_t tag) {
  uint32_t value = 0;
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

static bool open_tiff(FILE *file, reader *from, fol_error *error) {
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  if (!options) return fol_fail_memory(error);
  TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, from);
  TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, NULL);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_BLOCK_BYTES);
  // Not mapped ("m"): a file that another program shortens meanwhile would raise SIGBUS.
  from->tiff = TIFFFdOpenExt(fileno(file), "the file", "rm", options);
  TIFFOpenOptionsFree(options);
  return from->tiff || fail_damaged(from, error);
}

static bool choose_band(reader *from, uint32_t band, fol_error *error) {
  TIFF *tiff = from->tiff;
  uint16_t format = get_short(tiff, TIFFTAG_SAMPLEFORMAT);
  uint16_t bits = get_short(tiff, TIFFTAG_BITSPERSAMPLE);
  static const fol_number_kind kinds[] = {[SAMPLEFORMAT_UINT] = FOL_UNSIGNED,
                                          [SAMPLEFORMAT_INT] = FOL_SIGNED,
                                          [SAMPLEFORMAT_IEEEFP] = FOL_FLOATING};
  if (format > SAMPLEFORMAT_IEEEFP || !fol_can_convert(kinds[format], bits))
    return fol_fail(error, FOL_INVALID, NULL,
                    "%u-bit samples of format %u cannot be read; use integers or floats of 8, 16, "
                    "32 or 64 bits",
                    bits, format);
  bool interleaved = get_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  bool tiled = TIFFIsTiled(tiff);
  from->block_width = get_long(tiff, tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH);
  from->block_height = get_long(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
  from->plane = interleaved ? 0 : (uint16_t)band;
  from->layout = (fol_sample_layout){kinds[format], bits,
                                     interleaved ? get_short(tiff, TIFFTAG_SAMPLESPERPIXEL) : 1,
                                     interleaved ? band : 0};
  return true;
}

// A null `samples` is a line of a block that a sparse file leaves out.
static void convert_line(const reader *from, const char *samples, uint32_t count, float *out) {
  if (samples)
    fol_convert_samples(from->layout, samples, count, from->is_coverage ? from->line : out);
  if (from->is_coverage || !samples) {
    for (uint32_t i = 0; i < count; i++)
      if (!samples || from->line[i] == 0) out[i] = NAN;
    return;
  }
  // Compared as floats, because writers print the no-data value with too few or too many digits.
  // A half holds only a value next to it.
  bool half = from->layout.kind == FOL_FLOATING && from->layout.bits == 16;
  float no_data = (float)from->meaning.no_data, slack = half ? fabsf(no_data) / 1024 : 0;
  double scale = from->meaning.scale, offset = from->meaning.offset;
  for (uint32_t i = 0; i < count; i++) out[i] = fabsf(out[i] - no_data) <= slack ? NAN : out[i];
  if (scale == 1 && offset == 0) return;
  for (uint32_t i = 0; i < count; i++) out[i] = (float)(out[i] * scale + offset);
}

static bool read_block(const reader *from, uint32_t x, uint32_t y, tmsize_t size,
                       fol_raster *raster) {
  TIFF *tiff = from->tiff;
  uint32_t columns = FOL_MIN(from->block_width, raster->width - x);
  uint32_t rows = FOL_MIN(from->block_height, raster->height - y);
  size_t line_bytes = ((size_t)from->block_width * from->layout.bands * from->layout.bits + 7) / 8;
  bool tiled = TIFFIsTiled(tiff);
  uint16_t plane = from->plane;
  uint32_t index = tiled ? TIFFComputeTile(tiff, x, y, 0, plane) : TIFFComputeStrip(tiff, y, plane);
  int unknown = 0;
  bool stored = TIFFGetStrileByteCountWithErr(tiff, index, &unknown) != 0 || unknown;
  if (stored && (tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                    tiff, index, from->block, size) < (tmsize_t)(rows * line_bytes))
    return false;
  // A sparse file with no no-data value leaves out its blocks of zeros.
  bool zeros = !stored && !from->is_coverage && isnan(from->meaning.no_data) &&
               from->layout.kind != FOL_FLOATING;
  if (zeros) memset(from->block, 0, (size_t)size);
  for (size_t i = 0; i < rows; i++)
    convert_line(from, stored || zeros ? from->block + i * line_bytes : NULL, columns,
                 raster->values + (y + i) * raster->width + x);
  return true;
}

static bool read_blocks(reader *from, fol_raster *raster, fol_error *error) {
  tmsize_t size = TIFFIsTiled(from->tiff) ? TIFFTileSize(from->tiff) : TIFFStripSize(from->tiff);
  if (size <= 0 || size > MAX_BLOCK_BYTES || !from->block_width || !from->block_height)
    return fail_damaged(from, error);
  from->block = calloc((size_t)size, 1);
  from->line = calloc(raster->width, sizeof(float));
  bool ok = (from->block && from->line) || fol_fail_memory(error);
  for (uint64_t y = 0; ok && y < raster->height; y += from->block_height)
    for (uint64_t x = 0; ok && x < raster->width; x += from->block_width)
      ok = read_block(from, (uint32_t)x, (uint32_t)y, size, raster) || fail_damaged(from, error);
  free(from->block);
  free(from->line);
  return ok;
}

static bool has_alpha(TIFF *tiff) {
  uint16_t count = 0, *kinds = NULL;
  return TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count &&
         kinds[count - 1] != EXTRASAMPLE_UNSPECIFIED;
}

// GDAL can mark a map's holes in an alpha band beside its one band, or in a mask further on.
static bool read_coverage(reader *from, fol_raster *raster, fol_error *error) {
  TIFF *tiff = from->tiff;
  bool alpha = raster->place.known && raster->bands == 2 && has_alpha(tiff), mask = false;
  for (int i = 0; !alpha && !mask && i < MAX_DIRECTORIES && TIFFReadDirectory(tiff); i++)
    mask = get_long(tiff, TIFFTAG_SUBFILETYPE) == FILETYPE_MASK &&
           get_long(tiff, TIFFTAG_IMAGEWIDTH) == raster->width &&
           get_long(tiff, TIFFTAG_IMAGELENGTH) == raster->height;
  from->is_coverage = true;
  return (!alpha && !mask) || (choose_band(from, alpha, error) && read_blocks(from, raster, error));
}

static bool check_colors(TIFF *tiff, fol_channel channel, fol_error *error) {
  uint16_t colors = get_short(tiff, TIFFTAG_PHOTOMETRIC);
  if (colors == PHOTOMETRIC_YCBCR && get_short(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
      TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
    return true;
  if (colors > PHOTOMETRIC_MASK)
    return fol_fail(error, FOL_INVALID, NULL,
                    "it holds CMYK, YCbCr or Lab colours; save it as grey or RGB");
  return colors != PHOTOMETRIC_PALETTE || channel.as_classes ||
         fol_fail(error, FOL_INVALID, NULL,
                  "it holds a palette's indices, which only a mask's classes can match");
}

// Turns a TIFF with no place on a map to look as an image viewer shows it.
static bool present(uint16_t orientation, bool negative, fol_raster *raster, fol_error *error) {
  if (orientation > ORIENTATION_BOTLEFT)
    return fol_fail(error, FOL_INVALID, NULL, "it is stored on its side; save it upright");
  fol_mirror_raster(raster,
                    orientation == ORIENTATION_TOPRIGHT || orientation == ORIENTATION_BOTRIGHT,
                    orientation >= ORIENTATION_BOTRIGHT);
  for (size_t i = 0; negative && i < fol_count_samples(raster); i++)
    raster->values[i] = (float)(raster->full_scale - raster->values[i]);
  return true;
}

static bool read_band(reader *from, fol_channel channel, fol_raster *raster, fol_error *error) {
  TIFF *tiff = from->tiff;
  uint16_t colors = PHOTOMETRIC_MINISBLACK, orientation = get_short(tiff, TIFFTAG_ORIENTATION);
  TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &colors);
  uint32_t band;
  raster->bands = get_short(tiff, TIFFTAG_SAMPLESPERPIXEL);
  if (!check_colors(tiff, channel, error) || !fol_find_band(channel, raster->bands, &band, error) ||
      !choose_band(from, band, error) || !fol_read_tiff_place(tiff, &raster->place, error) ||
      !fol_allocate_raster(raster, get_long(tiff, TIFFTAG_IMAGEWIDTH),
                           get_long(tiff, TIFFTAG_IMAGELENGTH), error))
    return false;
  from->meaning = fol_read_sample_meaning(tiff, &raster->place, band);
  raster->paletted = colors == PHOTOMETRIC_PALETTE;
  raster->calibrated = from->meaning.scale != 1 || from->meaning.offset != 0;
  raster->full_scale = fol_get_full_scale(from->layout);
  // Small unsigned samples are shades, as a PNG's are, unless they are one band of a map.
  bool mapped = raster->place.column_step[0] != 0 || raster->place.column_step[1] != 0;
  bool picture = from->layout.kind == FOL_UNSIGNED && from->layout.bits <= 16 &&
                 !raster->calibrated && (!mapped || colors == PHOTOMETRIC_RGB);
  raster->unit = picture ? 0 : from->meaning.unit;
  bool negative = picture && band == 0 && colors == PHOTOMETRIC_MINISWHITE;
  return read_blocks(from, raster, error) && (band || read_coverage(from, raster, error)) &&
         (mapped || present(orientation, negative, raster, error));
}

static bool read_picture(reader *from, fol_image *image, fol_map_place *place, fol_error *error) {
  uint32_t width = get_long(from->tiff, TIFFTAG_IMAGEWIDTH);
  uint32_t height = get_long(from->tiff, TIFFTAG_IMAGELENGTH);
  if (!width || !height || FOL_MAX(width, height) > FOL_MAX_IMAGE_SIZE)
    return fol_fail(error, FOL_OVER_LIMIT, NULL,
                    "%u × %u pixels is outside the limit of %u each way", width, height,
                    FOL_MAX_IMAGE_SIZE);
  if (!fol_read_tiff_place(from->tiff, place, error)) return false;
  uint32_t *pixels = malloc((size_t)width * height * sizeof *pixels);
  if (!pixels) return fol_fail_memory(error);
  // Each pixel is a word with red lowest, which is RGBA in bytes on a little-endian machine.
  if (TIFFReadRGBAImageOriented(from->tiff, width, height, pixels, ORIENTATION_TOPLEFT, 1)) {
    *image = (fol_image){(uint8_t *)pixels, width, height};
    return true;
  }
  free(pixels);
  return fail_damaged(from, error);
}

static bool read_packed(reader *from, const fol_raster_def *def, fol_raster *raster,
                        fol_error *error) {
  fol_image image = {0};
  bool rgb = get_short(from->tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_RGB;
  bool ok = fol_check_packed(rgb ? 3 : 1, get_short(from->tiff, TIFFTAG_BITSPERSAMPLE), error) &&
            read_picture(from, &image, &raster->place, error) &&
            fol_take_band(&image, def, raster, error);
  free(image.pixels);
  return ok;
}

bool fol_read_tiff_band(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  reader from = {0};
  if (!open_tiff(source->file, &from, error)) return false;
  bool ok = fol_is_packed(source->def->encoding)
                ? read_packed(&from, source->def, raster, error)
                : read_band(&from, source->def->channel, raster, error);
  TIFFCleanup(from.tiff); // TIFFClose() would close the caller's file too
  return ok;
}

bool fol_read_tiff_picture(FILE *file, fol_image *image, fol_map_place *place, fol_error *error) {
  reader from = {0};
  if (!open_tiff(file, &from, error)) return false;
  bool ok = read_picture(&from, image, place, error);
  TIFFCleanup(from.tiff);
  return ok;
}
