/* Recognises paths, in Unix or Windows form, and the part of one that may name a user. */
#pragma once

#include <glib.h>

/* What stands in place of a path. */
#define PP_PATH_MARK "<path>"

/* The first path in running text that is absolute or passes through a home folder, or NULL. It may
 * be glued to a flag, as in "-I/opt/include", or cut short. */
const char *pp_path_find(const char *text, gsize *length);

/* Whether a name is, as a whole, a path that does not start inside the project. */
gboolean pp_path_is_outside(const char *name);

/* The path's last component, or PP_PATH_MARK if that is a user's folder. The caller frees it. */
char *pp_path_last_name(const char *path);

/* For each path, the fewest last components that tell it from the others. An ending never reaches
 * back to a user's folder, so two may be equal. The caller frees them with g_strfreev(). */
char **pp_path_endings(const char *const *paths, guint count);
