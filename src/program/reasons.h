// What a rule does at a point, in words.
#ifndef FOLIAGE_PROGRAM_REASONS_H
#define FOLIAGE_PROGRAM_REASONS_H

#include "foliage/foliage.h"

// Prints one line's worth, with the numbers that the rule goes by, and no newline.
void print_reason(const fol_world *world, const fol_explanation *found, fol_rule rule);

#endif
