foliage_files_part(geometry.c ground.c import.c material.c obj_text.c plant.c stand.c stream.c USES
  assimp)
