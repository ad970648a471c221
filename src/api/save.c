/* GLib's and GIO's atomic replacements wait for the disk, which takes longer than drawing a chart.
 * A report can be made again, so here a draft is written plainly and then renamed. */
#include "api/save.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

typedef struct {
    char *path;
    GBytes *bytes;
    struct stat earlier; /* all zero if there is no such file yet */
    char *target;        /* where its links lead; NULL for a stream */
    char *draft;
} File;

static void
file_free(gpointer data)
{
    File *file = data;

    g_free(file->path);
    g_bytes_unref(file->bytes);
    g_free(file->target);
    g_free(file->draft);
    g_free(file);
}

GPtrArray *
pp_files_new(void)
{
    return g_ptr_array_new_with_free_func(file_free);
}

void
pp_files_add(GPtrArray *files, const char *path, GBytes *bytes)
{
    File *file = g_new(File, 1);

    *file = (File){ .path = g_strdup(path), .bytes = bytes };
    g_ptr_array_add(files, file);
}

static gboolean
fail(const File *file, const char *reason, GError **error)
{
    return pp_fail_at(error, PP_ERROR_FILE, (PpPlace){ .file = file->path },
                      "cannot be written: %s; check the name, its permissions and the free space",
                      reason);
}

static char *
path_beside(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);

    return g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

/* Unlike realpath(), it also follows a link to a file that is yet to be made. */
static char *
follow_links(const char *path)
{
    g_autofree char *link = g_file_read_link(path, NULL);
    g_autofree char *next = link != NULL ? path_beside(path, link) : NULL;

    return next != NULL ? follow_links(next) : g_strdup(path);
}

/* /dev/stdout may lead to a log that the shell appends to, which must not be replaced. */
static gboolean
is_stream(const struct stat *status)
{
    struct stat output;

    return !S_ISREG(status->st_mode) ||
           (fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == status->st_dev &&
            output.st_ino == status->st_ino);
}

static gboolean
locate(File *file, GError **error)
{
    gboolean exists = stat(file->path, &file->earlier) == 0;

    /* Renaming would replace a write-protected file as readily as any other. */
    if (exists ? access(file->path, W_OK) != 0 : errno != ENOENT) {
        return fail(file, g_strerror(errno), error);
    }
    if (S_ISDIR(file->earlier.st_mode)) {
        return fail(file, g_strerror(EISDIR), error);
    }
    file->target = exists && is_stream(&file->earlier) ? NULL : follow_links(file->path);
    return TRUE;
}

static gboolean
write_stream(File *file, GError **error)
{
    if (file->target != NULL) {
        return TRUE;
    }
    FILE *stream = fopen(file->path, "ae");

    if (stream == NULL) {
        return fail(file, g_strerror(errno), error);
    }
    gsize size = g_bytes_get_size(file->bytes);
    gboolean is_whole = fwrite(g_bytes_get_data(file->bytes, NULL), 1, size, stream) == size;

    return (fclose(stream) == 0 && is_whole) || fail(file, g_strerror(errno), error);
}

static gboolean
write_draft(File *file, GError **error)
{
    if (file->target == NULL) {
        return TRUE;
    }
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *name = g_strconcat(".perfplate-", id, NULL);
    gboolean is_new = file->earlier.st_mode == 0;
    gsize size;
    const char *bytes = g_bytes_get_data(file->bytes, &size);
    g_autoptr(GError) cause = NULL;

    file->draft = path_beside(file->target, name);
    if (!g_file_set_contents_full(file->draft, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                  is_new ? 0666 : 0600, &cause)) {
        /* GLib's message names the draft, and ends with the system's reason. */
        const char *reason = g_strrstr(cause->message, ": ");

        return fail(file, reason != NULL ? reason + 2 : cause->message, error);
    }
    if (!is_new) {
        /* What one group was allowed is not handed to another. */
        gboolean keeps_group = chown(file->draft, (uid_t)-1, file->earlier.st_gid) == 0;
        mode_t mode = file->earlier.st_mode & 0777;

        chmod(file->draft, keeps_group ? mode : (mode & 0707) | (mode & 0007) << 3);
    }
    return TRUE;
}

static gboolean
for_each(GPtrArray *files, gboolean (*step)(File *file, GError **error), GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        if (!step(files->pdata[i], error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean
rename_drafts(const GPtrArray *files, GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        File *file = files->pdata[i];

        if (file->draft != NULL && rename(file->draft, file->target) != 0) {
            return pp_fail_at(error, PP_ERROR_FILE, (PpPlace){ .file = file->path },
                              "cannot be replaced: %s%s; check who owns it", g_strerror(errno),
                              i > 0 ? " (the outputs before it were replaced)" : "");
        }
        g_clear_pointer(&file->draft, g_free);
    }
    return TRUE;
}

static gboolean
remove_draft(File *file, G_GNUC_UNUSED GError **error)
{
    if (file->draft != NULL) {
        unlink(file->draft);
    }
    return TRUE;
}

gboolean
pp_files_save(GPtrArray *files, GError **error)
{
    sigset_t interruptions;
    sigset_t before;

    if (!for_each(files, locate, error) || !for_each(files, write_stream, error)) {
        return FALSE;
    }
    /* Ctrl-C waits until every draft is renamed or removed. */
    sigemptyset(&interruptions);
    sigaddset(&interruptions, SIGINT);
    sigaddset(&interruptions, SIGTERM);
    sigaddset(&interruptions, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &interruptions, &before);

    gboolean is_saved = for_each(files, write_draft, error) && rename_drafts(files, error);

    for_each(files, remove_draft, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_saved;
}
