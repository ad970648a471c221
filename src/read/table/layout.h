/* What all the columns of a table mean together: which runs it holds, and whose each column is. */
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

/* If the row after the header names a comparison's runs, takes it in and returns TRUE. */
gboolean pp_layout_take_labels(PpLayout *layout, PpCells row);

/* Settles the runs. The first row, which may be empty, shows which columns hold numbers. */
gboolean pp_layout_resolve(PpLayout *layout, PpCells first_row, PpPlace place, GError **error);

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
