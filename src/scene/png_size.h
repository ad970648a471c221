#pragma once

#include <glib.h>

typedef struct {
    guint32 width, height;
} PpPngSize;

/* From the file's header. FALSE if it is no PNG, or is past the limit on pixels. */
gboolean pp_png_size(GBytes *png, PpPngSize *size);
