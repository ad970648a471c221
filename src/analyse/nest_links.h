/* The two ways of rebuilding nests. Each sets the parent and link of the loops of one function,
 * given in the input's order; the nodes hold the inclusive values that the input states. */
#pragma once

#include "analyse/nest.h"

void pp_link_tree(const PpBreakdown *breakdown, const guint *loops, guint count, PpNest *nest);

/* `cut` is the smallest exclusive time in the table: no unlisted loop is much larger. */
void pp_link_index(const PpBreakdown *breakdown, const guint *loops, guint count, double cut,
                   PpNest *nest);

static inline gboolean
pp_lines_are_comparable(PpLines a, PpLines b)
{
    return a.file != NULL && a.file == b.file && a.first_line > 0 && b.first_line > 0;
}

/* Another file says nothing: its code may be inlined anywhere. */
static inline gboolean
pp_lines_exclude(PpLines outer, PpLines inner)
{
    return pp_lines_are_comparable(outer, inner) &&
           (inner.first_line < outer.first_line ||
            MAX(inner.first_line, inner.last_line) > MAX(outer.first_line, outer.last_line));
}

/* How far rounding can move a loop's gap from the sum of that many children. */
static inline double
pp_rounding_tolerance(const PpRun *run, guint children)
{
    return run->resolution / 2 * (children + 2) + 1e-9;
}
