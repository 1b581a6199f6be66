// Choosing how well to draw. A quick device draws all the time. A slow one draws roughly while
// things change, then better once they rest, and then not at all.
#ifndef FOLIAGE_VIEWER_PACE_H
#define FOLIAGE_VIEWER_PACE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct quality {
  float resolution; // as a share of the window's
  float detail, shadow_distance;
  uint32_t shadow_size;
  bool occlusion;
} quality;

enum { RUNGS = 8 };
extern const quality qualities[RUNGS]; // the best first

typedef struct pace {
  int moving, resting; // the rungs of each
  bool live;           // quick enough to draw all the time
  bool full;           // keeps the best rung, however slow

  double last; // seconds that the last picture took, if it was of the same kind and rung
  double moved_in, rested_in; // seconds of the latest picture of each kind
  int quick, patience;        // quick pictures in a row, and how many earn a better rung
  int rested;                 // pictures since the last change, at the present rung
  bool at_rest, stumbled;     // this rest has had to go down a rung
} pace;

pace start_pace(bool slow_device);

int get_rung(const pace *it, bool resting);

// True while another picture of an unchanged world would look better.
bool can_improve(const pace *it);

// Seconds without input before a picture at rest starts, since it keeps the next click waiting.
double get_pause(const pace *it);

void note_picture(pace *it, bool resting, double seconds);

#endif
