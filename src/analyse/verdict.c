/* Whether a candidate is slower than its baseline by more than is allowed. */
#include "analyse/comparison_findings.h"

/* A function is judged only if it loses this share of the baseline's total. */
#define MIN_LOST_SHARE 0.01

gboolean
pp_can_judge(const PpAnalysis *analysis, const PpAnalysisOptions *options, GError **error)
{
    if (isnan(options->max_slowdown_pct)) {
        return TRUE;
    }
    if (analysis->run_count != 2) {
        return pp_fail(error, PP_ERROR_USAGE,
                       "a check needs one baseline run and one candidate run, but the inputs "
                       "hold %s; give two profiles of one run each",
                       pp_count(analysis->run_count, "run").text);
    }
    if (analysis->comparison->is_unrelated) {
        return pp_fail(error, PP_ERROR_NO_DATA,
                       "\"%s\" and \"%s\" have next to no function in common; give two profiles "
                       "of the same program",
                       analysis->breakdowns[0]->run->label, analysis->breakdowns[1]->run->label);
    }
    return TRUE;
}

typedef struct {
    PpNarrator narrator;
    guint baseline, candidate;
    double limit_pct;
    GPtrArray *losers;   /* PpComparedRow: those that lose enough, worst first */
    GPtrArray *culprits; /* those of them that are over the limit */
} Trial;

/* A NULL row stands for the totals. */
static gboolean
is_over_limit(const Trial *trial, const PpComparedRow *row)
{
    const PpComparison *comparison = trial->narrator.comparison;
    const double *times = row != NULL ? row->cost : comparison->totals;

    return times[trial->candidate] >
               times[trial->baseline] * (1 + trial->limit_pct / 100 + PP_EPSILON) &&
           !pp_is_within_spread(comparison, row, trial->baseline, trial->candidate);
}

static int
by_loss(gconstpointer left, gconstpointer right, gpointer data)
{
    const Trial *trial = data;

    return pp_compare_falling(
        pp_row_loss(*(const PpComparedRow *const *)left, trial->baseline, trial->candidate),
        pp_row_loss(*(const PpComparedRow *const *)right, trial->baseline, trial->candidate));
}

static void
find_losers(Trial *trial)
{
    const PpComparison *comparison = trial->narrator.comparison;
    double least = comparison->totals[trial->baseline] * MIN_LOST_SHARE * (1 - PP_EPSILON);

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];

        if (pp_row_loss(row, trial->baseline, trial->candidate) >= least) {
            g_ptr_array_add(trial->losers, (gpointer)row);
        }
    }
    g_ptr_array_sort_with_data(trial->losers, by_loss, trial);
    for (guint i = 0; i < trial->losers->len; i++) {
        const PpComparedRow *row = trial->losers->pdata[i];

        if (row->kind != PP_COMPARED_NOT_SAMPLED && is_over_limit(trial, row)) {
            g_ptr_array_add(trial->culprits, (gpointer)row);
        }
    }
}

/* "`f` (+1.20 s) and `g` (+0.30 s, new, or inlined or renamed in the baseline)". */
static const char *
tell_losses(const Trial *trial, const GPtrArray *rows)
{
    const PpNarrator *narrator = &trial->narrator;
    g_autoptr(GPtrArray) losses = g_ptr_array_new();

    for (guint i = 0; i < rows->len; i++) {
        const PpComparedRow *row = rows->pdata[i];
        gboolean is_new = isnan(row->time[trial->baseline]) && row->kind == PP_COMPARED_FUNCTION;
        double loss = pp_row_loss(row, trial->baseline, trial->candidate);

        g_ptr_array_add(losses,
                        (gpointer)pp_tell(narrator, "%s (+%s%s)", pp_tell_row(narrator, row),
                                          pp_tell_time(narrator, loss),
                                          is_new ? "; new, or may be inlined or renamed" : ""));
    }
    return pp_tell_list(narrator, losses, 5);
}

static const char *
title_of_pass(const Trial *trial, const char *change)
{
    const PpNarrator *narrator = &trial->narrator;
    const char *candidate = pp_tell_run(narrator, trial->candidate);
    const char *baseline = pp_tell_run(narrator, trial->baseline);

    if (pp_is_within_spread(narrator->comparison, NULL, trial->baseline, trial->candidate)) {
        return pp_tell(narrator, "Check passed: %s and %s are within the spread of repeated runs",
                       candidate, baseline);
    }
    return pp_tell(narrator, "Check passed: %s is %s %s %s", candidate, change,
                   g_str_has_prefix(change, "just") ? "as" : "than", baseline);
}

static PpFinding
give_verdict(const Trial *trial, gboolean total_fails)
{
    const PpNarrator *narrator = &trial->narrator;
    const PpComparison *comparison = narrator->comparison;
    double before = comparison->totals[trial->baseline];
    double after = comparison->totals[trial->candidate];
    const char *limit = pp_tell(narrator, "%s%%", pp_compact(trial->limit_pct, 3).text);
    const char *candidate = pp_tell_run(narrator, trial->candidate);
    const char *baseline = pp_tell_run(narrator, trial->baseline);
    const char *change = pp_tell_change(narrator, before, after);
    PpFinding finding = pp_run_finding("slowdown", trial->candidate, "change");

    finding.evidence = pp_tell(narrator, "The total goes from %s to %s.%s",
                               pp_tell_time(narrator, before), pp_tell_time(narrator, after),
                               pp_tell_unlike_setups(narrator, trial->baseline, trial->candidate));
    finding.text = finding.evidence;
    if (total_fails) {
        finding.title = pp_tell(narrator, "Check failed: %s is %s than %s, over the limit of %s",
                                candidate, change, baseline, limit);
        if (trial->losers->len > 0) {
            finding.text =
                pp_tell(narrator, "%s %s lost in %s.", finding.evidence,
                        comparison->goes_by_slowest_thread ? "On the slowest thread, time is"
                                                           : "The time is",
                        tell_losses(trial, trial->losers));
        }
    } else if (trial->culprits->len > 0) {
        const PpComparedRow *worst = trial->culprits->pdata[0];

        finding.title = pp_tell(
            narrator, "Check failed: %s is %s in %s, over the limit of %s",
            pp_tell_row(narrator, worst),
            pp_tell_change(narrator, worst->cost[trial->baseline], worst->cost[trial->candidate]),
            candidate, limit);
        finding.text =
            pp_tell(narrator, "%s The total passes, but %s %s not.", finding.evidence,
                    tell_losses(trial, trial->culprits), trial->culprits->len == 1 ? "does" : "do");
    } else {
        finding.rule = "check-passed";
        finding.title = title_of_pass(trial, change);
        finding.text = pp_tell(
            narrator,
            "%s Neither the total nor a function that matters is measurably over the limit of %s.",
            finding.evidence, limit);
    }
    return finding;
}

void
pp_explain_verdict(PpAnalysis *analysis, double max_slowdown_pct)
{
    const PpComparison *comparison = analysis->comparison;
    g_autoptr(GPtrArray) losers = g_ptr_array_new();
    g_autoptr(GPtrArray) culprits = g_ptr_array_new();
    Trial trial = { .narrator = pp_narrator(analysis, analysis->arena),
                    .baseline = comparison->baseline,
                    .candidate = comparison->baseline == 0 ? 1 : 0,
                    .limit_pct = max_slowdown_pct,
                    .losers = losers,
                    .culprits = culprits };
    const PpNarrator *narrator = &trial.narrator;
    gboolean total_fails = is_over_limit(&trial, NULL);

    find_losers(&trial);
    PpFinding verdict = give_verdict(&trial, total_fails);

    analysis->main_run = trial.candidate;
    analysis->has_slowdown = total_fails || culprits->len > 0;
    pp_analysis_add_finding(analysis, verdict);
    /* Each loses 1% of the baseline, so only a much slower candidate has more than this. */
    for (guint i = 0; i < MIN(culprits->len, 100); i++) {
        PpFinding finding = pp_regression_finding(analysis, culprits->pdata[i], trial.candidate);

        pp_analysis_add_finding(analysis, finding);
    }
    if (analysis->has_slowdown) {
        pp_explain_code(analysis, trial.candidate, trial.baseline);
    }
    double before = comparison->totals[trial.baseline];
    double after = comparison->totals[trial.candidate];

    pp_add_key_figure(analysis,
                      pp_tell(narrator, "%s%s", after > before ? "+" : "",
                              pp_rough_percent(100 * (after / before - 1)).text),
                      "change in total time", total_fails);
    pp_add_key_figure(analysis, pp_tell_time(narrator, before), "baseline", FALSE);
    pp_add_key_figure(analysis, pp_tell_time(narrator, after), "candidate", FALSE);
    pp_add_key_figure(analysis, pp_fixed(culprits->len, 0).text,
                      culprits->len == 1 ? "function over the limit" : "functions over the limit",
                      culprits->len > 0);
}
