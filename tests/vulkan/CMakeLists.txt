find_package(Vulkan REQUIRED)

add_library(test_gpus OBJECT gpus.c ../support/keep_loaded.c)
target_link_libraries(test_gpus PUBLIC test_worlds foliage_vulkan Vulkan::Vulkan)

foreach(name place render)
  foliage_test(${name} test_gpus)
endforeach()

foliage_test(frames test_gpus example_vulkan_host)
