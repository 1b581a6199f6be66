find_package(Threads REQUIRED)

# The core's own headers, for the other two libraries and the tests.
add_library(foliage_internals INTERFACE)
target_include_directories(foliage_internals INTERFACE . ${PROJECT_SOURCE_DIR}/shaders
                                                       ${PROJECT_SOURCE_DIR}/include)

add_library(foliage
  base/array.c base/check.c base/error.c base/locator.c base/map.c base/memory.c base/registry.c
  base/threads.c
  cells/by_hand.c cells/layers.c cells/needs.c cells/patch.c cells/plan.c cells/query.c
  cells/residency.c cells/resident.c cells/store.c cells/terms.c
  edits/aim.c edits/brush.c edits/canvas.c edits/copy.c edits/hand.c edits/hand_index.c
  edits/history.c edits/pack.c
  frames/changes.c frames/cull.c frames/showing.c frames/stream.c frames/wind.c
  generate/crowding.c generate/generator.c generate/neighbours.c generate/outlines.c
  generate/script.c
  place/choose.c place/window.c
  read/cover.c read/explain.c read/find.c read/finder.c read/plants.c read/scatter.c
  surface/heightfield.c surface/mesh.c surface/probe.c surface/pyramid.c surface/stamps.c
  world/conditions.c world/entities.c world/masks.c world/shapes.c world/species.c
  world/surfaces.c world/volumes.c world/world.c)
target_include_directories(foliage PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(foliage PUBLIC Threads::Threads m PRIVATE foliage_internals)

# One source, compiled for each width of vector.
function(foliage_kernel lanes)
  add_library(foliage_kernel_${lanes} OBJECT place/cover_kernel.c place/dart_kernel.c place/kernel.c
                                             place/sight_kernel.c place/vertex_kernel.c)
  target_compile_definitions(foliage_kernel_${lanes} PRIVATE FOL_LANES=${lanes})
  target_compile_options(foliage_kernel_${lanes} PRIVATE ${ARGN})
  target_link_libraries(foliage_kernel_${lanes} PRIVATE foliage_internals)
  target_sources(foliage PRIVATE $<TARGET_OBJECTS:foliage_kernel_${lanes}>)
endfunction()

# Unlike placement, what a view sees need not be the same to the last bit.
set_source_files_properties(place/sight_kernel.c PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)

# The rules pass large structs of vectors by value, which GCC would otherwise copy through memory.
set_source_files_properties(place/kernel.c PROPERTIES COMPILE_OPTIONS
  $<$<C_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=4096>)

foliage_kernel(1)

foliage_kernel(4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  foliage_kernel(8 -mavx2 -mfma -mbmi2 -mpopcnt)
  foliage_kernel(16 -mavx512bw -mavx512dq -mavx512vl -mbmi2 -mpopcnt)
  target_compile_definitions(foliage PRIVATE FOL_X86_KERNELS)
endif()

# The include for engines' shaders, flattened so that a compiler without #include can take it.
set(FOLIAGE_SHADER_DIR ${PROJECT_BINARY_DIR}/shaders CACHE INTERNAL "")
file(MAKE_DIRECTORY ${FOLIAGE_SHADER_DIR})
foreach(language glsl hlsl)
  string(TOUPPER ${language} name)
  add_custom_command(
    OUTPUT ${FOLIAGE_SHADER_DIR}/foliage_instance.${language}
    COMMAND ${CMAKE_C_COMPILER} -E -P -C -undef -nostdinc -DFOL_${name} -I . engine/instance.h
            -o ${FOLIAGE_SHADER_DIR}/foliage_instance.${language}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/shaders
    DEPENDS ${PROJECT_SOURCE_DIR}/shaders/engine/instance.h
            ${PROJECT_SOURCE_DIR}/shaders/rules/instance.h
            ${PROJECT_SOURCE_DIR}/shaders/rules/gusts.h
            ${PROJECT_SOURCE_DIR}/shaders/rules/pose.h
            ${PROJECT_SOURCE_DIR}/shaders/rules/wind.h)
endforeach()
add_custom_target(foliage_shader_includes ALL DEPENDS
  ${FOLIAGE_SHADER_DIR}/foliage_instance.glsl ${FOLIAGE_SHADER_DIR}/foliage_instance.hlsl)
