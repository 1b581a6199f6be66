add_library(foliage_builtin STATIC
  bark.c branches.c broadleaf.c builder.c builtin.c conifer.c erosion.c fern.c meadow.c noise.c painter.c quad.c rock.c
  shade.c shapes.c valley.c)
target_include_directories(foliage_builtin PUBLIC ..)
target_link_libraries(foliage_builtin PUBLIC foliage PRIVATE foliage_internals)
