/* Which functions and loops of several runs are the same. Only comparison.c needs this. */
#pragma once

#include "analyse/comparison.h"

typedef struct {
    PpArena *arena; /* the comparison's */
    PpBreakdown *const *breakdowns;
    guint run_count;
    gboolean is_ungrouped;
    gboolean by_slowest_thread;
    gboolean code_may_move; /* between functions, by inlining or renaming */
    GArray *rows;           /* PpComparedRow, in the order of their names */
    guint **row_of_group;   /* per run and group */
} PpMatching;

/* Runs that share little make a table of mostly missing cells, as large as the square of their
 * number. Past this many cells, the two functions below return FALSE. */
#define PP_MAX_COMPARED_CELLS 25000000U

/* Puts every group of every run in one row, whose cells are still missing. */
gboolean pp_match_functions(PpMatching *matching);

/* Moves the time of inlined loops to the rows of the functions that they were written in, and
 * lines up the loops. */
gboolean pp_match_loops(PpMatching *matching, PpComparison *comparison);

/* One missing value per run. */
double *pp_matching_new_cells(const PpMatching *matching);

static inline PpComparedRow *
pp_matching_row(const PpMatching *matching, guint index)
{
    return &g_array_index(matching->rows, PpComparedRow, index);
}

static inline gboolean
pp_matching_can_hold(const PpMatching *matching, guint rows)
{
    return (guint64)rows * matching->run_count <= PP_MAX_COMPARED_CELLS;
}
