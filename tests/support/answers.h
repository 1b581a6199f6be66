// The real files under FOLIAGE_TEST_DATA, and the tables of right answers that come with them.
#ifndef TESTS_SUPPORT_ANSWERS_H
#define TESTS_SUPPORT_ANSWERS_H

#include "support/sandbox.h"

enum { MOST_COLUMNS = 32 };

typedef struct answers {
  char *text, *rest;
  char *names[MOST_COLUMNS], *cells[MOST_COLUMNS];
  char path[PATH_MAX]; // of the current row's file
} answers;

// Skips the test if there are no real files.
static inline void find_real_file(const char *name, char path[PATH_MAX]) {
  const char *folder = getenv("FOLIAGE_TEST_DATA");
  if (!folder || !*folder) skip();
  snprintf(path, PATH_MAX, "%s/%s", folder, name);
}

static inline bool split_row(answers *table, char **cells) {
  char *row = strsep(&table->rest, "\n");
  if (!row || !*row) return false;
  for (int i = 0; i < MOST_COLUMNS; i++) cells[i] = strsep(&row, "\t");
  return true;
}

// free() the table's text.
static inline void open_answers(answers *table, const char *name) {
  find_real_file(name, table->path);
  table->text = table->rest = read_file(table->path, NULL);
  assert_true(split_row(table, table->names));
}

static inline bool next_answer(answers *table) {
  if (!split_row(table, table->cells)) return false;
  find_real_file(table->cells[0], table->path);
  return true;
}

// Of the first column whose name starts with `column`.
static inline const char *answer_text(const answers *table, const char *column) {
  for (int i = 0; i < MOST_COLUMNS && table->names[i] && table->cells[i]; i++)
    if (strncmp(table->names[i], column, strlen(column)) == 0) return table->cells[i];
  fail_msg("there is no column %s", column);
  return "";
}

// The number at `index`, in a cell of numbers that one character separates.
static inline double answer_number(const answers *table, const char *column, int index) {
  char *end = NULL;
  double number = strtod(answer_text(table, column), &end);
  while (index--) number = strtod(end + 1, &end);
  return number;
}

#endif
