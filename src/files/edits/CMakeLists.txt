foliage_files_part(edit_file.c USES libxxhash>=0.8 libzstd)
