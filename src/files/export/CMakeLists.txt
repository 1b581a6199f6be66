foliage_files_part(csv.c export.c)
