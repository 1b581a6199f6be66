// The loops that run a view's rules over a cell. Compiled once for each value of FOL_LANES.
#include "place/sight_kernel.h"

#include "base/maths.h"
#include "place/lanes.h"
#include "rules/view.h"

RULE words record_at(fol_records records, uint32_t first) {
  return (words){load_uints(records.words[0] + first), load_uints(records.words[1] + first),
                 load_uints(records.words[2] + first), load_uints(records.words[3] + first)};
}

static void bound(fol_records records, int32_t min[3], int32_t max[3]) {
  ints low[3], high[3];
  for (int axis = 0; axis < 3; axis++) {
    low[axis] = all_ints(INT32_MAX);
    high[axis] = all_ints(0);
  }
  for (uint32_t first = 0; first < records.count; first += FOL_LANES) {
    words record = record_at(records, first);
    ints steps[3] = {record_x(record), record_y(record), record_z(record)};
    bools real = before(first, records.count);
    for (int axis = 0; axis < 3; axis++) {
      low[axis] = choose_ints(real, min_ints(low[axis], steps[axis]), low[axis]);
      high[axis] = choose_ints(real, max_ints(high[axis], steps[axis]), high[axis]);
    }
  }
  for (int axis = 0; axis < 3; axis++) {
    uint32_t lows[FOL_LANES], highs[FOL_LANES];
    store_uints(lows, as_uints(low[axis]));
    store_uints(highs, as_uints(high[axis]));
    for (int lane = 1; lane < FOL_LANES; lane++) {
      lows[0] = FOL_MIN(lows[0], lows[lane]);
      highs[0] = FOL_MAX(highs[0], highs[lane]);
    }
    min[axis] = (int32_t)lows[0];
    max[axis] = (int32_t)highs[0];
  }
}

// What stays the same over a cell, by value so that it stays in registers.
typedef struct setting {
  fol_showing look;
  fol_placing cell;
  shift by;
  float eye[3], lod_scale;
  bool solid; // no plant of the cell is fading
} setting;

RULE setting setting_of(const fol_glimpse *glimpse) {
  const fol_viewpoint *view = glimpse->view;
  return (setting){*glimpse->look,
                   *glimpse->cell,
                   shift_between(view->origin, glimpse->cell->base),
                   {view->eye[0], view->eye[1], view->eye[2]},
                   view->lod_scale,
                   glimpse->solid};
}

typedef struct standing {
  triple foot;
  floats scale, square, thinness;
} standing;

RULE standing standing_of(const setting *set, words record) {
  standing it = {foot_of(record, set->by), .scale = record_scale(record, set->look.habit)};
  it.square = square_distance(it.foot, set->eye[0], set->eye[1], set->eye[2]);
  it.thinness = thinness_of(record, set->look, set->cell.per_slot, it.square);
  return it;
}

RULE presence presence_in(const setting *set, standing it) {
  return presence_of(set->look, set->lod_scale, it.square, it.scale, it.thinness);
}

RULE ints fade_at(const setting *set, words record, int32_t level) {
  if (set->solid) return all_ints(FOL_FADE_STEPS);
  return fade_of_drawn(set->look, presence_in(set, standing_of(set, record)), level);
}

// `levels` is a constant where it is 1, which leaves the choice of level out of the loop.
RULE void sift_with(const fol_glimpse *glimpse, const fol_plane *planes, uint32_t plane_count,
                    uint32_t first_level, uint32_t levels, uint16_t *masks) {
  const setting set = setting_of(glimpse);
  const fol_records records = glimpse->records;
  size_t mask_words = fol_mask_words(records.count);
  for (uint32_t word = 0; word < mask_words; word++) {
    uint32_t bits[FOL_LEVELS] = {0};
    for (uint32_t lane = 0; lane < 16; lane += FOL_LANES) {
      words record = record_at(records, 16 * word + lane);
      standing it = standing_of(&set, record);
      bools seen = in_range(set.look, it.square, it.thinness);
      if (set.look.lot_count < FOL_VARIANT_LOTS) seen = both(seen, is_of_variant(record, set.look));
      for (uint32_t i = 0; i < plane_count; i++)
        seen = both(seen, inside_plane(planes[i], set.look, it.foot, it.scale));
      if (levels == 1) {
        bits[0] |= lane_bits(seen) << lane;
      } else if (any_true(seen)) {
        presence now = presence_in(&set, it);
        for (uint32_t level = 0; level < levels; level++) {
          bools absent =
              equal_ints(fade_in_level(now, (int32_t)(first_level + level)), all_ints(0));
          bits[level] |= lane_bits(both(seen, negated(absent))) << lane;
        }
      }
    }
    for (uint32_t level = 0; level < levels; level++)
      masks[level * mask_words + word] = (uint16_t)bits[level];
  }
}

static void sift(const fol_glimpse *glimpse, uint32_t planes, uint32_t first_level, uint32_t levels,
                 uint16_t *masks, uint32_t *counts) {
  fol_plane crossed[6];
  uint32_t count = 0;
  for (; planes; planes &= planes - 1)
    crossed[count++] = glimpse->view->planes[__builtin_ctz(planes)];
  if (levels == 1 && count == 0)
    sift_with(glimpse, crossed, 0, first_level, 1, masks);
  else if (levels == 1 && count == 1)
    sift_with(glimpse, crossed, 1, first_level, 1, masks);
  else if (levels == 1)
    sift_with(glimpse, crossed, count, first_level, 1, masks);
  else
    sift_with(glimpse, crossed, count, first_level, levels, masks);
  size_t mask_words = fol_mask_words(glimpse->records.count);
  for (uint32_t level = 0; level < levels; level++, masks += mask_words) {
    masks[mask_words - 1] &= (uint16_t)(0xffffu >> (16 * mask_words - glimpse->records.count));
    uint32_t total = 0;
    for (size_t word = 0; word < mask_words; word++)
      total += (uint32_t)__builtin_popcount(masks[word]);
    counts[level] = total;
  }
}

// The plants of a mask are packed into a strip, so that the work after is on full vectors, and each
// step runs over the whole strip, so that the processor can overlap them.
enum { STRIP = 16, STRIP_PLANTS = STRIP * FOL_LANES };

RULE uints bits_of(floats value) { return load_uints(&value); }

// Fills `rows` with each plant's output, four words at a time.
RULE void instance_rows(const setting *set, words record, int32_t level, words rows[4]) {
  standing it = standing_of(set, record);
  ints fade = fade_at(set, record, level);
  rows[0] = (words){bits_of(it.foot.x), bits_of(it.foot.y), bits_of(it.foot.z),
                    bits_of(scale_word(record, it.scale))};
  rows[1].x = rows[1].z = lean_word(record, set->look.habit, fade);
  rows[1].y = rows[1].w = turn_word(record, set->look, set->cell);
}

RULE words row_of(floats x, floats y, floats z, floats w) {
  return (words){bits_of(x), bits_of(y), bits_of(z), bits_of(w)};
}

RULE void write_matrix_strip(const setting *set, fol_records strip, int32_t level, char *out) {
  uint32_t vectors = (strip.count + FOL_LANES - 1) / FOL_LANES;
  posture poses[STRIP];
  basis axes[STRIP];
  triple feet[STRIP];
  words extras[STRIP];
  for (uint32_t i = 0; i < vectors; i++)
    poses[i] = record_posture(record_at(strip, i * FOL_LANES), set->look.habit);
  for (uint32_t i = 0; i < vectors; i++) {
    words record = record_at(strip, i * FOL_LANES);
    feet[i] = foot_of(record, set->by);
    extras[i] = row_of(
        wind_turns(record, set->cell) * (float)(2 * FOL_PI), all_floats(set->look.wind_influence),
        to_floats(fade_at(set, record, level)) * (1.0f / FOL_FADE_STEPS),
        to_floats(as_ints(variation_of(record))) * (1.0f / (FOL_VARIATION_MASK + 1)));
  }
  for (uint32_t i = 0; i < vectors; i++) {

    for (size_t lane = 0; lane < FOL_LANES; lane += 2) // lines come in pairs
      __builtin_prefetch(out + ((size_t)i * FOL_LANES + lane) * sizeof(fol_matrix_instance), 1);
    axes[i] = basis_of(poses[i].up, poses[i].turns, poses[i].scale);
  }
  for (uint32_t i = 0; i < vectors; i++, out += FOL_LANES * sizeof(fol_matrix_instance)) {
    basis it = axes[i];
    words rows[4] = {row_of(it.x.x, it.y.x, it.z.x, feet[i].x),
                     row_of(it.x.y, it.y.y, it.z.y, feet[i].y),
                     row_of(it.x.z, it.y.z, it.z.z, feet[i].z), extras[i]};
    store_structs(out, rows, sizeof(fol_matrix_instance), strip.count - i * FOL_LANES);
  }
}

RULE void write_instance_strip(const setting *set, fol_records strip, int32_t level, char *out) {
  for (uint32_t first = 0; first < strip.count; first += FOL_LANES) {
    words rows[4];
    instance_rows(set, record_at(strip, first), level, rows);
    store_structs(out + first * sizeof(fol_instance), rows, sizeof(fol_instance),
                  strip.count - first);
  }
}

RULE void write_cell(const fol_glimpse *glimpse, const uint16_t *mask, uint32_t level, size_t size,
                     char *out) {
  const setting set = setting_of(glimpse);
  const fol_records records = glimpse->records;
  _Alignas(64) uint32_t packed[4][STRIP_PLANTS + 16];
  for (uint32_t next = 0; next < records.count;) {
    fol_records strip = {.count = mask ? 0 : FOL_MIN(STRIP_PLANTS, records.count - next)};
    for (int word = 0; word < 4; word++)
      strip.words[word] = mask ? packed[word] : records.words[word] + next;
    next += strip.count;
    for (; mask && next < records.count && strip.count + FOL_LANES <= STRIP_PLANTS;
         next += FOL_LANES) {
      uint32_t bits = (uint32_t)mask[next / 16] >> next % 16 & ALL_LANES;
      for (int word = 0; word < 4; word++)
        store_chosen(packed[word] + strip.count, load_uints(records.words[word] + next), bits);
      strip.count += count_bits(bits);
    }
    for (int word = 0; mask && word < 4; word++)
      store_uints(packed[word] + strip.count, all_uints(0));
    if (size == sizeof(fol_instance))
      write_instance_strip(&set, strip, (int32_t)level, out);
    else
      write_matrix_strip(&set, strip, (int32_t)level, out);
    out += strip.count * size;
  }
}

static void write_instances(const fol_glimpse *glimpse, const uint16_t *mask, uint32_t level,
                            void *out) {
  write_cell(glimpse, mask, level, sizeof(fol_instance), out);
}

static void write_matrices(const fol_glimpse *glimpse, const uint16_t *mask, uint32_t level,
                           void *out) {
  write_cell(glimpse, mask, level, sizeof(fol_matrix_instance), out);
}

const fol_sight_kernel FOR_LANES(fol_sight_kernel) = {bound, sift, write_instances, write_matrices};
