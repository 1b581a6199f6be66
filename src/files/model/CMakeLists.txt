foliage_files_part(accessor.c atlas.c choice.c companion.c gallery.c geometry.c gltf.c ground.c import.c
  leaves.c material.c mtl_text.c nodes.c obj_text.c plant.c pose.c stand.c stream.c wrap.c
  levels/grow.c levels/impostor.c levels/levels.c levels/match.c levels/pieces.c levels/raster.c
  levels/reduce.c levels/shade.c levels/studio.c levels/swatch.c USES assimp libfyaml)

find_package(meshoptimizer REQUIRED)
set_target_properties(meshoptimizer::meshoptimizer PROPERTIES IMPORTED_GLOBAL TRUE)
target_link_libraries(foliage_files PRIVATE meshoptimizer::meshoptimizer)
