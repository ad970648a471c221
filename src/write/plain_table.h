/* What the formats without drawings share: which tables they hold, and which columns fit. */
#pragma once

#include "write/table_shape.h"
#include "write/writer.h"

typedef struct {
    const PpTable *table;
    const char *heading; /* rich text: the last heading before it, or "" */
    PpTable *owned;      /* `table`, if it was made of a figure */
} PpExport;

/* An array of PpExport: the document's tables of data, or the rows that a lone figure draws. Fails
 * if there are none. */
GArray *pp_job_exports(const PpWriteJob *job, GError **error);

/* The rows that a figure draws on the document's page. The caller frees them. */
PpTable *pp_job_tabulate(const PpWriteJob *job, const PpDrawing *drawing);

/* A column's need for room and, once fitted, its width; all in characters. */
typedef struct {
    guint index;
    guint least, most;
    guint squeezed; /* its least if names in its label may be broken */
    guint label;    /* its label on one line */
    guint width;
} PpFittedColumn;

/* The printable columns of a table, as PpFittedColumn. Those with bars need `bar_width` more. */
GArray *pp_measure_columns(const PpTable *table, guint bar_width);

/* Drops secondary columns until the rest fit `room` with `gap` between them. Columns that must stay
 * and still do not fit go on in further panels, each led by the column that names the rows.
 * Returns the panels, each an array of PpFittedColumn. */
GPtrArray *pp_fit_columns(const PpTable *table, const GArray *measured, guint room, guint gap);

/* A cell's rich text, with a word on an uncertain place in the tree. The caller frees it. */
char *pp_cell_wording(const PpTable *table, guint row, guint column);

/* How many steps a cell is indented by; past a few levels it stays put. */
guint pp_cell_indent(const PpTable *table, guint row, guint column);

/* Appends a cell's bar in block characters, of which `width` fill the range. */
void pp_append_block_bar(GString *out, const PpTable *table, const PpCell *cell, PpBarRange range,
                         guint width);

/* In characters, with indentation and without the label. */
guint pp_widest_cell(const PpTable *table, guint column);

/* Whether a child is the first of some key figures in a row, which are written as one list. */
gboolean pp_opens_run_of_stats(const PpBlock *parent, guint index);
