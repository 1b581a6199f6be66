pkg_check_modules(fixtures REQUIRED IMPORTED_TARGET libtiff-4 libturbojpeg spng)

foreach(name camera export models rasters real_files scene_errors scenes)
  foliage_test(${name} foliage_files PkgConfig::fixtures)
  # FOLIAGE_TEST_DATA may be relative to the checkout.
  set_tests_properties(files/${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
target_include_directories(test_files_export PRIVATE ${PROJECT_SOURCE_DIR}/src/files)
