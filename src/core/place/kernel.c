// The loops that run the rules over a cell. Compiled once for each value of FOL_LANES.
#include "place/kernel.h"

#include "base/maths.h"
#include "place/lanes.h"
#include "place/sight_kernel.h"
#include "rules/conditions.h"

// Lanes past the last triangle repeat it.
RULE uints triangles_from(uint32_t first, uint32_t end) {
  return as_uints(min_ints(as_ints(lane_numbers() + first), all_ints((int32_t)end - 1)));
}

static uint32_t lay_out_run(const fol_ground *ground, const fol_cell *cell, fol_workbench *bench) {
  uint32_t slots = 0, end = cell->first_triangle + cell->triangle_count;
  for (uint32_t first = cell->first_triangle; first < end; first += FOL_LANES) {
    uints numbers = gather_words(ground->triangles, 0, triangles_from(first, end)).w;
    floats areas = load_floats((const float *)ground->areas.at + first);
    uints expected = triangle_candidates(*ground, cell->density, areas, numbers);
    uint32_t counts[FOL_LANES];
    store_uints(counts, expected);
    uint32_t filled = lane_bits(both(before(first, end), less_uints(all_uints(0), expected)));
    for (; filled; filled &= filled - 1) {
      uint32_t lane = (uint32_t)__builtin_ctz(filled);
      for (uint32_t index = 0; bench && index < counts[lane]; index += FOL_LANES) {
        store_uints(bench->triangle + slots + index, all_uints(first + lane));
        store_uints(bench->index + slots + index, lane_numbers() + index);
      }
      slots += counts[lane];
    }
  }
  if (bench) {
    store_uints(bench->triangle + slots, all_uints(cell->first_triangle));
    store_uints(bench->index + slots, all_uints(0));
  }
  return slots;
}

RULE uint32_t lanes_above(ints verdict, uint32_t stage) {
  return lane_bits(less_ints(all_ints((int32_t)stage), verdict));
}

RULE void keep_plants(words record, ints verdict, uint32_t rules, fol_workbench *bench,
                      fol_cell_tally *tally) {
  uint32_t placed = lanes_above(verdict, FOL_PLACED - 1), at = tally->placed;
  tally->placed += count_bits(placed);
  if (placed == ALL_LANES) {
    store_uints(bench->words[0] + at, record.x);
    store_uints(bench->words[1] + at, record.y);
    store_uints(bench->words[2] + at, record.z);
    store_uints(bench->words[3] + at, record.w);
    return;
  }
  store_chosen(bench->words[0] + at, record.x, placed);
  store_chosen(bench->words[1] + at, record.y, placed);
  store_chosen(bench->words[2] + at, record.z, placed);
  store_chosen(bench->words[3] + at, record.w, placed);
  if (lanes_above(verdict, FOL_UNCLAIMED) == placed) return;
  for (uint32_t rule = 0; rule < rules; rule++)
    tally->rejected[rule] +=
        count_bits(lane_bits(equal_ints(verdict, all_ints((int32_t)(FOL_IN_HOLE + rule)))));
}

// From start to end the rule is one chain of dependent operations, too long for a processor to
// overlap with the next vector's. Running each step over a strip of vectors keeps it busy.
enum { STRIP = 8 };

// What each step leaves for the next.
typedef struct strip {
  uints triangles[STRIP];
  words corners[STRIP];
  lot lots[STRIP];
  spot spots[STRIP];
  site sites[STRIP];
  floats orders[STRIP]; // of points from tiles
} strip;

// Asks the engine for the corners of each candidate's cell, and points the spots at them.
RULE void read_corners(const fol_reader *reader, uint32_t count, strip *its, fol_workbench *bench) {
  uint32_t columns[STRIP * FOL_LANES], rows[STRIP * FOL_LANES];
  for (uint32_t i = 0, at = 0; i < count; i++, at += FOL_LANES) {
    store_uints(columns + at, as_uints(its->spots[i].column));
    store_uints(rows + at, as_uints(its->spots[i].row));
    its->spots[i].index = lane_numbers() + at;
  }
  fol_read_corners(reader, columns, rows, count * FOL_LANES, bench->points, (float *)bench->window);
}

RULE void find_sites(uint32_t kind, bool tiled, fol_ground ground, fol_cell cell,
                     const fol_job *job, fol_workbench *bench, uint32_t first, uint32_t count,
                     strip *its) {
  bool mesh = kind == FOL_ON_MESH, run = mesh && cell.triangle_count > 1;
  for (uint32_t i = 0, at = first; mesh && i < count; i++, at += FOL_LANES) {
    its->triangles[i] = run ? load_uints(bench->triangle + at) : all_uints(cell.first_triangle);
    its->corners[i] = gather_words(ground.triangles, 0, its->triangles[i]);
  }
  for (uint32_t i = 0, at = first; tiled && i < count; i++, at += FOL_LANES) {
    candidate it = draw_from_tiles(*job->program, lane_numbers() + at);
    its->lots[i] = it.draw;
    its->orders[i] = it.order;
  }
  for (uint32_t i = 0, at = first; !tiled && i < count; i++, at += FOL_LANES)
    its->lots[i] =
        draw_lot(cell, mesh ? triangle_key(cell.key, its->corners[i].w) : all_uints(cell.key),
                 run ? load_uints(bench->index + at) : lane_numbers() + at);
  for (uint32_t i = 0; i < count; i++) its->spots[i] = find_spot(kind, ground, cell, its->lots[i]);
  if (kind == FOL_ON_READER) read_corners(job->reader, count, its, bench);
  for (uint32_t i = 0; i < count; i++)
    its->sites[i] = mesh ? site_on_triangle(cell, facet_of(ground, its->corners[i]), its->spots[i])
                         : site_on_field(kind, ground, cell, its->lots[i], its->spots[i]);
}

RULE ints judge_in(uint32_t kind, fol_ground ground, fol_cell cell, fol_filter filter,
                   const strip *its, uint32_t i) {
  uints triangle = kind == FOL_ON_MESH ? its->triangles[i] : all_uints(0);
  return judge(kind, ground, cell, filter, triangle, its->lots[i], its->sites[i]);
}

RULE fol_cell_tally place_on(uint32_t kind, fol_ground ground, fol_cell cell, const fol_job *job,
                             fol_workbench *bench) {
  fol_cell_tally tally = {0};
  strip its;
  words records[STRIP];
  ints verdicts[STRIP];
  for (uint32_t first = 0; first < cell.slot_count; first += STRIP * FOL_LANES) {
    uint32_t count = FOL_MIN(STRIP, (cell.slot_count - first - 1) / FOL_LANES + 1);
    find_sites(kind, false, ground, cell, job, bench, first, count, &its);
    for (uint32_t i = 0; i < count; i++)
      records[i] = record_of(its.lots[i], its.sites[i], lane_numbers() + (first + i * FOL_LANES));
    for (uint32_t i = 0; i < count; i++)
      verdicts[i] = judge_in(kind, ground, cell, cell.first_filter, &its, i);
    for (uint32_t other = 0; other + 1 < cell.filter_count; other++) {
      fol_filter filter = job->filters[cell.second_filter + other];
      for (uint32_t i = 0; i < count; i++)
        verdicts[i] = max_ints(verdicts[i], judge_in(kind, ground, cell, filter, &its, i));
    }
    verdicts[count - 1] = choose_ints(before(first + (count - 1) * FOL_LANES, cell.slot_count),
                                      verdicts[count - 1], all_ints(FOL_UNCLAIMED));
    for (uint32_t i = 0; i < count; i++)
      keep_plants(records[i], verdicts[i], FOL_RULE_SLOPE + 1, bench, &tally);
  }
  return tally;
}

// One copy serves every kind of ground: beside a program, telling them apart costs little.
static fol_cell_tally place_by_program(uint32_t kind, fol_ground ground, fol_cell cell,
                                       const fol_job *job, fol_workbench *bench) {
  const fol_program program = *job->program;
  bool tiled = program.tiling.side != 0;
  fol_cell_tally tally = {0};
  strip its = {0};
  float_pair paints[STRIP];
  words records[STRIP];
  ints verdicts[STRIP];
  for (uint32_t first = 0; first < cell.slot_count; first += STRIP * FOL_LANES) {
    uint32_t count = FOL_MIN(STRIP, (cell.slot_count - first - 1) / FOL_LANES + 1);
    find_sites(kind, tiled, ground, cell, job, bench, first, count, &its);
    for (uint32_t i = 0; i < count; i++)
      paints[i] = paint_of(program, its.sites[i], its.lots[i].random);
    for (uint32_t i = 0, at = first; i < count; i++, at += FOL_LANES) {
      candidate it = {its.lots[i],      its.spots[i],  its.sites[i],
                      its.triangles[i], its.orders[i], all_floats(program.measure)};
      if (!tiled) it = in_order(ground, cell, program, it);
      verdicts[i] =
          choose_ints(before(at, cell.slot_count),
                      judge_by_program(kind, ground, cell, (fol_filter_buffer){job->filters},
                                       program, it, paints[i]),
                      all_ints(FOL_UNCLAIMED));
    }
    for (uint32_t i = 0; i < count; i++)
      records[i] = record_by_program(program, its.lots[i], its.sites[i],
                                     lane_numbers() + (first + i * FOL_LANES));
    for (uint32_t i = 0; i < count; i++)
      keep_plants(records[i], verdicts[i], FOL_RULE_HAND, bench, &tally);
  }
  return tally;
}

static fol_cell_tally place(const fol_job *job, fol_workbench *bench) {
  fol_ground ground = *job->ground;
  fol_cell cell = *job->cell;
  uint32_t kind = job->reader ? FOL_ON_READER : job->kind;
  if (cell.triangle_count > 1) cell.slot_count = lay_out_run(job->ground, job->cell, bench);
  if (job->kind == FOL_ON_HEIGHTFIELD) {
    ground.vertices.at = bench->window;
    if (fol_open_window(job, &ground, &cell, bench)) kind = FOL_ON_WINDOW;
  }
  if (job->program) return place_by_program(kind, ground, cell, job, bench);
  if (kind == FOL_ON_PLANE) return place_on(FOL_ON_PLANE, ground, cell, job, bench);
  if (kind == FOL_ON_MESH) return place_on(FOL_ON_MESH, ground, cell, job, bench);
  if (kind == FOL_ON_WINDOW) return place_on(FOL_ON_WINDOW, ground, cell, job, bench);
  if (kind == FOL_ON_READER) return place_on(FOL_ON_READER, ground, cell, job, bench);
  return place_on(FOL_ON_HEIGHTFIELD, ground, cell, job, bench);
}

static uint64_t address_in_tiles(fol_tiling tiling, uint32_t slot) {
  uint32_t tile = slot % (uint32_t)tiling.count, across = (uint32_t)tiling.across;
  return (uint64_t)((uint32_t)(tiling.first_x + FOL_TILE_BIAS) + tile % across)
             << FOL_TILE_X_SHIFT |
         (uint64_t)((uint32_t)(tiling.first_z + FOL_TILE_BIAS) + tile / across)
             << FOL_TILE_Z_SHIFT |
         slot / (uint32_t)tiling.count;
}

RULE uints variant_of(words record, const fol_decoding *how) {
  ints variant = all_ints(0);
  for (uint32_t i = 1; i < how->variant_count; i++)
    variant = choose_ints(less_uints(variant_lot(record), all_uints(how->variant_lots[i])), variant,
                          all_ints((int32_t)i));
  return as_uints(variant);
}

static void decode(fol_records records, const fol_decoding *how, fol_workbench *bench,
                   fol_plant *plants) {
  const fol_decoding own = *how;
  const double step = 1.0 / FOL_STEPS_PER_METRE;

  bool run = own.cell->triangle_count > 1;
  if (run) lay_out_run(own.ground, own.cell, bench);
  for (uint32_t first = 0; first < records.count; first += FOL_LANES) {
    words record = {load_uints(records.words[0] + first), load_uints(records.words[1] + first),
                    load_uints(records.words[2] + first), load_uints(records.words[3] + first)};
    posture pose = record_posture(record, own.habit);
    uint32_t steps[3][FOL_LANES], ranks[FOL_LANES], variants[FOL_LANES];
    float values[6][FOL_LANES];
    store_uints(steps[0], as_uints(record_x(record)));
    store_uints(steps[1], as_uints(record_y(record)));
    store_uints(steps[2], as_uints(record_z(record)));
    store_uints(ranks, rank_in_cell(*own.cell, record.w & FOL_SLOT_MASK));
    store_floats(values[0], pose.up.x);
    store_floats(values[1], pose.up.y);
    store_floats(values[2], pose.up.z);
    store_floats(values[3], pose.turns * (float)(2 * FOL_PI));
    store_floats(values[4], pose.scale);
    store_floats(values[5],
                 to_floats(as_ints(variation_of(record))) * (1.0f / (FOL_VARIATION_MASK + 1)));
    store_uints(variants, variant_of(record, &own));
    for (uint32_t lane = 0; lane < FOL_MIN(FOL_LANES, records.count - first); lane++) {
      uint32_t rank = ranks[lane]; // in a run or among tiles, the slot
      uint64_t address = fol_address_of_rank(own.address, rank);
      if (own.tiling.side) address = address_in_tiles(own.tiling, rank);
      if (run) address = fol_address_in_run(own.ground, bench, rank);
      plants[first + lane] =
          (fol_plant){.id = address ^ own.id_key,
                      .position = {own.origin[0] + (own.base[0] + steps[0][lane]) * step,
                                   own.origin[1] + (own.base[1] + steps[1][lane]) * step,
                                   own.origin[2] + (own.base[2] + steps[2][lane]) * step},
                      .up = {values[0][lane], values[1][lane], values[2][lane]},
                      .yaw = values[3][lane],
                      .scale = values[4][lane],
                      .species = own.species,
                      .variant = variants[lane],
                      .variation = values[5][lane]};
    }
  }
}

typedef struct span {
  floats min, max;
} span;

RULE span widen(span range, floats a, floats b, floats c) {
  floats values[3] = {a, b, c};
  for (int i = 0; i < 3; i++) {
    range.min = min_floats(range.min, values[i]);
    range.max = max_floats(range.max, values[i]);
  }
  return range;
}

static fol_triangle_bounds measure(const fol_ground *ground, uint32_t first, uint32_t count,
                                   float *areas) {
  const span empty = {all_floats(INFINITY), all_floats(-INFINITY)};
  span ranges[3] = {empty, empty, empty};
  for (uint32_t end = first + count; first < end; first += FOL_LANES) {
    words corners = gather_words(ground->triangles, 0, triangles_from(first, end));
    triple a = vertex_row(*ground, corners.x, 0);
    triple b = vertex_row(*ground, corners.y, 0);
    triple c = vertex_row(*ground, corners.z, 0);
    ranges[0] = widen(ranges[0], a.x, b.x, c.x);
    ranges[1] = widen(ranges[1], a.y, b.y, c.y);
    ranges[2] = widen(ranges[2], a.z, b.z, c.z);
    triple n = face_normal((gradient){a, difference(b, a), difference(c, a)}, 1);
    floats area = root(n.x * n.x + n.y * n.y + n.z * n.z) *
                  (0.5f / FOL_STEPS_PER_METRE / FOL_STEPS_PER_METRE);
    // Anything smaller has no normal to speak of.
    area = choose_floats(less_floats(all_floats(1e-14f), area), area, all_floats(0));
    if (areas) store_floats(areas + first, area);
  }
  fol_triangle_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  float low[FOL_LANES], high[FOL_LANES];
  for (int axis = 0; axis < 3; axis++) {
    store_floats(low, ranges[axis].min);
    store_floats(high, ranges[axis].max);
    for (int lane = 0; lane < FOL_LANES; lane++) {
      bounds.min[axis] = FOL_MIN(bounds.min[axis], low[lane]);
      bounds.max[axis] = FOL_MAX(bounds.max[axis], high[lane]);
    }
  }
  return bounds;
}

const fol_kernel FOR_LANES(fol_kernel) = {FOL_LANES,
                                          place,
                                          lay_out_run,
                                          decode,
                                          measure,
                                          FOR_LANES(fol_take_vertices),
                                          FOR_LANES(fol_settle_darts),
                                          FOR_LANES(fol_weigh_block),
                                          &FOR_LANES(fol_sight_kernel)};
