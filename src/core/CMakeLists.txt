find_package(Threads REQUIRED)

add_library(foliage base/array.c base/error.c)
target_include_directories(foliage PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(foliage PUBLIC Threads::Threads m)

# The core's own headers, for the other two libraries and the tests.
add_library(foliage_internals INTERFACE)
target_include_directories(foliage_internals INTERFACE . ${PROJECT_SOURCE_DIR}/shaders)
target_link_libraries(foliage PRIVATE foliage_internals)
