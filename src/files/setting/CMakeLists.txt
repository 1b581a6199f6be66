foliage_files_part(path.c setting.c tiff.c USES libtiff-4>=4.5)
