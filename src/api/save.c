#include "api/save.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

gboolean
pp_save_file(const char *path, const void *bytes, gsize size, GError **error)
{
    g_autofree char *target = realpath(path, NULL);
    g_autoptr(GError) cause = NULL;
    PpPlace place = { .file = path };
    struct stat earlier = { .st_mode = S_IFREG | 0666 };

    /* Renaming would replace a device or a write-protected file as readily as any other. */
    if (stat(path, &earlier) == 0 && (!S_ISREG(earlier.st_mode) || access(path, W_OK) != 0)) {
        return pp_fail_at(error, PP_ERROR_FILE, place,
                          "is not a regular file that may be written; choose another name");
    }
    if (!g_file_set_contents_full(target != NULL ? target : path, bytes, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT |
                                      G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                  (int)(earlier.st_mode & 0777), &cause)) {
        /* GLib's message names the temporary file, and ends with the system's reason. */
        const char *reason = g_strrstr(cause->message, ": ");

        return pp_fail_at(error, PP_ERROR_FILE, place,
                          "cannot be written: %s; check the folder, its permissions and its space",
                          reason != NULL ? reason + 2 : cause->message);
    }
    return TRUE;
}
