// Building a tree from libfyaml's events. Its own trees expand aliases without any limit.
#include "scene/yaml.h"

#include "disk/input.h"
#include "foliage/files.h"

#include <iconv.h>
#include <libfyaml.h>
#include <stdlib.h>

typedef struct anchor {
  char *name;
  const fol_node *node;
  size_t value_count; // that an alias to it stands for
} anchor;

typedef struct parser {
  const char *path, *text;
  struct fy_parser *events;
  struct fy_diag *complaints;
  struct fy_event *event; // the current one
  int line;               // of the latest event that had one
  fol_nodes *nodes;
  FOL_ARRAY(anchor) anchors;
  size_t value_count;
  fol_error *error;
} parser;

void fol_locate_error(fol_error *error, const fol_yaml_entry *at) {
  fol_set_error(error, error->status, error->field, "%s:%d: %s", at->file, at->line,
                error->message);
}

const fol_yaml_entry *fol_find_entry(const fol_yaml_entry *mapping, const char *key) {
  const fol_node *node = mapping->value;
  for (size_t i = 0; node->kind == FOL_NODE_MAPPING && i < node->entries.count; i++)
    if (strcmp(node->entries.items[i].key, key) == 0) return &node->entries.items[i];
  return NULL;
}

#define fail_here(from, status, ...)                                                               \
  (fol_set_error((from)->error, status, NULL, __VA_ARGS__),                                        \
   fol_locate_error((from)->error, &(fol_yaml_entry){.file = (from)->path, .line = (from)->line}), \
   false)

static const char *advise(const parser *from, const char *cause) {
  if (strstr(cause, "escape")) return ". " FOL_BACKSLASH_ADVICE;
  for (const char *at = from->text; (at = strstr(at, "//")); at++)
    if (at == from->text || strchr("\n\t ", at[-1])) return ". A comment starts with #, not //";
  return "";
}

static bool advance(parser *from) {
  fy_parser_event_free(from->events, from->event);
  from->event = fy_parser_parse(from->events);
  if (from->event) {
    const struct fy_mark *mark = fy_event_start_mark(from->event);
    if (mark) from->line = mark->line + 1;
    return true;
  }
  void *position = NULL;
  const struct fy_diag_error *complaint = fy_diag_errors_iterate(from->complaints, &position);
  if (complaint) from->line = complaint->line; // from 1, unlike a mark's
  const char *cause = complaint ? complaint->msg : "it cannot be read past here";
  return fail_here(from, FOL_INVALID, "this is not valid YAML: %s%s", cause, advise(from, cause));
}

static bool count_values(parser *from, size_t count) {
  from->value_count += count;
  return from->value_count <= FOL_MAX_SCENE_VALUES ||
         fail_here(from, FOL_OVER_LIMIT,
                   "the file is over the limit of %u values, aliases included",
                   FOL_MAX_SCENE_VALUES);
}

static bool follow_alias(parser *from, fol_yaml_entry *entry) {
  const char *name = fy_token_get_text0(from->event->alias.anchor);
  for (size_t i = from->anchors.count; name && i--;) {
    const anchor *found = &from->anchors.items[i];
    if (!found->node || strcmp(found->name, name) != 0) continue;
    entry->value = found->node;
    return count_values(from, found->value_count);
  }
  return fail_here(from, FOL_INVALID, "*%s needs an anchor &%s above it", name, name);
}

// The anchor gets its node only once that is complete, so that no value can hold itself.
static bool add_anchor(parser *from, struct fy_token *token) {
  if (from->anchors.count == FOL_MAX_SCENE_ANCHORS)
    return fail_here(from, FOL_OVER_LIMIT, "the file is over the limit of %u anchors",
                     FOL_MAX_SCENE_ANCHORS);
  const char *text = fy_token_get_text0(token);
  char *name = text ? strdup(text) : NULL;
  if (name && fol_push(&from->anchors, (anchor){.name = name})) return true;
  free(name);
  return fol_fail_memory(from->error);
}

static bool read_scalar(parser *from, fol_node *node) {
  struct fy_token *token = from->event->scalar.value;
  size_t length = 0;
  const char *text = token ? fy_token_get_text(token, &length) : "";
  node->text = text ? strndup(text, length) : NULL;
  if (!node->text) return fol_fail_memory(from->error);
  if (strlen(node->text) != length) return fail_here(from, FOL_INVALID, "text may not hold \\0");
  bool plain = !token || fy_token_scalar_style(token) == FYSS_PLAIN;
  bool null = !length || strcmp(node->text, "~") == 0 || strcasecmp(node->text, "null") == 0;
  node->kind = plain && null ? FOL_NODE_EMPTY : FOL_NODE_TEXT;
  return true;
}

// By key, and then by place in the mapping.
static int compare_entries(const void *a, const void *b) {
  const fol_yaml_entry *first = *(const fol_yaml_entry *const *)a,
                       *second = *(const fol_yaml_entry *const *)b;
  int order = strcmp(first->key, second->key);
  return order ? order : (first > second) - (first < second);
}

// A key that the first `own_count` entries repeat is an error. Later repeats are merged keys that
// the mapping overrides, and are dropped.
static bool drop_repeats(parser *from, fol_node *mapping, size_t own_count) {
  fol_yaml_entry *entries = mapping->entries.items;
  size_t count = mapping->entries.count, kept = 0;
  fol_yaml_entry **sorted = calloc(count + 1, sizeof(fol_yaml_entry *));
  if (!sorted) return fol_fail_memory(from->error);
  for (size_t i = 0; i < count; i++) sorted[i] = &entries[i];
  qsort(sorted, count, sizeof(fol_yaml_entry *), compare_entries);
  bool ok = true;
  for (size_t i = 1; ok && i < count; i++) {
    if (strcmp(sorted[i]->key, sorted[i - 1]->key) != 0) continue;
    sorted[i]->value = NULL;
    if (sorted[i] < entries + own_count)
      ok = fol_fail_at(from->error, sorted[i], "%s is given twice; it is also on line %d",
                       sorted[i]->key, sorted[i - 1]->line);
  }
  free(sorted);
  for (size_t i = 0; i < count; i++)
    if (entries[i].value) entries[kept++] = entries[i];
  mapping->entries.count = kept;
  return ok;
}

static bool merge(parser *from, fol_node *mapping, const fol_yaml_entry *source, bool may_be_list) {
  const fol_node *node = source->value;
  bool list = may_be_list && node->kind == FOL_NODE_LIST;
  if (!list && node->kind != FOL_NODE_MAPPING)
    return fol_fail_at(from->error, source, "<< must be a mapping or a list of mappings");
  for (size_t i = 0; i < node->entries.count; i++) {
    const fol_yaml_entry *entry = &node->entries.items[i];
    if (list && !merge(from, mapping, entry, false)) return false;
    if (!list && !fol_push(&mapping->entries, *entry)) return fol_fail_memory(from->error);
  }
  return true;
}

static bool read_value(parser *from, unsigned depth, fol_yaml_entry *entry);

static bool read_list(parser *from, unsigned depth, const char *key, fol_node *list) {
  list->kind = FOL_NODE_LIST;
  while (advance(from)) {
    if (from->event->type == FYET_SEQUENCE_END) return true;
    fol_yaml_entry item = {from->path, from->line, key, NULL};
    if (!read_value(from, depth, &item)) return false;
    if (!fol_push(&list->entries, item)) return fol_fail_memory(from->error);
  }
  return false;
}

static bool read_pair(parser *from, unsigned depth, fol_yaml_entry *entry) {
  *entry = (fol_yaml_entry){from->path, from->line, "", NULL};
  if (!read_value(from, depth, entry)) return false;
  entry->key = entry->value->text;
  if (!entry->key || !entry->key[0]) return fail_here(from, FOL_INVALID, "a key must be a name");
  return advance(from) && read_value(from, depth, entry);
}

static bool read_mapping(parser *from, unsigned depth, fol_node *mapping) {
  mapping->kind = FOL_NODE_MAPPING;
  fol_yaml_entry merged = {0}, entry;
  for (;;) {
    if (!advance(from)) return false;
    if (from->event->type == FYET_MAPPING_END) break;
    if (!read_pair(from, depth, &entry)) return false;
    if (strcmp(entry.key, "<<") == 0) {
      if (merged.value) return fol_fail_at(from->error, &entry, "<< is given twice; use a list");
      merged = entry;
    } else if (!fol_push(&mapping->entries, entry)) {
      return fol_fail_memory(from->error);
    }
  }
  size_t own_count = mapping->entries.count;
  return (!merged.value || merge(from, mapping, &merged, true)) &&
         drop_repeats(from, mapping, own_count);
}

static bool fill_node(parser *from, unsigned depth, const char *key, fol_node *node) {
  if (from->event->type == FYET_SCALAR) return read_scalar(from, node);
  if (depth == FOL_MAX_SCENE_DEPTH)
    return fail_here(from, FOL_OVER_LIMIT, "this is over the limit of %u levels of nesting",
                     FOL_MAX_SCENE_DEPTH);
  return from->event->type == FYET_SEQUENCE_START ? read_list(from, depth + 1, key, node)
                                                  : read_mapping(from, depth + 1, node);
}

// Starts at the value's first event and stops at its last.
static bool read_value(parser *from, unsigned depth, fol_yaml_entry *entry) {
  struct fy_token *name = NULL;
  switch (from->event->type) {
  case FYET_ALIAS: return follow_alias(from, entry);
  case FYET_SCALAR: name = from->event->scalar.anchor; break;
  case FYET_SEQUENCE_START: name = from->event->sequence_start.anchor; break;
  case FYET_MAPPING_START: name = from->event->mapping_start.anchor; break;
  default: return fail_here(from, FOL_INVALID, "this is not valid YAML: a value is missing");
  }
  fol_node *node = calloc(1, sizeof *node);
  if (!node || !fol_push(from->nodes, node)) { // NOLINT(bugprone-sizeof-expression): of pointers
    free(node);
    return fol_fail_memory(from->error);
  }
  entry->value = node;
  size_t slot = from->anchors.count, count_before = from->value_count;
  if ((name && !add_anchor(from, name)) || !count_values(from, 1) ||
      !fill_node(from, depth, entry->key, node))
    return false;
  if (name) {
    from->anchors.items[slot].node = node;
    from->anchors.items[slot].value_count = from->value_count - count_before;
  }
  return true;
}

static bool read_stream(parser *from, fol_yaml_entry *root) {
  static const fol_node nothing = {.kind = FOL_NODE_EMPTY};
  root->value = &nothing;
  while (advance(from)) {
    if (from->event->type == FYET_STREAM_END) return true;
    if (from->event->type != FYET_DOCUMENT_START) continue;
    fol_yaml_entry document = *root;
    int line = from->line;
    if (!advance(from) || !read_value(from, 0, &document)) return false;
    if (document.value->kind == FOL_NODE_EMPTY) continue;
    from->line = line;
    if (root->value != &nothing)
      return fail_here(from, FOL_INVALID, "a second document starts here; a file holds only one");
    *root = document;
  }
  return false;
}

// libfyaml takes a zero byte, or one that is not UTF-8, for the end of the file.
static bool check_text(parser *from, const fol_bytes *file) {
  iconv_t utf8 = iconv_open("UTF-8", "UTF-8");
  if ((intptr_t)utf8 == -1) return fol_fail_memory(from->error);
  char *end = file->data, scratch[4096];
  size_t left = strlen(file->data);
  for (const char *before = NULL; end != before;) {
    before = end;
    iconv(utf8, &end, &left, &(char *){scratch}, &(size_t){sizeof scratch});
  }
  iconv_close(utf8);
  if (end == file->data + file->size) return true;
  for (const char *c = file->data; c < end; c++) from->line += *c == '\n';
  return fail_here(from, FOL_INVALID, "this is not UTF-8 text; save the file as UTF-8");
}

// Text that is pasted from a web page has no-break spaces, which YAML takes for letters. Those that
// indent a line or follow punctuation become spaces; one within a name stays.
static void replace_no_break_spaces(fol_bytes *file) {
  char *out = file->data;
  for (const char *in = file->data; *in; in++) {
    bool spacing =
        strncmp(in, "\xc2\xa0", 2) == 0 && (out == file->data || strchr("\n :,-", out[-1]));
    *out++ = (char)(spacing ? ' ' : *in);
    in += spacing;
  }
  *out = 0;
  file->size = (size_t)(out - file->data);
}

static bool parse(parser *from, const fol_bytes *file, fol_yaml_entry *root) {
  struct fy_diag_cfg silent;
  fy_diag_cfg_default(&silent);
  silent.fp = NULL;
  from->complaints = fy_diag_create(&silent);
  if (!from->complaints) return fol_fail_memory(from->error);
  fy_diag_set_collect_errors(from->complaints, true);
  from->events = fy_parser_create(
      &(struct fy_parse_cfg){.flags = FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_SLOPPY_FLOW_INDENTATION,
                             .diag = from->complaints});
  bool ok = from->events && fy_parser_set_string(from->events, file->data, file->size) == 0
                ? read_stream(from, root)
                : fol_fail_memory(from->error);
  fy_parser_event_free(from->events, from->event);
  fy_parser_destroy(from->events);
  fy_diag_destroy(from->complaints);
  return ok;
}

bool fol_read_yaml(fol_nodes *nodes, const char *path, const char *key, fol_yaml_entry *root,
                   fol_error *error) {
  fol_bytes file;
  if (!fol_read_bytes(path, FOL_MAX_SCENE_BYTES, &file, error)) return false;
  *root = (fol_yaml_entry){path, 1, key, NULL};
  parser from = {.path = path, .line = 1, .nodes = nodes, .error = error};
  bool ok = check_text(&from, &file);
  if (ok) replace_no_break_spaces(&file);
  from.text = file.data;
  ok = ok && parse(&from, &file, root);
  for (size_t i = 0; i < from.anchors.count; i++) free(from.anchors.items[i].name);
  free(from.anchors.items);
  free(file.data);
  return ok;
}

void fol_free_nodes(fol_nodes *nodes) {
  for (size_t i = 0; i < nodes->count; i++) {
    free(nodes->items[i]->text);
    free(nodes->items[i]->entries.items);
    free(nodes->items[i]);
  }
  free(nodes->items);
  *nodes = (fol_nodes){0};
}
