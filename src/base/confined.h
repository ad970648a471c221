#pragma once

#include <glib.h>

#include "base/error.h"

/* Reads a regular file in or below `folder`, and refuses a path or link that leads out of it.
 * Errors are placed at `asked_from`. A NUL follows the bytes. */
GBytes *pp_read_confined(const char *folder, const char *relative, PpPlace asked_from,
                         GError **error);

/* The same for a file anywhere, which the user named. */
GBytes *pp_read_named(const char *path, GError **error);
