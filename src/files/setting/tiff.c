// Writing a picture's depths or ids as a TIFF of one band.
#include "foliage/files.h"

#include "base/error.h"
#include "disk/output.h"

#include <tiffio.h>

static bool encode(TIFF *tiff, const fol_value_image *band) {
  size_t size = band->type == FOL_VALUE_UINT64 ? 8 : 4;
  tmsize_t bytes = (tmsize_t)(size * band->width * band->height);
  return TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, band->width) &&
         TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, band->height) &&
         TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, band->height) &&
         TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1) &&
         TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, (int)(8 * size)) &&
         TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                      band->type == FOL_VALUE_FLOAT ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT) &&
         TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK) &&
         TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
         TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE) &&
         TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 1) &&
         TIFFWriteEncodedStrip(tiff, 0, (void *)band->values, bytes) == bytes && TIFFFlush(tiff);
}

static int note_error(TIFF *tiff, void *error, const char *module, const char *format,
                      va_list arguments) {
  (void)tiff;
  (void)module;
  char cause[160];
  vsnprintf(cause, sizeof cause, format, arguments);
  fol_set_error(error, FOL_SYSTEM, NULL, "cannot write a TIFF: %s", cause);
  return 1;
}

bool fol_write_tiff(const char *path, const fol_value_image *band, fol_error *error) {
  fol_output output;
  if (!fol_open_output(&output, path, error)) return false;
  (void)fol_fail_memory(error); // unless libtiff gives another cause
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
  if (options) TIFFOpenOptionsSetErrorHandlerExtR(options, note_error, error);
  TIFF *tiff = options ? TIFFFdOpenExt(fileno(output.file), path, "w", options) : NULL;
  bool written = tiff && encode(tiff, band);
  if (tiff) TIFFCleanup(tiff);
  TIFFOpenOptionsFree(options);
  return fol_close_output(&output, written, error);
}
