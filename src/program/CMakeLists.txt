# Each source of commands/ is the command of its name.
file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
foreach(source ${commands})
  get_filename_component(name ${source} NAME_WE)
  string(APPEND listed " X(${name})")
endforeach()
file(CONFIGURE OUTPUT commands.inc CONTENT "#define COMMANDS(X)${listed}\n")

add_executable(foliage_program ${commands}
  commands.c device.c json.c main.c options.c progress.c raster_flags.c reasons.c report.c
  starter.c)
target_include_directories(foliage_program PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(foliage_program PRIVATE foliage_files foliage_vulkan ${CMAKE_DL_LIBS})
set_target_properties(foliage_program PROPERTIES
  OUTPUT_NAME foliage
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
