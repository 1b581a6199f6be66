// The bark of each kind of tree. u runs round the stem, and v down it.
#ifndef FOLIAGE_BUILTIN_BARK_H
#define FOLIAGE_BUILTIN_BARK_H

#include "builtin/painter.h"

fol_texture fol_furrowed_bark, fol_scaly_bark, fol_papery_bark;

#endif
