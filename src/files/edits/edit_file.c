// The edit file: a header, the core's packed edits in a zstd frame, and a checksum of both.
#include "foliage/files.h"

#include "base/error.h"
#include "disk/input.h"
#include "disk/output.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#define MAGIC "\211FOLEDIT"
#define VERSION 1u
#define COMPRESSION_LEVEL 3

// As it is stored, with little-endian numbers.
typedef struct header {
  char magic[8];
  uint32_t version;
  uint32_t payload_size;
  uint32_t frame_size;
} header;

_Static_assert(sizeof(header) == 20, "the header has no padding");

#define FRAMING (sizeof(header) + sizeof(uint64_t))

static uint64_t get_checksum(const void *bytes, size_t size) {
  return htole64(XXH3_64bits(bytes, size));
}

static bool check_payload_size(size_t size, fol_error *error) {
  return size <= FOL_MAX_EDIT_BYTES ||
         fol_fail(error, FOL_OVER_LIMIT, NULL, "%zu bytes of edits is over the limit of %u", size,
                  FOL_MAX_EDIT_BYTES);
}

static bool fail_as_world(const fol_world *world, fol_error *error) {
  *error = *fol_last_error(world);
  return false;
}

bool fol_save_edits_to_memory(fol_world *world, void **bytes, size_t *size, fol_error *error) {
  const void *payload;
  size_t payload_size;
  if (!fol_pack_edits(world, &payload, &payload_size)) return fail_as_world(world, error);
  if (!check_payload_size(payload_size, error)) return false;
  size_t room = ZSTD_compressBound(payload_size);
  char *file = malloc(FRAMING + room);
  if (!file) return fol_fail_memory(error);
  size_t frame_size =
      ZSTD_compress(file + sizeof(header), room, payload, payload_size, COMPRESSION_LEVEL);
  if (ZSTD_isError(frame_size)) { // with room for the worst case, only memory can fail it
    free(file);
    return fol_fail_memory(error);
  }
  header start = {MAGIC, htole32(VERSION), htole32((uint32_t)payload_size),
                  htole32((uint32_t)frame_size)};
  memcpy(file, &start, sizeof start);
  uint64_t checksum = get_checksum(file, sizeof start + frame_size);
  memcpy(file + sizeof start + frame_size, &checksum, sizeof checksum);
  *bytes = file;
  *size = FRAMING + frame_size;
  return true;
}

// The version comes before the checksum, which a newer format may compute otherwise.
static bool check_framing(const char *file, size_t size, header *start, fol_error *error) {
  if (size >= sizeof start->magic && memcmp(file, MAGIC, sizeof start->magic) != 0)
    return fol_fail(error, FOL_INVALID, NULL, "this is not an edit file, or its start is damaged");
  if (size < FRAMING)
    return fol_fail(error, FOL_INVALID, NULL, "the edits are cut short, at %zu bytes", size);
  memcpy(start, file, sizeof *start);
  uint32_t version = le32toh(start->version);
  if (version > VERSION)
    return fol_fail(error, FOL_INVALID, NULL,
                    "the edits are in format %u, and this Foliage reads up to %u; use a newer one",
                    version, VERSION);
  uint64_t expected = (uint64_t)le32toh(start->frame_size) + FRAMING;
  if (size != expected)
    return fol_fail(error, FOL_INVALID, NULL,
                    "the edits are %s: there are %zu bytes, where the header says %" PRIu64,
                    size < expected ? "cut short" : "damaged", size, expected);
  uint64_t checksum = get_checksum(file, size - sizeof checksum);
  return (version && memcmp(&checksum, file + size - sizeof checksum, sizeof checksum) == 0) ||
         fol_fail(error, FOL_INVALID, NULL, "the edits are damaged: their checksum does not match");
}

bool fol_load_edits_from_memory(fol_world *world, const void *bytes, size_t size,
                                fol_error *error) {
  header start;
  if (!check_framing(bytes, size, &start, error)) return false;
  size_t payload_size = le32toh(start.payload_size);
  if (!check_payload_size(payload_size, error)) return false;
  void *payload = malloc(payload_size + 1);
  if (!payload) return fol_fail_memory(error);
  size_t found =
      ZSTD_decompress(payload, payload_size, (const char *)bytes + sizeof start, size - FRAMING);
  bool ok = found == payload_size
                ? fol_unpack_edits(world, payload, payload_size) || fail_as_world(world, error)
                : fol_fail(error, FOL_INVALID, NULL, "the edits cannot be unpacked: %s",
                           ZSTD_isError(found) ? ZSTD_getErrorName(found) : "some are missing");
  free(payload);
  return ok;
}

bool fol_save_edits(fol_world *world, const char *path, fol_error *error) {
  void *bytes;
  size_t size;
  if (!fol_save_edits_to_memory(world, &bytes, &size, error)) return fol_blame_file(error, path);
  fol_output output;
  bool ok = fol_open_output(&output, path, error);
  if (ok) {
    output.durable = true;
    ok = fol_close_output(&output, fol_write_output(&output, bytes, size), error);
  }
  free(bytes);
  return ok;
}

bool fol_load_edits(fol_world *world, const char *path, fol_error *error) {
  fol_bytes file;
  if (!fol_read_bytes(path, FRAMING + ZSTD_compressBound(FOL_MAX_EDIT_BYTES), &file, error))
    return false;
  bool ok = fol_load_edits_from_memory(world, file.data, file.size, error);
  free(file.data);
  return ok || fol_blame_file(error, path);
}
