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
