find_package(Vulkan REQUIRED)

add_library(test_gpus OBJECT gpus.c ../support/keep_loaded.c)
target_link_libraries(test_gpus PUBLIC test_worlds foliage_vulkan Vulkan::Vulkan)

add_library(test_studio STATIC studio.c)
target_link_libraries(test_studio PUBLIC test_worlds foliage_files foliage_vulkan)

foliage_test(place test_gpus)
foliage_test(frames test_gpus example_vulkan_host)
foreach(name levels light motion rasterisers render)
  foliage_test(${name} test_gpus test_studio example_vulkan_host)
  # FOLIAGE_TEST_DATA may be relative to the checkout.
  set_tests_properties(vulkan/${name} PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

target_include_directories(test_vulkan_rasterisers PRIVATE ${PROJECT_SOURCE_DIR}/src/vulkan)
