/* Which build is best, why, and where a build loses against the baseline. */
#include "analyse/comparison_findings.h"

#define REGRESSION_FACTOR 1.10
#define MIN_LOST_SHARE 0.01
#define MAX_REGRESSIONS 3
/* Points of vectorization ratio that set two versions of a loop apart. */
#define MIN_VECTORIZATION_GAP 40

static const char *
tell_totals(const PpNarrator *narrator, guint a, guint b)
{
    const PpComparison *comparison = narrator->comparison;

    return pp_tell(narrator, "%s takes %s%s and %s takes %s", pp_tell_run(narrator, a),
                   pp_tell_time(narrator, comparison->totals[a]),
                   comparison->totals_are_stated ? "" : " of profiled time",
                   pp_tell_run(narrator, b), pp_tell_time(narrator, comparison->totals[b]));
}

/* Nothing ranks the runs: they tie, or they do different work. */
static PpFinding
find_no_winner(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    guint best = comparison->best;
    guint worst = comparison->worst != best ? comparison->worst : best == 0 ? 1 : 0;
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
        finding.title = pp_tell(narrator, "%s take the same time, within %s", runs,
                                is_noise ? "the spread of repeated runs" : "2%");
        finding.text = finding.evidence;
    }
    return finding;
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
    PpFinding finding = pp_run_finding("best-build", best, "builds");

    for (guint run = 0; run < comparison->run_count; run++) {
        if (run != best && pp_runs_tie(comparison, run, best)) {
            g_ptr_array_add(tied, (gpointer)pp_tell_run(narrator, run));
        } else if (run != best && totals[run] < totals[second]) {
            second = run;
        }
    }
    finding.title = pp_tell_gap(narrator, best, rival);
    finding.evidence = pp_tell(narrator, "%s.", tell_totals(narrator, best, rival));
    finding.text = finding.evidence;
    finding.action = pp_tell(narrator, "Prefer %s", pp_tell_run(narrator, best));
    finding.saved_time = totals[rival] - totals[best];
    finding.speedup = totals[rival] / totals[best];
    if (tied->len > 0) {
        const char *others = pp_tell_list(narrator, tied, 3);

        finding.title = pp_tell(
            narrator, "%s ties with %s as the fastest, %s than %s", pp_tell_run(narrator, best),
            tied->len == 1 ? others : pp_count(tied->len, "other build").text,
            pp_tell_change(narrator, totals[rival], totals[best]), pp_tell_run(narrator, rival));
        finding.text = pp_tell(narrator, "%s %s %s too close to the fastest to rank.",
                               finding.evidence, others, tied->len == 1 ? "is" : "are");
    } else if (comparison->run_count > 2) {
        finding.text = pp_tell(narrator, "%s Of the %s, the next fastest is %s, which is %s.",
                               finding.evidence, pp_count(comparison->run_count, "build").text,
                               pp_tell_run(narrator, second),
                               pp_tell_change(narrator, totals[best], totals[second]));
    }
    return finding;
}

/* The bound on the run's speedup if the row lost nothing. */
static void
set_bound(PpFinding *finding, const PpComparison *comparison, double loss)
{
    double total = comparison->totals[finding->run];

    finding->saved_time = loss;
    finding->speedup = pp_speedup_between(total, total - loss);
}

static const char *
tell_row_times(const PpNarrator *narrator, const PpComparedRow *row, guint slower, guint faster)
{
    const char *slow = pp_tell(narrator, "%s in %s", pp_tell_time(narrator, row->time[slower]),
                               pp_tell_run(narrator, slower));

    return isnan(row->time[faster])
               ? pp_tell(narrator, "%s, and is not in the profile of %s", slow,
                         pp_tell_run(narrator, faster))
               : pp_tell(narrator, "%s against %s in %s", slow,
                         pp_tell_time(narrator, row->time[faster]), pp_tell_run(narrator, faster));
}

static PpFinding
find_cause(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    const PpComparedRow *row = &comparison->rows[comparison->explaining_row];
    guint worst = comparison->worst;
    guint best = comparison->best;
    double gap = comparison->totals[worst] - comparison->totals[best];
    double loss = pp_row_growth(row, best, worst);
    gboolean is_doubtful = isnan(row->time[best]) && row->kind == PP_COMPARED_FUNCTION;
    const char *times = tell_row_times(narrator, row, worst, best);
    PpFinding finding = pp_run_finding("why-builds-differ", worst,
                                       comparison->run_count == 2 ? "change" : "heatmap");

    finding.title = pp_tell(narrator, "%s costs %s %s more than %s%s",
                            pp_tell_subject(narrator, row), pp_tell_run(narrator, worst),
                            pp_tell_time(narrator, loss), pp_tell_run(narrator, best),
                            is_doubtful ? ", where it may be inlined or renamed" : "");
    finding.evidence = pp_tell(narrator, "%s %s.",
                               row->kind == PP_COMPARED_NOT_SAMPLED ? "It is" : "It takes", times);
    finding.text = pp_tell(
        narrator, "%s The difference is %s the %s between their totals%s.", finding.evidence,
        loss > gap * 1.005   ? "more than"
        : loss > gap * 0.995 ? "all of"
                             : pp_tell(narrator, "%s of", pp_rough_percent(100 * loss / gap).text),
        pp_tell_time(narrator, gap), is_doubtful ? ", but it may be inlined or renamed there" : "");
    finding.action =
        row->kind == PP_COMPARED_NOT_SAMPLED ? "Look for waiting, I/O or idle threads"
        : row->kind == PP_COMPARED_RUNTIME_FAMILY || row->is_in_system
            ? pp_tell(narrator, "Find what calls it in %s", pp_tell_run(narrator, worst))
            : "Compare its code in the two builds";
    finding.caveat = is_doubtful ? "It may be inlined or renamed in the faster build." : NULL;
    set_bound(&finding, comparison, loss);
    return finding;
}

static gboolean
may_host_inlined_code(const PpComparison *comparison, const PpComparedRow *row, guint run)
{
    return row->kind == PP_COMPARED_FUNCTION && !row->is_in_system &&
           pp_unmatched_time(comparison, comparison->baseline, run) >=
               pp_row_growth(row, comparison->baseline, run) / 2;
}

PpFinding
pp_regression_finding(PpAnalysis *analysis, const PpComparedRow *row, guint run)
{
    PpNarrator narrator = pp_narrator(analysis, analysis->arena);
    const PpComparison *comparison = analysis->comparison;
    guint baseline = comparison->baseline;
    double loss = pp_row_growth(row, baseline, run);
    PpFinding finding =
        pp_run_finding("regression", run, comparison->run_count == 2 ? "change" : "heatmap");

    finding.title = pp_tell(&narrator, "%s is %s in %s than in %s", pp_tell_subject(&narrator, row),
                            pp_tell_change(&narrator, row->time[baseline], row->time[run]),
                            pp_tell_run(&narrator, run), pp_tell_run(&narrator, baseline));
    finding.evidence =
        pp_tell(&narrator, "It goes from %s to %s.", pp_tell_time(&narrator, row->time[baseline]),
                pp_tell_time(&narrator, row->time[run]));
    finding.text = pp_tell(&narrator, "%s The loss of %s is %s of the total of %s.",
                           finding.evidence, pp_tell_time(&narrator, loss),
                           pp_rough_percent(100 * loss / comparison->totals[run]).text,
                           pp_tell_run(&narrator, run));
    finding.action =
        row->kind == PP_COMPARED_FUNCTION && !row->is_in_system
            ? "Compare its code in the two builds"
            : pp_tell(&narrator, "Find what calls it in %s", pp_tell_run(&narrator, run));
    if (row->is_guess || may_host_inlined_code(comparison, row, run)) {
        finding.caveat = row->is_guess ? "It is matched by the likeness of its name only."
                                       : "Functions that only the baseline has may be inlined "
                                         "or renamed, and so be counted here.";
        finding.text = pp_tell(&narrator, "%s %s", finding.text, finding.caveat);
    }
    set_bound(&finding, comparison, loss);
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

    return row->kind != PP_COMPARED_NOT_SAMPLED && row->time[baseline] > 0 &&
           row->time[run] >= row->time[baseline] * REGRESSION_FACTOR * (1 - 1e-9) &&
           pp_row_growth(row, baseline, run) >= comparison->totals[run] * MIN_LOST_SHARE &&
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
            double loss = pp_row_growth(worst.row, comparison->baseline, run);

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

        g_array_append_val(analysis->findings, finding);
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

        if (gap >= MIN_VECTORIZATION_GAP && loop->time[slower] - loop->time[faster] > most) {
            most = loop->time[slower] - loop->time[faster];
            found = loop;
        }
    }
    if (found == NULL) {
        return;
    }
    PpFinding finding = pp_run_finding("vectorization-differs", slower, "heatmap");

    finding.place = pp_say_lines(analysis->arena, found->lines);
    finding.title = pp_tell(
        &narrator, "A loop of %s is %s vectorized in %s but only %s in %s",
        pp_say_name(analysis->arena, found->function),
        pp_rough_percent(found->vectorization_pct[faster]).text, pp_tell_run(&narrator, faster),
        pp_rough_percent(found->vectorization_pct[slower]).text, pp_tell_run(&narrator, slower));
    finding.evidence =
        pp_tell(&narrator, "It takes %s in %s against %s in %s.",
                pp_tell_time(&narrator, found->time[slower]), pp_tell_run(&narrator, slower),
                pp_tell_time(&narrator, found->time[faster]), pp_tell_run(&narrator, faster));
    finding.text = pp_tell(&narrator, "The loop is at %s. %s",
                           pp_say_name(analysis->arena, finding.place), finding.evidence);
    finding.action = "Read the compiler’s vectorization report";
    set_bound(&finding, comparison, most);
    g_array_append_val(analysis->findings, finding);
}

static const char *
tell_flags(const PpNarrator *narrator, guint run)
{
    const char *flags = narrator->comparison->own_flags[run];
    g_autofree char *shortened = pp_text_shorten(flags, 100);

    return pp_tell(narrator, "%s adds %s", pp_tell_run(narrator, run),
                   flags[0] == '\0' ? "none" : pp_tell(narrator, PP_CODE("%s"), shortened));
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
    g_array_append_val(analysis->findings, finding);
}

static void
add_key_figures(PpAnalysis *analysis, const PpNarrator *narrator, gboolean has_winner)
{
    const PpComparison *comparison = analysis->comparison;
    const double *totals = comparison->totals;
    guint best = comparison->best;
    guint rival = has_winner ? pp_rival_of_best(comparison) : comparison->worst;

    rival = rival != best ? rival : best == 0 ? 1 : 0;
    if (has_winner) {
        pp_add_key_figure(analysis, pp_speedup(totals[rival] / totals[best]).text,
                          pp_tell(narrator, "faster than %s", pp_tell_run(narrator, rival)), TRUE);
    }
    pp_add_key_figure(
        analysis, pp_tell_time(narrator, totals[best]),
        pp_tell(narrator, has_winner ? "%s, the fastest" : "%s", pp_tell_run(narrator, best)),
        FALSE);
    pp_add_key_figure(analysis, pp_tell_time(narrator, totals[rival]),
                      pp_tell(narrator, "%s%s", pp_tell_run(narrator, rival),
                              rival == comparison->baseline ? ", the baseline"
                              : has_winner                  ? ", the slowest"
                                                            : ""),
                      FALSE);
    guint cause = pp_explaining_row(comparison, rival, best);

    if (cause != PP_NONE) {
        const PpComparedRow *row = &comparison->rows[cause];

        if (!isnan(row->time[best]) || row->kind != PP_COMPARED_FUNCTION) {
            pp_add_key_figure(analysis, pp_tell_time(narrator, pp_row_growth(row, best, rival)),
                              pp_tell(narrator, "saved in %s", pp_tell_row(narrator, row)), FALSE);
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
    return can_rank(narrator->comparison) ? find_best(narrator) : find_no_winner(narrator);
}

void
pp_explain_builds(PpAnalysis *analysis)
{
    PpNarrator narrator = pp_narrator(analysis, analysis->arena);
    const PpComparison *comparison = analysis->comparison;
    gboolean has_winner = can_rank(comparison);
    PpFinding lead = pp_ranking_finding(&narrator);

    analysis->main_run = has_winner ? comparison->best : comparison->baseline;
    g_array_append_val(analysis->findings, lead);
    if (comparison->explaining_row != PP_NONE) {
        PpFinding cause = find_cause(&narrator);

        g_array_append_val(analysis->findings, cause);
    }
    if (!comparison->is_unrelated) {
        add_regressions(analysis);
    }
    if (has_winner) {
        pp_explain_code(analysis, pp_rival_of_best(comparison), comparison->best);
    }
    add_key_figures(analysis, &narrator, has_winner);
}
