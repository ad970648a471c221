#pragma once

#include "analyse/comparison.h"

/* Counts each run's threads, and decides whether the runs are a scaling study and go by their
 * slowest threads. The comparison needs its run count and own flags. */
void pp_compare_threads(PpComparison *comparison, PpBreakdown *const *breakdowns);
