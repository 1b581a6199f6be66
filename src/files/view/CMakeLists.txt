foliage_files_part(camera.c land.c site.c survey.c vista.c)
