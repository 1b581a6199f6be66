foreach(name engine frames heightfield living mesh pattern promises queries resident world)
  foliage_test(${name} test_worlds)
endforeach()

target_sources(test_worlds PRIVATE ../support/views.c)
