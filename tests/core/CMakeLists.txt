foreach(name conditions cover edits engine frames heightfield living mesh pattern promises
             queries resident shortcuts spacing world)
  foliage_test(${name} test_worlds)
endforeach()

target_sources(test_worlds PRIVATE ../support/mixed_rules.c ../support/views.c)
