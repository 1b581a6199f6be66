pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4)

add_executable(foliage_bench
  main.c limits.c program.c worlds.c append.c stream.c blender.c bullet.cpp
  cli.c cpu_cull.c cpu_edit.c cpu_frame.c cpu_mesh.c cpu_scatter.c cpu_spaced.c
  cpu_threads.c gpu_frame.c gpu_scatter.c gpu_world.c
  wide.c wide_files.c wide_living.c wide_placing.c
  ${PROJECT_SOURCE_DIR}/tests/support/grounds.c)
# The append baseline borrows the Vulkan library's device helpers, so that both run on one device.
target_include_directories(foliage_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests
                                                 ${PROJECT_SOURCE_DIR}/src/vulkan)
target_compile_definitions(foliage_bench PRIVATE
  BLENDER_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/blender_points.py"
  PROGRAM="$<TARGET_FILE:foliage_program>")
add_dependencies(foliage_bench foliage_program)
target_link_libraries(foliage_bench PRIVATE foliage_files foliage_vulkan foliage_internals
                                            PkgConfig::bullet PkgConfig::tiff ${CMAKE_DL_LIBS})
set_target_properties(foliage_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
foliage_shaders(foliage_bench append.comp append.frag append.vert)
