// ESRI's ASCII grids: a header of keywords, and then the numbers from the north-west.
#include "raster/raster.h"

#include "base/error.h"
#include "disk/input.h"
#include "text/number.h"

#include <strings.h>

enum {
  NCOLS,
  NROWS,
  XLLCORNER,
  YLLCORNER,
  XLLCENTER,
  YLLCENTER,
  CELLSIZE,
  DX,
  DY,
  NODATA,
  KEY_COUNT
};

static const char *const keywords[KEY_COUNT] = {
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

typedef struct reader {
  FILE *file;
  size_t line;    // of the word
  char word[400]; // empty at the end of the file. Long enough for any double in full
  fol_error *error;
} reader;

#define fail_here(from, format, ...)                                                               \
  fol_fail((from)->error, FOL_INVALID, NULL, "line %zu: " format, (from)->line, __VA_ARGS__)

// Every control character parts words: DOS ends a file with one.
static void advance(reader *from) {
  int c;
  size_t length = 0;
  while ((c = getc_unlocked(from->file)) != EOF && c <= ' ') from->line += c == '\n';
  for (; c > ' '; c = getc_unlocked(from->file)) {
    bool fits = length < sizeof from->word - 1;
    from->word[fits ? length++ : length - 1] = (char)(fits ? c : '?');
  }
  from->word[length] = 0;
  if (c == '\n') ungetc(c, from->file);
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Plain decimals, several times faster than strtod() and as exact as a float needs.
static bool parse_plain(const char *text, double *number) {
  bool negative = *text == '-';
  const char *first = text + negative, *at = first;
  int64_t digits = 0;
  double divisor = 1;
  for (; is_digit(*at) && at - first < 17; at++) digits = digits * 10 + (*at - '0');
  if (at == first || is_digit(*at)) return false;
  for (at += *at == '.'; is_digit(*at); at++) {
    if (digits >= 100000000000000000) continue;
    digits = digits * 10 + (*at - '0');
    divisor *= 10;
  }
  *number = (double)(negative ? -digits : digits) / divisor;
  return !*at;
}

// ArcGIS writes the decimal mark of its machine's language.
static bool parse_exactly(const reader *from, double *number) {
  char text[sizeof from->word], *end = NULL;
  memcpy(text, from->word, strlen(from->word) + 1);
  char *comma = strchr(text, ',');
  if (comma) *comma = '.';
  *number = fol_parse_number(text, &end);
  return end != text && !*end;
}

static bool refuse_word(const reader *from, const char *wanted) {
  for (const char *c = from->word; *c; c++)
    if ((unsigned char)*c > '~') return fail_here(from, "expected %s in plain ASCII text", wanted);
  return fail_here(from, "expected %s, not \"%.40s\"", wanted, from->word);
}

// Stops at the first value. Keywords that are not given stay NaN.
static bool read_header(reader *from, double header[KEY_COUNT]) {
  for (int key = 0; key < KEY_COUNT; key++) header[key] = NAN;
  advance(from);
  size_t mark = fol_measure_mark(from->word);
  memmove(from->word, from->word + mark, sizeof from->word - mark);
  if (!from->word[0]) advance(from);
  for (; from->word[0] && !parse_exactly(from, &(double){0}); advance(from)) {
    int key = 0;
    while (key < KEY_COUNT && strcasecmp(from->word, keywords[key]) != 0) key++;
    if (key == KEY_COUNT)
      return refuse_word(from, "a number or a keyword of an ESRI grid, such as ncols,");
    if (!isnan(header[key])) return fail_here(from, "%s is given twice", keywords[key]);
    advance(from);
    if (!parse_exactly(from, &header[key]) || (key != NODATA && !isfinite(header[key])))
      return refuse_word(from, "a number");
  }
  return true;
}

static bool check_header(double header[KEY_COUNT], size_t bytes, fol_error *error) {
  for (int key = NCOLS; key <= NROWS; key++)
    if (!(header[key] >= 1 && header[key] < 1e15) || header[key] != floor(header[key]))
      return fol_fail(error, FOL_INVALID, NULL,
                      "an ESRI grid's header needs %s, a whole number above 0", keywords[key]);
  for (int key = DX; key <= DY; key++) {
    if (isnan(header[key])) header[key] = header[CELLSIZE];
    if (!(header[key] > 0))
      return fol_fail(error, FOL_INVALID, NULL, "its header needs a cellsize above 0");
  }
  if (!fol_check_raster_size((uint64_t)header[NCOLS], (uint64_t)header[NROWS], error)) return false;
  return 2 * header[NCOLS] * header[NROWS] <= (double)bytes ||
         fol_fail(error, FOL_INVALID, NULL, "it is cut short: %zu bytes cannot hold %g × %g values",
                  bytes, header[NCOLS], header[NROWS]);
}

static fol_map_place get_place(const double header[KEY_COUNT]) {
  double west = isnan(header[XLLCENTER]) ? header[XLLCORNER] + header[DX] / 2 : header[XLLCENTER];
  double south = isnan(header[YLLCENTER]) ? header[YLLCORNER] + header[DY] / 2 : header[YLLCENTER];
  bool known = !isnan(west + south);
  return (fol_map_place){
      .known = known,
      .origin = {known ? west : 0, known ? south + header[DY] * (header[NROWS] - 1) : 0},
      .column_step = {header[DX], 0},
      .row_step = {0, -header[DY]}};
}

// A row may be wrapped over several lines, so the count is what shows a value to be missing.
static bool read_values(reader *from, float no_data, fol_raster *raster) {
  size_t total = fol_count_samples(raster), count = 0;
  for (; from->word[0] && count < total; advance(from)) {
    double value;
    if (!parse_plain(from->word, &value) && !parse_exactly(from, &value))
      return refuse_word(from, "a number");
    raster->values[count++] = (float)value == no_data ? NAN : (float)value;
  }
  if (count < total)
    return fail_here(from, "it ends after %zu values, but ncols × nrows is %zu", count, total);
  return !from->word[0] ||
         fail_here(from, "there is more after the %zu values of ncols × nrows", total);
}

bool fol_read_asc(const fol_raster_source *source, fol_raster *raster, fol_error *error) {
  reader from = {.file = source->file, .line = 1, .error = error};
  double header[KEY_COUNT];
  if (!fol_find_band(source->def->channel, 1, &(uint32_t){0}, error) ||
      !read_header(&from, header) || !check_header(header, source->size, error) ||
      !fol_allocate_raster(raster, (uint64_t)header[NCOLS], (uint64_t)header[NROWS], error))
    return false;
  raster->unit = 1;
  raster->place = get_place(header);
  return read_values(&from, (float)header[NODATA], raster);
}
