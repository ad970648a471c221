#pragma once

#include "analyse/analysis.h"

/* Appends ONE View's checks, each for the run that does worst in it. Other profilers have none. */
void pp_check_soundness(PpAnalysis *analysis);
