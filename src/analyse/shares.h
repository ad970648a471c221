/* The first step of a breakdown: the run's times and threads, and each row's share of them. */
#pragma once

#include "analyse/breakdown.h"

/* Fills the profiled and wall time, the team, and the percentage and time of every row. */
void pp_breakdown_measure(PpBreakdown *breakdown);
