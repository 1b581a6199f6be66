foreach(name heightfield mesh pattern promises resident world)
  foliage_test(${name} test_worlds)
endforeach()
