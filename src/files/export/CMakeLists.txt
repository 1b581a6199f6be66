foliage_files_part(csv.c export.c glb.c gltf.c ground.c groups.c palette.c strips.c text.c
  tile.c usd_entries.c usd_model.c usda.c USES libxxhash>=0.8)

# Without this, GCC makes no vectors of a loop with a choice in it. No result changes.
set_source_files_properties(strips.c TARGET_DIRECTORY foliage_files PROPERTIES
  COMPILE_OPTIONS -fno-trapping-math)
