find_package(Vulkan REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)

add_library(foliage_vulkan
  gpu.c
  cells/place.c cells/programs.c cells/resident.c cells/scatter.c cells/surfaces.c cells/upload.c
  cull/cull.c cull/frame.c
  device/commands.c device/memory.c device/open.c device/pipelines.c
  render/atlas.c render/cast.c render/cover.c render/ground.c render/identify.c render/lenses.c
  render/lists.c render/mipmaps.c render/models.c render/passes.c render/picture.c
  render/renderer.c render/split.c)
target_include_directories(foliage_vulkan PRIVATE .)
target_link_libraries(foliage_vulkan PUBLIC foliage Vulkan::Headers PRIVATE foliage_internals)

set(shaders place/place.comp cull/cull.comp
            render/blend.comp render/identify.comp render/number.comp render/raster.comp
            render/raster.frag render/raster.vert render/shade.comp render/terrain.comp
            render/pyramid.comp render/sunlit.comp)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/)
foliage_shaders(foliage_vulkan ${shaders})
