#include "scene/png_size.h"

#include "base/limits.h"

gboolean
pp_png_size(GBytes *png, PpPngSize *size)
{
    static const char opening[16] = { '\x89', 'P', 'N', 'G',  '\r', '\n', '\x1a', '\n',
                                      0,      0,   0,   '\r', 'I',  'H',  'D',    'R' };
    gsize length;
    const char *bytes = g_bytes_get_data(png, &length);

    if (length < sizeof opening + sizeof *size || memcmp(bytes, opening, sizeof opening) != 0) {
        return FALSE;
    }
    memcpy(size, bytes + sizeof opening, sizeof *size);
    size->width = GUINT32_FROM_BE(size->width);
    size->height = GUINT32_FROM_BE(size->height);
    return MIN(size->width, size->height) > 0 &&
           MAX(size->width, size->height) <= PP_MAX_IMAGE_PIXELS;
}
