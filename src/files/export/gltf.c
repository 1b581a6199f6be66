// The JSON of a GLB. Each list refers to the next by counting along it in the same order.
#include "export/gltf.h"

#include "base/maths.h"
#include "export/ground.h"

#include <inttypes.h>

#define INSTANCING "EXT_mesh_gpu_instancing"

enum { UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };
enum { ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };

typedef struct attribute {
  const char *name, *type;
  int component;
  size_t offset, size;
} attribute;

#define ATTRIBUTE(name, type, component, record, field)                                            \
  { name, type, component, offsetof(record, field), sizeof(((record *)0)->field) }

// The last of each is optional.
static const attribute of_vertices[] = {
    ATTRIBUTE("POSITION", "VEC3", FLOAT, fol_vertex, position),
    ATTRIBUTE("NORMAL", "VEC3", FLOAT, fol_vertex, normal),
    ATTRIBUTE("TEXCOORD_0", "VEC2", FLOAT, fol_vertex, uv),
    ATTRIBUTE("COLOR_0", "VEC3", FLOAT, fol_vertex, color),
};
static const attribute of_instances[] = {
    ATTRIBUTE("TRANSLATION", "VEC3", FLOAT, fol_gltf_instance, translation),
    ATTRIBUTE("ROTATION", "VEC4", FLOAT, fol_gltf_instance, rotation),
    ATTRIBUTE("SCALE", "VEC3", FLOAT, fol_gltf_instance, scale),
    ATTRIBUTE("_ID", "VEC4", UNSIGNED_SHORT, fol_gltf_instance, id),
    ATTRIBUTE("_COLOR_0", "VEC3", FLOAT, fol_gltf_instance, tint),
};

// A member that is an array. glTF forbids empty ones, so it starts only with its first item.
typedef struct list {
  fol_text *text;
  const char *key;
  size_t count;
} list;

static fol_text *add_to(list *items) {
  if (items->count++)
    fol_print(items->text, ",");
  else
    fol_print(items->text, ",\"%s\":[", items->key);
  return items->text;
}

static void end_list(const list *items) {
  if (items->count) fol_print(items->text, "]");
}

static const fol_prototype *prototype_of(const fol_gltf *gltf, size_t cell) {
  return &gltf->palette->prototypes.items[gltf->cells.items[cell].prototype];
}

static size_t count_instance_attributes(const fol_gltf *gltf, size_t cell) {
  if (!gltf->cells.items[cell].count) return 0;
  return FOL_COUNT_OF(of_instances) - !prototype_of(gltf, cell)->tinted;
}

static size_t count_vertex_attributes(const fol_gltf_mesh *mesh) {
  return FOL_COUNT_OF(of_vertices) - (mesh->vertex_size < sizeof(fol_vertex));
}

static uint32_t count_parts(const fol_gltf_mesh *mesh) {
  return mesh->model ? mesh->model->part_count : 1;
}

static fol_part part_of(const fol_gltf_mesh *mesh, uint32_t index) {
  return mesh->model ? mesh->model->parts[index]
                     : (fol_part){0, mesh->index_count, fol_ground_material()};
}

static void print_name(fol_text *text, const char *name) {
  fol_print(text, "{\"name\":");
  fol_print_string(text, FOL_JSON, name);
}

// Returns the next accessor.
static size_t print_attributes(fol_text *text, const attribute *attributes, size_t count,
                               size_t accessor) {
  for (size_t i = 0; i < count; i++)
    fol_print(text, "%s\"%s\":%zu", i ? "," : "{\"attributes\":{", attributes[i].name, accessor++);
  fol_print(text, "}");
  return accessor;
}

static void print_children(fol_text *text, size_t first, size_t end) {
  list children = {text, "children", 0};
  for (size_t node = first; node < end; node++) fol_print(add_to(&children), "%zu", node);
  end_list(&children);
  fol_print(text, "}");
}

// Returns the next accessor. Importers alter names, so the species is in the extras too.
static size_t print_cell(fol_text *text, const fol_gltf *gltf, size_t index, size_t accessor) {
  const fol_gltf_cell *cell = &gltf->cells.items[index];
  const fol_prototype *prototype = prototype_of(gltf, index);
  fol_print(text, "{\"name\":\"%s_%zu\",\"mesh\":%zu,\"extras\":{\"variant\":%u,\"species\":",
            cell->count ? "cell" : "model", index, gltf->mesh_of.items[cell->prototype],
            prototype->variant);
  fol_print_string(text, FOL_JSON, prototype->species->name);
  fol_print(text, "}");
  if (cell->count) {
    fol_print(text,
              ",\"translation\":[%d,%d,%d],\"extensions\":{\"" INSTANCING "\":", cell->origin[0],
              cell->origin[1], cell->origin[2]);
    accessor =
        print_attributes(text, of_instances, count_instance_attributes(gltf, index), accessor);
    fol_print(text, "}}");
  }
  fol_print(text, "}");
  return accessor;
}

// The nodes are the cells, the pieces of ground, a parent for each species and each surface, and
// the root. Returns the root.
static size_t print_nodes(fol_text *text, const fol_gltf *gltf, size_t accessor) {
  list nodes = {text, "nodes", 0};
  const fol_gltf_mesh *ground = gltf->meshes.items;
  size_t cell_count = gltf->cells.count;
  for (size_t i = 0; i < cell_count; i++) accessor = print_cell(add_to(&nodes), gltf, i, accessor);
  for (size_t i = gltf->first_ground; i < gltf->meshes.count; i++)
    fol_print(
        add_to(&nodes), "{\"name\":\"ground_%zu\",\"mesh\":%zu,\"translation\":[%.0f,%.0f,%.0f]}",
        i - gltf->first_ground, i, ground[i].origin[0], ground[i].origin[1], ground[i].origin[2]);
  size_t first_parent = nodes.count;
  for (size_t first = 0, end = 0; first < cell_count; first = end) {
    const fol_species_def *species = prototype_of(gltf, first)->species;
    while (end < cell_count && prototype_of(gltf, end)->species == species) end++;
    print_name(add_to(&nodes), species->name);
    print_children(text, first, end);
  }
  for (size_t first = gltf->first_ground, end = first; first < gltf->meshes.count; first = end) {
    while (end < gltf->meshes.count && ground[end].name == ground[first].name) end++;
    print_name(add_to(&nodes), ground[first].name);
    print_children(text, cell_count + first - gltf->first_ground,
                   cell_count + end - gltf->first_ground);
  }
  print_name(add_to(&nodes), "Foliage");
  print_children(text, first_parent, nodes.count - 1);
  end_list(&nodes);
  return nodes.count - 1;
}

// Returns the next accessor. All the ground shares the last material.
static size_t print_meshes(fol_text *text, const fol_gltf *gltf) {
  list meshes = {text, "meshes", 0};
  size_t accessor = 0, material = 0;
  for (size_t i = 0; i < gltf->meshes.count; i++) {
    const fol_gltf_mesh *mesh = &gltf->meshes.items[i];
    print_name(add_to(&meshes), mesh->name);
    list primitives = {text, "primitives", 0};
    for (uint32_t part = 0; part < count_parts(mesh); part++) {
      size_t indices = print_attributes(add_to(&primitives), of_vertices,
                                        count_vertex_attributes(mesh), accessor);
      fol_print(text, ",\"indices\":%zu,\"material\":%zu}", indices + part, material);
      material += mesh->model != NULL;
    }
    end_list(&primitives);
    fol_print(text, "}");
    accessor += count_vertex_attributes(mesh) + count_parts(mesh);
  }
  end_list(&meshes);
  return accessor;
}

static void print_texture(fol_text *text, const fol_gltf *gltf, const fol_model *model,
                          const char *key, uint32_t image) {
  if (image != FOL_NO_IMAGE)
    fol_print(text, ",\"%s\":{\"index\":%zu}", key,
              fol_find_texture(gltf->palette, &model->images[image]));
}

static void print_materials(fol_text *text, const fol_gltf *gltf) {
  list materials = {text, "materials", 0};
  for (size_t i = 0; i < FOL_MIN(gltf->meshes.count, gltf->first_ground + 1); i++) {
    const fol_gltf_mesh *mesh = &gltf->meshes.items[i];
    for (uint32_t part = 0; part < count_parts(mesh); part++) {
      fol_material material = part_of(mesh, part).material;
      print_name(add_to(&materials), mesh->model ? mesh->name : "ground");
      fol_print(text,
                ",\"doubleSided\":true,\"pbrMetallicRoughness\":{\"baseColorFactor\":[%g,%g,%g,1],"
                "\"metallicFactor\":0,\"roughnessFactor\":%g",
                FOL_CLAMP(material.color[0], 0, 1), FOL_CLAMP(material.color[1], 0, 1),
                FOL_CLAMP(material.color[2], 0, 1), FOL_CLAMP(material.roughness, 0, 1));
      print_texture(text, gltf, mesh->model, "baseColorTexture", material.texture);
      print_texture(text, gltf, mesh->model, "metallicRoughnessTexture", material.roughness_map);
      fol_print(text, "}");
      print_texture(text, gltf, mesh->model, "normalTexture", material.normal_map);
      if (material.alpha_cutoff > 0)
        fol_print(text, ",\"alphaMode\":\"MASK\",\"alphaCutoff\":%g", material.alpha_cutoff);
      fol_print(text, "}");
    }
  }
  end_list(&materials);
}

static void print_textures(fol_text *text, const fol_gltf *gltf) {
  list textures = {text, "textures", 0}, images = {text, "images", 0};
  size_t count = gltf->palette->textures.count;
  for (size_t i = 0; i < count; i++) fol_print(add_to(&textures), "{\"source\":%zu}", i);
  end_list(&textures);
  for (size_t i = 0; i < count; i++)
    fol_print(add_to(&images), "{\"mimeType\":\"image/png\",\"bufferView\":%zu}",
              2 * gltf->meshes.count + i);
  end_list(&images);
}

// Leaves the object open.
static void start_accessor(list *accessors, size_t view, const attribute *kind, uint32_t count) {
  fol_print(add_to(accessors),
            "{\"bufferView\":%zu,\"componentType\":%d,\"type\":\"%s\",\"count\":%u", view,
            kind->component, kind->type, count);
}

static void print_mesh_accessors(list *accessors, const fol_gltf_mesh *mesh, size_t view) {
  fol_text *text = accessors->text;
  for (size_t i = 0; i < count_vertex_attributes(mesh); i++) {
    start_accessor(accessors, view, &of_vertices[i], mesh->vertex_count);
    if (i == 0)
      fol_print(text, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", mesh->min[0],
                mesh->min[1], mesh->min[2], mesh->max[0], mesh->max[1], mesh->max[2]);
    fol_print(text, ",\"byteOffset\":%zu}", of_vertices[i].offset);
  }
  attribute index = {.type = "SCALAR",
                     .component = mesh->index_size == 2 ? UNSIGNED_SHORT : UNSIGNED_INT};
  for (uint32_t i = 0; i < count_parts(mesh); i++) {
    fol_part part = part_of(mesh, i);
    start_accessor(accessors, view + 1, &index, part.index_count);
    fol_print(text, ",\"byteOffset\":%zu}", (size_t)part.first_index * mesh->index_size);
  }
}

static void print_accessors(fol_text *text, const fol_gltf *gltf) {
  list accessors = {text, "accessors", 0};
  for (size_t i = 0; i < gltf->meshes.count; i++)
    print_mesh_accessors(&accessors, &gltf->meshes.items[i], 2 * i);
  size_t view = 2 * gltf->meshes.count + gltf->palette->textures.count;
  for (size_t cell = 0; cell < gltf->cells.count; cell++)
    for (size_t i = 0; i < count_instance_attributes(gltf, cell); i++) {
      start_accessor(&accessors, view++, &of_instances[i], gltf->cells.items[cell].count);
      fol_print(text, "}");
    }
  end_list(&accessors);
}

// Leaves the object open.
static void start_view(list *views, uint64_t *offset, uint64_t size) {
  fol_print(add_to(views), "{\"buffer\":0,\"byteOffset\":%" PRIu64 ",\"byteLength\":%" PRIu64,
            *offset, size);
  *offset += fol_gltf_padded(size);
}

static void print_views(fol_text *text, const fol_gltf *gltf) {
  list views = {text, "bufferViews", 0};
  uint64_t offset = 0;
  for (size_t i = 0; i < gltf->meshes.count; i++) {
    const fol_gltf_mesh *mesh = &gltf->meshes.items[i];
    start_view(&views, &offset, (uint64_t)mesh->vertex_count * mesh->vertex_size);
    fol_print(text, ",\"byteStride\":%u,\"target\":%d}", mesh->vertex_size, ARRAY_BUFFER);
    start_view(&views, &offset, (uint64_t)mesh->index_count * mesh->index_size);
    fol_print(text, ",\"target\":%d}", ELEMENT_ARRAY_BUFFER);
  }
  for (size_t i = 0; i < gltf->palette->textures.count; i++) {
    start_view(&views, &offset, gltf->palette->textures.items[i].png.size);
    fol_print(text, "}");
  }
  for (size_t cell = 0; cell < gltf->cells.count; cell++)
    for (size_t i = 0; i < count_instance_attributes(gltf, cell); i++) {
      start_view(&views, &offset, gltf->cells.items[cell].count * of_instances[i].size);
      fol_print(text, "}");
    }
  end_list(&views);
}

void fol_print_gltf(fol_text *text, const fol_gltf *gltf) {
  fol_print(text, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Foliage " FOL_VERSION "\"}");
  // Required, so that a reader without it refuses the file and does not show one plant to a cell.
  if (gltf->cells.count && gltf->cells.items->count)
    fol_print(text, ",\"extensionsUsed\":[\"" INSTANCING "\"],"
                    "\"extensionsRequired\":[\"" INSTANCING "\"]");
  size_t root = print_nodes(text, gltf, print_meshes(text, gltf));
  fol_print(text, ",\"scene\":0,\"scenes\":[{\"nodes\":[%zu]}]", root);
  print_materials(text, gltf);
  print_textures(text, gltf);
  print_accessors(text, gltf);
  print_views(text, gltf);
  if (gltf->binary_size)
    fol_print(text, ",\"buffers\":[{\"byteLength\":%" PRIu64 "}]", gltf->binary_size);
  fol_print(text, "}");
}
