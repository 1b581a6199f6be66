// Opening files on assimp's behalf, to learn which it reads and which it misses.
#ifndef FOLIAGE_MODEL_STREAM_H
#define FOLIAGE_MODEL_STREAM_H

#include "disk/input.h"

#include <assimp/cfileio.h>

typedef struct fol_streams {
  struct aiFileIO io;
  const char *model_path;
  const fol_bytes *model; // what assimp is given for that path
  fol_inputs *inputs;
  bool are_materials; // the files that it names are MTLs
  fol_error missing;  // why a file that the model names could not be opened; FOL_OK if none
} fol_streams;

void fol_start_streams(fol_streams *streams, const char *model_path, const fol_bytes *model,
                       fol_inputs *inputs);

#endif
