/* A table in text: pasted from a page, saved by a spreadsheet, typed as Markdown, or MAQAO's CSV.
 */
#pragma once

#include "read/reader.h"
#include "read/table/builder.h"

extern const PpReader pp_table_reader;

/* Finds the table in `lines` and adds it to the builder. If the input has no format yet, sets it.
 */
gboolean pp_table_read(PpBuilder *builder, PpLine lines, GError **error);
