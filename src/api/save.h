#pragma once

#include <glib.h>

/* An empty list of files to save. The caller frees it. */
GPtrArray *pp_files_new(void);

/* Takes over `bytes`. */
void pp_files_add(GPtrArray *files, const char *path, GBytes *bytes);

/* Replaces each file in one step, and none until all are written. A link is followed, and a file
 * keeps its permissions. A pipe or a device is written to as it is. */
gboolean pp_files_save(GPtrArray *files, GError **error);
