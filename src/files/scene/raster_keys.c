// The keys that say how to read a raster, which heightmaps and masks share.
#include "scene/raster_keys.h"

#include <ctype.h>
#include <string.h>

bool fol_read_channel(const fol_yaml_entry *entry, void *out, fol_error *error) {
  static const char letters[] = "rgba";
  const char *text = entry->value->text;
  const char *letter =
      text && strlen(text) == 1 ? strchr(letters, tolower((unsigned char)*text)) : NULL;
  uint32_t band = 0;
  if (!letter && (!fol_read_uint32(entry, &band, error) || !band))
    return fol_refuse_value(entry, "r, g, b, a or a band's number from 1", error);
  ((fol_raster_def *)out)->channel =
      (fol_channel){.number = letter ? (uint32_t)(letter - letters) : band - 1, .named = letter};
  return true;
}

bool fol_read_encoding(const fol_yaml_entry *entry, void *out, fol_error *error) {
  int choice = fol_get_choice(entry, fol_encoding_names, error);
  if (choice >= 0) ((fol_raster_def *)out)->encoding = (fol_encoding)choice;
  return choice >= 0;
}

bool fol_read_sample_type(const fol_yaml_entry *entry, void *out, fol_error *error) {
  int choice = fol_get_choice(entry, fol_sample_type_names, error);
  if (choice >= 0) ((fol_raster_def *)out)->sample_type = (fol_sample_type)choice;
  return choice >= 0;
}

bool fol_read_byte_order(const fol_yaml_entry *entry, void *out, fol_error *error) {
  int choice = fol_get_choice(entry, fol_byte_order_names, error);
  if (choice >= 0) ((fol_raster_def *)out)->byte_order = (fol_byte_order)choice;
  return choice >= 0;
}

bool fol_read_flip(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_read_bool(entry, &((fol_raster_def *)out)->flip, error);
}

bool fol_read_no_data(const fol_yaml_entry *entry, void *out, fol_error *error) {
  fol_raster_def *def = out;
  def->has_no_data = true;
  return fol_get_number(entry, &def->no_data, error);
}

bool fol_read_raw_header(const fol_yaml_entry *entry, void *out, fol_error *error) {
  return fol_read_uint32(entry, &((fol_raster_def *)out)->header, error);
}

bool fol_read_raw_size(const fol_yaml_entry *entry, void *out, fol_error *error) {
  uint32_t *size = ((fol_raster_def *)out)->size;
  size_t count;
  const fol_yaml_entry *items = fol_get_items(entry, &count);
  bool ok = (count == 1 || count == 2) && fol_read_uint32(items, &size[0], error) &&
            fol_read_uint32(&items[count - 1], &size[1], error) && size[0] && size[1];
  return ok || fol_refuse_value(entry, "[columns, rows], or one whole number for both", error);
}

bool fol_read_alike(const fol_raster_def *a, const fol_raster_def *b) {
  return a->encoding == b->encoding && a->flip == b->flip && a->has_no_data == b->has_no_data &&
         a->no_data == b->no_data && a->size[0] == b->size[0] && a->size[1] == b->size[1] &&
         a->header == b->header && a->sample_type == b->sample_type &&
         a->byte_order == b->byte_order;
}
