// Finding, on this device, the size of triangle above which the hardware is the faster. The picture
// is the same at any split, so now and then a few moving pictures try a neighbouring one.
#include "render/split.h"

#include "base/maths.h"

#include <stdbool.h>

enum { TRIALS = 4, FIRST_REST = 16, LONGEST_REST = 4096 }; // pictures

#define LEAST_SPLIT 64.0f // pixels
#define GREATEST_SPLIT 16384.0f
#define STEP 4.0f
#define WORTH_A_CHANGE 0.95

fol_split fol_first_split(void) {
  return (fol_split){.best = GREATEST_SPLIT,
                     .rival = GREATEST_SPLIT / STEP,
                     .rest = FIRST_REST,
                     .resting = FIRST_REST};
}

float fol_next_split(fol_split *split) {
  if (split->resting) split->resting--;
  return !split->resting && split->turn++ % 2 ? split->rival : split->best;
}

void fol_time_split(fol_split *split, float used, double milliseconds) {
  if (split->resting || (used != split->best && used != split->rival)) return;
  split->times[used == split->rival] += milliseconds;
  split->counts[used == split->rival]++;
  if (split->counts[0] < TRIALS || split->counts[1] < TRIALS) return;
  bool better =
      split->times[1] / split->counts[1] < WORTH_A_CHANGE * split->times[0] / split->counts[0];
  float step = split->rival / split->best, best = better ? split->rival : split->best;
  float rival = better ? best * step : best / step;
  if (rival < LEAST_SPLIT || rival > GREATEST_SPLIT) rival = best * best / rival;
  uint32_t rest = better ? FIRST_REST : FOL_MIN(4 * split->rest, LONGEST_REST);
  *split = (fol_split){.best = best, .rival = rival, .rest = rest, .resting = rest};
}
