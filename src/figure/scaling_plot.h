/* Paints a chart's table as lines on two logarithmic axes. The table has the rows' names, and then
 * a column per run. */
#pragma once

#include "figure/chart.h"

/* The first rows are printed under the axis. Each row after them is a function's speedup. */
enum {
    PP_SCALING_TIME_ROW,
    PP_SCALING_SPEEDUP_ROW,
    PP_SCALING_EFFICIENCY_ROW,
    PP_SCALING_FIRST_FUNCTION_ROW,
};

/* Runs are named by their place in the order of threads. */
static inline double
pp_threads_at(const PpComparison *comparison, guint place)
{
    return comparison->threads[comparison->runs_by_threads[place]];
}

static inline double
pp_ideal_at(const PpComparison *comparison, guint place)
{
    return pp_threads_at(comparison, place) / pp_threads_at(comparison, 0);
}

void pp_scaling_plot_paint(const PpChart *chart, PpScene *scene);
