// What a rule does at a point, in words.
#ifndef FOLIAGE_PROGRAM_REASONS_H
#define FOLIAGE_PROGRAM_REASONS_H

#include "foliage/files.h"

#include <stdio.h>

// Prints one line's worth, with the numbers that the rule goes by, and no newline.
void print_reason(FILE *out, const fol_world *world, const fol_explanation *found, fol_rule rule);

// The first that lets nothing through. FOL_RULE_COUNT if there is none, or paint adds plants
// anyway.
fol_rule find_stopping_rule(const fol_explanation *found);

const char *get_density_unit(const fol_scene *scene, const fol_explanation *found);

#endif
