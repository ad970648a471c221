#include "analyse/projection.h"

/* A few samples on a few threads are chance, not serial work. */
#define LEAST_TELLING_TIME 0.05

double
pp_saved_time(const PpBreakdown *breakdown, double saved_pct)
{
    return saved_pct * breakdown->profiled_time / 100;
}

double
pp_projected_speedup(const PpBreakdown *breakdown, double saved_pct)
{
    double sampled = breakdown->profiled_time / breakdown->wall_time;
    double rest = 1 - saved_pct / 100 * (sampled > 0 && sampled < 1 ? sampled : 1);

    /* Below this, what is left is of the size of the input's rounding. */
    return rest >= 0.005 && pp_run_counts_time(breakdown->run) ? 1 / rest : NAN;
}

static double
as_pct(const PpBreakdown *breakdown, double time)
{
    return breakdown->profiled_time > 0 ? 100 * time / breakdown->profiled_time : 0;
}

double
pp_removable_pct(const PpBreakdown *breakdown, double pct, double slowest_time)
{
    return breakdown->spreads_waiting ? fmin(pct, as_pct(breakdown, slowest_time)) : pct;
}

static gboolean
is_idle(const PpBreakdown *breakdown, double threads, double slowest_time)
{
    return threads >= 1 && 2 * threads <= breakdown->team_threads &&
           slowest_time >= LEAST_TELLING_TIME;
}

gboolean
pp_loop_leaves_threads_idle(const PpBreakdown *breakdown, guint loop)
{
    const PpSheet *sheet = &breakdown->run->loop_values;

    return is_idle(breakdown, pp_sheet_number(sheet, PP_METRIC_THREADS, loop),
                   pp_sheet_number(sheet, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, loop));
}

static gboolean
function_leaves_threads_idle(const PpBreakdown *breakdown, guint function)
{
    const PpSheet *sheet = &breakdown->run->function_values;

    return is_idle(breakdown, pp_sheet_number(sheet, PP_METRIC_THREADS, function),
                   pp_sheet_number(sheet, PP_METRIC_SLOWEST_INCLUSIVE_TIME, function));
}

static void
add_idle_row(const PpBreakdown *breakdown, const PpSheet *sheet, guint row, PpIdleWork *work)
{
    gboolean is_loop = sheet == &breakdown->run->loop_values;
    double pct = pp_or(is_loop ? breakdown->loops[row].pct : breakdown->functions[row].pct, 0);
    double slowest = pp_sheet_number(
        sheet, is_loop ? PP_METRIC_SLOWEST_EXCLUSIVE_TIME : PP_METRIC_SLOWEST_INCLUSIVE_TIME, row);
    double threads = pp_sheet_number(sheet, PP_METRIC_THREADS, row);
    double imbalance = fmax(pp_sheet_number(sheet, PP_METRIC_SPEEDUP_BALANCED, row), 1);
    double factor = breakdown->team_threads * imbalance / threads;

    work->slowest_time += slowest;
    work->pct += pct;
    work->saved_pct += as_pct(breakdown, slowest * (1 - 1 / factor));
    work->saved_pct_by_coverage += pct * (factor - 1);
    work->fewest_threads = MIN(work->fewest_threads, (guint)threads);
    work->most_threads = MAX(work->most_threads, (guint)threads);
    work->loop_count += is_loop ? 1 : 0;
    work->function_count += is_loop ? 0 : 1;
}

PpIdleWork
pp_idle_work(const PpBreakdown *breakdown, const PpGroup *group)
{
    const PpRun *run = breakdown->run;
    PpIdleWork work = { .fewest_threads = G_MAXUINT };

    if (!pp_group_may_hold_up_threads(breakdown, group)) {
        return work;
    }

    for (guint i = 0; i < group->function_count; i++) {
        if (function_leaves_threads_idle(breakdown, group->functions[i])) {
            add_idle_row(breakdown, &run->function_values, group->functions[i], &work);
        }
    }
    for (guint i = 0; i < group->loop_count; i++) {
        guint loop = group->loops[i];

        if (pp_loop_leaves_threads_idle(breakdown, loop) &&
            !function_leaves_threads_idle(breakdown, pp_run_loop(run, loop)->function)) {
            add_idle_row(breakdown, &run->loop_values, loop, &work);
        }
    }
    /* Past the run's length, the rows cannot be on one thread, and their sum means nothing. */
    work.matters = work.slowest_time > 0 &&
                   work.slowest_time >= PP_LEAST_RUN_FRACTION * breakdown->wall_time &&
                   work.slowest_time <= 1.01 * breakdown->wall_time;
    return work;
}

static double
saved_fraction(double speedup)
{
    return speedup > 1 ? 1 - 1 / speedup : 0;
}

double
pp_balance_saving(const PpBreakdown *breakdown, guint loop)
{
    const PpSheet *sheet = &breakdown->run->loop_values;
    double slowest = pp_or(pp_sheet_number(sheet, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, loop), 0);

    return as_pct(breakdown, slowest) *
           saved_fraction(pp_sheet_number(sheet, PP_METRIC_SPEEDUP_BALANCED, loop));
}

double
pp_loop_saving(const PpBreakdown *breakdown, guint loop, PpMetric speedup, gboolean on_its_threads)
{
    const PpSheet *sheet = &breakdown->run->loop_values;
    double slowest = pp_sheet_number(sheet, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, loop);
    double cost = on_its_threads && pp_loop_leaves_threads_idle(breakdown, loop)
                      ? as_pct(breakdown, slowest)
                      : pp_removable_pct(breakdown, pp_or(breakdown->loops[loop].pct, 0), slowest);

    return cost * saved_fraction(pp_sheet_number(sheet, speedup, loop));
}

double
pp_group_saving(const PpBreakdown *breakdown, const PpGroup *group, PpMetric speedup)
{
    gboolean on_its_threads = pp_idle_work(breakdown, group).matters;
    double saved_pct = 0;

    for (guint i = 0; i < pp_loops_that_may_save(group, on_its_threads); i++) {
        if (pp_run_loop(breakdown->run, group->loops[i])->lines.file != NULL) {
            saved_pct += pp_loop_saving(breakdown, group->loops[i], speedup, on_its_threads);
        }
    }
    return saved_pct;
}
