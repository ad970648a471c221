#include "analyse/analysis.h"

#include "analyse/caveats.h"
#include "analyse/checks.h"
#include "analyse/comparison_findings.h"
#include "analyse/findings.h"
#include "base/suggest.h"

static gboolean
find_baseline(const PpProfile *profile, const char *label, guint *baseline, GError **error)
{
    g_autofree const char **labels = g_new0(const char *, profile->runs->len + 1);

    for (*baseline = 0; *baseline < profile->runs->len; (*baseline)++) {
        labels[*baseline] = pp_profile_run(profile, *baseline)->label;
        if (label == NULL || g_strcmp0(labels[*baseline], label) == 0) {
            return TRUE;
        }
    }
    g_autofree char *advice = pp_suggest(label, labels);

    return pp_fail(error, PP_ERROR_USAGE, "no run is labelled \"%s\"; %s", label, advice);
}

static gboolean
check_selection(const PpAnalysis *analysis, const GRegex *only, GError **error)
{
    for (guint i = 0; i < analysis->run_count; i++) {
        if (only == NULL || analysis->breakdowns[i]->kept_group_count > 0) {
            return TRUE;
        }
    }
    const PpBreakdown *first = analysis->breakdowns[0];

    return pp_fail(error, PP_ERROR_NO_DATA,
                   "no function or module matches \"%s\"; give part of a short name%s%s",
                   g_regex_get_pattern(only), first->group_count > 0 ? ", such as " : "",
                   first->group_count > 0 ? first->groups[0].label : "");
}

static PpAnalysis *
break_down(const PpProfile *profile, const PpGrouping *grouping)
{
    PpAnalysis *analysis = g_new(PpAnalysis, 1);

    *analysis = (PpAnalysis){
        .profile = profile,
        .arena = pp_arena_new(),
        .breakdowns = g_new(PpBreakdown *, profile->runs->len),
        .run_count = profile->runs->len,
        .findings = g_array_new(FALSE, FALSE, sizeof(PpFinding)),
        .key_figures = g_array_new(FALSE, FALSE, sizeof(PpKeyFigure)),
        .checks = g_array_new(FALSE, FALSE, sizeof(PpCheck)),
        .caveats = g_ptr_array_new(),
    };
    for (guint i = 0; i < analysis->run_count; i++) {
        analysis->breakdowns[i] = pp_breakdown_new(pp_profile_run(profile, i), grouping);
    }
    return analysis;
}

PpAnalysis *
pp_analysis_new(const PpProfile *profile, const PpAnalysisOptions *options, GError **error)
{
    guint baseline = 0;

    if (profile->runs->len == 0) {
        pp_fail(error, PP_ERROR_NO_DATA,
                "the profile has no run; read an input or add a run first");
        return NULL;
    }
    if (!find_baseline(profile, options->baseline, &baseline, error)) {
        return NULL;
    }
    g_autoptr(PpAnalysis) analysis = break_down(profile, &options->grouping);

    if (!check_selection(analysis, options->grouping.only, error)) {
        return NULL;
    }
    if (analysis->run_count > 1) {
        analysis->comparison = pp_comparison_new(analysis->breakdowns, analysis->run_count,
                                                 baseline, &options->grouping, error);
        if (analysis->comparison == NULL) {
            return NULL;
        }
    }
    if (!pp_can_judge(analysis, options, error)) {
        return NULL;
    }
    if (analysis->comparison != NULL) {
        pp_explain_comparison(analysis, options);
    }
    /* A verdict is about the change alone. */
    if (isnan(options->max_slowdown_pct)) {
        pp_explain_run(analysis);
    }
    pp_check_soundness(analysis);
    pp_add_caveats(analysis);
    return g_steal_pointer(&analysis);
}

void
pp_analysis_free(PpAnalysis *analysis)
{
    if (analysis == NULL) {
        return;
    }
    pp_comparison_free(analysis->comparison);
    for (guint i = 0; i < analysis->run_count; i++) {
        pp_breakdown_free(analysis->breakdowns[i]);
    }
    g_free(analysis->breakdowns);
    g_array_unref(analysis->findings);
    g_array_unref(analysis->key_figures);
    g_array_unref(analysis->checks);
    g_ptr_array_unref(analysis->caveats);
    pp_arena_free(analysis->arena);
    g_free(analysis);
}
