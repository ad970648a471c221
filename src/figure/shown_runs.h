#pragma once

#include "figure/chart.h"

/* The indices of at most `most` runs, in the profile's order: the baseline, the best and the worst,
 * and then the earliest others. The chart gets a note that counts the rest. The caller frees it. */
GArray *pp_chart_choose_runs(PpChart *chart, guint most);

/* The row's label with the marks of its doubts. The chart gets the notes that explain them. */
const char *pp_chart_name_compared_row(PpChart *chart, const PpComparedRow *row);

/* Figures draw each row's cost. Where that is its slowest thread's time, waiting overlaps the other
 * rows, and so has none of its own. */
gboolean pp_row_can_be_drawn(const PpComparison *comparison, const PpComparedRow *row);

/* "12 others", or "The rest" where no row is left to count. */
const char *pp_chart_name_rest(PpChart *chart, guint count);

/* What is left of a run's total beside rows that cost `drawn`; with a note if they exceed it. */
double pp_chart_rest_of_total(PpChart *chart, guint run, double drawn);

/* Says so under the figure, if costs are such times. */
void pp_chart_note_which_thread(PpChart *chart);

/* Fewer cache misses are not a speedup, so a count of such events has words of its own. */
typedef struct {
    const char *ratio, *less, *more, *least, *stated_total, *profiled_total;
} PpComparisonWords;

const PpComparisonWords *pp_comparison_words(const PpAnalysis *analysis);

/* Whether the ratio of a part's times in two runs means anything. It does not where most of either
 * run was not sampled. */
gboolean pp_parts_have_ratios(const PpAnalysis *analysis, guint a, guint b);

/* The same, with a note if it does not. */
gboolean pp_chart_parts_have_ratios(PpChart *chart, guint a, guint b);
