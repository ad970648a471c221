/* What may be said about several runs. */
#pragma once

#include "analyse/comparison_wording.h"

/* Sets the analysis's main run and verdict, and appends the ranked findings, the key figures and
 * the caveats of its comparison. */
void pp_explain_comparison(PpAnalysis *analysis, const PpAnalysisOptions *options);

/* Fails, and says why, if a verdict is asked for and the runs allow none. The analysis needs its
 * comparison, if it has several runs, but no findings yet. */
gboolean pp_can_judge(const PpAnalysis *analysis, const PpAnalysisOptions *options, GError **error);

/* The leading finding about builds, and that about a scaling study. Figures take their titles. */
PpFinding pp_ranking_finding(const PpNarrator *narrator);
PpFinding pp_scaling_finding(const PpNarrator *narrator);

/* The parts of pp_explain_comparison(). */
void pp_explain_builds(PpAnalysis *analysis);
void pp_explain_scaling(PpAnalysis *analysis);
void pp_explain_verdict(PpAnalysis *analysis, double max_slowdown_pct);

/* Appends what tells the two runs' code apart: the vectorization of a loop, and their flags. */
void pp_explain_code(PpAnalysis *analysis, guint slower, guint faster);

/* That the row is slower in the run than in the baseline, with its bound and its doubts. */
PpFinding pp_regression_finding(PpAnalysis *analysis, const PpComparedRow *row, guint run);
