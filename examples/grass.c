// The grass tutorial: 100 quads on each triangle of a transformed mesh. Foliage places and culls
// them on the example's own Vulkan device, and the example's own pipeline draws them to grass.png.
#include "camera.h"
#include "coverage.h"
#include "require.h"
#include "vulkan_host.h"

#include <foliage/files.h>

#include <string.h>

enum { WIDTH = 960, HEIGHT = 540, FRAMES = 6, QUADS = 16, PER_TRIANGLE = 100 };

static const uint32_t vertex_code[] =
#include "grass.vert.inc"
    ;
static const uint32_t fragment_code[] =
#include "grass.frag.inc"
    ;

static const fol_vertex blade[] = {{.position = {-0.1f, 0, 0}, .color = {0.02f, 0.08f, 0.01f}},
                                   {.position = {0.1f, 0, 0}, .color = {0.02f, 0.08f, 0.01f}},
                                   {.position = {0.02f, 1, 0}, .color = {0.3f, 0.5f, 0.08f}},
                                   {.position = {-0.02f, 1, 0}, .color = {0.3f, 0.5f, 0.08f}}};
static const uint16_t blade_indices[] = {0, 1, 2, 0, 2, 3};

static void add_ground(fol_world *world) {
  float positions[QUADS + 1][QUADS + 1][3], normals[QUADS + 1][QUADS + 1][3];
  uint32_t indices[QUADS][QUADS][6];
  for (uint32_t row = 0; row <= QUADS; row++)
    for (uint32_t column = 0; column <= QUADS; column++) {
      float x = (float)column / 2 - 4, z = (float)row / 2 - 4;
      float position[3] = {x, sinf(x) * cosf(z), z};
      float normal[3] = {-cosf(x) * cosf(z), 1, sinf(x) * sinf(z)};
      memcpy(positions[row][column], position, sizeof position);
      memcpy(normals[row][column], normal, sizeof normal);
      uint32_t at = row * (QUADS + 1) + column, below = at + QUADS + 1;
      uint32_t quad[6] = {at, below, at + 1, at + 1, below, below + 1};
      if (row < QUADS && column < QUADS) memcpy(indices[row][column], quad, sizeof quad);
    }
  fol_mesh_def ground = fol_default_mesh("ground");
  ground.positions = positions[0][0];
  ground.normals = normals[0][0];
  ground.vertex_count = (QUADS + 1) * (QUADS + 1);
  ground.indices = indices[0][0];
  ground.triangle_count = 2 * QUADS * QUADS;
  ground.position[0] = 20;
  ground.rotation[1] = 30;
  ground.scale[0] = 1.5;
  ground.scale[1] = 0.7;
  require_ok(world, fol_add_mesh(world, &ground).value);
}

static fol_volume_id add_grass(fol_world *world) {
  fol_species_def grass = fol_default_species("grass");
  grass.per_triangle = PER_TRIANGLE;
  grass.min_scale = 0.25f;
  grass.max_scale = 0.5f;
  grass.max_slope = 180;
  grass.bounds_min[0] = -0.1f;
  grass.bounds_max[0] = 0.1f;
  grass.bounds_max[1] = 1;
  require_ok(world, fol_add_species(world, &grass).value);
  fol_volume_def field = fol_default_volume();
  field.species = &grass.name;
  field.species_count = 1;
  fol_volume_id volume = fol_add_volume(world, &field);
  require_ok(world, volume.value);
  return volume;
}

int main(void) {
  fol_world *world = fol_world_create(NULL);
  require(world);
  add_ground(world);
  fol_volume_id field = add_grass(world);

  vulkan_host *host = host_open((host_def){.width = WIDTH, .height = HEIGHT});
  VkBuffer vertices = host_create_buffer(host, sizeof blade, blade).buffer;
  VkBuffer indices = host_create_buffer(host, sizeof blade_indices, blade_indices).buffer;
  host_buffer drawn = host_create_buffer(host, sizeof(VkDrawIndexedIndirectCommand), NULL);
  VkPipeline pipeline = host_create_pipeline(
      host, (host_pipeline_def){vertex_code, fragment_code, sizeof vertex_code,
                                sizeof fragment_code, VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST});

  fol_error error;
  fol_gpu_def def = {.get_instance_proc_addr = vkGetInstanceProcAddr, .host = host_device(host)};
  fol_gpu *gpu = fol_gpu_create(world, &def, &error);
  require_or(gpu, error.message);
  fol_gpu_draw draw = {.species = fol_find_species(world, "grass"), .index_count = 6};

  fol_view view;
  for (int i = 0; i < FRAMES; i++) {
    view = perspective_view((double[]){15 + i, 6, 10}, (double[]){20, -1, 0},
                            (double)WIDTH / HEIGHT, FOL_DEPTH_0_TO_1);
    VkCommandBuffer commands = host_begin_frame(host);
    fol_gpu_frame frame = {commands, .views = &view, .view_count = 1, .draws = &draw,
                           .draw_count = 1};
    fol_gpu_draw_list list;
    require_or(fol_gpu_record_frame(gpu, &frame, &list, &error), error.message);

    host_begin_pass(host, pipeline, view.view_projection);
    vkCmdBindVertexBuffers(commands, 0, 2, (VkBuffer[]){vertices, list.instances},
                           (VkDeviceSize[]){0, 0});
    vkCmdBindIndexBuffer(commands, indices, 0, VK_INDEX_TYPE_UINT16);
    vkCmdDrawIndexedIndirect(commands, list.commands, 0, 1, 0);
    host_end_pass(host);
    host_copy(host, list.commands, drawn, sizeof(VkDrawIndexedIndirectCommand));
    host_end_frame(host);
  }

  fol_image picture = {host_wait(host, FRAMES - 1), WIDTH, HEIGHT};
  require_or(fol_write_png("grass.png", &picture, &error), error.message);
  uint32_t blades = ((const VkDrawIndexedIndirectCommand *)drawn.data)->instanceCount;
  printf("%u blades on %s\n", blades, fol_gpu_name(gpu));
  require(blades == 2 * QUADS * QUADS * PER_TRIANGLE);
  require(green_share(world, field, &view, &picture, 0.3) > 0.99);

  fol_gpu_destroy(gpu);
  host_close(host);
  fol_world_destroy(world);
}
