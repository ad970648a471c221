/* What may be said about several runs. */
#pragma once

#include "analyse/analysis.h"

/* Sets the analysis's main run and verdict, and appends the ranked findings, the key figures and
 * the caveats of its comparison. */
void pp_explain_comparison(PpAnalysis *analysis, const PpAnalysisOptions *options);
