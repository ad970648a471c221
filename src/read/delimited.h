/* Splits text into records of cells: tab-, comma- or semicolon-separated, or a Markdown table.
 *
 *     g_auto(PpRecords) records = pp_records_open(source, ',');
 *     while (pp_records_next(&records)) { ... records.cells[0].text ... }
 *
 * The source is not changed, so a probe can use this too. */
#pragma once

#include "read/source.h"

/* Unquoted, without the spaces around it, and NUL-terminated. */
typedef struct {
    char *text;
    gsize length;
} PpCell;

typedef struct {
    PpPlace place; /* where the record starts */
    PpCell *cells; /* valid until the next record, and free to change */
    guint count;   /* at least 1 */
    /* The text ends inside a quoted cell, or a Markdown row lacks its closing pipe. */
    gboolean is_unclosed;
    gboolean is_framed; /* a Markdown row that starts with a pipe */
    /* If set, says whether a line belongs to the last cell of the line before it. */
    gboolean (*continues)(const char *line);

    char separator;
    PpLine line;
    GString *copy;
    guint capacity;
} PpRecords;

/* `separator` is '\t', ',', ';' or '|'. With '|', the pipes at both ends of a row are optional, and
 * neither "\|" nor a C++ "operator|" separates. */
PpRecords pp_records_open(const PpSource *source, char separator);
/* The same, from the line after this one. */
PpRecords pp_records_at(PpLine line, char separator);
void pp_records_clear(PpRecords *records);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PpRecords, pp_records_clear)

/* Moves to the next record that holds anything: empty rows and rules (|---|) are passed over. */
gboolean pp_records_next(PpRecords *records);

/* The text of a cell, or "" past the end of the record. */
static inline const char *
pp_records_text(const PpRecords *records, guint index)
{
    return index < records->count ? records->cells[index].text : "";
}
