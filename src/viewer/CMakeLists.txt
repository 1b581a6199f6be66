find_package(Vulkan REQUIRED)

# All that needs no window, so that tests can call it.
add_library(foliage_editor STATIC
  editor/document.c editor/knobs.c editor/pace.c editor/palette.c editor/pick.c editor/rig.c
  editor/tools.c editor/watch.c)
target_include_directories(foliage_editor PUBLIC .)
target_link_libraries(foliage_editor PUBLIC foliage_files)

# `foliage view` loads this, so that no other command needs Vulkan or a window system to start.
add_library(foliage_viewer MODULE
  actions.c controls.c frame.c stage.c viewer.c
  panels/hover.c panels/keys.c panels/marks.c panels/panels.c panels/sidebar.c
  shell/gpu.c shell/screen.c shell/ui.cpp shell/window.c
  ../program/reasons.c)
target_include_directories(foliage_viewer PRIVATE ../program)
target_link_libraries(foliage_viewer PRIVATE
  foliage_editor foliage_vulkan Vulkan::Vulkan PkgConfig::window_libraries)
target_link_options(foliage_viewer PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
set_target_properties(foliage_viewer PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(foliage_program foliage_viewer)

find_file(FOLIAGE_FONT DejaVuSans.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF DOC "The viewer's font")
set_source_files_properties(shell/ui.cpp PROPERTIES COMPILE_DEFINITIONS FONT="${FOLIAGE_FONT}")
