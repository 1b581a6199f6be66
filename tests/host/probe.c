// Draws instances with the shader include, into a picture of floats that holds its results.
#include "host/probe.h"

#include "vulkan/gpus.h"

enum { VERTICES = PROBE_CORNERS * PROBE_FIELDS, LEVELS = FOL_IMPOSTOR + 1 };

const fol_vertex probe_mesh[PROBE_CORNERS] = {
    {.position = {0, 0, 0}, .normal = {0, 1, 0}},
    {.position = {0.9f, 0.1f, 0.2f}, .normal = {1, 0, 0}},
    {.position = {-0.2f, 1.5f, 0.1f}, .normal = {0, 0.6f, -0.8f}},
    {.position = {0.1f, 0.4f, -0.6f}, .normal = {-0.48f, 0.64f, 0.6f}}};

static const uint32_t glsl_code[] =
#include "probe.vert.inc"
    ;
static const uint32_t hlsl_code[] =
#include "probe.hlsl.inc"
    ;
static const uint32_t fragment_code[] =
#include "probe.frag.inc"
    ;

// What one frame in flight drew: `commands` holds an indirect command for each draw.
typedef struct probe_slot {
  fol_gpu_draw draws[PROBE_MOST_DRAWS];
  uint32_t draw_count;
  host_buffer commands, instances;
} probe_slot;

struct probe {
  fol_world *world;
  vulkan_host *host;
  fol_gpu *gpu;
  VkPipeline pipeline;
  VkBuffer vertices, indices;
  probe_slot slots[HOST_FRAMES_IN_FLIGHT];
  uint64_t frame;
};

probe *open_probe(fol_world *world, probe_language language) {
  probe *self = allocate(1, sizeof *self);
  self->world = world;
  self->host = host_open((host_def){PROBE_SIDE, PROBE_SIDE, .float_pixels = true, .late = true});
  fol_gpu_def def = {vkGetInstanceProcAddr, .host = host_device(self->host)};
  assert_done(self->gpu = fol_gpu_create(world, &def, &error));
  bool glsl = language == PROBE_GLSL;
  self->pipeline = host_create_pipeline(
      self->host, (host_pipeline_def){glsl ? glsl_code : hlsl_code, fragment_code,
                                      glsl ? sizeof glsl_code : sizeof hlsl_code,
                                      sizeof fragment_code, VK_PRIMITIVE_TOPOLOGY_POINT_LIST});
  // The mesh comes second in both buffers, so a draw must have its first index and vertex offset.
  fol_vertex vertices[2 * VERTICES] = {0};
  uint32_t indices[2 * VERTICES] = {0};
  for (uint32_t i = 0; i < VERTICES; i++) {
    vertices[VERTICES + i] = probe_mesh[i / PROBE_FIELDS];
    indices[VERTICES + i] = i;
  }
  self->vertices = host_create_buffer(self->host, sizeof vertices, vertices).buffer;
  self->indices = host_create_buffer(self->host, sizeof indices, indices).buffer;
  for (probe_slot *slot = self->slots; slot < self->slots + HOST_FRAMES_IN_FLIGHT; slot++) {
    slot->commands = host_create_buffer(
        self->host, PROBE_MOST_DRAWS * sizeof(VkDrawIndexedIndirectCommand), NULL);
    slot->instances = host_create_buffer(self->host, PROBE_CAPACITY * sizeof(fol_instance), NULL);
  }
  return self;
}

void close_probe(probe *self) {
  host_wait_all(self->host);
  fol_gpu_destroy(self->gpu);
  host_close(self->host);
  free(self);
}

uint64_t cells_generated(const probe *self) { return fol_gpu_get_stats(self->gpu).generated_cells; }

static probe_slot *empty_slot(probe *self) {
  probe_slot *slot = &self->slots[self->frame++ % HOST_FRAMES_IN_FLIGHT];
  slot->draw_count = 0;
  return slot;
}

static void add_draw(probe_slot *slot, fol_species_id species, uint32_t lod) {
  assert_true(slot->draw_count < PROBE_MOST_DRAWS);
  slot->draws[slot->draw_count++] = (fol_gpu_draw){species, lod, VERTICES, VERTICES, VERTICES, 0};
}

static void begin_pass(probe *self, VkCommandBuffer commands, VkBuffer instances) {
  host_begin_pass(self->host, self->pipeline, (float[16]){0});
  vkCmdBindVertexBuffers(commands, 0, 2, (VkBuffer[]){self->vertices, instances},
                         (VkDeviceSize[2]){0});
  vkCmdBindIndexBuffer(commands, self->indices, 0, VK_INDEX_TYPE_UINT32);
}

uint64_t probe_cpu(probe *self, const fol_view *views, size_t view_count, size_t shown) {
  VkCommandBuffer commands = host_begin_frame(self->host);
  probe_slot *slot = empty_slot(self);
  fol_draw_list lists[FOL_MAX_VIEWS];
  assert_true(fol_cull(self->world, views, view_count, lists));
  assert_true(lists[shown].instance_count <= PROBE_CAPACITY);
  assert_true(fol_write_instances(self->world, shown, slot->instances.data));
  begin_pass(self, commands, slot->instances.buffer);
  VkDrawIndexedIndirectCommand *drawn = slot->commands.data;
  for (size_t i = 0; i < lists[shown].batch_count; i++) {
    const fol_draw_batch *batch = &lists[shown].batches[i];
    add_draw(slot, batch->species, batch->lod);
    drawn[i].instanceCount = (uint32_t)batch->count;
    drawn[i].firstInstance = (uint32_t)batch->first;
    vkCmdDrawIndexed(commands, VERTICES, drawn[i].instanceCount, VERTICES, VERTICES,
                     drawn[i].firstInstance);
  }
  host_end_pass(self->host);
  return host_end_frame(self->host);
}

uint64_t probe_gpu(probe *self, const fol_view *views, size_t view_count, size_t shown) {
  VkCommandBuffer commands = host_begin_frame(self->host);
  probe_slot *slot = empty_slot(self);
  fol_species_id species[PROBE_MOST_DRAWS / LEVELS];
  size_t species_count = fol_list_species(self->world, species, FOL_COUNT_OF(species));
  assert_true(species_count <= FOL_COUNT_OF(species));
  for (uint32_t i = 0; i < species_count * LEVELS; i++)
    add_draw(slot, species[i / LEVELS], i % LEVELS);
  fol_gpu_frame frame = {commands, views, view_count, slot->draws, slot->draw_count};
  fol_gpu_draw_list lists[FOL_MAX_VIEWS];
  assert_done(fol_gpu_record_frame(self->gpu, &frame, lists, &error));
  assert_true(lists[shown].complete);
  const uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
  begin_pass(self, commands, lists[shown].instances);
  vkCmdDrawIndexedIndirect(commands, lists[shown].commands, 0, slot->draw_count, stride);
  host_end_pass(self->host);
  host_copy(self->host, lists[shown].commands, slot->commands, (size_t)slot->draw_count * stride);
  return host_end_frame(self->host);
}

probed_frame read_probe(probe *self, uint64_t frame) {
  const probed_corner(*pixels)[PROBE_CORNERS] = host_wait(self->host, frame);
  const probe_slot *slot = &self->slots[frame % HOST_FRAMES_IN_FLIGHT];
  const VkDrawIndexedIndirectCommand *drawn = slot->commands.data;
  probed_frame result = {allocate(PROBE_CAPACITY, sizeof(probed_plant)), 0};
  for (uint32_t draw = 0; draw < slot->draw_count; draw++)
    for (uint32_t i = 0; i < drawn[draw].instanceCount; i++) {
      size_t instance = drawn[draw].firstInstance + i;
      assert_true(instance < PROBE_CAPACITY && result.count < PROBE_CAPACITY);
      probed_plant *plant = &result.plants[result.count++];
      memcpy(plant->corners, pixels[instance], sizeof plant->corners);
      plant->species = slot->draws[draw].species;
      plant->lod = slot->draws[draw].lod;
    }
  return result;
}
