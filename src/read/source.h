/* One file as UTF-8 text in memory, and its lines. */
#pragma once

#include <glib.h>

#include "base/error.h"

typedef struct {
    char *path; /* as the user gave it, for messages */
    char *text; /* ends in a NUL; a reader may change it in place */
    gsize length;
} PpSource;

typedef struct {
    PpPlace place;
    const char *text; /* not NUL-terminated, and without its line end */
    gsize length;
    const char *rest, *end;
} PpLine;

/* Reads a file, or standard input for "-", and adds its bytes to `checksum` unless that is NULL.
 * Both refuse binary data and a text past the limits. */
PpSource *pp_source_read(const char *path, GChecksum *checksum, GError **error);
PpSource *pp_source_from_memory(const char *name, const void *bytes, gsize length,
                                GChecksum *checksum, GError **error);
void pp_source_free(PpSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpSource, pp_source_free)

/* Only until it is decoded. */
gboolean pp_source_is_utf16(const PpSource *source);

gboolean pp_fail_for_memory(const char *path, GError **error);

/* Gives back the memory of a large text before `end`, which must not be read again. */
void pp_source_discard(PpSource *source, const char *end);

/* A position before the first line, for `for (PpLine l = pp_source_lines(s); pp_line_next(&l);)`.
 */
PpLine pp_source_lines(const PpSource *source);
gboolean pp_line_next(PpLine *line);

/* For a place in a long text: from GLib 2.76, g_str_has_prefix() measures all the rest. */
static inline gboolean
pp_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}
