#include "analyse/comparison_threads.h"

#include "analyse/labels.h"

/* ONE View also counts the helper threads of an MPI library, which do none of the work. */
static guint
threads_of(const PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    double working = 0;

    for (guint i = 0; i < breakdown->group_count; i++) {
        working =
            breakdown->groups[i].pct >= 1 ? fmax(working, breakdown->groups[i].threads) : working;
    }
    if (run->processes > 1 && working >= run->processes && working < run->threads) {
        return (guint)working;
    }
    if (run->threads > 0 || breakdown->team_threads > 0) {
        return run->threads > 0 ? run->threads : breakdown->team_threads;
    }
    return working >= 1 && working < G_MAXINT ? (guint)working : pp_label_workers(run->label).count;
}

static void
count_threads(PpComparison *comparison, PpBreakdown *const *breakdowns)
{
    guint *threads = pp_arena_new0(comparison->arena, guint, comparison->run_count);
    guint *order = pp_arena_new0(comparison->arena, guint, comparison->run_count);

    for (guint run = 0; run < comparison->run_count; run++) {
        guint place = run;

        threads[run] = threads_of(breakdowns[run]);
        for (; place > 0 && threads[order[place - 1]] > threads[run]; place--) {
            order[place] = order[place - 1];
        }
        order[place] = run;
    }
    comparison->threads = threads;
    comparison->runs_by_threads = order;
}

/* Compilers name clones differently, so one binary has the same hot symbols in every run. */
static gboolean
has_hot_symbols_of(const PpBreakdown *breakdown, const PpBreakdown *model)
{
    g_autoptr(GHashTable) missing = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < model->run->functions->len; i++) {
        if (model->functions[i].pct >= 5) {
            g_hash_table_add(missing, (gpointer)pp_run_function(model->run, i)->name);
        }
    }
    for (guint i = 0; i < breakdown->run->functions->len; i++) {
        g_hash_table_remove(missing, pp_run_function(breakdown->run, i)->name);
    }
    return g_hash_table_size(missing) == 0;
}

static gboolean
is_scaling_study(const PpComparison *comparison, PpBreakdown *const *breakdowns)
{
    static const PpFact same[] = { PP_FACT_APPLICATION, PP_FACT_COMPILER, PP_FACT_FLAGS,
                                   PP_FACT_MACHINE };
    const guint *order = comparison->runs_by_threads;
    const PpBreakdown *first = breakdowns[order[0]];

    for (guint i = 1; i < comparison->run_count; i++) {
        const PpBreakdown *breakdown = breakdowns[order[i]];
        const char *flags = comparison->own_flags[order[i]];

        if (comparison->threads[order[0]] == 0 ||
            comparison->threads[order[i]] == comparison->threads[order[i - 1]] ||
            (flags != NULL && flags[0] != '\0') || !has_hot_symbols_of(breakdown, first)) {
            return FALSE;
        }
        for (gsize k = 0; k < G_N_ELEMENTS(same); k++) {
            const char *a = first->run->facts[same[k]];
            const char *b = breakdown->run->facts[same[k]];

            if (a != NULL && b != NULL && a != b) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

/* Averaged over more threads, serial code seems to scale. */
static gboolean
must_go_by_slowest_thread(const PpComparison *comparison, PpBreakdown *const *breakdowns)
{
    gboolean misleads = comparison->is_scaling_study;

    for (guint run = 0; run < comparison->run_count; run++) {
        if (breakdowns[run]->group_count == 0 || isnan(breakdowns[run]->groups[0].slowest_time)) {
            return FALSE;
        }
        misleads |= breakdowns[run]->spreads_waiting;
    }
    return misleads;
}

void
pp_compare_threads(PpComparison *comparison, PpBreakdown *const *breakdowns)
{
    count_threads(comparison, breakdowns);
    comparison->is_scaling_study = is_scaling_study(comparison, breakdowns);
    comparison->goes_by_slowest_thread = must_go_by_slowest_thread(comparison, breakdowns);
}
