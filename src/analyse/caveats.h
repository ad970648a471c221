#pragma once

#include "analyse/analysis.h"

/* Appends what a reader should know of the findings, the main run and the inputs. */
void pp_add_caveats(PpAnalysis *analysis);
