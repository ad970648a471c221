/* Plain text on a grid of characters, where Chinese takes two cells and an accent none. */
#pragma once

#include <glib.h>

/* The width of the longest line. */
guint pp_monospace_width(const char *text);

/* Breaks at spaces and line ends, and inside a word that is wider than `width`, if it can after an
 * underscore. There is always at least one line. The caller frees the array of strings. */
GPtrArray *pp_monospace_wrap(const char *text, guint width);

/* One line cut to `width` by an ellipsis in its middle. The caller frees it. */
char *pp_monospace_shorten(const char *text, guint width);

void pp_append_repeated(GString *out, const char *text, gint64 count);
