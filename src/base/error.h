/* Errors read "FILE:LINE: cause; what to do", and keep their place for callers of the library. */
#pragma once

#include <glib.h>

#define PP_ERROR (pp_error_quark())

typedef enum {
    PP_ERROR_FILE,    /* cannot be read or written */
    PP_ERROR_PARSE,   /* a profile, template or theme is malformed */
    PP_ERROR_LIMIT,   /* past a stated limit */
    PP_ERROR_USAGE,   /* a bad option or argument */
    PP_ERROR_NO_DATA, /* the profile lacks what was asked for */
} PpErrorCode;

typedef struct {
    const char *file; /* NULL: none */
    gsize line;       /* from 1; 0: the file as a whole */
} PpPlace;

GQuark pp_error_quark(void);

/* Both return FALSE, so that a failing function can end with `return pp_fail(...)`. */
gboolean pp_fail(GError **error, PpErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean pp_fail_at(GError **error, PpErrorCode code, PpPlace place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The file name belongs to the error. */
PpPlace pp_error_place(const GError *error);
