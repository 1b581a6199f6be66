// An OpenGL engine: Foliage culls on the CPU and writes matrices into a mapped buffer, and each
// batch is one instanced draw. In opengl.png each level has its own tint, so that the fades show.
#include "camera.h"
#include "coverage.h"
#include "opengl_host.h"
#include "require.h"

#include <foliage/files.h>

enum { WIDTH = 960, HEIGHT = 540, FRAMES = 3, LEVELS = 3 };

// A tree is a cone, 6 m tall, of fewer sides at each level.
static const GLint sides[LEVELS] = {24, 8, 4};
static const GLfloat tints[LEVELS][3] = {{.05f, .3f, .05f}, {.3f, .35f, .03f}, {.03f, .25f, .2f}};

static const char vertex_source[] =
    "#version 300 es\n"
    "layout(location = 0) in mat3x4 rows;\n"
    "layout(location = 3) in vec4 extras; // wind phase, wind influence, fade, variation\n"
    "uniform mat4 view_projection;\n"
    "uniform int sides;\n"
    "uniform float seconds;\n"
    "out float light;\n"
    "flat out float fade;\n"
    "void main() {\n"
    "  float angle = 6.2831853 * float(gl_VertexID) / float(sides);\n"
    "  vec3 outward = gl_VertexID == 0 ? vec3(0) : vec3(cos(angle), 0, sin(angle));\n"
    "  vec3 vertex = gl_VertexID == 0 ? vec3(0, 6, 0) : 1.5 * outward;\n"
    "  vec3 position = vec4(vertex, 1) * rows;\n"
    "  position.x += 0.02 * vertex.y * extras.y * sin(2.0 * seconds + extras.x);\n"
    "  vec3 normal = normalize(vec4(outward + vec3(0, 0.25, 0), 0) * rows);\n"
    "  light = (0.7 + 0.6 * dot(normal, vec3(-0.7, 0.6, 0.4))) * (0.8 + 0.4 * extras.w);\n"
    "  fade = extras.z;\n"
    "  gl_Position = view_projection * vec4(position, 1);\n"
    "}\n";

static const char fragment_source[] =
    "#version 300 es\n"
    "precision highp float;\n"
    "uniform vec3 tint;\n"
    "in float light;\n"
    "flat in float fade;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));\n"
    "  if (fade >= 0.0 ? dither >= fade : dither < 1.0 + fade) discard;\n"
    "  pixel = vec4(tint * light, 1);\n"
    "}\n";

static fol_volume_id add_forest(fol_world *world) {
  fol_species_def tree = fol_default_species("tree");
  tree.density = 0.01f;
  tree.bounds_min[0] = tree.bounds_min[2] = -1.5f;
  tree.bounds_max[0] = tree.bounds_max[2] = 1.5f;
  tree.bounds_max[1] = 6;
  tree.wind_reach = 0.02f;
  tree.lod_distances[0] = 40;
  tree.lod_distances[1] = 80;
  tree.cull_distance = 400;
  tree.fade = 0.25f;
  require_ok(world, fol_add_species(world, &tree).value);
  fol_volume_def forest = fol_default_volume();
  forest.species = &tree.name;
  forest.species_count = 1;
  forest.half_extents[0] = forest.half_extents[2] = 100;
  fol_volume_id volume = fol_add_volume(world, &forest);
  require_ok(world, volume.value);
  return volume;
}

// OpenGL ES has no first instance, so the attributes point at the batch's.
static void draw_batch(const fol_draw_batch *batch) {
  for (GLuint i = 0; i < 4; i++) {
    size_t offset = batch->first * sizeof(fol_matrix_instance) + i * sizeof(float[4]);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof(fol_matrix_instance), (void *)offset);
    glVertexAttribDivisor(i, 1);
    glEnableVertexAttribArray(i);
  }
  glUniform1i(uniform_named("sides"), sides[batch->lod]);
  glUniform3fv(uniform_named("tint"), 1, tints[batch->lod]);
  glDrawArraysInstanced(GL_TRIANGLE_FAN, 0, sides[batch->lod] + 2, (GLsizei)batch->count);
}

static fol_draw_list draw_frame(fol_world *world, const fol_view *view) {
  fol_draw_list list;
  require_ok(world, fol_update(world, 1.0f / 60, view->eye, 1) && fol_cull(world, view, 1, &list));
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  if (!list.instance_count) return list;

  GLsizeiptr size = (GLsizeiptr)(list.instance_count * sizeof(fol_matrix_instance));
  glBufferData(GL_ARRAY_BUFFER, size, NULL, GL_STREAM_DRAW);
  fol_matrix_instance *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 0, size, GL_MAP_WRITE_BIT);
  require(mapped);
  require_ok(world, fol_write_matrices(world, 0, mapped));
  glUnmapBuffer(GL_ARRAY_BUFFER);

  glUniformMatrix4fv(uniform_named("view_projection"), 1, GL_FALSE, view->view_projection);
  glUniform1f(uniform_named("seconds"), (float)fol_get_stats(world).seconds);
  for (size_t i = 0; i < list.batch_count; i++) draw_batch(&list.batches[i]);
  return list;
}

int main(void) {
  fol_world *world = fol_world_create(NULL);
  require(world);
  fol_volume_id forest = add_forest(world);

  open_opengl(WIDTH, HEIGHT);
  use_shaders(vertex_source, fragment_source);
  glClearColor(0.6f, 0.7f, 0.9f, 1);
  GLuint instances;
  glGenBuffers(1, &instances);
  glBindBuffer(GL_ARRAY_BUFFER, instances);

  fol_view view;
  fol_draw_list list;
  for (int i = 0; i < FRAMES; i++) {
    view = perspective_view((double[]){0, 18, 92 - i}, (double[]){0, 0, 40}, (double)WIDTH / HEIGHT,
                            FOL_DEPTH_MINUS_1_TO_1);
    list = draw_frame(world, &view);
  }
  printf("%zu instances in %zu draws\n", list.instance_count, list.batch_count);
  require(list.batch_count == LEVELS);

  static uint8_t pixels[HEIGHT * WIDTH * 4];
  fol_image picture = {pixels, WIDTH, HEIGHT};
  read_picture(&picture);
  fol_error error;
  require_or(fol_write_png("opengl.png", &picture, &error), error.message);
  // No sky shows through any tree, whether it is at one level or fading between two.
  require(green_share(world, forest, &view, &picture, 2) == 1);

  close_opengl();
  fol_world_destroy(world);
}
