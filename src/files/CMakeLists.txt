pkg_check_modules(formats REQUIRED IMPORTED_TARGET
  assimp libfyaml libtiff-4>=4.5 libturbojpeg libxxhash>=0.8 libzstd spng)

add_subdirectory(builtin)

add_library(foliage_files
  disk/input.c disk/output.c
  edits/edit_file.c
  export/csv.c export/export.c
  image/decode.c image/encode.c
  map/canvas.c map/font.c map/ground.c map/legend.c map/map.c map/plants.c map/sample.c
  model/geometry.c model/ground.c model/import.c model/material.c model/obj_text.c model/plant.c
  model/stand.c model/stream.c
  raster/geotiff.c raster/png.c raster/raster.c raster/tiff.c
  scene/conditions.c scene/keys.c scene/look.c scene/mask.c scene/material.c scene/scene.c
  scene/shape.c scene/species.c scene/surface.c scene/values.c scene/volume.c scene/yaml.c
  view/camera.c view/site.c view/survey.c)
target_include_directories(foliage_files PRIVATE .)
target_link_libraries(foliage_files
  PUBLIC foliage
  PRIVATE foliage_builtin foliage_internals PkgConfig::formats)
