/* What HTML and SVG write alike. */
#pragma once

#include <glib.h>

/* Escapes text for an element or a quoted attribute. A negative length takes all of it. */
void pp_markup_append_text(GString *out, const char *text, gssize length);

void pp_markup_append_data_url(GString *out, const char *media_type, const void *bytes, gsize size);
