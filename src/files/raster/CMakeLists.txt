foliage_files_part(geotiff.c png.c raster.c tiff.c USES libtiff-4>=4.5 spng)
