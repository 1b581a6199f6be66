// Finding, on this device, the size of triangle above which the hardware is the faster.
#ifndef FOLIAGE_RENDER_SPLIT_H
#define FOLIAGE_RENDER_SPLIT_H

#include <stdint.h>

typedef struct fol_split {
  float best, rival;      // pixels
  uint32_t rest, resting; // pictures between trials, and until the next
  uint32_t turn;
  uint32_t counts[2]; // of the best's times in this trial, and the rival's
  double times[2];
} fol_split;

fol_split fol_first_split(void);

// For the next picture.
float fol_next_split(fol_split *split);

// Takes what a picture's triangles took, which may be some pictures later.
void fol_time_split(fol_split *split, float used, double milliseconds);

#endif
