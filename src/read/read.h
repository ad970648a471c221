#pragma once

#include "profile/profile.h"

typedef enum {
    PP_READ_KEEP_PATHS = 1, /* do not redact */
    PP_READ_NO_HASH = 2,    /* hashing costs more than reading, and lone figures show none */
} PpReadFlags;

/* Both add one input and its runs. On failure the profile keeps the inputs and runs that it had.
 * `path` is a file, a ONE View folder, or "-" for standard input. A page or CSV file of the same
 * ONE View run as the input before it joins that input instead. */
gboolean pp_read_path(PpProfile *profile, const char *path, PpReadFlags flags, GError **error);
gboolean pp_read_memory(PpProfile *profile, const char *name, const void *bytes, gsize length,
                        PpReadFlags flags, GError **error);
