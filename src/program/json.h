// Printing JSON on standard output.
#ifndef FOLIAGE_PROGRAM_JSON_H
#define FOLIAGE_PROGRAM_JSON_H

// In quotes, or null.
void print_string(const char *text);

#endif
