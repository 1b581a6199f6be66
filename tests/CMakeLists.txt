find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# foliage_test(NAME LIBRARY...) builds NAME.c of the current folder into one CTest test.
function(foliage_test name)
  get_filename_component(part ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(target test_${part}_${name})
  add_executable(${target} ${name}.c)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE PkgConfig::cmocka ${ARGN})
  add_test(NAME ${part}/${name} COMMAND ${target})
endfunction()

# Gives the name of each C source in the current folder.
function(foliage_list_tests names)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
  list(TRANSFORM sources REPLACE "\\.c$" "")
  set(${names} ${sources} PARENT_SCOPE)
endfunction()

add_library(test_worlds STATIC support/grounds.c support/plants.c support/random_rules.c)
target_include_directories(test_worlds PUBLIC .)
target_link_libraries(test_worlds PUBLIC foliage foliage_internals PkgConfig::cmocka)

add_subdirectory(core)
if(NOT FOLIAGE_CORE_ONLY)
  add_subdirectory(builtin)
  add_subdirectory(files)
  add_subdirectory(vulkan)
  add_subdirectory(host)
  add_subdirectory(program)
  add_subdirectory(viewer)
  # Every build writes the same bytes, so other programs need load only one build's.
  if(NOT FOLIAGE_SANITIZE)
    add_subdirectory(consumers)
  endif()
endif()

# The table of spaced points is what its generator prints.
add_executable(make_tiles ${PROJECT_SOURCE_DIR}/tools/make_tiles.c)
target_link_libraries(make_tiles PRIVATE foliage_internals m)
add_test(NAME tools/make_tiles COMMAND sh -c [["$0" | cmp - "$1"]] $<TARGET_FILE:make_tiles>
                                       ${PROJECT_SOURCE_DIR}/src/core/place/tiles.inc)
