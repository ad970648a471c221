/* A report as bytes and files. */
#include <errno.h>
#include <sys/stat.h>

#include "api/errors.h"
#include "api/report.h"
#include "api/save.h"

static const PpWriter *
find_writer(const char *path, const char *format, GError **error)
{
    if (format != NULL) {
        return pp_writer_find(format, error);
    }
    const char *dot = strrchr(path, '.');
    g_autoptr(GError) cause = NULL;
    const PpWriter *writer = pp_writer_find(dot && !strchr(dot, '/') ? dot + 1 : "", &cause);

    if (writer == NULL) {
        pp_fail_at(error, PP_ERROR_USAGE, (PpPlace){ .file = path }, "%s as its extension",
                   cause->message);
    }
    return writer;
}

bool
pp_format_check(const char *path, const char *format, PpError **error)
{
    GError *cause = NULL;

    find_writer(path, format, &cause);
    return pp_hand_over(cause, error);
}

static GString *
render(PpReport *report, const PpWriter *writer, const char *stem, GPtrArray *attachments,
       GError **error)
{
    const PpOptions *options = report->options;
    gboolean follows_reader = options->theme == NULL && writer->medium == PP_MEDIUM_SCREEN;
    g_autoptr(PpTheme) dark_theme = follows_reader ? pp_theme_load("dark", NULL) : NULL;
    g_autoptr(PpDocument) document =
        writer->needs_document ? pp_report_document(report, writer->medium, error) : NULL;
    g_autoptr(GString) out = g_string_new(NULL);
    PpWriteJob job = {
        .analysis = report->analysis,
        .document = document,
        .theme = report->theme,
        .dark_theme = dark_theme,
        .typesetter = report->typesetter,
        .date = pp_report_date(report),
        .dpi = options->dpi,
        .is_transparent = options->is_transparent,
        .has_live_svg_text = options->has_live_svg_text,
        .is_lone_figure = options->figure != NULL,
        .stem = stem,
        .attachments = attachments,
    };

    if ((writer->needs_document && document == NULL) || !writer->write(&job, out, error)) {
        return NULL;
    }
    return g_steal_pointer(&out);
}

char *
pp_report_render(PpReport *report, const char *format, size_t *size, PpError **error)
{
    g_return_val_if_fail(format != NULL, NULL);

    GError *cause = NULL;
    const PpWriter *writer = pp_writer_find(format, &cause);
    GString *out = writer != NULL ? render(report, writer, NULL, NULL, &cause) : NULL;

    if (out == NULL) {
        pp_hand_over(cause, error);
        return NULL;
    }
    *size = out->len;
    return g_string_free(out, FALSE);
}

static void
attachment_free(gpointer data)
{
    PpAttachment *attachment = data;

    g_free(attachment->path);
    g_bytes_unref(attachment->bytes);
    g_free(attachment);
}

static gboolean
add_attachment(GPtrArray *files, const char *folder, const PpAttachment *attachment, GError **error)
{
    g_autofree char *path = g_build_filename(folder, attachment->path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);

    if (mkdir(parent, 0777) != 0 && errno != EEXIST) {
        return pp_fail_at(error, PP_ERROR_FILE, (PpPlace){ .file = parent },
                          "cannot be made: %s; check the folder and its permissions",
                          g_strerror(errno));
    }
    pp_files_add(files, path, g_bytes_ref(attachment->bytes));
    return TRUE;
}

/* Adds the output, after the files that it refers to. */
static gboolean
add_output(GPtrArray *files, PpReport *report, const char *path, const char *format, GError **error)
{
    const PpWriter *writer = find_writer(path, format, error);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *stem = g_path_get_basename(path);
    g_autoptr(GPtrArray) attachments = g_ptr_array_new_with_free_func(attachment_free);
    char *dot = strrchr(stem, '.');

    if (writer == NULL) {
        return FALSE;
    }
    if (pp_profile_was_read_from(report->analysis->profile, path)) {
        return pp_fail_at(error, PP_ERROR_USAGE, (PpPlace){ .file = path },
                          "is one of the inputs; choose another name for the output");
    }
    if (dot != NULL) {
        *dot = '\0';
    }
    g_autoptr(GString) out = render(report, writer, stem, attachments, error);

    if (out == NULL) {
        return FALSE;
    }
    for (guint i = 0; i < attachments->len; i++) {
        if (!add_attachment(files, folder, attachments->pdata[i], error)) {
            return FALSE;
        }
    }
    pp_files_add(files, path, g_string_free_to_bytes(g_steal_pointer(&out)));
    return TRUE;
}

static bool
write_files(PpReport *report, const char *const *paths, const char *format, PpError **error)
{
    g_autoptr(GPtrArray) files = pp_files_new();
    GError *cause = NULL;

    while (*paths != NULL && add_output(files, report, *paths, format, &cause)) {
        paths++;
    }
    if (cause == NULL) {
        pp_files_save(files, &cause);
    }
    return pp_hand_over(cause, error);
}

bool
pp_report_write(PpReport *report, const char *path, const char *format, PpError **error)
{
    g_return_val_if_fail(path != NULL, false);

    return write_files(report, (const char *[]){ path, NULL }, format, error);
}

bool
pp_report_write_all(PpReport *report, const char *const *paths, PpError **error)
{
    return write_files(report, paths, NULL, error);
}
