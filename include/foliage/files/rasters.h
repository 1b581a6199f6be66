// Reading heightmaps and masks, of up to FOL_MAX_SAMPLES samples.
#ifndef FOLIAGE_FILES_RASTERS_H
#define FOLIAGE_FILES_RASTERS_H

#include "foliage/foliage.h"

#ifdef __cplusplus
extern "C" {
#endif

// Which of a file's values to read. Zeroed, it is the first band.
typedef struct fol_channel {
  uint32_t number; // from 0
  bool named;      // the number stands for r, g, b or a, wherever the file keeps that
  bool as_classes; // a palette gives its indices, and not its colours
} fol_channel;

typedef enum fol_encoding {
  FOL_PLAIN,
  FOL_TERRAIN_RGB, // (65536 r + 256 g + b) ÷ 10 − 10000 m
  FOL_TERRARIUM,   // 256 r + g + b ÷ 256 − 32768 m
  FOL_UNITY,       // full scale is 256 or 65536, one more than a sample holds
  FOL_UNREAL,      // (v − 32768) ÷ 128 m, as at a Z scale of 100
} fol_encoding;

typedef enum fol_sample_type {
  FOL_TYPE_BY_EXTENSION, // .r8 is uint8, .r16 and .raw are uint16, .r32 is float32
  FOL_UINT8,
  FOL_UINT16,
  FOL_INT16,
  FOL_FLOAT32,
} fol_sample_type;

typedef enum fol_byte_order {
  FOL_USUAL_ORDER, // little-endian; a file that is plainly the other way is refused
  FOL_LITTLE_ENDIAN,
  FOL_BIG_ENDIAN,
} fol_byte_order;

// The words that a scene has for the values of these enums. Each list ends with null.
extern const char *const fol_encoding_names[], *const fol_sample_type_names[],
                                                   *const fol_byte_order_names[];

// What a file does not say for itself. Zeroed, it is the defaults.
typedef struct fol_raster_def {
  fol_channel channel;
  fol_encoding encoding;
  bool flip; // turns the rows over
  bool has_no_data;
  double no_data; // a value, before any encoding, that is a hole besides the file's own
  // The rest is only for raw files.
  uint32_t size[2]; // columns and rows; 0 for a square
  uint32_t header;  // bytes to skip
  fol_sample_type sample_type;
  fol_byte_order byte_order;
} fol_raster_def;

typedef enum fol_map_kind {
  FOL_UNKNOWN_MAP,
  FOL_PROJECTED_MAP,
  FOL_WEB_MERCATOR_MAP,
  FOL_DEGREES_MAP,
} fol_map_kind;

// Where a raster lies on a map, as east and north in the map's own unit.
typedef struct fol_map_place {
  bool known;                         // whether the file gives `origin`
  double origin[2];                   // the middle of the first sample
  double column_step[2], row_step[2]; // 0 if the file does not say
  fol_map_kind kind;
  bool assumed;    // the kind was told from the numbers, since the file does not state it
  double metres;   // in the unit of a projected map; 0 if the file does not say
  uint32_t epsg;   // the code of the coordinate system; 0 if the file gives none
  char system[80]; // its name; may be empty
} fol_map_place;

// One channel of a file, in the file's own values unless an encoding was asked for.
typedef struct fol_raster {
  float *values; // row by row from the north. NaN is a hole
  uint32_t width, height;
  uint32_t bands; // in the file
  float min, max; // holes left out
  uint64_t holes;
  double cell_size[2]; // metres on the ground between samples along x and z; 0 if not known
  double full_scale;   // the most that an integer sample holds, such as 255; 1 for floats
  double unit;         // metres of height that a value of 1 stands for; 0 if the file does not say
  bool paletted;
  bool calibrated; // the file has a scale or an offset, so its integers stand for measurements
  fol_map_place place;
} fol_raster;

#define FOL_RASTER_EXTENSIONS ".png, .tif, .exr, .asc, .hgt, .raw, .r8, .r16, .r32, .jpg or .webp"

// Whether it has one of those extensions, or is "builtin:valley".
bool fol_is_raster(const char *path);

// A raster of nothing but holes is an error.
bool fol_read_raster(const char *path, fol_raster *raster, fol_error *error);
bool fol_read_raster_as(const char *path, const fol_raster_def *def, fol_raster *raster,
                        fol_error *error);
void fol_free_raster(fol_raster *raster);

// Given a file's first channel, finds whether its colours are Terrain-RGB or Terrarium.
fol_encoding fol_find_encoding(const char *path, const fol_raster *red);

// Reprojecting a map fills its corners with 0 and often leaves that unmarked. Counts the zeros of a
// map whose other heights all lie far above them; a scene makes holes of these.
uint64_t fol_count_fill(const fol_raster *raster);

#ifdef __cplusplus
}
#endif

#endif
