#pragma once

#include "analyse/breakdown.h"

/* Per run: its compiler flags that not all runs share, "" if none, NULL if they are not known. */
const char *const *pp_own_flags(PpArena *arena, PpBreakdown *const *breakdowns, guint run_count);
