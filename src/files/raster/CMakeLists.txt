foliage_files_part(asc.c encoding.c epsg.c exr.c geotiff.c picture.c place.c png.c raster.c raw.c
  samples.c sidecar.c tiff.c voids.c USES libtiff-4>=4.5 OpenEXR>=3.1 spng)
