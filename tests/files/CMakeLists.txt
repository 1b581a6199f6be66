pkg_check_modules(fixtures REQUIRED IMPORTED_TARGET libtiff-4 libturbojpeg libwebp libxxhash spng
  OpenEXR)

foliage_list_tests(names)
foreach(name ${names})
  foliage_test(${name} foliage_files PkgConfig::fixtures)
  # FOLIAGE_TEST_DATA may be relative to the checkout.
  set_tests_properties(files/${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
target_include_directories(test_files_export PRIVATE ${PROJECT_SOURCE_DIR}/src/files)
target_compile_definitions(test_files_rules PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
