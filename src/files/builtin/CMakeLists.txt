add_library(foliage_builtin STATIC builder.c builtin.c quad.c valley.c)
target_include_directories(foliage_builtin PUBLIC ..)
target_link_libraries(foliage_builtin PUBLIC foliage PRIVATE foliage_internals)
