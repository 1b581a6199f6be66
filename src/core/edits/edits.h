// What a world stores besides its rules: paint, edits to single plants, and the steps to undo.
#ifndef FOLIAGE_EDITS_EDITS_H
#define FOLIAGE_EDITS_EDITS_H

#include "edits/hand_index.h"
#include "rules/program.h"
#include "surface/surface.h"

#define FOL_BRICK_SIDE (1 << FOL_BRICK_BITS)

typedef struct fol_paint_sample {
  float added, kept;
} fol_paint_sample;

typedef struct fol_brick {
  int32_t at[3];  // in bricks
  uint64_t saved; // the latest undo step that holds its samples
} fol_brick;

// The edits of one species on one mesh or, where the surface's name is empty, on all other ground.
// Its paint is a sparse grid: flat and fixed to the world, or solid and fixed to the mesh.
typedef struct fol_canvas {
  uint64_t serial; // no other canvas of this world has had it
  const char *species, *surface;
  FOL_ARRAY(fol_brick) bricks; // the first is blank, and stands for all that are missing
  FOL_ARRAY(fol_paint_sample) samples;
  FOL_ARRAY(uint64_t) brick_stamps; // when each last changed
  fol_map places;                   // of the bricks

  // In plan, from the origin of the surface's lattice.
  fol_stamps painted, struck; // where paint changed, and where a plant was taken from the rules
  fol_stamps added;           // not stamps, but the bits of the most that has ever been added
  fol_region added_bounds;
  float least_scale, largest_scale; // that its plants by hand have had
} fol_canvas;

// A plant that is taken from the rules, put in by hand, or both. An undone one is neither.
typedef struct fol_hand_edit {
  uint64_t id;
  uint32_t home;   // the canvas that the rules would place it on, or FOL_ABSENT
  uint32_t canvas; // the one that it stands on, or FOL_ABSENT
  double home_at[2];
  double at[3]; // on a mesh, the weights of the triangle's second and third corners
  uint32_t triangle, level;
  float offset, yaw, scale;
  uint32_t variant;
} fol_hand_edit;

// What to swap back in: a hand edit or, if there are samples, a brick.
typedef struct fol_change {
  uint64_t step;
  uint32_t canvas, index;
  fol_paint_sample *samples;
  fol_hand_edit edit;
} fol_change;

typedef struct fol_edits {
  FOL_ARRAY(fol_canvas *) canvases;
  FOL_ARRAY(fol_hand_edit) hand;
  fol_map hand_places; // by id
  fol_hand_index hand_index;

  FOL_ARRAY(fol_change) changes;
  size_t done; // the changes before this can be undone, and the rest redone
  uint64_t step, steps_taken;
  bool in_stroke;
  FOL_ARRAY(uint8_t) packed;
} fol_edits;

void fol_free_edits(fol_edits *edits);

static inline bool fol_is_solid_canvas(const fol_canvas *canvas) { return canvas->surface[0] != 0; }

static inline size_t fol_brick_samples(const fol_canvas *canvas) {
  return (size_t)1 << (fol_is_solid_canvas(canvas) ? 3 : 2) * FOL_BRICK_BITS;
}

// The name that a canvas has for a surface, which may be null.
static inline const char *fol_canvas_surface(const fol_surface *surface) {
  return surface && surface->kind == FOL_ON_MESH ? surface->name : "";
}

// Each returns an index, or FOL_ABSENT if there is none or memory runs out.
uint32_t fol_find_canvas(const fol_edits *edits, const char *species, const char *surface);
uint32_t fol_need_canvas(fol_world *world, fol_edits *edits, const char *species,
                         const char *surface);
uint32_t fol_find_brick(const fol_canvas *canvas, const int32_t at[3]);
uint32_t fol_need_brick(fol_memory *memory, fol_canvas *canvas, const int32_t at[3]);
uint32_t fol_need_hand_edit(fol_memory *memory, fol_edits *edits, uint64_t id);

// The canvas's mesh, or null if it is flat or the world has no such mesh.
fol_surface *fol_mesh_of_canvas(const fol_world *world, const fol_canvas *canvas);

// Between a canvas's samples and metres from the lattice's origin. `mesh` is null if it is flat.
fol_vec3 fol_sample_at(const fol_surface *mesh, fol_vec3 point);
fol_vec3 fol_point_of_sample(const fol_surface *mesh, fol_vec3 sample);

// These mark where cells must be generated again, at the world's revision. `low` and `high` are the
// corners of the brick's samples that changed. False when memory runs out.
bool fol_mark_brick(fol_world *world, fol_canvas *canvas, uint32_t brick, const int low[3],
                    const int high[3]);
bool fol_mark_whole_brick(fol_world *world, fol_canvas *canvas, uint32_t brick);
bool fol_mark_hand_edit(fol_world *world, fol_edits *edits, const fol_hand_edit *edit);

// Marks all edits on one surface, or on all if it is null, as they now lie.
bool fol_mark_all(fol_world *world, fol_edits *edits, const char *surface);

// Call before each public edit, and before each brick or hand edit that it changes.
void fol_start_edit(fol_world *world);
bool fol_remember_brick(fol_world *world, uint32_t canvas, uint32_t brick);
bool fol_remember_hand_edit(fol_world *world, uint32_t index);

// Where a hand edit stands now, with the ground's normal as its up. False if it has no ground.
bool fol_stand_hand_edit(const fol_world *world, const fol_hand_edit *edit, fol_plant *plant);

#endif
