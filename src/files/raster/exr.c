// One channel of an OpenEXR image, from scanlines or tiles.
#include "raster/raster.h"

#include "base/error.h"
#include "base/maths.h"
#include "raster/samples.h"

#include <openexr.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define MAX_CHUNK_BYTES ((uint64_t)1 << 30)

typedef struct reader {
  const fol_raster_source *source;
  exr_context_t exr;
  char complaint[256]; // the library's first error
  const exr_attr_chlist_t *channels;
  int channel;
  fol_sample_layout layout;
  exr_decode_pipeline_t pipeline;
  void *samples; // the channel's, in one chunk
} reader;

static void keep_message(exr_const_context_t exr, exr_result_t code, const char *message) {
  (void)code;
  void *context = NULL;
  if (!exr || exr_get_user_data(exr, &context) != EXR_ERR_SUCCESS || !context) return;
  reader *from = context;
  if (!from->complaint[0]) snprintf(from->complaint, sizeof from->complaint, "%s", message);
}

static int64_t read_at(exr_const_context_t exr, void *context, void *bytes, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t complain) {
  (void)exr, (void)complain;
  return pread(fileno(((reader *)context)->source->file), bytes, size, (off_t)offset);
}

static int64_t get_size(exr_const_context_t exr, void *context) {
  (void)exr;
  return (int64_t)((reader *)context)->source->size;
}

static bool check(const reader *from, exr_result_t code, fol_error *error) {
  if (code == EXR_ERR_OUT_OF_MEMORY) return fol_fail_memory(error);
  return code == EXR_ERR_SUCCESS ||
         fol_fail(error, FOL_INVALID, NULL, "cannot be read as an EXR: %s",
                  from->complaint[0] ? from->complaint : exr_get_default_error_message(code));
}

// The place of a channel's last letter in "RGBA", where luminance counts as red; otherwise 4.
static uint32_t rank(const char *name) {
  static const char *const letters[] = {"R", "G", "B", "A", "Y"};
  const char *dot = strrchr(name, '.');
  for (uint32_t i = 0; i < 5; i++)
    if (strcasecmp(dot ? dot + 1 : name, letters[i]) == 0) return i % 4;
  return 4;
}

// The file sorts channels by name. We count those outside any layer first, in the order of RGBA.
static int compare_channels(const char *a, const char *b) {
  const char *a_dot = strrchr(a, '.'), *b_dot = strrchr(b, '.');
  size_t a_layer = a_dot ? (size_t)(a_dot - a) : 0, b_layer = b_dot ? (size_t)(b_dot - b) : 0;
  int order = strncmp(a, b, FOL_MIN(a_layer, b_layer));
  if (!order) order = (a_layer > b_layer) - (a_layer < b_layer);
  if (!order) order = (int)rank(a) - (int)rank(b);
  return order ? order : strcmp(a, b);
}

static int compare_names(const void *a, const void *b) {
  return compare_channels(*(const char *const *)a, *(const char *const *)b);
}

// By letter, r, g and b all stand for a grey image's one channel, whatever that is called.
static const char *find_name(const char **names, uint32_t count, fol_channel channel) {
  qsort(names, count, sizeof *names, compare_names);
  if (!channel.named && channel.number)
    return channel.number < count ? names[channel.number] : NULL;
  const char *grey = NULL;
  uint32_t colors = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (rank(names[i]) == channel.number) return names[i];
    if (rank(names[i]) != 3 && !colors++) grey = names[i];
  }
  if (!channel.named) return grey ? grey : names[0];
  return channel.number < 3 && colors == 1 ? grey : NULL;
}

static bool choose_channel(reader *from, fol_channel channel, fol_error *error) {
  const exr_attr_chlist_entry_t *entries = from->channels->entries;
  uint32_t count = (uint32_t)from->channels->num_channels;
  const char **names = calloc(count + 1, sizeof *names);
  if (!names) return fol_fail_memory(error);
  for (uint32_t i = 0; i < count; i++) names[i] = entries[i].name.str;
  const char *name = find_name(names, count, channel);
  free(names);
  if (!name)
    return fol_fail(error, FOL_INVALID, "channel", "it has no such channel among its %u", count);
  while (entries[from->channel].name.str != name) from->channel++;
  const exr_attr_chlist_entry_t *chosen = &entries[from->channel];
  from->layout = (fol_sample_layout){.kind = chosen->pixel_type == EXR_PIXEL_UINT ? FOL_UNSIGNED
                                                                                  : FOL_FLOATING,
                                     .bits = chosen->pixel_type == EXR_PIXEL_HALF ? 16 : 32,
                                     .bands = 1};
  for (uint32_t i = 0; i < count; i++)
    if (entries[i].x_sampling != 1 || entries[i].y_sampling != 1)
      return fol_fail(error, FOL_INVALID, NULL, "its colours are subsampled; save it as RGB");
  return true;
}

static exr_result_t decode_chunk(reader *from, const exr_chunk_info_t *chunk) {
  exr_decode_pipeline_t *pipeline = &from->pipeline;
  exr_result_t code = (pipeline->channels ? exr_decoding_update
                                          : exr_decoding_initialize)(from->exr, 0, chunk, pipeline);
  if (code != EXR_ERR_SUCCESS) return code;
  exr_coding_channel_info_t *channel = &pipeline->channels[from->channel];
  channel->decode_to_ptr = from->samples;
  channel->user_pixel_stride = (int32_t)from->layout.bits / 8;
  channel->user_line_stride = channel->user_pixel_stride * chunk->width;
  code = exr_decoding_choose_default_routines(from->exr, 0, pipeline);
  return code == EXR_ERR_SUCCESS ? exr_decoding_run(from->exr, 0, pipeline) : code;
}

// A chunk is a tile, or some whole lines. `top` is the file's number for its first line.
typedef struct chunking {
  bool tiled;
  int32_t width, height, top;
} chunking;

static exr_result_t read_chunk(reader *from, chunking chunks, uint32_t x, uint32_t y,
                               fol_raster *raster) {
  exr_chunk_info_t chunk;
  exr_result_t code = chunks.tiled
                          ? exr_read_tile_chunk_info(from->exr, 0, (int)x / chunks.width,
                                                     (int)y / chunks.height, 0, 0, &chunk)
                          : exr_read_scanline_chunk_info(from->exr, 0, chunks.top + (int)y, &chunk);
  if (code != EXR_ERR_SUCCESS) return code;
  size_t columns = FOL_MIN((uint32_t)chunks.width, raster->width - x);
  size_t rows = FOL_MIN((uint32_t)chunks.height, raster->height - y);
  // The library takes what is missing from the end of an uncompressed file for zeros.
  if ((size_t)chunk.width != columns || (size_t)chunk.height != rows || !chunk.packed_size ||
      chunk.unpacked_size > MAX_CHUNK_BYTES ||
      chunk.data_offset + chunk.packed_size > from->source->size ||
      (chunk.compression == EXR_COMPRESSION_NONE && chunk.packed_size != chunk.unpacked_size))
    return EXR_ERR_CORRUPT_CHUNK;
  code = decode_chunk(from, &chunk);
  for (size_t i = 0; code == EXR_ERR_SUCCESS && i < rows; i++)
    fol_convert_samples(from->layout, (char *)from->samples + i * columns * from->layout.bits / 8,
                        columns, raster->values + (y + i) * raster->width + x);
  return code;
}

static exr_result_t read_chunks(reader *from, chunking chunks, fol_raster *raster) {
  exr_result_t code = chunks.tiled
                          ? exr_get_tile_sizes(from->exr, 0, 0, 0, &chunks.width, &chunks.height)
                          : exr_get_scanlines_per_chunk(from->exr, 0, &chunks.height);
  if (code != EXR_ERR_SUCCESS || chunks.width < 1 || chunks.height < 1)
    return EXR_ERR_CORRUPT_CHUNK;
  from->samples = calloc((size_t)FOL_MIN((uint32_t)chunks.width, raster->width) *
                             FOL_MIN((uint32_t)chunks.height, raster->height),
                         sizeof(float));
  if (!from->samples) return EXR_ERR_OUT_OF_MEMORY;
  for (uint32_t y = 0; code == EXR_ERR_SUCCESS && y < raster->height; y += (uint32_t)chunks.height)
    for (uint32_t x = 0; code == EXR_ERR_SUCCESS && x < raster->width; x += (uint32_t)chunks.width)
      code = read_chunk(from, chunks, x, y, raster);
  free(from->samples);
  exr_decoding_destroy(from->exr, &from->pipeline);
  return code;
}

static bool read_image(reader *from, fol_raster *raster, fol_error *error) {
  exr_storage_t storage;
  exr_compression_t compression;
  exr_attr_box2i_t window;
  if (!check(from, exr_get_storage(from->exr, 0, &storage), error) ||
      !check(from, exr_get_compression(from->exr, 0, &compression), error) ||
      !check(from, exr_get_data_window(from->exr, 0, &window), error) ||
      !check(from, exr_get_channels(from->exr, 0, &from->channels), error))
    return false;
  if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
    return fol_fail(error, FOL_INVALID, NULL, "it is a deep image; save it flat");
  // OpenEXRCore 3.1 lacks them, and some later versions decode them wrongly.
  if (compression >= EXR_COMPRESSION_DWAA)
    return fol_fail(error, FOL_INVALID, NULL,
                    "DWAA and DWAB compression cannot be read; save it with ZIP or PIZ");
  if (fol_is_packed(from->source->def->encoding)) return fol_check_packed(0, 0, error);
  raster->bands = (uint32_t)from->channels->num_channels;
  if (!choose_channel(from, from->source->def->channel, error) ||
      !fol_allocate_raster(raster, (uint64_t)((int64_t)window.max.x - window.min.x + 1),
                           (uint64_t)((int64_t)window.max.y - window.min.y + 1), error))
    return false;
  raster->full_scale = fol_get_full_scale(from->layout);
  chunking chunks = {storage == EXR_STORAGE_TILED, (int32_t)raster->width, 0, window.min.y};
  return check(from, read_chunks(from, chunks, raster), error);
}

bool fol_read_exr(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  reader from = {.source = source};
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
  options.error_handler_fn = keep_message;
  options.user_data = &from;
  options.read_fn = read_at;
  options.size_fn = get_size;
  if (!check(&from, exr_start_read(&from.exr, "the file", &options), error)) return false;
  bool ok = read_image(&from, raster, error);
  exr_finish(&from.exr);
  return ok;
}
