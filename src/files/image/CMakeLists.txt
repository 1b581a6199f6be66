foliage_files_part(decode.c encode.c USES libturbojpeg libwebp spng)
