/* A table of finished texts, with the numbers behind them. Most figures are one too. */
#pragma once

#include "base/arena.h"
#include "base/number.h"
#include "scene/theme.h"

typedef enum {
    PP_CELLS_TEXT,   /* one line; shortened in its middle where room is short */
    PP_CELLS_PROSE,  /* wraps */
    PP_CELLS_NUMBER, /* right-aligned, and never shortened */
    PP_CELLS_BAR,    /* the cell's segments, and then its text */
    PP_CELLS_DOTS,   /* `value` filled dots of `full_scale`, or its text where they are too many */
} PpCellsKind;

typedef struct {
    const char *label; /* rich text, with its unit */
    PpCellsKind kind;
    /* Where room is short, columns go in falling order of this. One with 0 always stays. */
    guint drop_order;
    gboolean is_small;  /* set in the smaller size */
    gboolean is_hidden; /* until the reader of an interactive table chooses it; not in print */
    double full_scale;  /* the value that fills a bar; 0 for the longest bar's */
    double weight;      /* its share of the spare width; 0 for the default of its kind */
} PpTableColumn;

typedef enum {
    PP_FILL_SOLID,
    PP_FILL_OUTLINED, /* `ink` inside a line of `edge` */
    PP_FILL_HATCHED,
} PpFill;

/* A part of a bar. Negative values extend to the left of zero. */
typedef struct {
    double value;
    PpInk ink, edge;
    PpFill fill;
    gboolean is_parted; /* from the one before, by a thin gap */
    const char *label;  /* drawn inside it if there is room; after a "\n", a part that may go */
} PpSegment;

typedef struct {
    const char *text; /* rich text; NULL is an empty cell. Only prose has line breaks. */
    const char *full; /* plain, unabbreviated text for tooltips and exports; NULL if the same */
    const char *link; /* a relative URL that the text leads to in HTML; or NULL */
    double value;     /* for sorting and exports; NAN if the cell holds no number */
    guint first_segment;
    guint16 segment_count;
    guint8 ink; /* PpInk */
} PpCell;

typedef enum {
    PP_ROW_PLAIN,
    PP_ROW_FOCUS, /* what the finding is about */
    PP_ROW_HEAD,  /* opens a group of rows */
    PP_ROW_REST,  /* counts what is not shown; stays last when a reader sorts */
    PP_ROW_TOTAL, /* likewise */
} PpRowKind;

typedef enum {
    PP_NODE_NONE,
    PP_NODE_OPEN,   /* a loop with others inside */
    PP_NODE_LEAF,   /* an innermost loop */
    PP_NODE_FOLDED, /* several loops in one row */
} PpNode;

typedef struct {
    guint8 kind;   /* PpRowKind */
    guint8 node;   /* PpNode */
    guint8 dash;   /* PpDash: how sure the link to its parent is */
    guint16 depth; /* in a tree, whose rows are in pre-order; it indents `tree_column` */
} PpTableRow;

typedef struct {
    GArray *columns;  /* PpTableColumn */
    GArray *rows;     /* PpTableRow */
    GArray *cells;    /* PpCell, row by row */
    GArray *segments; /* PpSegment */
    PpArena *arena;   /* for texts that nothing longer-lived owns */
    guint tree_column;
    gboolean has_header;
    gboolean is_data; /* FALSE if it only lays out sentences: then no sorting, and no export */
    const char *noun; /* what one row is ("loop"), for counting rows that are left out */
    const char *note; /* rich text to read with it, in its arena; or NULL */
    gsize left_out;   /* rows that it neither holds nor sums in a row of kind REST */
} PpTable;

PpTable *pp_table_new(const char *noun);
void pp_table_free(PpTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpTable, pp_table_free)

/* Returns its index. All columns come before the first row. */
guint pp_table_add_column(PpTable *table, PpTableColumn column);

/* Returns the row's empty cells, which are valid until the next row is added. */
PpCell *pp_table_add_row(PpTable *table, PpTableRow row);

/* Adds to the end of a bar. One cell's segments are added one after another. */
void pp_table_add_segment(PpTable *table, PpCell *cell, PpSegment segment);

/* Sets a cell to a number and its printed form. */
void pp_table_set_number(PpTable *table, PpCell *cell, double value, PpNumeral printed);

/* The length of a cell's bar on one side of zero: `sign` is 1 or -1. */
double pp_cell_bar_length(const PpTable *table, const PpCell *cell, int sign);

/* The value at which a bar fills its column. */
double pp_table_full_scale(const PpTable *table, guint column);

/* "12 more loops are not shown.", or NULL for a count of 0. The caller frees it. */
char *pp_say_left_out(gsize count, const char *noun);

static inline PpTableColumn *
pp_table_column(const PpTable *table, guint column)
{
    return &g_array_index(table->columns, PpTableColumn, column);
}

static inline const PpTableRow *
pp_table_row(const PpTable *table, guint row)
{
    return &g_array_index(table->rows, PpTableRow, row);
}

static inline PpCell *
pp_table_cell(const PpTable *table, guint row, guint column)
{
    return &g_array_index(table->cells, PpCell, (gsize)row * table->columns->len + column);
}

static inline const PpSegment *
pp_cell_segment(const PpTable *table, const PpCell *cell, guint index)
{
    return &g_array_index(table->segments, PpSegment, cell->first_segment + index);
}
