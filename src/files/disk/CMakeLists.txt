foliage_files_part(input.c output.c)
