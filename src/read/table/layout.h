/* What the header rows of a table say together. */
#pragma once

#include "profile/profile.h"
#include "read/table/header.h"

typedef struct {
    PpCell *cells;
    guint count;
} PpCells;

typedef struct {
    PpHeader *headers;
    guint width;             /* up to the last column with a header */
    guint at[PP_ROLE_COUNT]; /* the column of each role, or PP_NONE */
    gboolean is_oneview;
    gboolean is_comparison; /* its runs are named in a second header row */

    /* Set by pp_layout_resolve(). */
    GPtrArray *labels; /* one per run; NULL for the run of a table that names none */
    guint *runs;       /* per column: its run, or PP_NONE if it holds for all */
    gboolean assumes_seconds;

    PpArena *arena;
} PpLayout;

PpLayout *pp_layout_new(PpCells header);
void pp_layout_free(PpLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpLayout, pp_layout_free)

typedef enum {
    PP_LIKENESS_NONE,
    PP_LIKENESS_POSSIBLE, /* if numbers follow */
    PP_LIKENESS_SURE,
} PpLikeness;

/* How much the row is like the header of a profile's table. */
PpLikeness pp_layout_likeness(const PpLayout *layout);

/* If the row after the header gives units or names a comparison's runs, takes it in and returns
 * TRUE. `next_width` is that of the row after it. */
gboolean pp_layout_take_row(PpLayout *layout, PpCells row, guint next_width);

gboolean pp_layout_is_row_of_units(const PpLayout *layout, PpCells row);

/* Whether a column names the rows, and whether one holds their time or coverage. */
gboolean pp_layout_has_key(const PpLayout *layout);
gboolean pp_layout_has_weight(const PpLayout *layout);
/* As "gcc (s)" is. */
gboolean pp_layout_has_unknown_with_unit(const PpLayout *layout);

static inline gboolean
pp_layout_has(const PpLayout *layout, PpRole role)
{
    return layout->at[role] != PP_NONE;
}

/* The number of cells up to the last that holds anything. */
static inline guint
pp_cells_width(PpCells row)
{
    while (row.count > 0 && row.cells[row.count - 1].length == 0) {
        row.count--;
    }
    return row.count;
}
