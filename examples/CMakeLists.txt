# foliage_example(NAME SOURCES... LINK LIBRARY...) builds a program that CTest runs.
function(foliage_example name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_executable(example_${name} ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(example_${name} PRIVATE ${arg_LINK})
  add_test(NAME examples/${name} COMMAND example_${name})
endfunction()

foliage_example(spark spark.c LINK foliage)

find_package(EnTT 3.13 CONFIG QUIET)
if(EnTT_FOUND)
  foliage_example(ecs ecs.cpp LINK foliage EnTT::EnTT)
else()
  message(NOTICE "Skipping examples/ecs.cpp: EnTT 3.13 or later was not found")
endif()

if(FOLIAGE_CORE_ONLY)
  return()
endif()

add_subdirectory(rules)

if(FOLIAGE_SANITIZE MATCHES "address|leak")
  set(keep_loaded ${PROJECT_SOURCE_DIR}/tests/support/keep_loaded.c)
endif()

find_package(Vulkan REQUIRED)
add_library(example_vulkan_host STATIC vulkan_host.c)
target_include_directories(example_vulkan_host PUBLIC .)
target_link_libraries(example_vulkan_host PUBLIC foliage_vulkan Vulkan::Vulkan)

foliage_example(grass grass.c ${keep_loaded} LINK example_vulkan_host foliage_files)
foliage_shaders(example_grass grass.vert grass.frag)

pkg_check_modules(opengl REQUIRED IMPORTED_TARGET egl glesv2)
foliage_example(opengl opengl.c opengl_host.c ${keep_loaded} LINK foliage_files PkgConfig::opengl)
