// The options that say how to read a raster, which info and init share.
#include "raster_flags.h"

#include <string.h>

// The end of the list if the word is not in it.
static size_t find_word(const char *const *words, const char *text) {
  size_t at = 0;
  while (words[at] && strcmp(words[at], text) != 0) at++;
  return at;
}

static bool parse_encoding(const char *text, void *field) {
  size_t at = find_word(fol_encoding_names, text);
  *(fol_encoding *)field = (fol_encoding)at;
  return fol_encoding_names[at];
}

static bool parse_sample_type(const char *text, void *field) {
  size_t at = find_word(fol_sample_type_names, text);
  *(fol_sample_type *)field = (fol_sample_type)at;
  return fol_sample_type_names[at];
}

static bool parse_byte_order(const char *text, void *field) {
  size_t at = find_word(fol_byte_order_names, text);
  *(fol_byte_order *)field = (fol_byte_order)at;
  return fol_byte_order_names[at];
}

static bool parse_channel(const char *text, void *field) {
  uint32_t number = (uint32_t)find_word((const char *[]){"r", "g", "b", "a", NULL}, text);
  bool named = number < 4;
  if (!named && !parse_count(text, UINT16_MAX, &number)) return false;
  *(fol_channel *)field = (fol_channel){.number = number - !named, .named = named};
  return true;
}

static bool parse_raw_size(const char *text, void *field) {
  return parse_size(text, 1, FOL_MAX_SAMPLES, field);
}

static bool parse_header(const char *text, void *field) {
  return strcmp(text, "0") == 0 || parse_count(text, UINT32_MAX, field);
}

static bool parse_no_data(const char *text, void *field) {
  fol_raster_def *def = field;
  def->has_no_data = true;
  return parse_numbers(text, 0, &def->no_data, 1);
}

#define READING(member) offsetof(raster_options, reading.member)

const flag raster_flags[] = {
    {"channel", "C", "r, g, b, a or a band's number from 1", parse_channel, READING(channel)},
    {"encoding", "NAME", "terrain_rgb, terrarium, unity or unreal", parse_encoding,
     READING(encoding)},
    {"no-data", "VALUE", "a value that is a hole", parse_no_data,
     offsetof(raster_options, reading)},
    {"flip", NULL, "the first row is the southernmost", parse_switch, READING(flip)},
    {"size", "WxH", "of a raw file; default a square", parse_raw_size, READING(size)},
    {"header", "BYTES", "to skip in a raw file", parse_header, READING(header)},
    {"sample-type", "TYPE", "of a raw file: uint8, uint16, int16 or float32", parse_sample_type,
     READING(sample_type)},
    {"byte-order", "ORDER", "of a raw file: little or big", parse_byte_order, READING(byte_order)},
    {0},
};
