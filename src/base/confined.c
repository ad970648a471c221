#include "base/confined.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    MAX_MEBIBYTES = 64
};

static gboolean
is_below(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) &&
           (path[strlen(folder)] == '/' || g_str_equal(folder, "/"));
}

GBytes *
pp_read_confined(const char *folder, const char *relative, PpPlace asked_from, GError **error)
{
    g_autofree char *joined = g_build_filename(folder, relative, NULL);
    g_autofree char *root = realpath(folder, NULL);
    g_autofree char *path = realpath(joined, NULL);
    g_autoptr(GError) cause = NULL;
    struct stat status;
    char *contents;
    gsize size;

    if (g_path_is_absolute(relative) || (root != NULL && path != NULL && !is_below(path, root))) {
        pp_fail_at(error, PP_ERROR_FILE, asked_from,
                   "\"%s\" is outside the folder that may be read; copy it into that folder",
                   relative);
    } else if (root == NULL || path == NULL || stat(path, &status) != 0) {
        pp_fail_at(error, PP_ERROR_FILE, asked_from, "cannot read \"%s\": %s; check its name",
                   relative, g_strerror(errno));
    } else if (!S_ISREG(status.st_mode) || status.st_size >> 20 >= MAX_MEBIBYTES) {
        pp_fail_at(error, PP_ERROR_LIMIT, asked_from,
                   "\"%s\" is not a regular file under the limit of %d MiB", relative,
                   MAX_MEBIBYTES);
    } else if (!g_file_get_contents(path, &contents, &size, &cause)) {
        pp_fail_at(error, PP_ERROR_FILE, asked_from, "%s", cause->message);
    } else {
        return g_bytes_new_take(contents, size);
    }
    return NULL;
}
