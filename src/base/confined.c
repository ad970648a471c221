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

static GBytes *
read_regular(const char *path, const char *name, PpPlace asked_from, GError **error)
{
    g_autoptr(GError) cause = NULL;
    struct stat status;
    char *contents;
    gsize size;

    if (stat(path, &status) != 0) {
        pp_fail_at(error, PP_ERROR_FILE, asked_from, "cannot read \"%s\": %s; check its name", name,
                   g_strerror(errno));
    } else if (!S_ISREG(status.st_mode) || status.st_size >> 20 >= MAX_MEBIBYTES) {
        pp_fail_at(error, PP_ERROR_LIMIT, asked_from,
                   "\"%s\" is not a regular file under the limit of %d MiB", name, MAX_MEBIBYTES);
    } else if (!g_file_get_contents(path, &contents, &size, &cause)) {
        pp_fail_at(error, PP_ERROR_FILE, asked_from, "%s", cause->message);
    } else {
        return g_bytes_new_take(contents, size);
    }
    return NULL;
}

static GBytes *
refuse_outside(const char *name, PpPlace asked_from, GError **error)
{
    pp_fail_at(error, PP_ERROR_FILE, asked_from,
               "\"%s\" is outside the folder that may be read; copy it into that folder", name);
    return NULL;
}

GBytes *
pp_read_confined(const char *folder, const char *relative, PpPlace asked_from, GError **error)
{
    g_autofree char *root = realpath(folder, NULL);
    g_autofree char *as_written = g_canonicalize_filename(relative, root);

    /* Before any look at the disk, so that the message does not tell which files exist outside. */
    if (root == NULL || g_path_is_absolute(relative) || strstr(relative, "://") != NULL ||
        !is_below(as_written, root)) {
        return refuse_outside(relative, asked_from, error);
    }
    g_autofree char *path = realpath(as_written, NULL);

    if (path == NULL) {
        pp_fail_at(error, PP_ERROR_FILE, asked_from, "cannot read \"%s\": %s; check its name",
                   relative, g_strerror(errno));
        return NULL;
    }
    return is_below(path, root) ? read_regular(path, relative, asked_from, error)
                                : refuse_outside(relative, asked_from, error);
}

GBytes *
pp_read_named(const char *path, GError **error)
{
    return read_regular(path, path, (PpPlace){ 0 }, error);
}
