#include "base/error.h"

#include "base/rich.h"

typedef struct {
    char *file;
    gsize line;
} PpErrorPrivate;

static void
pp_error_private_init(PpErrorPrivate *place)
{
    *place = (PpErrorPrivate){ 0 };
}

static void
pp_error_private_copy(const PpErrorPrivate *from, PpErrorPrivate *to)
{
    *to = (PpErrorPrivate){ .file = g_strdup(from->file), .line = from->line };
}

static void
pp_error_private_clear(PpErrorPrivate *place)
{
    g_free(place->file);
}

G_DEFINE_EXTENDED_ERROR(PpError, pp_error)

G_GNUC_PRINTF(4, 0)
static void
set_error(GError **error, PpErrorCode code, PpPlace place, const char *format, va_list arguments)
{
    if (error == NULL) {
        return;
    }
    g_autoptr(GString) message = g_string_new(place.file);

    if (place.file != NULL && place.line > 0) {
        g_string_append_printf(message, ":%" G_GSIZE_FORMAT, place.line);
    }
    g_string_append(message, place.file != NULL ? ": " : "");
    g_string_append_vprintf(message, format, arguments);

    /* Messages quote the input, which must not reach a terminal as control codes. */
    g_autofree char *printable = pp_text_clean(message->str);

    g_set_error_literal(error, PP_ERROR, (int)code, printable);
    *pp_error_get_private(*error) =
        (PpErrorPrivate){ .file = g_strdup(place.file), .line = place.line };
}

gboolean
pp_fail(GError **error, PpErrorCode code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    set_error(error, code, (PpPlace){ 0 }, format, arguments);
    va_end(arguments);
    return FALSE;
}

gboolean
pp_fail_at(GError **error, PpErrorCode code, PpPlace place, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    set_error(error, code, place, format, arguments);
    va_end(arguments);
    return FALSE;
}

PpPlace
pp_error_place(const GError *error)
{
    if (error->domain != PP_ERROR) {
        return (PpPlace){ 0 };
    }
    const PpErrorPrivate *place = pp_error_get_private(error);

    return (PpPlace){ .file = place->file, .line = place->line };
}
