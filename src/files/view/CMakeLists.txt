foliage_files_part(camera.c site.c survey.c)
