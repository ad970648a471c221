#pragma once

#include "figure/chart.h"

/* The indices of at most `most` runs, in the profile's order: the baseline, the best and the worst,
 * and then the earliest others. The chart gets a note that counts the rest. The caller frees it. */
GArray *pp_chart_choose_runs(PpChart *chart, guint most);
