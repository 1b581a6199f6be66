// The core of Foliage: a world of surfaces, species and volumes, and the plants that they yield.
//
// Units are metres, and degrees in rules. Axes are right-handed with Y up and north at -Z.
// A call that fails returns false or a null id, changes nothing, and sets fol_last_error().
// Use a world from one thread at a time; separate worlds share nothing.
#ifndef FOLIAGE_FOLIAGE_H
#define FOLIAGE_FOLIAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FOL_VERSION "0.1.0"

// ---- Limits ------------------------------------------------------------------------------------

#define FOL_MAX_COORDINATE 16.0e6    // metres from the origin, along any axis
#define FOL_MAX_DENSITY 16000.0      // plants per m², after every density scale
#define FOL_MAX_PER_TRIANGLE 1.0e8   // plants on one triangle, likewise
#define FOL_MAX_HEIGHT 32000.0f      // metres; a height sample beyond this is a hole
#define FOL_MAX_SAMPLES (1u << 29)   // in one heightfield
#define FOL_MAX_TRIANGLES (1u << 26) // in one mesh surface; also its most vertices
#define FOL_MAX_MESH_EXTENT 200.0e3  // metres across one mesh surface, after its scale
#define FOL_MAX_CANDIDATES 2.0e11    // that one call may visit
#define FOL_MAX_THREADS 256u

// ---- Errors ------------------------------------------------------------------------------------

typedef enum fol_status {
  FOL_OK,
  FOL_INVALID,       // a value, name or file that makes no sense
  FOL_NOT_FOUND,     // an id, name or file that does not exist
  FOL_OVER_LIMIT,    // more than a stated limit
  FOL_OUT_OF_MEMORY, // on the host or the GPU
  FOL_STOPPED,       // a callback asked to stop
  FOL_SYSTEM,        // the operating system or the graphics driver failed
} fol_status;

typedef struct fol_error {
  fol_status status;
  char field[32];     // the field at fault, as its struct spells it; empty if there is none
  char message[1024]; // for people; names the field and the value
} fol_error;

// ---- Worlds ------------------------------------------------------------------------------------

typedef struct fol_world fol_world;

// Ids are never reused within a world. The null id has the value 0.
typedef struct fol_surface_id {
  uint32_t value;
} fol_surface_id;
typedef struct fol_species_id {
  uint32_t value;
} fol_species_id;
typedef struct fol_volume_id {
  uint32_t value;
} fol_volume_id;

// Neither field changes any plant.
typedef struct fol_world_def {
  uint32_t max_threads; // the caller's included; no more are used than there is work for
  uint32_t max_lanes;   // the widest of 1, 4, 8 and 16 that this and the processor allow is used
} fol_world_def;

// A thread per processor, and 16 lanes.
fol_world_def fol_default_world(void);

// `def` may be null, for the defaults. Returns null only when memory runs out.
fol_world *fol_world_create(const fol_world_def *def);
void fol_world_destroy(fol_world *world);

// Why the latest failed call on this world failed.
const fol_error *fol_last_error(const fol_world *world);

// Multiplies every density: a quality setting. Lowering it only removes plants. Starts at 1.
bool fol_set_density_scale(fol_world *world, float scale);
float fol_get_density_scale(const fol_world *world);

// ---- Surfaces ----------------------------------------------------------------------------------
// A world without surfaces is a flat plane at y = 0. A surface's name must be unique, and is part
// of the ids of the plants on it.

typedef enum fol_interpolation {
  FOL_BILINEAR,
  FOL_DIAGONAL_NW_SE, // two triangles to a cell, joined along this diagonal
  FOL_DIAGONAL_NE_SW,
  FOL_ALTERNATING, // NW-SE where column + row is even, NE-SW where it is odd
} fol_interpolation;

typedef struct fol_heightfield_def {
  const char *name;
  const float *heights;   // metres above `position`, row by row from the north. NaN is a hole
  uint32_t columns, rows; // samples, at least 2 each way
  double cell_size[2];    // metres between samples along x and z, from 0.001 to 10,000
  double position[3];     // of the middle of the field
  fol_interpolation interpolation;
  bool borrow; // use `heights` in place of a copy: keep it unchanged until the surface is removed
} fol_heightfield_def;

typedef struct fol_mesh_def {
  const char *name;
  const float *positions; // x, y, z. All three arrays are copied
  const float *normals;   // x, y, z; null gives each triangle its own flat normal
  size_t position_stride; // bytes from one vertex to the next
  size_t normal_stride;
  uint32_t vertex_count;
  const uint32_t *indices; // three to a triangle, counter-clockwise seen from outside
  uint32_t triangle_count;
  double position[3];
  double rotation[3]; // degrees about the world's X, then Y, then Z
  double scale[3];    // applied before the rotation; may be uneven or negative, but not 0
} fol_mesh_def;

fol_heightfield_def fol_default_heightfield(const char *name);
fol_mesh_def fol_default_mesh(const char *name);

fol_surface_id fol_add_heightfield(fol_world *world, const fol_heightfield_def *def);
fol_surface_id fol_add_mesh(fol_world *world, const fol_mesh_def *def);

// Volumes that name the surface yield nothing there until one of that name is added again.
bool fol_remove_surface(fol_world *world, fol_surface_id surface);

// The corners of a box around the surface, holes left out.
bool fol_get_surface_bounds(fol_world *world, fol_surface_id surface, double min[3], double max[3]);

// ---- Species -----------------------------------------------------------------------------------

typedef struct fol_species_def {
  const char *name; // unique; seeds the species' pattern. Strings are copied
  const char *mesh; // for the caller's renderer: the core only keeps these two. May be null
  const char *material;
  float density;      // plants per m²
  float per_triangle; // on meshes, in place of `density`; FOL_BY_AREA leaves it to `density`
  float min_scale, max_scale;
  float min_slope, max_slope;       // degrees, from 0 (level) to 180 (a ceiling)
  float min_altitude, max_altitude; // world y
  bool align_to_surface;            // lean with the ground; otherwise stand upright
  bool random_yaw;
  bool cast_shadows;
  float wind_influence;   // 0 to 2
  float cull_distance;    // metres from the camera, beyond which a plant is not drawn
  float billboard_height; // of the impostor, in metres
  float billboard_aspect; // its width ÷ height
} fol_species_def;

#define FOL_BY_AREA (-1.0f)

fol_species_def fol_default_species(const char *name);

// Fails if the name is taken.
fol_species_id fol_add_species(fol_world *world, const fol_species_def *def);

// Keeps the id. Volumes refer to species by name, so a new name leaves them without this one.
bool fol_replace_species(fol_world *world, fol_species_id species, const fol_species_def *def);

// Volumes that name the species yield none of it until one of that name is added again.
bool fol_remove_species(fol_world *world, fol_species_id species);

// The null id if there is none of that name.
fol_species_id fol_find_species(const fol_world *world, const char *name);

// Null for an unknown id. Valid until the species is replaced or removed.
const fol_species_def *fol_get_species(const fol_world *world, fol_species_id species);

// Writes up to `capacity` ids, oldest first, and returns how many there are in all.
size_t fol_list_species(const fol_world *world, fol_species_id *ids, size_t capacity);

// ---- Volumes -----------------------------------------------------------------------------------

typedef struct fol_volume_def {
  const char *const *species; // names, at least one. Both lists are copied
  uint32_t species_count;
  const char *const *surfaces; // names; none means every surface
  uint32_t surface_count;
  double center[3];
  double half_extents[3]; // y limits altitude about the center. INFINITY sets no limit on an axis
  uint32_t seed;          // volumes of one seed continue one another's pattern
  float density_scale;
  float min_slope, max_slope; // these four narrow each species' own
  float min_altitude, max_altitude;
  bool align_to_terrain; // false: a flat plane at the center's y, in place of any surface
  bool enabled;
} fol_volume_def;

fol_volume_def fol_default_volume(void);

// Places nothing yet, so it takes the same time for any size.
fol_volume_id fol_add_volume(fol_world *world, const fol_volume_def *def);
bool fol_remove_volume(fol_world *world, fol_volume_id volume);

// Null for an unknown id. Valid until the volume is removed.
const fol_volume_def *fol_get_volume(const fol_world *world, fol_volume_id volume);

// Writes up to `capacity` ids, oldest first, and returns how many there are in all.
size_t fol_list_volumes(const fol_world *world, fol_volume_id *ids, size_t capacity);

// ---- Plants ------------------------------------------------------------------------------------

typedef struct fol_plant {
  uint64_t id; // no edit changes it
  double position[3];
  float up[3]; // unit length
  float yaw;   // radians in [0, 2π), about +Y, before the plant leans to `up`
  float scale; // between the species' min_scale and max_scale
  fol_species_id species;
} fol_plant;

typedef struct fol_plant_list {
  const fol_plant *plants;
  size_t count;
} fol_plant_list;

// Every plant of one volume, those that it shares with others included. The world owns the list,
// which is valid until the next fol_read_volume(). For more than fits in memory, see fol_scatter().
bool fol_read_volume(fol_world *world, fol_volume_id volume, fol_plant_list *list);

// Computes one plant from its id alone. Fails with FOL_NOT_FOUND if the rules do not yield it.
bool fol_find_plant(fol_world *world, uint64_t id, fol_plant *plant);

// The quaternion (x, y, z, w) of the plant's yaw about +Y, then the shortest arc from +Y to `up`.
void fol_plant_rotation(const fol_plant *plant, float rotation[4]);

// ---- Scattering --------------------------------------------------------------------------------

// Half-open: holds min and not max, so regions that share an edge share no plant.
typedef struct fol_region {
  double min_x, min_z, max_x, max_z;
} fol_region;

fol_region fol_everywhere(void);

// The rules in the order that they apply. A candidate counts under the first that rejects it.
typedef enum fol_rule { FOL_RULE_HOLE, FOL_RULE_ALTITUDE, FOL_RULE_SLOPE, FOL_RULE_COUNT } fol_rule;

// "hole", "altitude" or "slope".
const char *fol_rule_name(fol_rule rule);

typedef struct fol_tally {
  fol_species_id species;
  uint64_t placed;
  uint64_t rejected[FOL_RULE_COUNT];
} fol_tally;

// A tally for each species, sorted by name. The world owns them until it scatters again.
typedef struct fol_report {
  const fol_tally *tallies;
  size_t count;
} fol_report;

// Some thousands of plants of one species, valid during the callback that is given them.
typedef struct fol_batch {
  const fol_plant *plants;
  size_t count;     // at least 1
  const char *name; // of the species
  void *bytes;      // room for count × bytes_per_plant, which `encode` fills and `deliver` reads
  size_t byte_count;
} fol_batch;

// The callbacks run on the world's threads, and must not call into the world.
typedef struct fol_scatter_def {
  fol_region region;
  fol_volume_id volume; // the null id takes every volume, and each plant once
  // Optional. Runs on several batches at once: the place for slow work such as formatting.
  void (*encode)(void *context, fol_batch *batch);
  size_t bytes_per_plant;
  // Runs on one batch at a time, in an order that the rules alone decide. Returns false to stop.
  // Without it, plants are only counted.
  bool (*deliver)(void *context, const fol_batch *batch);
  void *context;
} fol_scatter_def;

// Every volume, everywhere, with no callbacks.
fol_scatter_def fol_default_scatter(void);

// Streams plants in constant memory, on all threads. `report` may be null.
bool fol_scatter(fol_world *world, const fol_scatter_def *def, fol_report *report);

// ---- Resident cells ----------------------------------------------------------------------------

// Keeps in memory, at 16 bytes a plant, the cells that touch `region`, and drops all others. Only
// cells that are new or whose rules changed are generated. Reading uses them where it can.
bool fol_load_region(fol_world *world, fol_region region);

typedef struct fol_stats {
  uint64_t resident_plants;
  uint64_t resident_cells;
  uint64_t plant_bytes;     // that the resident plants take
  uint64_t pool_bytes;      // set aside for plants, used or not
  uint64_t generated_cells; // by the latest fol_load_region()
  uint32_t lanes;           // of the placement code in use
} fol_stats;

fol_stats fol_get_stats(const fol_world *world);

// ---- Models ------------------------------------------------------------------------------------
// What a plant looks like, as plain data: foliage/files.h reads it and foliage/vulkan.h draws it.

// Four bytes a pixel, top row first: sRGB colour, then straight (not premultiplied) alpha.
typedef struct fol_image {
  uint8_t *pixels;
  uint32_t width, height;
} fol_image;

typedef struct fol_vertex {
  float position[3]; // metres; the plant stands at the origin and grows along +Y
  float normal[3];   // unit length
  float uv[2];       // (0, 0) is the image's top left corner; repeats outside [0, 1]
  float color[3];    // linear; multiplies the material's
} fol_vertex;

#define FOL_NO_IMAGE UINT32_MAX

typedef struct fol_material {
  float color[3];     // linear; multiplies the texture
  uint32_t texture;   // an index into the model's images, or FOL_NO_IMAGE
  float roughness;    // 0 to 1
  float alpha_cutoff; // texels of less alpha are cut out; 0 is opaque
  float translucency; // 0 to 1: how much light comes through from behind
  bool ground_normal; // lit as the ground beneath is, whichever way the triangle faces
} fol_material;

// A run of triangles with one material. Both sides are drawn.
typedef struct fol_part {
  uint32_t first_index, index_count;
  fol_material material;
} fol_part;

typedef struct fol_model {
  fol_vertex *vertices;
  uint32_t *indices; // into the whole of `vertices`, three to a triangle
  fol_part *parts;
  fol_image *images;
  uint32_t vertex_count, index_count, part_count, image_count;
} fol_model;

// ---- Views -------------------------------------------------------------------------------------

typedef struct fol_camera {
  double eye[3];
  double look_at[3];
  float fov; // vertical, in degrees
} fol_camera;

typedef struct fol_sun {
  float azimuth;   // the compass bearing that it stands at, in degrees
  float elevation; // degrees above the horizon
} fol_sun;

#ifdef __cplusplus
}
#endif

#endif
