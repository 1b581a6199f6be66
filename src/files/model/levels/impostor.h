// Baking a model's views into the atlases of an impostor.
#ifndef FOLIAGE_LEVELS_IMPOSTOR_H
#define FOLIAGE_LEVELS_IMPOSTOR_H

#include "model/levels/studio.h"

// `size` is a multiple of `frames`. False when memory runs out.
bool fol_shoot_impostor(fol_studio *studio, const fol_model *model, uint32_t frames, uint32_t size,
                        fol_impostor *impostor);

#endif
