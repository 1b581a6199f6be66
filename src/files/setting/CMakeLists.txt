foliage_files_part(setting.c)
