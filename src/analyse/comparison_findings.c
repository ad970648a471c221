/* Chooses the story that a comparison tells, and lists the doubts that go with any of them. */
#include "analyse/comparison_findings.h"

/* A doubt about a row is worth a sentence from this share of some run's total. */
#define NOTABLE_SHARE 0.01
#define MIN_COVERAGE_PCT 95

static const char *
doubt_relation(const PpNarrator *narrator)
{
    return !narrator->comparison->is_unrelated
               ? NULL
               : PP_CAVEAT("Little in common.", " Some runs share almost no function with the "
                                                "baseline, so they may be of different programs.");
}

static const char *
doubt_threads(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    guint most = comparison->runs_by_threads[comparison->run_count - 1];
    guint fewest = most;

    for (guint i = comparison->run_count; i-- > 0;) {
        guint run = comparison->runs_by_threads[i];

        fewest = comparison->threads[run] > 0 ? run : fewest;
    }
    if (comparison->is_scaling_study) {
        return PP_CAVEAT(
            "Same work assumed.",
            " Speedup and efficiency suppose that every run solves a problem of the same size.");
    }
    return comparison->threads[fewest] == comparison->threads[most]
               ? NULL
               : pp_tell(
                     narrator,
                     PP_CAVEAT(
                         "Thread counts differ.",
                         " %s has %s and %s has %s, so the builds alone do not explain the times."),
                     pp_say_capitalized(narrator->arena, pp_tell_run(narrator, fewest)),
                     pp_tell_threads(narrator, fewest), pp_tell_run(narrator, most),
                     pp_tell_threads(narrator, most));
}

static const char *
doubt_machines(const PpNarrator *narrator)
{
    const PpAnalysis *analysis = narrator->analysis;
    const PpRun *first = NULL;

    for (guint i = 0; i < analysis->run_count; i++) {
        const PpRun *run = analysis->breakdowns[i]->run;
        const char *machine = run->facts[PP_FACT_MACHINE];

        if (machine != NULL && first != NULL && machine != first->facts[PP_FACT_MACHINE]) {
            return pp_tell(
                narrator,
                PP_CAVEAT(
                    "Machines differ.",
                    " %s ran on %s and %s on %s, so the builds alone do not explain the times."),
                pp_say_capitalized(narrator->arena, pp_say_run(narrator->arena, first)),
                first->facts[PP_FACT_MACHINE], pp_tell_run(narrator, i), machine);
        }
        first = first == NULL && machine != NULL ? run : first;
    }
    return NULL;
}

static const char *
doubt_waiting(const PpNarrator *narrator)
{
    if (!narrator->comparison->goes_by_slowest_thread) {
        return NULL;
    }
    return PP_CAVEAT("Functions are compared by their slowest thread.",
                     " ONE View's own time per function is a share of all threads' time, which "
                     "hides serial code and can blame parallel code for it.");
}

static const char *
doubt_coverage(const PpNarrator *narrator)
{
    const PpAnalysis *analysis = narrator->analysis;
    guint least = 0;

    for (guint run = 0; run < analysis->run_count; run++) {
        if (pp_or(analysis->breakdowns[run]->listed_pct, 100) <
            pp_or(analysis->breakdowns[least]->listed_pct, 100)) {
            least = run;
        }
    }
    double listed = analysis->breakdowns[least]->listed_pct;

    return listed < MIN_COVERAGE_PCT
               ? pp_tell(narrator,
                         PP_CAVEAT("Part of the time is unlisted.",
                                   " The rows of %s cover only %s of its profiled time."),
                         pp_tell_run(narrator, least), pp_rough_percent(listed).text)
               : NULL;
}

static const char *
doubt_unstated_totals(const PpNarrator *narrator)
{
    const char *which = "No run";

    for (guint run = 0; run < narrator->comparison->run_count; run++) {
        which = pp_profile_run(narrator->profile, run)->wall_time > 0 ? "Not every run" : which;
    }
    if (pp_profile_run(narrator->profile, 0)->unit != NULL) {
        return PP_CAVEAT("Totals are samples.",
                         " They compare only if every run was sampled at the same rate.");
    }
    return pp_tell(
        narrator,
        PP_CAVEAT("Totals are profiled time.",
                  " %s states its wall time, so waiting that was not sampled is left out."),
        which);
}

static const char *
doubt_totals(const PpNarrator *narrator)
{
    const PpAnalysis *analysis = narrator->analysis;
    const PpComparison *comparison = narrator->comparison;
    const PpComparedRow *rest = NULL;
    guint most = 0;
    const char *unit = analysis->breakdowns[0]->run->unit;

    if (unit != NULL && !g_str_equal(unit, "samples")) {
        return NULL;
    }
    if (!comparison->totals_are_stated) {
        return doubt_unstated_totals(narrator);
    }
    for (guint i = 0; i < comparison->row_count; i++) {
        rest = comparison->rows[i].kind == PP_COMPARED_NOT_SAMPLED ? &comparison->rows[i] : rest;
    }
    for (guint run = 0; rest != NULL && run < comparison->run_count; run++) {
        if (fabs(rest->time[run]) / comparison->totals[run] >
            fabs(rest->time[most]) / comparison->totals[most]) {
            most = run;
        }
    }
    double share = rest != NULL ? 100 * rest->time[most] / comparison->totals[most] : 0;

    if (share <= -2) {
        return pp_tell(narrator,
                       PP_CAVEAT("Functions exceed the total.",
                                 " Those of %s add up to %s more than its stated time, so its "
                                 "unsampled time is negative."),
                       pp_tell_run(narrator, most), pp_rough_percent(-share).text);
    }
    return share < 20 ? NULL
                      : pp_tell(narrator,
                                PP_CAVEAT("Much is not sampled.",
                                          " No function accounts for %s of the time of %s, so "
                                          "compare totals before functions."),
                                pp_rough_percent(share).text, pp_tell_run(narrator, most));
}

static gboolean
is_guess(G_GNUC_UNUSED const PpComparison *comparison, const PpComparedRow *row)
{
    return row->is_guess;
}

static gboolean
is_partly_absent(const PpComparison *comparison, const PpComparedRow *row)
{
    for (guint run = 0; run < comparison->run_count; run++) {
        if (isnan(row->time[run])) {
            return pp_row_is_own_function(row) && !row->name_is_doubtful && !row->is_unnamed;
        }
    }
    return FALSE;
}

/* The labels of the notable rows that pass the test. */
static GPtrArray *
list_rows(const PpComparison *comparison,
          gboolean (*passes)(const PpComparison *, const PpComparedRow *))
{
    GPtrArray *labels = g_ptr_array_new();

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];

        if (passes(comparison, row) && pp_reaches_share(comparison, row->time, NOTABLE_SHARE)) {
            g_ptr_array_add(labels, (gpointer)row->label);
        }
    }
    return labels;
}

static const char *
doubt_guesses(const PpNarrator *narrator)
{
    g_autoptr(GPtrArray) rows = list_rows(narrator->comparison, is_guess);

    return rows->len == 0 ? NULL
                          : pp_tell(narrator,
                                    PP_CAVEAT("Matched by a guess.",
                                              " %s %s a function of a shorter name that other "
                                              "builds have instead, probably its caller."),
                                    pp_tell_list(narrator, rows, 5),
                                    rows->len == 1 ? "includes" : "each include");
}

static const char *
doubt_absences(const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    g_autoptr(GPtrArray) rows = list_rows(comparison, is_partly_absent);

    return rows->len == 0 || comparison->is_scaling_study || comparison->is_unrelated
               ? NULL
               : pp_tell(
                     narrator,
                     PP_CAVEAT("Missing is not zero.",
                               " %s %s not in every profile, and may be inlined or renamed there."),
                     pp_tell_list(narrator, rows, 3), rows->len == 1 ? "is" : "are");
}

static gboolean
follows_lines(G_GNUC_UNUSED const PpComparison *comparison, const PpComparedRow *row)
{
    return row->follows_lines;
}

static const char *
doubt_inlining(const PpNarrator *narrator)
{
    g_autoptr(GPtrArray) rows = list_rows(narrator->comparison, follows_lines);

    return rows->len == 0 ? NULL
                          : pp_tell(narrator,
                                    PP_CAVEAT("Inlined code is followed.",
                                              " Where a build inlines %s, loops count by their "
                                              "source lines, not for the caller."),
                                    pp_tell_list(narrator, rows, 3));
}

static const char *
doubt_noise(const PpNarrator *narrator)
{
    const PpAnalysis *analysis = narrator->analysis;
    const PpComparison *comparison = narrator->comparison;
    g_autoptr(GPtrArray) spreads = g_ptr_array_new();

    for (guint run = 0; run < analysis->run_count; run++) {
        if (comparison->least_totals[run] < comparison->most_totals[run]) {
            g_ptr_array_add(spreads,
                            (gpointer)pp_tell(narrator, "from %s to %s for %s",
                                              pp_tell_time(narrator, comparison->least_totals[run]),
                                              pp_tell_time(narrator, comparison->most_totals[run]),
                                              pp_tell_run(narrator, run)));
        }
    }
    return spreads->len == 0
               ? PP_CAVEAT("One measurement each.",
                           " No run was repeated, so a small difference may be noise.")
               : pp_tell(
                     narrator,
                     PP_CAVEAT(
                         "Repeated runs vary.",
                         " They range %s; a difference inside that spread is not called a change."),
                     pp_tell_list(narrator, spreads, 2));
}

static void
add_caveats(PpAnalysis *analysis)
{
    static const char *(*const doubts[])(const PpNarrator *) = {
        doubt_relation, doubt_threads,  doubt_machines, doubt_waiting,  doubt_coverage,
        doubt_totals,   doubt_inlining, doubt_guesses,  doubt_absences, doubt_noise,
    };
    PpNarrator narrator = pp_narrator(analysis, analysis->arena);

    for (gsize i = 0; i < G_N_ELEMENTS(doubts); i++) {
        const char *caveat = doubts[i](&narrator);

        if (caveat != NULL) {
            g_ptr_array_add(analysis->caveats, (gpointer)caveat);
        }
    }
}

void
pp_explain_comparison(PpAnalysis *analysis, const PpAnalysisOptions *options)
{
    if (!isnan(options->max_slowdown_pct)) {
        pp_explain_verdict(analysis, options->max_slowdown_pct);
    } else if (analysis->comparison->is_scaling_study) {
        pp_explain_scaling(analysis);
    } else {
        pp_explain_builds(analysis);
    }
    add_caveats(analysis);
}
