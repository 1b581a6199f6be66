find_program(GLSLC glslc REQUIRED)
add_custom_target(foliage_all_shaders)

# foliage_shaders(TARGET FILE...) compiles each shader to NAME.inc, a C array initialiser that the
# target's sources can include. A shader whose name ends in .hlsl is HLSL, and names its stage in a
# pragma. Any may use the include for engines.
function(foliage_shaders target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  file(MAKE_DIRECTORY ${folder})
  foreach(source ${ARGN})
    get_filename_component(name ${source} NAME)
    get_filename_component(path ${source} ABSOLUTE)
    add_custom_command(
      OUTPUT ${folder}/${name}.inc
      COMMAND ${GLSLC} --target-env=vulkan1.2 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}/shaders
              -I ${FOLIAGE_SHADER_DIR} -MD -MF ${folder}/${name}.d
              -o ${folder}/${name}.inc ${path}
      DEPENDS ${path}
      DEPFILE ${folder}/${name}.d
      COMMENT "Compiling shader ${name}")
    target_sources(${target} PRIVATE ${folder}/${name}.inc)
    list(APPEND outputs ${folder}/${name}.inc)
  endforeach()
  add_custom_target(${target}_shader_code DEPENDS ${outputs})
  add_dependencies(${target}_shader_code foliage_shader_includes)
  add_dependencies(foliage_all_shaders ${target}_shader_code)
  target_include_directories(${target} PRIVATE ${folder})
  add_dependencies(${target} ${target}_shader_code)
endfunction()
