add_executable(foliage_program
  device.c explain.c json.c main.c map.c options.c reasons.c render.c report.c scatter.c)
target_link_libraries(foliage_program PRIVATE foliage_files foliage_vulkan ${CMAKE_DL_LIBS})
set_target_properties(foliage_program PROPERTIES
  OUTPUT_NAME foliage
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
