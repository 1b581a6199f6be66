pkg_check_modules(readers REQUIRED IMPORTED_TARGET libfyaml libtiff-4)

foliage_list_tests(names)
foreach(name ${names})
  foliage_test(${name} foliage_files PkgConfig::readers)
  target_compile_definitions(test_program_${name} PRIVATE PROGRAM="$<TARGET_FILE:foliage_program>")
  add_dependencies(test_program_${name} foliage_program)
  # FOLIAGE_TEST_DATA may be relative to the checkout.
  set_tests_properties(program/${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

if(FOLIAGE_SANITIZE MATCHES "address|leak")
  target_sources(foliage_program PRIVATE ../support/keep_loaded.c)
  target_link_options(foliage_program PRIVATE LINKER:--export-dynamic-symbol=dlclose)
endif()
