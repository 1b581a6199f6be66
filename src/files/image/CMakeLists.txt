foliage_files_part(decode.c encode.c USES libturbojpeg spng)
