/* Where a program stops gaining from more threads, and which of its functions are to blame. */
#include "analyse/comparison_findings.h"

#define MIN_EFFICIENCY_PCT 50
#define MAX_LAGGARDS 3
/* A function is named if it loses this share of the run's total against ideal scaling. */
#define MIN_LOST_SHARE 0.05

static guint
last_run(const PpComparison *comparison)
{
    return comparison->runs_by_threads[comparison->run_count - 1];
}

static const char *
tell_speedup(const PpNarrator *narrator, guint run)
{
    const PpComparison *comparison = narrator->comparison;
    guint first = comparison->runs_by_threads[0];

    return pp_tell(narrator, "%s give a speedup of %s over %s, an efficiency of %s",
                   pp_tell_threads(narrator, run),
                   pp_speedup(comparison->totals[first] / comparison->totals[run]).text,
                   pp_fixed(comparison->threads[first], 0).text,
                   pp_rough_percent(pp_efficiency_pct(comparison, comparison->totals, run)).text);
}

/* The first run past the fastest that is clearly slower than it, or PP_NONE. */
static guint
first_slower_run(const PpComparison *comparison)
{
    for (guint i = 0; i < comparison->run_count; i++) {
        guint run = comparison->runs_by_threads[i];

        if (comparison->threads[run] > comparison->threads[comparison->best] &&
            !pp_runs_tie(comparison, run, comparison->best)) {
            return run;
        }
    }
    return PP_NONE;
}

/* The place, in order of threads, from which all runs are inefficient; the run count if none. */
static guint
inefficient_from(const PpComparison *comparison)
{
    guint place = comparison->run_count;

    while (place > 1 &&
           pp_efficiency_pct(comparison, comparison->totals,
                             comparison->runs_by_threads[place - 1]) < MIN_EFFICIENCY_PCT) {
        place--;
    }
    return place;
}

PpFinding
pp_scaling_finding(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    const double *totals = comparison->totals;
    guint first = comparison->runs_by_threads[0];
    guint best = comparison->best;
    guint last = last_run(comparison);
    guint slower = first_slower_run(comparison);
    guint poor = inefficient_from(comparison);
    guint from = slower != PP_NONE ? best : first;
    guint to = slower != PP_NONE ? slower : last;
    PpFinding finding = pp_run_finding("scaling-stops", to, "scaling");

    finding.evidence =
        pp_tell(narrator, "The time goes from %s on %s to %s on %s.",
                pp_tell_time(narrator, totals[from]), pp_tell_threads(narrator, from),
                pp_tell_time(narrator, totals[to]), pp_fixed(comparison->threads[to], 0).text);
    finding.text = best == first ? finding.evidence
                                 : pp_tell(narrator, "%s At best, %s.", finding.evidence,
                                           tell_speedup(narrator, best));
    if (slower != PP_NONE) {
        finding.title =
            pp_tell(narrator, "%s are slower than %s, by %s: scaling stops at %s",
                    pp_tell_threads(narrator, slower), pp_fixed(comparison->threads[best], 0).text,
                    pp_rough_percent(100 * (totals[slower] / totals[best] - 1)).text,
                    pp_tell_threads(narrator, best));
        finding.action = pp_tell(narrator, "Run on %s, not on %s", pp_tell_threads(narrator, best),
                                 pp_fixed(comparison->threads[slower], 0).text);
        finding.saved_time = totals[slower] - totals[best];
        finding.speedup = totals[slower] / totals[best];
    } else if (poor < comparison->run_count) {
        guint run = comparison->runs_by_threads[poor];

        finding.title = pp_tell(narrator, "Scaling fades: %s", tell_speedup(narrator, run));
        finding.action = pp_tell(narrator, "Use at most %s to stay efficient",
                                 pp_tell_threads(narrator, comparison->runs_by_threads[poor - 1]));
        finding.text = best == run ? finding.evidence : finding.text;
    } else {
        finding.rule = "scales";
        finding.basis = PP_BASIS_DESCRIPTION;
        finding.title = tell_speedup(narrator, last);
        finding.text = finding.evidence;
    }
    return finding;
}

/* What the row takes on the most threads beyond its time on the fewest, ideally shared. */
static double
lost_time(const PpComparison *comparison, const PpComparedRow *row)
{
    guint first = comparison->runs_by_threads[0];
    guint last = last_run(comparison);

    return pp_or(row->cost[last], 0) -
           pp_or(row->cost[first], 0) * comparison->threads[first] / comparison->threads[last];
}

static int
by_lost_time(gconstpointer left, gconstpointer right, gpointer comparison)
{
    return pp_compare_falling(lost_time(comparison, *(const PpComparedRow *const *)left),
                              lost_time(comparison, *(const PpComparedRow *const *)right));
}

static const char *
action_on(const PpNarrator *narrator, const PpComparedRow *row)
{
    const char *subject = pp_tell_row(narrator, row);

    if (row->kind == PP_COMPARED_NOT_SAMPLED) {
        return pp_tell(narrator, "look for serial I/O or waiting in the %s", subject);
    }
    return pp_tell(narrator,
                   row->is_waiting ? "find out what waits in %s" : "find out why %s does not scale",
                   subject);
}

static PpFinding
find_laggard(const PpNarrator *narrator, const PpComparedRow *row)
{
    const PpComparison *comparison = narrator->comparison;
    guint first = comparison->runs_by_threads[0];
    guint last = last_run(comparison);
    double speedup = pp_speedup_between(row->cost[first], row->cost[last]);
    double lost = lost_time(comparison, row);
    const char *subject = pp_tell_row(narrator, row);
    PpFinding finding = pp_run_finding("scales-poorly", last, "scaling");

    finding.title =
        speedup > PP_TIE_FACTOR && row->kind != PP_COMPARED_NOT_SAMPLED
            ? pp_tell(narrator, "%s is only %s faster on %s than on %s", subject,
                      pp_speedup(speedup).text, pp_tell_threads(narrator, last),
                      pp_fixed(comparison->threads[first], 0).text)
            : pp_tell(narrator, "%s %s %s of the time on %s", subject,
                      speedup * PP_TIE_FACTOR >= 1 ? "still takes" : "grows to",
                      pp_rough_percent(100 * row->cost[last] / comparison->totals[last]).text,
                      pp_tell_threads(narrator, last));
    finding.evidence =
        isnan(row->cost[first])
            ? pp_tell(narrator, "It takes %s, and is not in the profile on %s.",
                      pp_tell_time(narrator, row->cost[last]), pp_tell_threads(narrator, first))
            : pp_tell(narrator, "%s from %s on %s to %s on %s.",
                      row->cost != row->time ? "Its slowest thread goes" : "It goes",
                      pp_tell_time(narrator, row->cost[first]), pp_tell_threads(narrator, first),
                      pp_tell_time(narrator, row->cost[last]),
                      pp_fixed(comparison->threads[last], 0).text);
    finding.text =
        pp_tell(narrator, "%s Ideal scaling would save %s of the run’s %s.", finding.evidence,
                pp_tell_time(narrator, lost), pp_tell_time(narrator, comparison->totals[last]));
    finding.action = action_on(narrator, row);
    finding.caveat = "Supposes ideal scaling, which memory bandwidth may not allow.";
    pp_bound_by_loss(narrator, &finding, lost);
    return finding;
}

static void
add_laggards(PpAnalysis *analysis, const PpNarrator *narrator)
{
    const PpComparison *comparison = analysis->comparison;
    guint last = last_run(comparison);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];

        if (row->cost[last] > 0 &&
            lost_time(comparison, row) >= comparison->totals[last] * MIN_LOST_SHARE &&
            !(pp_efficiency_pct(comparison, row->cost, last) >= MIN_EFFICIENCY_PCT)) {
            g_ptr_array_add(rows, (gpointer)row);
        }
    }
    g_ptr_array_sort_with_data(rows, by_lost_time, (gpointer)comparison);
    for (guint i = 0; i < MIN(rows->len, MAX_LAGGARDS); i++) {
        PpFinding finding = find_laggard(narrator, rows->pdata[i]);

        pp_analysis_add_finding(analysis, finding);
    }
}

void
pp_explain_scaling(PpAnalysis *analysis)
{
    PpNarrator narrator = pp_narrator(analysis, analysis->arena);
    const PpComparison *comparison = analysis->comparison;
    const double *totals = comparison->totals;
    guint first = comparison->runs_by_threads[0];
    guint last = last_run(comparison);
    guint best = comparison->best != first ? comparison->best : last;
    PpFinding limit = pp_scaling_finding(&narrator);

    analysis->main_run = last;
    pp_analysis_add_finding(analysis, limit);
    add_laggards(analysis, &narrator);

    pp_add_key_figure(analysis, pp_tell_time(&narrator, totals[first]),
                      pp_tell(&narrator, "on %s", pp_tell_threads(&narrator, first)), FALSE);
    pp_add_key_figure(analysis, pp_tell_time(&narrator, totals[best]),
                      pp_tell(&narrator, "on %s%s", pp_tell_threads(&narrator, best),
                              best == comparison->best ? ", the fastest" : ""),
                      FALSE);
    pp_add_key_figure(analysis, pp_speedup(totals[first] / totals[best]).text,
                      pp_tell(&narrator, "speedup on %s", pp_tell_threads(&narrator, best)), FALSE);
    pp_add_key_figure(analysis, pp_rough_percent(pp_efficiency_pct(comparison, totals, last)).text,
                      pp_tell(&narrator, "efficiency on %s", pp_tell_threads(&narrator, last)),
                      TRUE);
}
