// Reading scenes, heightmaps, models and images, keeping edits, and writing plants and pictures.
//
// A call that fails returns false or null, leaves nothing to free, and fills `error`, which must
// not be null. A file's extension, in either case, says what format it is. A file that is written
// takes its name only once it is complete, so a failure leaves any older file whole.
#ifndef FOLIAGE_FILES_H
#define FOLIAGE_FILES_H

#include "foliage/files/edits.h"
#include "foliage/files/exports.h"
#include "foliage/files/maps.h"
#include "foliage/files/models.h"
#include "foliage/files/pictures.h"
#include "foliage/files/rasters.h"
#include "foliage/files/scenes.h"

#endif
