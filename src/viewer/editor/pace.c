// Choosing how well to draw.
#include "editor/pace.h"

#include <math.h>

// Shadows go first: they cost the same at any resolution, and a painter needs them least.
const quality qualities[RUNGS] = {{1, 1, INFINITY, 2048, true},  {0.8f, 1, INFINITY, 2048, true},
                                  {0.7f, 0.9f, 500, 1024, true}, {0.7f, 0.7f, 60, 512, true},
                                  {0.7f, 0.6f, 0, 512, true},    {0.5f, 0.6f, 0, 512, false},
                                  {0.35f, 0.6f, 0, 512, false},  {0.25f, 0.5f, 0, 512, false}};

enum { LAST_LIVE_RUNG = 3, RESTING_PICTURES = 8, MOST_PATIENCE = 256 };

#define RESTING_SECONDS 6.0 // after so long at one rung, the picture is left as it is
#define RUNG_COST 1.7       // about how many times longer each rung takes than the next

// The worse the picture already is, the longer we would rather wait than make it worse.
static double budget_of(int rung) { return 0.028 * pow(1.3, rung); }

// Where even the worst picture is slow, most of its time is not for pixels, and more cost little.
static double resting_budget(const pace *it) { return fmin(fmax(5 * it->moved_in, 1), 2.5); }

pace start_pace(bool slow_device) {
  int rung = slow_device ? RUNGS - 2 : 0;
  return (pace){rung, rung, .live = !slow_device, .patience = 4};
}

int get_rung(const pace *it, bool resting) {
  if (it->full) return 0;
  return resting && it->resting < it->moving ? it->resting : it->moving;
}

bool can_improve(const pace *it) {
  return it->rested < RESTING_PICTURES &&
         (it->rested < 2 || it->rested * it->rested_in < RESTING_SECONDS);
}

double get_pause(const pace *it) { return fmin(0.3 + it->rested_in / 2, 2); }

static void note_moving(pace *it, double seconds, double least) {
  int was = it->moving;
  it->rested = 0;
  it->stumbled = false;
  it->quick = was > 0 && seconds * RUNG_COST < budget_of(was - 1) ? it->quick + 1 : 0;
  if (!it->full && least > budget_of(was)) {
    double rungs = ceil(log(least / budget_of(was)) / log(1.3 * RUNG_COST));
    it->moving = (int)fmin(was + rungs, RUNGS - 1);
    if (it->moving != was && it->patience < MOST_PATIENCE) it->patience *= 2;
  } else if (!it->full && it->quick >= it->patience) {
    it->moving--;
    it->quick = 0;
  }
  it->live = get_rung(it, false) <= LAST_LIVE_RUNG && (it->live ? least < 0.12 : seconds < 0.06);
}

static void note_resting(pace *it, double seconds, double least) {
  int was = it->resting = get_rung(it, true);
  // A quick device that something has stalled gets back to its pace without waiting for motion.
  if (!it->full && seconds * RUNG_COST < budget_of(was)) {
    it->moving = was;
    it->live = was <= LAST_LIVE_RUNG;
  }
  if (!it->full && least > resting_budget(it) && was < it->moving) {
    it->resting++;
    it->stumbled = true;
  } else if (!it->stumbled && was > 0 && seconds * RUNG_COST < resting_budget(it)) {
    it->resting--;
  }
  it->rested = it->resting == was ? it->rested + 1 : 0;
}

// One slow picture proves nothing: it may have compiled a shader, or placed a forest.
void note_picture(pace *it, bool resting, double seconds) {
  int rung = get_rung(it, resting);
  double least = resting == it->at_rest ? fmin(seconds, it->last) : 0;
  (resting ? note_resting : note_moving)(it, seconds, least);
  *(resting ? &it->rested_in : &it->moved_in) = seconds;
  it->at_rest = resting;
  it->last = get_rung(it, resting) == rung ? seconds : 0;
}
