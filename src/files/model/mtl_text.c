// Rewriting an MTL's text as only the lines that we use, in the spelling that assimp reads rightly.
// It goes by a line's first letters, so that Blender's "aniso" fails a whole model.
#include "model/obj_text.h"

#include "base/error.h"
#include "text/number.h"

#include <strings.h>

#define BLANKS " \t"

static const struct keyword {
  const char *given, *written;
  int numbers; // that it takes; otherwise it takes a name
} keywords[] = {
    {"newmtl", "newmtl", 0}, {"Kd", "Kd", 3},         {"Ns", "Ns", 1},         {"Pr", "Pr", 1},
    {"map_Kd", "map_Kd", 0}, {"map_d", "map_d", 0},   {"map_bump", "bump", 0}, {"bump", "bump", 0},
    {"norm", "norm", 0},     {"map_Pr", "map_Pr", 0},
};

// Takes up to three, and leaves the rest of `numbers` as they are.
static int take_numbers(char **words, double numbers[3]) {
  int count = 0;
  for (char *end = NULL; count < 3; *words = end + strspn(end, BLANKS)) {
    double number = fol_parse_number(*words, &end);
    if (end == *words || !strchr(BLANKS, *end) || !(fabs(number) < 1e6)) break;
    numbers[count++] = number;
  }
  return count;
}

static void put_numbers(FILE *out, const char *keyword, const double *numbers, int count) {
  fputs(keyword, out);
  for (int i = 0; i < count; i++) {
    char text[32];
    *fol_put_fixed(text, numbers[i], 6) = 0;
    fprintf(out, " %s", text);
  }
  fputc('\n', out);
}

static char *skip_word(char *words) {
  words += strcspn(words, BLANKS);
  return words + strspn(words, BLANKS);
}

// assimp drops a map's scale and offset, so those of the colours travel as two unused colours.
static void put_map(FILE *out, const char *keyword, char *words) {
  double scale[3] = {1, 1}, offset[3] = {0}, unused[3];
  bool clamped = false;
  while (words[0] == '-' && *skip_word(words)) {
    const char *option = words;
    words = skip_word(words);
    double *numbers = strncmp(option, "-o ", 3) == 0 ? offset : unused;
    if (take_numbers(&words, strncmp(option, "-s ", 3) == 0 ? scale : numbers)) continue;
    clamped = clamped || (strncmp(option, "-clamp", 6) == 0 && strncmp(words, "on", 2) == 0);
    words = skip_word(words);
  }
  if (strcmp(keyword, "map_Kd") == 0) {
    put_numbers(out, "Ke", (double[]){scale[0] - 1, scale[1] - 1, 0}, 3);
    put_numbers(out, "Ks", offset, 3);
  }
  size_t quoted = words[0] == '"';
  if (quoted) words[1 + strcspn(words + 1, "\"")] = 0;
  if (*words) fprintf(out, "%s %s%s\n", keyword, clamped ? "-clamp on " : "", words + quoted);
}

static bool put_line(FILE *out, char *line, fol_error *error) {
  line += strspn(line, BLANKS);
  for (char *end = strchr(line, 0); end > line && strchr(BLANKS, end[-1]);) *--end = 0;
  size_t length = strcspn(line, BLANKS);
  const struct keyword *found = keywords, *end = keywords + FOL_COUNT_OF(keywords);
  while (found < end &&
         (strlen(found->given) != length || strncasecmp(line, found->given, length) != 0))
    found++;
  if (found == end) return true;
  char *words = skip_word(line);
  if (!found->numbers) {
    if (found == keywords)
      fprintf(out, "newmtl %s\n", words);
    else
      put_map(out, found->written, words);
    return true;
  }
  double numbers[3] = {0};
  words[strcspn(words, "#")] = 0;
  int count = take_numbers(&words, numbers);
  if (count == 1) numbers[1] = numbers[2] = numbers[0];
  if (count != 1 && count != found->numbers)
    return fol_fail(error, FOL_INVALID, NULL, "\"%.80s\" lacks its numbers", line);
  put_numbers(out, found->written, numbers, found->numbers);
  return true;
}

bool fol_tidy_mtl(fol_bytes *text, fol_error *error) {
  fol_blank_byte_order_mark(text);
  if (!fol_check_plain_text(text, error)) return false;
  fol_bytes tidy = {0};
  FILE *out = open_memstream(&tidy.data, &tidy.size);
  if (!out) return fol_fail_memory(error);
  bool ok = true;
  fputs("# assimp takes no file that is nearly empty\n", out);
  for (char *rest = text->data; ok && rest;) ok = put_line(out, strsep(&rest, "\r\n"), error);
  if (fclose(out) != 0) ok = fol_fail_memory(error);
  free(text->data);
  *text = tidy;
  return ok;
}
