#pragma once

#include "analyse/analysis.h"

/* Appends the main run's ranked findings, and its key figures if the analysis has none. */
void pp_explain_run(PpAnalysis *analysis);
