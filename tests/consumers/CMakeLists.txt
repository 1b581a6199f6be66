foreach(consumer three openusd blender)
  add_test(NAME consumers/${consumer}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${consumer} $<TARGET_FILE:foliage_program>)
  set_tests_properties(consumers/${consumer} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
