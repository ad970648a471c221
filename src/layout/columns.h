/* Chooses the columns of a table that fit a width, and shares the width between them. */
#pragma once

#include "layout/text.h"

/* More threads than this are printed as a number. */
#define PP_MOST_DOTS 8
#define PP_DOT_PITCH_EM 0.88

typedef struct {
    guint index; /* in the table */
    const PpTableColumn *column;
    double x, width;
} PpPlacedColumn;

/* Returns PpPlacedColumn, and counts in `forced_out` those that had to go although they are not
 * marked as secondary. `indent` is what the table's tree adds for each level. */
GArray *pp_place_columns(const PpTable *table, const PpFrame *frame, double indent,
                         guint *forced_out);

PpFont pp_header_font(const PpFrame *frame);
PpFont pp_cell_font(const PpTable *table, const PpFrame *frame, guint row, guint column);
