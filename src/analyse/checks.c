#include "analyse/checks.h"

#include "analyse/categories.h"
#include "analyse/labels.h"
#include "analyse/wording.h"

typedef enum {
    ABOVE,
    AT_LEAST,
    UNDER
} Sense;

typedef struct {
    const char *label;
    double (*measure)(const PpBreakdown *breakdown); /* missing if the input cannot tell */
    Sense sense;
    double limit;
} Check;

static double
run_time(const PpBreakdown *breakdown)
{
    return breakdown->wall_time;
}

/* What ONE View's summary states, for pages that list no loops. */
static double
global_metric(const PpRun *run, const char *name)
{
    for (guint i = 0; i < run->global_metrics->len; i++) {
        const PpMeasure *metric = &g_array_index(run->global_metrics, PpMeasure, i);

        if (g_ascii_strcasecmp(metric->name, name) == 0) {
            return metric->value;
        }
    }
    return NAN;
}

static double
loops_pct(const PpBreakdown *breakdown)
{
    return pp_or(breakdown->loops_pct, global_metric(breakdown->run, "Time in analyzed loops (%)"));
}

static double
innermost_pct(const PpBreakdown *breakdown)
{
    return pp_or(breakdown->innermost_pct,
                 global_metric(breakdown->run, "Time in analyzed innermost loops (%)"));
}

static double
hottest_loop_pct(const PpBreakdown *breakdown)
{
    guint count = breakdown->run->loops->len;
    guint first_left_out = breakdown->kept_loop_count < count ? breakdown->kept_loop_count : 0;

    if (count == 0) {
        return loops_pct(breakdown) == 0 ? 0 : NAN;
    }
    return fmax(breakdown->loops[breakdown->loops_by_heat[0]].pct,
                breakdown->loops[breakdown->loops_by_heat[first_left_out]].pct);
}

static double
others_pct(const PpBreakdown *breakdown)
{
    return breakdown->categories_are_inferred ? NAN : pp_category_pct(breakdown, "Others");
}

/* Linked statically, libm's functions are known only by their names. */
static gboolean
is_in_libm(const PpGroup *group)
{
    return g_str_has_prefix(group->module, "libm.") || g_str_has_prefix(group->module, "libm-") ||
           g_str_has_prefix(group->module, "libimf") ||
           g_str_has_prefix(group->short_name, "__libm_") ||
           g_str_equal(group->short_name, "fmin") || g_str_equal(group->short_name, "fmax");
}

static double
libm_pct(const PpBreakdown *breakdown)
{
    double pct = 0;

    if (breakdown->run->listing == PP_LISTING_LOOPS) {
        return NAN;
    }
    for (guint i = 0; i < breakdown->group_count; i++) {
        pct += is_in_libm(&breakdown->groups[i]) ? pp_or(breakdown->groups[i].pct, 0) : 0;
    }
    return pct >= 10 || pct + breakdown->unlisted_pct < 10 ? pct : NAN;
}

static const Check checks[] = {
    { "Run longer than 10" PP_NBSP "s", run_time, ABOVE, 10 },
    { "Loops at least 30%", loops_pct, AT_LEAST, 30 },
    { "Innermost loops at least 15%", innermost_pct, AT_LEAST, 15 },
    { "One loop above 4%", hottest_loop_pct, ABOVE, 4 },
    { "“Others” under 20%", others_pct, UNDER, 20 },
    { PP_CODE("libm") " under 10%", libm_pct, UNDER, 10 },
};

static gboolean
passes(const Check *check, double value)
{
    switch (check->sense) {
    case UNDER:
        return value < check->limit;
    case ABOVE:
        return value > check->limit;
    default:
        return value >= check->limit - 1e-9;
    }
}

static PpCheck
judge(const PpAnalysis *analysis, const Check *check)
{
    const PpRun *worst_run = NULL;
    double worst = NAN;
    gboolean is_complete = TRUE;
    gboolean varies = FALSE;

    for (guint i = 0; i < analysis->run_count; i++) {
        const PpBreakdown *breakdown = analysis->breakdowns[i];
        /* The same total as everywhere else in a comparison. */
        double value = check->measure == run_time && analysis->comparison != NULL
                           ? analysis->comparison->totals[i]
                           : check->measure(breakdown);

        is_complete &= !isnan(value);
        varies |= i > 0 && value != worst;
        if (!isnan(value) && !(check->sense == UNDER ? value <= worst : value >= worst)) {
            worst = value;
            worst_run = breakdown->run;
        }
    }
    if (worst_run == NULL || (!is_complete && passes(check, worst))) {
        return (PpCheck){ check->label, "not in this table", PP_CHECK_UNKNOWN };
    }
    const char *value = check->measure == run_time
                            ? pp_say_time(analysis->arena, worst_run, worst)
                            : pp_arena_copy(analysis->arena, pp_percent(worst).text, -1);

    if (varies) {
        value = pp_label_workers(worst_run->label).count > 0
                    ? pp_arena_printf(analysis->arena, "%s on %s", value, worst_run->label)
                    : pp_arena_printf(analysis->arena, "%s in %s", value,
                                      pp_say_name(analysis->arena, worst_run->label));
    }
    return (PpCheck){ check->label, value, passes(check, worst) ? PP_CHECK_PASS : PP_CHECK_FAIL };
}

void
pp_check_soundness(PpAnalysis *analysis)
{
    for (guint i = 0; i < analysis->run_count; i++) {
        if (!pp_run_is_from_one_view(analysis->breakdowns[i]->run)) {
            return;
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(checks); i++) {
        PpCheck check = judge(analysis, &checks[i]);

        g_array_append_val(analysis->checks, check);
    }
}
