foliage_files_part(conditions.c ground_image.c heightmap.c keys.c look.c mask.c material.c
  raster_keys.c reuse.c scene.c shape.c species.c surface.c values.c volume.c yaml.c USES libfyaml)
