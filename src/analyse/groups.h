/* The second step of a breakdown: which function rows belong together, and under what name. */
#pragma once

#include "analyse/breakdown.h"

/* Makes the groups, in the input's order, with their short names and modules, and gives each
 * function its group and region. */
void pp_breakdown_group(PpBreakdown *breakdown, const PpGrouping *grouping);

/* Gives the groups, once ranked, their distinct names and labels. */
void pp_breakdown_name_groups(PpBreakdown *breakdown);

/* "solve._omp_fn.2" or "solve (line 67)". */
const char *pp_name_with_region(PpArena *arena, const char *name, const char *region);
