foliage_files_part(canvas.c font.c ground.c legend.c map.c plants.c sample.c)
