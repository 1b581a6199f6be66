// Plants as a GLB. Its JSON comes first and states every size, so the plants are placed twice:
// once to count each cell, and once to write it.
#include "export/export.h"

#include "base/maths.h"
#include "export/gltf.h"
#include "export/ground.h"
#include "export/groups.h"
#include "export/strips.h"

#include <stdlib.h>

#define MOST_BYTES UINT32_MAX
#define CELL_WIDTH 64.0 // metres

enum { FILE_HEADER = 12, CHUNK_HEADER = 8 };

// The least that a cell adds to the JSON, which bounds the list of cells where each has few plants.
enum { CELL_JSON = 512 };

typedef struct glb {
  fol_gltf gltf;
  bool out_of_memory;
} glb;

// `size` is what `share` of the file comes to.
static bool refuse_size(const fol_exporter *job, uint64_t size, double share) {
  double gibibytes = (double)size / 0x1p30 / FOL_MAX(share, 1e-6);
  return fol_fail(job->error, FOL_OVER_LIMIT, "region",
                  "%s would be about %.1f GiB, and a GLB holds at most 4 GiB: split the world with "
                  "--tile I/N, for an N of %.0f or more, or write .usda or .csv",
                  job->def->path, gibibytes, ceil(gibibytes / 3));
}

// ---- Plants

static fol_groups form_cells(const fol_palette *palette, const fol_batch *batch) {
  const fol_species_def *species =
      palette->prototypes.items[fol_find_prototype(palette, batch)].species;
  // Most are one cell as they come, and the survey has only skimmed these.
  if (batch->width <= CELL_WIDTH && species->variant_count <= 1) return fol_form_one_group(batch);
  // Small enough to cull, but with enough plants to be worth a draw. Within the widest, a float
  // is right to a tenth of a millimetre.
  return fol_form_groups(batch, (fol_grouping){.widest = 2048,
                                               .wide = CELL_WIDTH,
                                               .many = 512,
                                               .variant_count = species->variant_count});
}

static double origin_of(const fol_group *group, int axis) {
  return rint(fol_middle_of(group, axis));
}

static void find_cells(void *context, fol_batch *batch) {
  form_cells(&((const fol_exporter *)context)->palette, batch);
}

static uint64_t least_size(const fol_gltf *gltf) {
  return gltf->binary_size + CELL_JSON * gltf->cells.count;
}

static bool list_cells(void *context, const fol_batch *batch) {
  fol_exporter *job = context;
  glb *file = job->format;
  fol_groups groups = fol_groups_of(batch);
  size_t species = fol_find_prototype(&job->palette, batch);
  for (const fol_group *group = groups.items; group < groups.items + *groups.count; group++) {
    fol_gltf_cell cell = {.count = group->count,
                          .prototype = (uint32_t)species +
                                       batch->plants[groups.order[group->first]].variant};
    for (int axis = 0; axis < 3; axis++) cell.origin[axis] = (int32_t)origin_of(group, axis);
    fol_prototype *prototype = &job->palette.prototypes.items[cell.prototype];
    prototype->wanted = true;
    file->gltf.binary_size += cell.count * fol_gltf_instance_size(prototype);
    file->out_of_memory |= !fol_push(&file->gltf.cells, cell);
  }
  return !file->out_of_memory && least_size(&file->gltf) <= MOST_BYTES;
}

#define COLUMN(field) (out + count * offsetof(fol_gltf_instance, field))

static void encode_cell(char *out, const fol_plant *plants, const uint32_t *order,
                        const fol_group *group, const fol_prototype *prototype) {
  size_t count = group->count;
  float *translations = (float *)COLUMN(translation), *scales = (float *)COLUMN(scale);
  float(*rotations)[4] = (float(*)[4])COLUMN(rotation), *tints = (float *)COLUMN(tint);
  const double origin[3] = {origin_of(group, 0), origin_of(group, 1), origin_of(group, 2)};
  for (size_t i = 0; i < count; i++) {
    const fol_plant *plant = &plants[order[i]];
    if (i % FOL_STRIP == 0)
      fol_find_rotations(plants, order + i, FOL_MIN(FOL_STRIP, count - i), rotations + i);
    for (size_t axis = 0; axis < 3; axis++) {
      translations[3 * i + axis] = (float)(plant->position[axis] - origin[axis]);
      scales[3 * i + axis] = plant->scale;
    }
    memcpy(COLUMN(id) + i * sizeof plant->id, &plant->id, sizeof plant->id);
  }
  for (size_t i = 0; prototype->tinted && i < count; i++)
    for (int channel = 0; channel < 3; channel++)
      *tints++ = (float)fol_tint_of(prototype->species, &plants[order[i]], channel);
}

static void encode_cells(void *context, fol_batch *batch) {
  const fol_palette *palette = &((const fol_exporter *)context)->palette;
  const fol_prototype *prototype = &palette->prototypes.items[fol_find_prototype(palette, batch)];
  fol_groups groups = form_cells(palette, batch);
  size_t size = fol_gltf_instance_size(prototype);
  for (const fol_group *group = groups.items; group < groups.items + *groups.count; group++)
    encode_cell(groups.rest + group->first * size, batch->plants, groups.order + group->first,
                group, prototype);
  batch->byte_count = batch->count * size;
}

static bool write_cells(void *context, const fol_batch *batch) {
  return fol_write_output(&((fol_exporter *)context)->output, fol_groups_of(batch).rest,
                          batch->byte_count);
}

// ---- Meshes

static fol_gltf_mesh describe_mesh(const char *name, const fol_model *model) {
  fol_gltf_mesh mesh = {.name = name,
                        .vertex_count = model->vertex_count,
                        .index_count = model->index_count,
                        .vertex_size = fol_has_colors(model) ? sizeof(fol_vertex)
                                                             : offsetof(fol_vertex, color),
                        .index_size = model->vertex_count <= UINT16_MAX ? 2 : 4};
  fol_get_model_bounds(model, mesh.min, mesh.max);
  return mesh;
}

static bool add_mesh(fol_exporter *job, fol_gltf_mesh mesh) {
  fol_gltf *gltf = &((glb *)job->format)->gltf;
  gltf->binary_size += (uint64_t)mesh.vertex_count * mesh.vertex_size +
                       fol_gltf_padded((uint64_t)mesh.index_count * mesh.index_size);
  return fol_push(&gltf->meshes, mesh) || fol_fail_memory(job->error);
}

// Species that look alike share a mesh.
static bool list_plant_meshes(fol_exporter *job, fol_gltf *gltf) {
  for (size_t i = 0; i < job->palette.prototypes.count; i++) {
    const fol_prototype *prototype = &job->palette.prototypes.items[i];
    size_t place = 0;
    while (place < gltf->meshes.count && gltf->meshes.items[place].model != prototype->model)
      place++;
    if (!fol_push(&gltf->mesh_of, place)) return fol_fail_memory(job->error);
    if (!prototype->wanted || place < gltf->meshes.count) continue;
    fol_gltf_mesh mesh = describe_mesh(prototype->species->name, prototype->model);
    mesh.model = prototype->model;
    if (!add_mesh(job, mesh)) return false;
  }
  gltf->first_ground = gltf->meshes.count;
  return true;
}

static bool list_ground(fol_exporter *job, const fol_ground_piece *piece) {
  fol_gltf_mesh mesh = describe_mesh(piece->surface, &piece->model);
  memcpy(mesh.origin, piece->origin, sizeof mesh.origin);
  const fol_gltf *gltf = &((const glb *)job->format)->gltf;
  return add_mesh(job, mesh) &&
         (gltf->binary_size <= MOST_BYTES || refuse_size(job, gltf->binary_size, piece->share));
}

static bool write_padding(fol_output *output, uint64_t size, const char filler[3]) {
  return fol_write_output(output, filler, fol_gltf_padded(size) - size);
}

static bool write_mesh(fol_output *output, const fol_model *model) {
  fol_gltf_mesh mesh = describe_mesh(NULL, model);
  char strip[FOL_STRIP * sizeof(fol_vertex)];
  for (size_t first = 0; first < mesh.vertex_count; first += FOL_STRIP) {
    size_t count = FOL_MIN(FOL_STRIP, mesh.vertex_count - first);
    for (size_t i = 0; i < count; i++) {
      fol_vertex vertex = model->vertices[first + i];
      for (int c = 0; c < 3; c++) vertex.color[c] = FOL_CLAMP(vertex.color[c], 0.0f, 1.0f);
      memcpy(strip + i * mesh.vertex_size, &vertex, sizeof vertex);
    }
    fol_write_output(output, strip, count * mesh.vertex_size);
  }
  for (size_t first = 0; first < mesh.index_count; first += FOL_STRIP) {
    size_t count = FOL_MIN(FOL_STRIP, mesh.index_count - first);
    for (size_t i = 0; i < count; i++)
      memcpy(strip + i * mesh.index_size, &model->indices[first + i], sizeof(uint32_t));
    fol_write_output(output, strip, count * mesh.index_size);
  }
  return write_padding(output, (uint64_t)mesh.index_count * mesh.index_size, "\0\0");
}

static bool write_ground(fol_exporter *job, const fol_ground_piece *piece) {
  return write_mesh(&job->output, &piece->model);
}

// ---- The file

static bool survey(fol_exporter *job, glb *file) {
  if (fol_run_pass(
          job, (fol_pass){find_cells, FOL_GROUP_BYTES, list_cells, FOL_SURVEY_SHARE, CELL_WIDTH}))
    return true;
  if (file->out_of_memory) return fol_fail_memory(job->error);
  uint64_t size = least_size(&file->gltf);
  return size > MOST_BYTES && refuse_size(job, size, job->pass_share);
}

static bool list_bare_models(fol_exporter *job, glb *file) {
  for (uint32_t i = 0; i < job->palette.prototypes.count; i++) {
    job->palette.prototypes.items[i].wanted = true;
    if (!fol_push(&file->gltf.cells, (fol_gltf_cell){.prototype = i}))
      return fol_fail_memory(job->error);
  }
  return true;
}

static bool lay_out(fol_exporter *job, glb *file) {
  fol_gltf *gltf = &file->gltf;
  if (!(job->def->models_only ? list_bare_models : survey)(job, file) ||
      !list_plant_meshes(job, gltf) || !fol_visit_ground(job, list_ground) ||
      !fol_make_textures(&job->palette, job->world, job->error))
    return false;
  for (size_t i = 0; i < job->palette.textures.count; i++)
    gltf->binary_size += fol_gltf_padded(job->palette.textures.items[i].png.size);
  return true;
}

static bool write_chunk_header(fol_output *output, uint64_t size, const char type[4]) {
  return fol_write_output(output, &(uint32_t){(uint32_t)size}, 4) &&
         fol_write_output(output, type, 4);
}

static bool write_json(fol_exporter *job, const fol_gltf *gltf) {
  fol_output *output = &job->output;
  fol_text measured = {0};
  fol_print_gltf(&measured, gltf);
  uint64_t json_size = fol_gltf_padded(measured.size),
           size = FILE_HEADER + CHUNK_HEADER + json_size;
  if (gltf->binary_size) size += CHUNK_HEADER + gltf->binary_size;
  if (size > MOST_BYTES) return refuse_size(job, size, 1);
  if (!fol_open_output(output, job->def->path, job->error)) return false;
  fol_reserve_output(output, 0, size);
  fol_write_output(output, "glTF", 4);
  fol_write_output(output, (uint32_t[]){2, (uint32_t)size}, 8);
  write_chunk_header(output, json_size, "JSON");
  fol_print_gltf(&(fol_text){.output = output}, gltf);
  return write_padding(output, measured.size, "   ");
}

static bool write_binary(fol_exporter *job, const fol_gltf *gltf) {
  fol_output *output = &job->output;
  if (gltf->binary_size) write_chunk_header(output, gltf->binary_size, "BIN");
  for (size_t i = 0; i < gltf->first_ground; i++) write_mesh(output, gltf->meshes.items[i].model);
  if (!fol_visit_ground(job, write_ground)) return false;
  for (size_t i = 0; i < job->palette.textures.count; i++) {
    const fol_png *png = &job->palette.textures.items[i].png;
    fol_write_output(output, png->bytes, png->size);
    write_padding(output, png->size, "\0\0");
  }
  // With no plants to write, they are still counted for the report.
  if (job->def->models_only) return !job->report || fol_run_pass(job, (fol_pass){.until = 1});
  return fol_run_pass(job, (fol_pass){encode_cells, FOL_GROUP_BYTES + sizeof(fol_gltf_instance),
                                      write_cells, .until = 1});
}

bool fol_export_glb(fol_exporter *job) {
  glb file = {.gltf.palette = &job->palette};
  job->format = &file;
  bool ok = lay_out(job, &file) && write_json(job, &file.gltf) && write_binary(job, &file.gltf);
  job->format = NULL;
  free(file.gltf.meshes.items);
  free(file.gltf.mesh_of.items);
  free(file.gltf.cells.items);
  return ok;
}
