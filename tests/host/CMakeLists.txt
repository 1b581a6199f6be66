add_library(test_probe STATIC probe.c expect.c)
target_link_libraries(test_probe PUBLIC test_worlds example_vulkan_host)
foliage_shaders(test_probe probe.vert probe.hlsl probe.frag)

foreach(name shader_include frames_in_flight)
  foliage_test(${name} test_probe test_gpus)
endforeach()
