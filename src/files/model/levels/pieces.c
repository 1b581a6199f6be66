// A model taken apart into its leaves, twigs and solids, each of which can be reduced alone.
#include "model/levels/pieces.h"

#include "model/face.h"

#include <meshoptimizer.h>
#include <stdlib.h>

#define NONE UINT32_MAX

// One part's triangles. Each array has an item for each of their corners, or fewer.
typedef struct soup {
  const fol_model *model;
  uint32_t part, corner_count;
  const uint32_t *sources; // each corner's vertex in the model
  uint32_t *points;        // a number that corners at one position share
  uint32_t *wedges;        // and one that they share if they differ in no more than their normal
  uint32_t *parents;       // for each point: a forest whose trees are the pieces
  uint32_t *heads, *nexts; // each root's triangles, as a linked list of their first corners
  uint32_t *copies;        // for each wedge, its vertex among the pieces'
  fol_vec3 *outwards;      // for each point
} soup;

static bool number_corners(soup *mesh) {
  fol_vertex *keys = malloc(mesh->corner_count * sizeof *keys);
  if (!keys) return false;
  const fol_material *material = &mesh->model->parts[mesh->part].material;
  bool mapped =
      (material->texture & material->normal_map & material->roughness_map) != FOL_NO_IMAGE;
  for (uint32_t i = 0; i < mesh->corner_count; i++) {
    keys[i] = mesh->model->vertices[mesh->sources[i]];
    memset(keys[i].normal, 0, sizeof keys[i].normal);
    if (!mapped) memset(keys[i].uv, 0, sizeof keys[i].uv);
  }
  struct meshopt_Stream positions = {keys, sizeof keys->position, sizeof *keys};
  size_t count = mesh->corner_count;
  meshopt_generateVertexRemapMulti(mesh->points, NULL, count, count, &positions, 1);
  meshopt_generateVertexRemap(mesh->wedges, NULL, count, keys, count, sizeof *keys);
  free(keys);
  return true;
}

static uint32_t find_root(uint32_t *parents, uint32_t point) {
  while (parents[point] != point) point = parents[point] = parents[parents[point]];
  return point;
}

// Both sides are drawn, so a back face that the file adds is left out. It would also keep its
// front from being simplified.
static void link_triangles(soup *mesh) {
  uint32_t count = mesh->corner_count, *sorted = mesh->copies, *shapes = mesh->parents, seen = 0;
  for (uint32_t at = 0; at < count; at += 3) {
    const uint32_t *w = &mesh->wedges[at];
    sorted[at] = FOL_MIN(w[0], FOL_MIN(w[1], w[2]));
    sorted[at + 1] = FOL_MAX(w[0], FOL_MAX(w[1], w[2]));
    sorted[at + 2] = w[0] ^ w[1] ^ w[2];
  }
  meshopt_generateVertexRemap(shapes, NULL, count / 3, sorted, count / 3, 3 * sizeof *sorted);
  for (uint32_t at = 0; at < count; at += 3) {
    mesh->nexts[at] = shapes[at / 3] == seen; // shapes are numbered as they first appear
    seen += mesh->nexts[at];
  }
  for (uint32_t i = 0; i < count; i++) {
    mesh->parents[i] = i;
    mesh->heads[i] = mesh->copies[i] = NONE;
  }
  for (uint32_t i = 0; i < count; i++) {
    uint32_t root = find_root(mesh->parents, mesh->points[i - i % 3]);
    mesh->parents[find_root(mesh->parents, mesh->points[i])] = root;
  }
  for (uint32_t at = count; at > 0;) {
    at -= 3;
    if (!mesh->nexts[at]) continue;
    uint32_t *head = &mesh->heads[find_root(mesh->parents, mesh->points[at])];
    mesh->nexts[at] = *head;
    *head = at;
    fol_vec3 normal = fol_normalize(fol_get_face(mesh->model->vertices, &mesh->sources[at]));
    for (uint32_t i = at; i < at + 3; i++)
      mesh->outwards[mesh->points[i]] = fol_add(mesh->outwards[mesh->points[i]], normal);
  }
}

static fol_piece gather_piece(const soup *mesh, uint32_t head, fol_pieces *pieces) {
  fol_piece piece = {mesh->part, pieces->vertex_count, .first_index = pieces->index_count};
  uint32_t creases = 0;
  for (uint32_t at = head; at != NONE; at = mesh->nexts[at])
    for (uint32_t i = at; i < at + 3; i++) {
      const fol_vertex *source = &mesh->model->vertices[mesh->sources[i]];
      uint32_t *copy = &mesh->copies[mesh->wedges[i]];
      if (*copy == NONE) {
        *copy = pieces->vertex_count++;
        pieces->vertices[*copy] = *source;
        fol_store_floats(pieces->outwards[*copy], fol_normalize(mesh->outwards[mesh->points[i]]));
      }
      creases += fol_dot(fol_vec3_of_floats(source->normal),
                         fol_vec3_of_floats(pieces->vertices[*copy].normal)) < 0.98;
      pieces->indices[pieces->index_count++] = *copy - piece.first_vertex;
    }
  piece.vertex_count = pieces->vertex_count - piece.first_vertex;
  piece.index_count = pieces->index_count - piece.first_index;
  piece.faceted =
      creases > piece.index_count / 4 && !mesh->model->parts[mesh->part].material.rounded;
  return piece;
}

static double get_diagonal(const fol_model *model) {
  float min[3], max[3];
  fol_get_model_bounds(model, min, max);
  return fol_length(fol_sub(fol_vec3_of_floats(max), fol_vec3_of_floats(min)));
}

static void measure_piece(const fol_pieces *pieces, fol_piece *piece) {
  fol_vertex *vertices = &pieces->vertices[piece->first_vertex];
  const uint32_t *indices = &pieces->indices[piece->first_index];
  fol_vec3 facing = {0}, moment = {0};
  double area = 0;
  for (uint32_t at = 0; at < piece->index_count; at += 3) {
    fol_vec3 face = fol_get_face(vertices, &indices[at]);
    double own = fol_length(face);
    facing = fol_add(facing, face);
    area += own;
    for (uint32_t i = at; i < at + 3; i++)
      moment = fol_add(moment, fol_scale(fol_vec3_of_floats(vertices[indices[i]].position), own));
  }
  piece->area = (float)area;
  piece->center = fol_scale(moment, area > 0 ? 1 / (3 * area) : 0);
  piece->length =
      (float)get_diagonal(&(fol_model){.vertices = vertices, .vertex_count = piece->vertex_count});
  // The faces of a tube or a ball cancel. A small ball, such as a berry, is grown as a leaf is.
  const fol_material *material = &pieces->model->parts[piece->part].material;
  bool wraps = material->alpha_cutoff == 0 && fol_length(facing) < 0.35 * area;
  bool slender = area < 0.4 * piece->length * piece->length;
  double whole =
      fol_length(fol_sub(fol_vec3_of_floats(pieces->max), fol_vec3_of_floats(pieces->min)));
  bool large = piece->length > 0.5 * whole && material->alpha_cutoff == 0;
  piece->sheet = !large && !wraps;
  piece->limb = large || (wraps && (slender || piece->length > 0.05 * whole));
}

// Steps of the golden ratio along a space-filling curve.
static bool rank_pieces(fol_piece *list, size_t count) {
  float(*centers)[3] = malloc(count * sizeof *centers);
  uint32_t *places = malloc(count * sizeof *places);
  bool ok = centers && places;
  double area = 0;
  for (size_t i = 0; ok && i < count; i++) {
    fol_store_floats(centers[i], list[i].center);
    area += list[i].area;
  }
  if (ok) meshopt_spatialSortRemap(places, centers[0], count, sizeof *centers);
  for (size_t i = 0; ok && i < count; i++) {
    list[i].rank = (float)((places[i] * 2654435769u) >> 8) / (1 << 24);
    list[i].share = (float)(list[i].area / area);
  }
  free(centers);
  free(places);
  return ok;
}

static bool list_pieces(soup *mesh, fol_pieces *pieces) {
  size_t first = pieces->list.count;
  link_triangles(mesh);
  for (uint32_t root = 0; root < mesh->corner_count; root++) {
    if (mesh->heads[root] == NONE) continue;
    fol_piece piece = gather_piece(mesh, mesh->heads[root], pieces);
    measure_piece(pieces, &piece);
    if (piece.area > 0 && !fol_push(&pieces->list, piece)) return false;
  }
  return first == pieces->list.count ||
         rank_pieces(&pieces->list.items[first], pieces->list.count - first);
}

static bool split_part(fol_pieces *pieces, uint32_t part) {
  const fol_model *model = pieces->model;
  size_t count = model->parts[part].index_count;
  if (!count) return true;
  soup mesh = {model,
               part,
               (uint32_t)count,
               &model->indices[model->parts[part].first_index],
               .points = malloc(6 * count * sizeof(uint32_t)),
               .outwards = calloc(count, sizeof(fol_vec3))};
  bool ok = mesh.points && mesh.outwards;
  if (ok) {
    mesh.wedges = mesh.points + count;
    mesh.parents = mesh.wedges + count;
    mesh.heads = mesh.parents + count;
    mesh.nexts = mesh.heads + count;
    mesh.copies = mesh.nexts + count;
    ok = number_corners(&mesh) && list_pieces(&mesh, pieces);
  }
  free(mesh.points);
  free(mesh.outwards);
  return ok;
}

bool fol_split_model(const fol_model *model, fol_pieces *pieces) {
  size_t most = 1;
  for (uint32_t part = 0; part < model->part_count; part++) most += model->parts[part].index_count;
  *pieces = (fol_pieces){.model = model,
                         .vertices = malloc(most * sizeof *pieces->vertices),
                         .outwards = malloc(most * sizeof *pieces->outwards),
                         .indices = malloc(most * sizeof *pieces->indices)};
  fol_get_model_bounds(model, pieces->min, pieces->max);
  bool ok = pieces->vertices && pieces->outwards && pieces->indices;
  for (uint32_t part = 0; ok && part < model->part_count; part++) ok = split_part(pieces, part);
  double areas[2] = {0};
  for (size_t i = 0; i < pieces->list.count; i++)
    areas[pieces->list.items[i].limb] += pieces->list.items[i].area;
  pieces->leafy = areas[false] > 0.5 * areas[true];
  return ok;
}

void fol_free_pieces(fol_pieces *pieces) {
  free(pieces->list.items);
  free(pieces->vertices);
  free(pieces->outwards);
  free(pieces->indices);
}
