if(FOLIAGE_CORE_ONLY)
  return()
endif()

find_package(Vulkan REQUIRED)
add_library(example_vulkan_host STATIC vulkan_host.c)
target_include_directories(example_vulkan_host PUBLIC .)
target_link_libraries(example_vulkan_host PUBLIC foliage_vulkan Vulkan::Vulkan)
