pkg_check_modules(formats REQUIRED IMPORTED_TARGET assimp libfyaml libtiff-4>=4.5 libturbojpeg spng)

add_subdirectory(builtin)

add_library(foliage_files
  disk/input.c disk/output.c
  export/csv.c export/export.c
  image/decode.c image/encode.c
  model/geometry.c model/ground.c model/import.c model/material.c model/obj_text.c model/plant.c
  model/stand.c model/stream.c
  raster/geotiff.c raster/png.c raster/raster.c raster/tiff.c
  scene/keys.c scene/material.c scene/scene.c scene/species.c scene/surface.c scene/values.c
  scene/volume.c scene/yaml.c
  view/camera.c view/site.c view/survey.c)
target_include_directories(foliage_files PRIVATE .)
target_link_libraries(foliage_files
  PUBLIC foliage
  PRIVATE foliage_builtin foliage_internals PkgConfig::formats)
