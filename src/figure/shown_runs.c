#include "figure/shown_runs.h"

GArray *
pp_chart_choose_runs(PpChart *chart, guint most)
{
    const PpComparison *comparison = chart->analysis->comparison;
    const guint favourites[] = { comparison->baseline, comparison->best, comparison->worst };
    g_autofree gboolean *is_chosen = g_new0(gboolean, comparison->run_count);
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(guint));
    guint chosen = 0;

    for (guint i = 0; i < G_N_ELEMENTS(favourites) + comparison->run_count && chosen < most; i++) {
        guint run =
            i < G_N_ELEMENTS(favourites) ? favourites[i] : i - (guint)G_N_ELEMENTS(favourites);

        chosen += !is_chosen[run];
        is_chosen[run] = TRUE;
    }
    for (guint run = 0; run < comparison->run_count; run++) {
        if (is_chosen[run]) {
            g_array_append_val(runs, run);
        }
    }
    if (chosen < comparison->run_count) {
        pp_chart_warn(
            chart, pp_arena_keep(chart->arena,
                                 pp_say_left_out(comparison->run_count - chosen,
                                                 comparison->is_scaling_study ? "run" : "build")));
    }
    return runs;
}

const char *
pp_chart_name_compared_row(PpChart *chart, const PpComparedRow *row)
{
    if (row->name_is_doubtful) {
        pp_chart_warn_of_doubtful_name(chart);
    }
    if (row->is_guess) {
        pp_chart_warn(chart, "*" PP_NBSP "Joined with a function of a like name, as a guess.");
    }
    if (row->follows_lines) {
        pp_chart_warn(chart, "‡" PP_NBSP "Includes its loops where they are inlined elsewhere.");
    }
    return pp_arena_printf(chart->arena, "%s%s%s%s", row->label,
                           row->name_is_doubtful ? PP_DOUBT_MARK : "",
                           row->is_guess ? PP_NBSP "*" : "", row->follows_lines ? PP_NBSP "‡" : "");
}

gboolean
pp_row_can_be_drawn(const PpComparison *comparison, const PpComparedRow *row)
{
    return !comparison->goes_by_slowest_thread ||
           (!row->is_waiting && row->kind != PP_COMPARED_NOT_SAMPLED);
}

const char *
pp_chart_name_rest(PpChart *chart, guint count)
{
    return count > 0 ? pp_arena_copy(chart->arena, pp_count(count, "other").text, -1) : "The rest";
}

double
pp_chart_rest_of_total(PpChart *chart, guint run, double drawn)
{
    double total = chart->analysis->comparison->totals[run];

    if (drawn > total * 1.001) {
        pp_chart_warn(chart, "Threads overlap, so the rows add up to more than the total.");
    }
    return MAX(total - drawn, 0);
}

void
pp_chart_note_which_thread(PpChart *chart)
{
    if (chart->analysis->comparison->goes_by_slowest_thread) {
        pp_chart_warn(chart, "Each part is timed on its slowest thread.");
    }
}

const PpComparisonWords *
pp_comparison_words(const PpAnalysis *analysis)
{
    static const PpComparisonWords of_time = { .ratio = "Speedup",
                                               .less = "faster",
                                               .more = "slower",
                                               .least = "fastest",
                                               .stated_total = "Total time",
                                               .profiled_total = "Profiled time" };
    static const PpComparisonWords of_events = { .ratio = "Reduction",
                                                 .less = "fewer",
                                                 .more = "more",
                                                 .least = "fewest",
                                                 .stated_total = "Total",
                                                 .profiled_total = "Total" };

    return pp_run_counts_time(analysis->breakdowns[0]->run) ? &of_time : &of_events;
}

gboolean
pp_parts_have_ratios(const PpAnalysis *analysis, guint a, guint b)
{
    const double *totals = analysis->comparison->totals;

    return !(analysis->breakdowns[a]->profiled_time < totals[a] / 2) &&
           !(analysis->breakdowns[b]->profiled_time < totals[b] / 2);
}

gboolean
pp_chart_parts_have_ratios(PpChart *chart, guint a, guint b)
{
    if (!pp_parts_have_ratios(chart->analysis, a, b)) {
        pp_chart_warn(chart, "Where most of a run was not sampled, only its total has a ratio.");
        return FALSE;
    }
    return TRUE;
}
