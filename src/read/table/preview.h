/* Looks ahead in a table's text, for what must be known before its first row is read. */
#pragma once

#include "read/table/layout.h"

typedef struct {
    PpLayout *layout;
    PpLine before; /* the position before the header */
    char separator;
} PpFoundHeader;

/* The first line that surely is a header, or else the first that may be. The caller frees its
 * layout, which is NULL if there is none. */
PpFoundHeader pp_preview_header(PpLine line);

/* The width of the record after the one at hand. */
guint pp_preview_width(const PpRecords *records);

/* For each column a number if its top cells are mostly numbers, or else a text, so that one odd
 * cell does not decide what a column is. The rows start with the record at hand; the cells belong
 * to the layout. */
PpCells pp_preview_typical_cells(const PpLayout *layout, const PpRecords *records);

/* The first number that shows it decides how 1,234 and 1.234 are read. Fails where none does and
 * a point may well set off thousands. */
gboolean pp_preview_decimal_mark(const PpFoundHeader *found, PpDecimalMark *mark, GError **error);

gboolean pp_cells_have_number(PpCells row);

static inline PpCells
pp_cells_of(const PpRecords *records)
{
    return (PpCells){ records->cells, records->count };
}
