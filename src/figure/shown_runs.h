#pragma once

#include "figure/chart.h"

/* The indices of at most `most` runs, in the profile's order: the baseline, the best and the worst,
 * and then the earliest others. The chart gets a note that counts the rest. The caller frees it. */
GArray *pp_chart_choose_runs(PpChart *chart, guint most);

/* The row's label with the marks of its doubts. The chart gets the notes that explain them. */
const char *pp_chart_name_compared_row(PpChart *chart, const PpComparedRow *row);
