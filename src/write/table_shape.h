/* Facts about a whole table that several writers ask for. */
#pragma once

#include "document/table.h"

gboolean pp_table_is_tree(const PpTable *table);

/* "likely" or "unplaced" for a row whose link to its parent is not certain, or else NULL. */
const char *pp_row_doubt(const PpTableRow *row);

gboolean pp_row_is_strong(const PpTableRow *row);

gboolean pp_column_is_numeric(const PpTableColumn *column);

/* How far a column's bars reach to the left of zero, and from there to their full scale. */
typedef struct {
    double left, span;
} PpBarRange;

PpBarRange pp_table_bar_range(const PpTable *table, guint column);

/* A cell's finite value, for a program to read. */
PpNumeral pp_raw_number(double value);

/* Rich text to go below a table: the rows left out, and its note. NULL if there is neither. The
 * caller frees it. */
char *pp_table_footnote(const PpTable *table);
