// Rewriting an OBJ's text in the one spelling that assimp reads rightly. Without a word, it drops
// a line that is indented, and a vertex that has ".5", too few numbers or too many. Every later
// face then joins the wrong vertices.
#include "model/obj_text.h"

#include "base/error.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

// A backslash at the end of a line continues it.
static void join_lines(char *text) {
  for (char *at = text; (at = strchr(at, '\\')); at++) {
    size_t carriage_return = at[1] == '\r';
    if (at[1 + carriage_return] == '\n') memset(at, ' ', 2 + carriage_return);
  }
}

// Returns the end of what it wrote, or null if there are fewer than `least` numbers.
static char *put_numbers(char *out, const char *words, int least) {
  char *ends[7] = {out}; // after each number: a position, and perhaps a weight or a colour
  int count = 0;
  for (words += strspn(words, BLANKS); *words && count < 6; words += strspn(words, BLANKS)) {
    *out++ = ' ';
    if (*words == '-' || *words == '+') *out++ = *words++;
    if (*words == '.')
      *out++ = '0';
    else if (!isdigit((unsigned char)*words))
      break;
    size_t length = strcspn(words, BLANKS);
    ends[++count] = out = mempcpy(out, words, length);
    words += length;
  }
  return count < least ? NULL : ends[count == 5 ? 3 : count];
}

static bool has_keyword(const char *line, const char *keyword) {
  return strncmp(line, keyword, strlen(keyword)) == 0 && strchr(BLANKS, line[strlen(keyword)]);
}

static char *put_line(char *out, char *line) {
  line += strspn(line, BLANKS);
  // assimp cuts an object's name at its first space, but not a group's, and treats them alike.
  if (has_keyword(line, "o")) line[0] = 'g';
  // Other lines may hold names, and a name may hold a #.
  if (line[0] == 'v' || line[0] == 'f') line[strcspn(line, "#")] = 0;
  if (has_keyword(line, "v")) return put_numbers(stpcpy(out, "v"), line + 1, 3);
  // assimp keeps the place of a normal or a texture coordinate that is NaN, which is no error.
  bool normal = has_keyword(line, "vn");
  if (!normal && !has_keyword(line, "vt")) return stpcpy(out, line);
  char *end = put_numbers(mempcpy(out, line, 2), line + 2, normal ? 3 : 2);
  return end ? end : stpcpy(out, line);
}

void fol_blank_byte_order_mark(fol_bytes *file) {
  if (strncmp(file->data, "\xef\xbb\xbf", 3) == 0) memset(file->data, ' ', 3);
}

bool fol_check_plain_text(const fol_bytes *text, fol_error *error) {
  return strlen(text->data) == text->size ||
         fol_fail(error, FOL_INVALID, NULL, "it is not plain text; save it as UTF-8");
}

bool fol_tidy_obj(fol_bytes *text, fol_error *error) {
  if (!fol_check_plain_text(text, error)) return false;
  char *tidy = malloc(text->size + text->size / 2 + 4), *out = tidy; // each " ." gains a 0
  if (!tidy) return fol_fail_memory(error);
  join_lines(text->data);
  size_t number = 1;
  for (char *line = text->data; *line; number++) {
    char *end = line + strcspn(line, "\r\n");
    char *next = end + (*end != 0) + (end[0] == '\r' && end[1] == '\n');
    *end = 0;
    out = put_line(out, line);
    if (!out) {
      free(tidy);
      return fol_fail(error, FOL_INVALID, NULL, "line %zu: a vertex needs three finite numbers",
                      number);
    }
    *out++ = '\n';
    line = next;
  }
  *out = 0;
  free(text->data);
  *text = (fol_bytes){tidy, (size_t)(out - tidy)};
  return true;
}
