// Files of nothing but samples: .raw, .r8, .r16 and .r32, and SRTM's .hgt.
#include "raster/raster.h"

#include "base/error.h"
#include "base/maths.h"
#include "disk/input.h"
#include "raster/epsg.h"
#include "raster/samples.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>

#define CHUNK_SAMPLES 16384

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "only big-endian samples are swapped");

const char *const fol_sample_type_names[] = {"auto", "uint8", "uint16", "int16", "float32", NULL};
const char *const fol_byte_order_names[] = {"auto", "little", "big", NULL};

static const fol_sample_layout layouts[] = {[FOL_UINT8] = {FOL_UNSIGNED, 8, 1, 0},
                                            [FOL_UINT16] = {FOL_UNSIGNED, 16, 1, 0},
                                            [FOL_INT16] = {FOL_SIGNED, 16, 1, 0},
                                            [FOL_FLOAT32] = {FOL_FLOATING, 32, 1, 0}};

// How much the first and the last bytes change from each sample to the next.
typedef struct roughness {
  uint64_t first, last;
} roughness;

static inline void add_roughness(const uint8_t *bytes, size_t count, size_t size, roughness *sum) {
  uint32_t first = 0, last = 0; // of one chunk
  for (size_t i = 1; i < count; i++) {
    first += (uint32_t)abs(bytes[i * size] - bytes[(i - 1) * size]);
    last += (uint32_t)abs(bytes[(i + 1) * size - 1] - bytes[i * size - 1]);
  }
  sum->first += first;
  sum->last += last;
}

static void swap_bytes(uint8_t *bytes, size_t count, size_t size) {
  for (uint8_t *at = bytes; at < bytes + count * size; at += size)
    for (size_t i = 0; i < size / 2; i++) {
      uint8_t kept = at[i];
      at[i] = at[size - 1 - i];
      at[size - 1 - i] = kept;
    }
}

// Ground changes least in its top byte. Floats that are whole numbers turn into subnormals.
static bool is_swapped(roughness sum, const fol_raster *raster) {
  size_t count = fol_count_samples(raster), subnormal = 0;
  for (size_t i = 0; raster->full_scale == 1 && i < count; i++)
    subnormal += raster->values[i] != 0 && fabsf(raster->values[i]) < FLT_MIN;
  return 2 * subnormal > count ||
         (count >= 256 && sum.first > 0 && sum.last > 8 * sum.first && sum.last > count);
}

static bool read_samples(FILE *file, fol_sample_type type, fol_byte_order order, fol_raster *raster,
                         fol_error *error) {
  uint8_t bytes[CHUNK_SAMPLES * sizeof(float)];
  size_t size = layouts[type].bits / 8, total = fol_count_samples(raster);
  roughness sum = {0};
  raster->full_scale = fol_get_full_scale(layouts[type]);
  for (size_t done = 0; done < total; done += CHUNK_SAMPLES) {
    size_t count = FOL_MIN(total - done, CHUNK_SAMPLES);
    if (fread(bytes, size, count, file) != count)
      return fol_fail(error, FOL_SYSTEM, NULL, "it could not be read to its end");
    // With its size a constant, the loop is done in vectors. Single bytes have no order.
    if (order == FOL_USUAL_ORDER && size == 2) add_roughness(bytes, count, 2, &sum);
    if (order == FOL_USUAL_ORDER && size == 4) add_roughness(bytes, count, 4, &sum);
    if (order == FOL_BIG_ENDIAN) swap_bytes(bytes, count, size);
    fol_convert_samples(layouts[type], bytes, count, raster->values + done);
  }
  return order != FOL_USUAL_ORDER || !is_swapped(sum, raster) ||
         fol_fail(error, FOL_INVALID, "byte_order",
                  "it is noise as little-endian samples but smooth as big-endian ones; add "
                  "\"byte_order: big\", or \"byte_order: little\" to insist");
}

static size_t get_side(size_t count) { return (size_t)sqrt((double)count); }

static bool is_square(size_t bytes, size_t size) {
  return get_side(bytes / size) * get_side(bytes / size) * size == bytes;
}

static bool refuse_size(size_t bytes, fol_sample_type type, fol_error *error) {
  size_t size = layouts[type].bits / 8, side = get_side(bytes / size);
  const char *hint = "";
  if (bytes && is_square(bytes, 2)) hint = ". It would be a square of uint16";
  if (bytes && is_square(bytes, 1)) hint = ". It would be a square of uint8";
  if (bytes && is_square(bytes, 4)) hint = ". It would be a square of uint8 or of float32";
  return fol_fail(error, FOL_INVALID, "size",
                  "%zu bytes is no square of %s samples: %zu × %zu takes %zu, and %zu × %zu takes "
                  "%zu. Give \"size: [columns, rows]\", \"header: BYTES\" to skip, or "
                  "\"sample_type\"%s",
                  bytes, fol_sample_type_names[type], side, side, side * side * size, side + 1,
                  side + 1, (side + 1) * (side + 1) * size, hint);
}

static fol_sample_type choose_type(const fol_raster_source *source) {
  if (source->def->sample_type) return source->def->sample_type;
  if (fol_has_extension(source->path, ".r8")) return FOL_UINT8;
  return fol_has_extension(source->path, ".r32") ? FOL_FLOAT32 : FOL_UINT16;
}

bool fol_read_raw(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  const fol_raster_def *def = source->def;
  fol_sample_type type = choose_type(source);
  if (!fol_find_band(def->channel, 1, &(uint32_t){0}, error)) return false;
  if (def->header > source->size || fseek(source->file, def->header, SEEK_SET) != 0)
    return fol_fail(error, FOL_INVALID, "header", "header is %u bytes, but the file has only %zu",
                    def->header, source->size);
  size_t bytes = source->size - def->header, size = layouts[type].bits / 8;
  if (!def->size[0] && !is_square(bytes, size)) return refuse_size(bytes, type, error);
  size_t width = def->size[0] ? def->size[0] : get_side(bytes / size);
  size_t height = def->size[0] ? def->size[1] : width;
  if (!fol_check_raster_size(width, height, error)) return false;
  if (width * height * size != bytes)
    return fol_fail(error, FOL_INVALID, "size",
                    "%zu × %zu samples of %s take %zu bytes, but it has %zu after a header of %u. "
                    "Check \"size\", \"header\" and \"sample_type\"",
                    width, height, fol_sample_type_names[type], width * height * size, bytes,
                    def->header);
  return fol_allocate_raster(raster, width, height, error) &&
         read_samples(source->file, type, def->byte_order, raster, error);
}

// Reads such as "N42", and returns what follows it, or null.
static const char *read_angle(const char *text, const char *signs, size_t digits, double *angle) {
  const char *sign = text && *text ? strchr(signs, toupper((unsigned char)*text)) : NULL;
  if (!sign || strspn(text + 1, "0123456789") != digits) return NULL;
  *angle = (double)strtol(text + 1, NULL, 10) * (sign == signs ? 1 : -1);
  return text + 1 + digits;
}

static bool find_corner(const char *path, double corner[2]) {
  const char *slash = strrchr(path, '/');
  for (const char *at = slash ? slash + 1 : path; *at; at++)
    if (read_angle(read_angle(at, "NS", 2, &corner[1]), "EW", 3, &corner[0])) return true;
  return false;
}

// A tile spans one degree, with samples on all four edges. Some beyond 50° have half the columns.
bool fol_read_hgt(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  size_t height = get_side(source->size / 2), width = height;
  if (source->size == (size_t)1801 * 3601 * 2) {
    width = 1801;
    height = 3601;
  }
  if (width < 2 || width * height * 2 != source->size)
    return fol_fail(error, FOL_INVALID, NULL,
                    "%zu bytes is no SRTM tile: 1201 × 1201 takes 2884802, and 3601 × 3601 takes "
                    "25934402",
                    source->size);
  double corner[2];
  if (!find_corner(source->path, corner))
    return fol_fail(error, FOL_INVALID, NULL,
                    "the size of its cells depends on its latitude, so its name must hold its "
                    "south-west corner, as N42E001.hgt does");
  if (!fol_find_band(source->def->channel, 1, &(uint32_t){0}, error) ||
      !fol_allocate_raster(raster, width, height, error) ||
      !read_samples(source->file, FOL_INT16, FOL_BIG_ENDIAN, raster, error))
    return false;
  fol_make_holes(raster, INT16_MIN);
  raster->unit = 1;
  raster->place = (fol_map_place){.known = true,
                                  .origin = {corner[0], corner[1] + 1},
                                  .column_step = {1 / ((double)width - 1), 0},
                                  .row_step = {0, -1 / ((double)height - 1)},
                                  .kind = FOL_DEGREES_MAP,
                                  .epsg = FOL_EPSG_WGS_84,
                                  .system = "EPSG:4326"};
  return true;
}
