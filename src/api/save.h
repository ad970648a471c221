#pragma once

#include <glib.h>

/* Replaces a file in one step. A link is followed, and the file keeps its permissions. */
gboolean pp_save_file(const char *path, const void *bytes, gsize size, GError **error);
