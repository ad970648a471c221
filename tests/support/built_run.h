/* Profiles of one run, built row by row. */
#pragma once

#include "analyse/analysis.h"

typedef struct {
    PpProfile *profile;
    PpRun *run;
    PpGrouping grouping;
    PpAnalysis *analysis;
    GString *said;
} BuiltRun;

/* In seconds, with two decimals, and as if from ONE View. */
BuiltRun built_run(PpListing listing);
void built_run_clear(BuiltRun *built);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BuiltRun, built_run_clear)

guint built_function(BuiltRun *built, const char *name, const char *module, double pct,
                     double time);

/* The loop goes in the last function, with its exclusive values. */
guint built_loop(BuiltRun *built, PpLoop loop, double pct, double time);

void built_function_value(BuiltRun *built, guint function, PpMetric metric, double value);
void built_loop_value(BuiltRun *built, guint loop, PpMetric metric, double value);

/* Analyses the run anew. The result belongs to `built`. */
const PpBreakdown *built_breakdown(BuiltRun *built);

/* Analyses it too, and returns all that is said of it as plain text: a line "rule: title | text |
 * action | place | evidence" per finding, then its key figures, checks and caveats. */
const char *built_sentences(BuiltRun *built);
