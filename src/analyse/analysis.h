/* Everything that may be said about a profile. Its texts are rich text, and belong to it. */
#pragma once

#include "analyse/breakdown.h"
#include "analyse/comparison.h"
#include "analyse/finding.h"

/* A headline number: "≈ 3,044 s" over "run time, estimated". */
typedef struct {
    const char *value, *label;
    gboolean is_finding; /* it belongs to the first finding */
} PpKeyFigure;

typedef enum {
    PP_CHECK_PASS,
    PP_CHECK_FAIL,
    PP_CHECK_UNKNOWN,
} PpCheckResult;

/* One of ONE View's own checks that a profile is sound. */
typedef struct {
    const char *label, *value;
    PpCheckResult result;
} PpCheck;

typedef struct {
    PpGrouping grouping;
    const char *baseline; /* a label; NULL for the first run */
    /* If not NAN, the two runs are judged as by `perfplate check`, and the verdict leads. */
    double max_slowdown_pct;
} PpAnalysisOptions;

typedef struct {
    const PpProfile *profile;
    PpArena *arena;
    PpBreakdown **breakdowns; /* per run */
    guint run_count;
    guint main_run;           /* the one that figures and tables of a single run show by default */
    PpComparison *comparison; /* NULL for one run */
    gboolean has_slowdown;    /* the verdict, if one was asked for */

    GArray *findings;    /* PpFinding, ranked; never empty, and the first is the title */
    GArray *key_figures; /* PpKeyFigure; at most four */
    GArray *checks;      /* PpCheck; empty if the profile is not ONE View's */
    GPtrArray *caveats;  /* sentences that open with a few strong words; most important first */
} PpAnalysis;

/* The profile must outlive it. */
PpAnalysis *pp_analysis_new(const PpProfile *profile, const PpAnalysisOptions *options,
                            GError **error);
void pp_analysis_free(PpAnalysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PpAnalysis, pp_analysis_free)

static inline const PpFinding *
pp_analysis_finding(const PpAnalysis *analysis, guint index)
{
    return &g_array_index(analysis->findings, PpFinding, index);
}

static inline void
pp_analysis_add_finding(PpAnalysis *analysis, PpFinding finding)
{
    finding = pp_finding_capitalized(analysis->arena, finding);
    g_array_append_val(analysis->findings, finding);
}
