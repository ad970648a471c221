/* Which build is best, why, and where a build loses against the baseline. */
#include "analyse/comparison_findings.h"

#define REGRESSION_FACTOR 1.10
#define MIN_LOST_SHARE 0.01
#define MAX_REGRESSIONS 3
#define MAX_FLAGS 4
/* Points of vectorization ratio that set two versions of a loop apart. */
#define MIN_VECTORIZATION_GAP 40

static const char *
tell_totals(const PpNarrator *narrator, guint a, guint b)
{
    const PpComparison *comparison = narrator->comparison;

    return pp_tell(narrator, "%s takes %s%s and %s takes %s", pp_tell_run(narrator, a),
                   pp_tell_time(narrator, comparison->totals[a]),
                   comparison->totals_are_stated ||
                           pp_profile_run(narrator->profile, a)->unit != NULL
                       ? ""
                       : " of profiled time",
                   pp_tell_run(narrator, b), pp_tell_time(narrator, comparison->totals[b]));
}

/* That run or, if it is the best one, the first other. */
static guint
other_than_best(const PpComparison *comparison, guint run)
{
    guint first_other = comparison->best == 0 ? 1 : 0;

    return run != comparison->best ? run : first_other;
}

/* Nothing ranks the runs: they tie, or they do different work. */
static PpFinding
find_no_winner(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    guint best = comparison->best;
    guint worst = other_than_best(comparison, comparison->worst);
    PpFinding finding =
        pp_run_finding(comparison->is_unrelated ? "unrelated" : "tie", best, "builds");
    const char *runs =
        comparison->run_count == 2
            ? pp_tell(narrator, "%s and %s", pp_tell_run(narrator, 0), pp_tell_run(narrator, 1))
            : pp_tell(narrator, "The %s", pp_count(comparison->run_count, "run").text);
    gboolean is_noise = pp_is_within_spread(comparison, NULL, best, worst);

    finding.basis = PP_BASIS_DESCRIPTION;
    finding.evidence = pp_tell(narrator, "%s.", tell_totals(narrator, best, worst));
    if (comparison->is_unrelated) {
        finding.title = pp_tell(narrator, "%s have too few functions in common to be ranked", runs);
        finding.text = pp_tell(narrator, "%s They may be of different programs.", finding.evidence);
        finding.action = "Compare profiles of one program";
    } else {
        finding.title =
            pp_tell(narrator, "%s %s, within %s", runs,
                    pp_run_counts_time(pp_profile_run(narrator->profile, 0)) ? "take the same time"
                                                                             : "are equal",
                    is_noise ? "the spread of repeated runs" : "2%");
        finding.text = pp_tell(narrator, "%s%s", finding.evidence,
                               pp_tell_unlike_setups(narrator, best, worst));
    }
    return finding;
}

/* Among three or more builds: where the others stand. */
static const char *
tell_field(const PpNarrator *narrator, guint second, guint rival)
{
    const PpComparison *comparison = narrator->comparison;
    guint named = second != rival ? second : comparison->worst;

    if (named == rival) {
        return "";
    }
    return pp_tell(
        narrator, " %s of the %s is %s, which is %s.", named == second ? "Second" : "Last",
        pp_count(comparison->run_count, "build").text, pp_tell_run(narrator, named),
        pp_tell_change(narrator, comparison->totals[comparison->best], comparison->totals[named]));
}

static PpFinding
find_best(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    const double *totals = comparison->totals;
    guint best = comparison->best;
    guint rival = pp_rival_of_best(comparison);
    guint second = rival;
    g_autoptr(GPtrArray) tied = g_ptr_array_new();
    const char *setups = pp_tell_unlike_setups(narrator, best, rival);
    PpFinding finding = pp_run_finding("best-build", rival, "builds");

    for (guint run = 0; run < comparison->run_count; run++) {
        if (run != best && pp_runs_tie(comparison, run, best)) {
            g_ptr_array_add(tied, (gpointer)pp_tell_run(narrator, run));
        } else if (run != best && totals[run] < totals[second]) {
            second = run;
        }
    }
    pp_bound_by_loss(narrator, &finding, totals[rival] - totals[best]);
    finding.run = best;
    finding.title = pp_tell_gap(narrator, best, rival);
    finding.evidence = pp_tell(narrator, "%s.%s", tell_totals(narrator, best, rival), setups);
    finding.text = pp_tell(narrator, "%s%s", finding.evidence, tell_field(narrator, second, rival));
    finding.action =
        pp_tell(narrator, *setups == '\0' ? "prefer %s to %s" : "compare %s and %s on equal terms",
                pp_tell_run(narrator, best), pp_tell_run(narrator, rival));
    if (tied->len > 0) {
        const char *others = pp_tell_list(narrator, tied, 3);

        finding.title = pp_tell(
            narrator, "%s ties with %s as the best, %s than %s", pp_tell_run(narrator, best),
            tied->len == 1 ? others : pp_count(tied->len, "other build").text,
            pp_tell_change(narrator, totals[rival], totals[best]), pp_tell_run(narrator, rival));
        finding.text =
            pp_tell(narrator, "%s %s %s too close to the best to rank.", finding.evidence,
                    pp_say_capitalized(narrator->arena, others), tied->len == 1 ? "is" : "are");
    }
    return finding;
}

static const char *
action_on(const PpNarrator *narrator, const PpComparedRow *row, guint slower)
{
    const char *run = pp_tell_run(narrator, slower);

    if (row->kind == PP_COMPARED_NOT_SAMPLED) {
        return pp_tell(narrator,
                       narrator->comparison->totals_are_stated ? "look for waiting or I/O in %s"
                                                               : "export all functions of %s",
                       run);
    }
    if (pp_row_is_own_function(row)) {
        return pp_tell(narrator, "find out what slows %s in %s", pp_tell_row(narrator, row), run);
    }
    return pp_tell(narrator,
                   row->is_waiting ? "find out what waits in %s in %s"
                                   : "find out what calls %s in %s",
                   pp_tell_row(narrator, row), run);
}

static const char *
tell_part_of_gap(const PpNarrator *narrator, double loss, double gap)
{
    if (loss > gap * 0.995) {
        return loss > gap * 1.005 ? "more than" : "all of";
    }
    return pp_tell(narrator, "%s of", pp_rough_percent(100 * loss / gap).text);
}

static PpFinding
find_cause(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    const PpComparedRow *row = &comparison->rows[comparison->explaining_row];
    guint worst = comparison->worst;
    guint best = comparison->best;
    double gap = comparison->totals[worst] - comparison->totals[best];
    double loss = pp_row_loss(row, best, worst);
    gboolean is_doubtful = isnan(row->time[best]) && row->kind == PP_COMPARED_FUNCTION;
    PpFinding finding = pp_run_finding("why-builds-differ", worst,
                                       comparison->run_count == 2 ? "change" : "heatmap");

    finding.title = pp_tell(narrator, "%s costs %s %s more than %s%s", pp_tell_row(narrator, row),
                            pp_tell_run(narrator, worst), pp_tell_time(narrator, loss),
                            pp_tell_run(narrator, best),
                            is_doubtful ? ", where it may be inlined or renamed" : "");
    finding.evidence = pp_tell_row_cost(narrator, row, worst, best);
    finding.text = pp_tell(narrator, "%s The difference is %s the %s between their totals%s.",
                           finding.evidence, tell_part_of_gap(narrator, loss, gap),
                           pp_tell_time(narrator, gap),
                           is_doubtful ? ", but it may be inlined or renamed there" : "");
    finding.action = action_on(narrator, row, worst);
    finding.caveat = is_doubtful ? "It may be inlined or renamed in the faster build." : NULL;
    /* Past the gap, the row's time has only moved elsewhere. */
    pp_bound_by_loss(narrator, &finding, fmin(loss, gap));
    return finding;
}

static gboolean
may_host_inlined_code(const PpComparison *comparison, const PpComparedRow *row, guint run)
{
    return pp_row_is_own_function(row) &&
           pp_unmatched_time(comparison, comparison->baseline, run) >=
               pp_row_loss(row, comparison->baseline, run) / 2;
}

PpFinding
pp_regression_finding(PpAnalysis *analysis, const PpComparedRow *row, guint run)
{
    PpNarrator narrator = pp_narrator(analysis, analysis->arena);
    const PpComparison *comparison = analysis->comparison;
    guint baseline = comparison->baseline;
    double loss = pp_row_loss(row, baseline, run);
    PpFinding finding =
        pp_run_finding("regression", run, comparison->run_count == 2 ? "change" : "heatmap");

    finding.title = pp_tell(&narrator, "%s is %s in %s than in %s", pp_tell_row(&narrator, row),
                            pp_tell_change(&narrator, row->cost[baseline], row->cost[run]),
                            pp_tell_run(&narrator, run), pp_tell_run(&narrator, baseline));
    finding.evidence = pp_tell_row_cost(&narrator, row, run, baseline);
    finding.text = pp_tell(&narrator, "%s The loss of %s is %s of the total of %s.",
                           finding.evidence, pp_tell_time(&narrator, loss),
                           pp_rough_percent(100 * loss / comparison->totals[run]).text,
                           pp_tell_run(&narrator, run));
    finding.action = action_on(&narrator, row, run);
    if (row->is_guess || may_host_inlined_code(comparison, row, run)) {
        finding.caveat = row->is_guess ? "It is matched by the likeness of its name only."
                                       : "Functions that only the baseline has may be inlined "
                                         "or renamed, and so be counted here.";
        finding.text = pp_tell(&narrator, "%s %s", finding.text, finding.caveat);
    }
    pp_bound_by_loss(&narrator, &finding, loss);
    return finding;
}

typedef struct {
    const PpComparedRow *row;
    guint run;
    double loss;
} Regression;

static gboolean
regresses(const PpComparison *comparison, const PpComparedRow *row, guint run)
{
    guint baseline = comparison->baseline;

    return row->kind != PP_COMPARED_NOT_SAMPLED && row->cost[baseline] > 0 &&
           row->cost[run] >= row->cost[baseline] * REGRESSION_FACTOR * (1 - PP_EPSILON) &&
           pp_row_loss(row, baseline, run) >= comparison->totals[run] * MIN_LOST_SHARE &&
           !pp_is_within_spread(comparison, row, baseline, run) &&
           !may_host_inlined_code(comparison, row, run);
}

static int
by_loss(gconstpointer left, gconstpointer right)
{
    return pp_compare_falling(((const Regression *)left)->loss, ((const Regression *)right)->loss);
}

/* Each row once, in the run where it loses most. */
static void
add_regressions(PpAnalysis *analysis)
{
    const PpComparison *comparison = analysis->comparison;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Regression));

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        Regression worst = { .row = &comparison->rows[i] };

        for (guint run = 0; run < comparison->run_count; run++) {
            double loss = pp_row_loss(worst.row, comparison->baseline, run);

            if (loss > worst.loss && regresses(comparison, worst.row, run)) {
                worst = (Regression){ worst.row, run, loss };
            }
        }
        if (worst.loss > 0 &&
            !(i == comparison->explaining_row && worst.run == comparison->worst)) {
            g_array_append_val(found, worst);
        }
    }
    g_array_sort(found, by_loss);
    for (guint i = 0; i < MIN(found->len, MAX_REGRESSIONS); i++) {
        const Regression *regression = &g_array_index(found, Regression, i);
        PpFinding finding = pp_regression_finding(analysis, regression->row, regression->run);

        pp_analysis_add_finding(analysis, finding);
    }
}

/* The loop that loses most time while it is clearly less vectorized. */
static void
add_vectorization(PpAnalysis *analysis, guint slower, guint faster)
{
    PpNarrator narrator = pp_narrator(analysis, analysis->arena);
    const PpComparison *comparison = analysis->comparison;
    const PpComparedLoop *found = NULL;
    double most = comparison->totals[slower] * (PP_TIE_FACTOR - 1);

    for (guint i = 0; i < comparison->kept_loop_count; i++) {
        const PpComparedLoop *loop = &comparison->loops[i];
        double gap = loop->vectorization_pct[faster] - loop->vectorization_pct[slower];

        if (gap >= MIN_VECTORIZATION_GAP && loop->cost[slower] - loop->cost[faster] > most) {
            most = loop->cost[slower] - loop->cost[faster];
            found = loop;
        }
    }
    if (found == NULL) {
        return;
    }
    PpFinding finding = pp_run_finding("vectorization-differs", slower, "heatmap");

    finding.place = pp_say_name(analysis->arena, pp_say_lines(analysis->arena, found->lines));
    finding.title = pp_tell(
        &narrator, "A loop of %s is %s vectorized in %s but only %s in %s",
        pp_say_name(analysis->arena, found->function),
        pp_rough_percent(found->vectorization_pct[faster]).text, pp_tell_run(&narrator, faster),
        pp_rough_percent(found->vectorization_pct[slower]).text, pp_tell_run(&narrator, slower));
    finding.evidence =
        pp_tell(&narrator, "%s %s in %s against %s in %s.",
                found->cost != found->time ? "On its slowest thread it takes" : "It takes",
                pp_tell_time(&narrator, found->cost[slower]), pp_tell_run(&narrator, slower),
                pp_tell_time(&narrator, found->cost[faster]), pp_tell_run(&narrator, faster));
    finding.text = pp_tell(&narrator, "The loop is at %s. %s", finding.place, finding.evidence);
    finding.action =
        pp_tell(&narrator, "read the vectorization report of %s for %s",
                pp_tell_run(&narrator, slower), pp_say_name(analysis->arena, found->function));
    pp_bound_by_loss(&narrator, &finding, most);
    pp_analysis_add_finding(analysis, finding);
}

static const char *
tell_flags(const PpNarrator *narrator, guint run)
{
    g_auto(GStrv) flags = g_strsplit(narrator->comparison->own_flags[run], " -", -1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (char **flag = flags; *flag != NULL; flag++) {
        const char *whole = flag == flags ? *flag : pp_tell(narrator, "-%s", *flag);

        g_ptr_array_add(names, (gpointer)pp_say_name(narrator->arena, whole));
    }
    return pp_tell(narrator, "%s adds %s", pp_tell_run(narrator, run),
                   names->len == 0 ? "none" : pp_tell_list(narrator, names, MAX_FLAGS));
}

void
pp_explain_code(PpAnalysis *analysis, guint slower, guint faster)
{
    PpNarrator narrator = pp_narrator(analysis, analysis->arena);
    const char *const *flags = analysis->comparison->own_flags;

    add_vectorization(analysis, slower, faster);
    if (flags[slower] == NULL || flags[faster] == NULL ||
        g_str_equal(flags[slower], flags[faster])) {
        return;
    }
    PpFinding finding = pp_run_finding("flags-differ", slower, NULL);

    finding.basis = PP_BASIS_DESCRIPTION;
    finding.title = pp_tell(&narrator, "%s and %s are compiled with different flags",
                            pp_tell_run(&narrator, faster), pp_tell_run(&narrator, slower));
    finding.evidence =
        pp_tell(&narrator, "%s; %s.", tell_flags(&narrator, faster), tell_flags(&narrator, slower));
    finding.text = pp_tell(&narrator, "To the flags that all builds share, %s", finding.evidence);
    pp_analysis_add_finding(analysis, finding);
}

static void
add_key_figures(PpAnalysis *analysis, const PpNarrator *narrator, gboolean has_winner)
{
    const PpComparison *comparison = analysis->comparison;
    const double *totals = comparison->totals;
    guint best = comparison->best;
    guint rival =
        other_than_best(comparison, has_winner ? pp_rival_of_best(comparison) : comparison->worst);
    gboolean is_time = pp_run_counts_time(analysis->breakdowns[0]->run);
    const char *best_role = is_time ? ", the fastest" : ", the lowest";
    const char *rival_role = has_winner && is_time ? ", the slowest" : "";

    if (has_winner) {
        pp_add_key_figure(analysis, pp_speedup(totals[rival] / totals[best]).text,
                          pp_tell(narrator, "%s than %s", is_time ? "faster" : "lower",
                                  pp_tell_run(narrator, rival)),
                          TRUE);
    }
    pp_add_key_figure(
        analysis, pp_tell_time(narrator, totals[best]),
        pp_tell(narrator, "%s%s", pp_tell_run(narrator, best), has_winner ? best_role : ""), FALSE);
    pp_add_key_figure(analysis, pp_tell_time(narrator, totals[rival]),
                      pp_tell(narrator, "%s%s", pp_tell_run(narrator, rival),
                              rival == comparison->baseline ? ", the baseline" : rival_role),
                      FALSE);
    guint cause = pp_explaining_row(comparison, rival, best);

    if (cause != PP_NONE) {
        const PpComparedRow *row = &comparison->rows[cause];

        if (!isnan(row->time[best]) || row->kind != PP_COMPARED_FUNCTION) {
            pp_add_key_figure(analysis, pp_tell_time(narrator, pp_row_loss(row, best, rival)),
                              pp_tell(narrator, "less in %s", pp_tell_row(narrator, row)), FALSE);
        }
    }
}

static gboolean
can_rank(const PpComparison *comparison)
{
    return !comparison->is_unrelated &&
           !pp_runs_tie(comparison, comparison->best, comparison->worst);
}

PpFinding
pp_ranking_finding(const PpNarrator *narrator)
{
    return pp_finding_capitalized(narrator->arena, can_rank(narrator->comparison)
                                                       ? find_best(narrator)
                                                       : find_no_winner(narrator));
}

void
pp_explain_builds(PpAnalysis *analysis)
{
    PpNarrator narrator = pp_narrator(analysis, analysis->arena);
    const PpComparison *comparison = analysis->comparison;
    gboolean has_winner = can_rank(comparison);
    PpFinding lead = pp_ranking_finding(&narrator);

    analysis->main_run = has_winner ? comparison->best : comparison->baseline;
    pp_analysis_add_finding(analysis, lead);
    if (comparison->explaining_row != PP_NONE) {
        PpFinding cause = find_cause(&narrator);

        pp_analysis_add_finding(analysis, cause);
    }
    if (!comparison->is_unrelated) {
        add_regressions(analysis);
    }
    if (has_winner) {
        pp_explain_code(analysis, pp_rival_of_best(comparison), comparison->best);
    }
    add_key_figures(analysis, &narrator, has_winner);
}
