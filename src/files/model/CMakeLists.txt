foliage_files_part(geometry.c ground.c import.c material.c obj_text.c plant.c stand.c stream.c
  levels/grow.c levels/impostor.c levels/levels.c levels/match.c levels/pieces.c levels/raster.c
  levels/reduce.c levels/shade.c levels/studio.c levels/swatch.c USES assimp)

find_package(meshoptimizer REQUIRED)
set_target_properties(meshoptimizer::meshoptimizer PROPERTIES IMPORTED_GLOBAL TRUE)
target_link_libraries(foliage_files PRIVATE meshoptimizer::meshoptimizer)
