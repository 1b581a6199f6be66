add_subdirectory(builtin)

add_library(foliage_files)
target_include_directories(foliage_files PRIVATE .)
target_link_libraries(foliage_files PUBLIC foliage PRIVATE foliage_builtin foliage_internals)

# foliage_files_part(SOURCE... [USES MODULE...]) adds a folder's sources, and the pkg-config modules
# that they need.
function(foliage_files_part)
  cmake_parse_arguments(part "" "" USES ${ARGN})
  get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  target_sources(foliage_files PRIVATE ${part_UNPARSED_ARGUMENTS})
  if(part_USES)
    pkg_check_modules(${name}_formats REQUIRED IMPORTED_TARGET GLOBAL ${part_USES})
    target_link_libraries(foliage_files PRIVATE PkgConfig::${name}_formats)
  endif()
endfunction()

foreach(part disk edits export image map model raster scene setting view)
  add_subdirectory(${part})
endforeach()
