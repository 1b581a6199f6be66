add_library(foliage_builtin STATIC
  broadleaf.c builder.c builtin.c conifer.c fern.c meadow.c noise.c painter.c quad.c rock.c
  shade.c shapes.c valley.c)
target_include_directories(foliage_builtin PUBLIC ..)
target_link_libraries(foliage_builtin PUBLIC foliage PRIVATE foliage_internals)
