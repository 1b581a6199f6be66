foliage_files_part(cast.c csv.c export.c glb.c gltf.c ground.c groups.c text.c tile.c usd_model.c
  usda.c USES libxxhash>=0.8)
