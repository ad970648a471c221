/* The comment lines of `perf report`: its sections, one per event, and what they say of the run. */
#pragma once

#include "read/source.h"
#include "read/tally.h"

/* Picks the section that measures time best, sets the run's unit, total and facts, and notes what
 * is left out. Returns the place after which that section's heading and rows follow. */
PpLine pp_perf_choose_section(const PpSource *source, const PpTally *tally);

/* Whether this is a "# Samples: 1K of event 'cycles'" line. */
gboolean pp_perf_opens_section(const PpLine *line);
